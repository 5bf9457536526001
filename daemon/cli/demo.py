"""`demo`: a campaign on the practice forum, with nothing to set up."""

from __future__ import annotations

import gc
import locale
import shutil
import subprocess
import sysconfig
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import FILE, command, json_option
from daemon.cli.live import phrases
from daemon.cli.offline import show_state
from daemon.cli.output import errors_as, say, say_json, table
from daemon.cli.signals import set_on_signal

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from daemon.demo.session import Session
    from daemon.demo.stage import Stage
    from rules.facts.pack import Language

_PAUSE_SECONDS = 2
"""Between two steps, so that the user can follow them."""


@command("adjutantas demo", "adjutantas demo --headless --json --export demo.jsonl")
@click.option("--headless", is_flag=True, help="Approve and settle everything without asking.")
@click.option("--export", type=FILE, help="Write the transcript here at the end.")
@json_option
@click.option("--forum-only", is_flag=True, help="Only serve a practice forum, in real time.")
@click.option(
    "--language",
    type=click.Choice(["lt", "en"]),
    help="Of the players, their forum and the announcements. By default this computer's, "
    "but Lithuanian with --headless or --forum-only.",
)
def demo(
    headless: bool, export: Path | None, as_json: bool, forum_only: bool, language: Language | None
) -> None:
    """Be the master of eight simulated players.

    They play three turns on a practice forum on this computer. Time passes quickly, but stops
    whenever something waits for you. Nothing is kept, and no real forum is touched.

    With --forum-only there are no players and no campaign, so that you can rehearse `init`,
    `start` and `run`.
    """
    if forum_only and (headless or export or as_json):
        raise click.UsageError("--forum-only goes with no other option than --language.")
    if as_json and not headless:
        raise click.UsageError("--json needs --headless.")
    from daemon.running.archive import check_export_path

    stopping = Event()
    with set_on_signal(stopping), errors_as(as_json):
        if export:
            check_export_path(export)
        if forum_only:
            _serve_the_forum(language or "lt", stopping)
        elif headless:
            _play_alone(language or "lt", export, as_json, stopping)
        else:
            _play_with_the_user(language or _language_here(), export, stopping)


def _language_here() -> Language:
    # Windows spells it "Lithuanian_Lithuania".
    return "lt" if (locale.getlocale()[0] or "").startswith(("lt", "Lithuanian")) else "en"


def _command(*arguments: str | Path) -> str:
    """Returns a command line with the program's full path, as `make demo` puts it on no PATH."""
    program = shutil.which("adjutantas", path=sysconfig.get_path("scripts")) or "adjutantas"
    return subprocess.list2cmdline([program, *arguments])


def _play_alone(language: Language, export: Path | None, as_json: bool, stopping: Event) -> None:
    from daemon.demo import autopilot

    # Saves a sixth of the time, which would go on looking for cycles in parsed pages.
    gc.set_threshold(10_000)
    with autopilot.unattended(language) as show:
        while show.books.state().phase != "finished":
            if stopping.is_set():
                raise click.Abort
            autopilot.advance(show)
        _conclude(show.books, export, as_json)


def _play_with_the_user(language: Language, export: Path | None, stopping: Event) -> None:
    from daemon.demo.session import attended

    with attended(language) as session:
        books = session.show.books
        say("You are the master of eight simulated players. Open the console, and begin.\n")
        rows = [
            ("Console", session.console),
            *_forum_rows(session.show.stage),
            (
                "Command line",
                _command("--config", books.config.folder / "adjutantas.toml", "status"),
            ),
        ]
        other = (
            "Lithuanian, add --language lt" if language == "en" else "English, add --language en"
        )
        say(f"{table(rows)}\n\nFor players who write in {other}.")
        say("Time stops while something waits for you. Ctrl-C ends the demo.\n")
        with set_on_signal(stopping, session.woken):
            _narrate(session, stopping)
        say()
        _conclude(books, export, as_json=False)


def _narrate(session: Session, stopping: Event) -> None:

    show, told = session.show, ""
    while not stopping.is_set():
        show.step()
        state, awaited = show.books.state(), show.awaited()
        news = f"{phrases(show.books).phase(state.turn, state.phase)}."
        if awaited:
            news += f" Waiting for you: {', '.join(awaited)}."
        elif state.phase == "finished":
            news += " Look around for as long as you like."
        if news != told:
            say(f"{show.books.now():%Y-%m-%d %H:%M}  {(told := news)}")
        session.woken.wait(_PAUSE_SECONDS)
        session.woken.clear()


def _conclude(books: Books, export: Path | None, as_json: bool) -> None:
    from daemon.running import archive
    from rules.as_json import report

    if export:
        archive.export(books, export)
    if as_json:
        say_json(report(books.state()))
    else:
        say(show_state(report(books.state())))


def _serve_the_forum(language: Language, stopping: Event) -> None:
    from daemon.demo.stage import MASTER, Stage
    from daemon.demo.voices import club
    from daemon.system.clock import SystemClock

    stage = Stage(SystemClock(), club(language).players, language)
    with stage.served():
        rows = [
            *_forum_rows(stage),
            *((f"Thread: {kind}", stage.address(kind)) for kind in stage.threads),
            ("Your account", MASTER),
            ("Players", ", ".join(stage.accounts)),
        ]
        say(table(rows))
        say(f"\nIn another terminal and an empty folder, run: {_command('init')}")
        say("Ctrl-C closes the forum, and all that was written on it is gone.")
        # Windows delivers no signal during a wait without an end.
        while not stopping.wait(timeout=1):
            pass


def _forum_rows(stage: Stage) -> list[tuple[str, str]]:
    from daemon.practice import PASSWORD

    return [
        ("Practice forum", f"{stage.url}forum/index.php"),
        ("Be a player", f"{stage.url}login.php (click a name)"),
        ("Everyone's password", PASSWORD),
    ]
