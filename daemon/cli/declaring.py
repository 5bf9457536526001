"""The three kinds of command, and the options and types that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from inspect import getdoc
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any

import click

from daemon.cli.live import check_clock, open_books

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from rules.facts.actions import Action

FILE = click.Path(path_type=Path)
FOLDER = click.Path(path_type=Path, file_okay=False)
TIME = click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"])

json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask.")
remedy_option = click.option(
    "--remedy",
    type=click.Choice(["copy", "move", "none"], case_sensitive=False),
    help="If the resource has been fought over since: the rightful holder gets a new copy, "
    "gets it from whoever has it now, or gets nothing.",
)
_ACTION_OPTIONS = (
    click.option("--reason", default="", help="Why. It stays in the journal."),
    click.option("--overrule", is_flag=True, help="Do it even though the rules forbid it."),
    click.option("--preview", is_flag=True, help="Only show what it would change."),
    yes_option,
)


def command(*examples: str) -> Callable[[Callable[..., None]], click.Command]:
    """Makes a command that is named after its function. Its help ends with the examples."""

    def declare(body: Callable[..., None]) -> click.Command:
        name = body.__name__.strip("_").replace("_", "-")
        shown = indent("\n".join(examples), "  ")
        # Click does not rewrap a paragraph that follows a backspace.
        return click.command(name, help=f"{getdoc(body)}\n\n\b\nExample:\n{shown}")(body)

    return declare


def books_command(*examples: str) -> Callable[[Callable[..., None]], click.Command]:
    """Makes a command that is given the campaign's books, and each `TIME` in its zone."""

    def declare(body: Callable[..., None]) -> click.Command:
        @wraps(body)
        def run(**arguments: Any) -> None:
            books = open_books(click.get_current_context().obj)
            for name, value in arguments.items():
                if isinstance(value, datetime):
                    arguments[name] = value.replace(tzinfo=books.config.zone)
            body(books, **arguments)

        return command(*examples)(run)

    return declare


def action_command(*examples: str) -> Callable[[Callable[..., Action]], click.Command]:
    """Makes a command that previews, confirms and records the action that its function returns."""

    def declare(make: Callable[..., Action]) -> click.Command:
        @wraps(make)
        def run(
            books: Books, reason: str, overrule: bool, preview: bool, yes: bool, **rest: Any
        ) -> None:
            from daemon.cli.acting import carry_out

            check_clock(books)
            action = make(books, **rest).but(reason=reason, overrule=overrule)
            carry_out(books, action, preview, yes)

        declared = books_command(*examples)(run)
        for add_option in _ACTION_OPTIONS:
            add_option(declared)
        return declared

    return declare
