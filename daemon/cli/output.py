"""How commands print: for people by default, and one JSON object a line with --json."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from rules.facts.errors import AdjutantasError

T = TypeVar("T")
JsonObject = dict[str, Any]

_PAGES_WORTH_A_BAR = 4
# Control characters are not printed, so that players' text cannot steer the terminal.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", err: bool = False) -> None:
    click.echo(_CONTROLS.sub("?", text), err=err)


def say_json(document: JsonObject) -> None:
    click.echo(json.dumps(document, ensure_ascii=False).encode(errors="backslashreplace"))


def table(rows: Iterable[Sequence[object]]) -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    return "\n".join(lines)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with the pages read and their total. A long read gets a bar."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if done == 1:
                stack.close()
                bar = None
            if bar is None and done > 1 and total >= _PAGES_WORTH_A_BAR and sys.stderr.isatty():
                bar = stack.enter_context(
                    click.progressbar(length=total, label=label, show_pos=True, file=sys.stderr)
                )
            if bar:
                bar.update(done - bar.pos)
            if done == total:
                stack.close()

        yield advance


@contextmanager
def errors_as(as_json: bool) -> Iterator[None]:
    """Prints an error that ends the command as a JSON line, if --json was given."""
    try:
        yield
    except AdjutantasError as error:
        if not as_json:
            raise
        say_json({"error": str(error)})
        raise SystemExit(1) from None


def each(
    items: Iterable[T],
    work: Callable[[T], JsonObject],
    show: Callable[[JsonObject], str],
    as_json: bool,
    heading: Callable[[T], str] | None = None,
) -> None:
    """Does `work` on each item, and prints its result or its error.

    An error does not stop the other items, but makes the exit status 1.
    """
    failed = False
    for item in items:
        try:
            document = work(item)
        except AdjutantasError as error:
            failed = True
            if as_json:
                say_json({"error": str(error)})
            else:
                say(f"Error: {error}", err=True)
        else:
            if as_json:
                say_json(document)
            else:
                say(f"{heading(item)}\n{show(document)}\n" if heading else show(document))
    if failed:
        raise SystemExit(1)


def each_file(
    paths: Sequence[Path],
    work: Callable[[Path], JsonObject],
    show: Callable[[JsonObject], str],
    as_json: bool,
) -> None:
    each(paths, work, show, as_json, (lambda path: f"== {path}") if len(paths) > 1 else None)
