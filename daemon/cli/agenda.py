"""The course of the campaign: deadlines, announcements made by hand, and the pack."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from daemon.cli.declaring import FILE, TIME, action_command
from daemon.cli.live import prepare, resource_named

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from rules.facts.actions import Action


@action_command("adjutantas next")
def next_(books: Books) -> Action:
    """Draft the next announcement now, without waiting."""
    return prepare(books, "call")


@action_command('adjutantas extend "2027-05-31 22:00"')
@click.argument("until", type=TIME, metavar="UNTIL")
def extend(books: Books, until: datetime) -> Action:
    """Move this phase's deadline."""
    return prepare(books, "extend", until=until)


@action_command("adjutantas last-turn 8")
@click.argument("turn", type=click.IntRange(min=1))
def last_turn(books: Books, turn: int) -> Action:
    """Name the last turn. The finale follows its summary."""
    return prepare(books, "last_turn", turn=turn)


@action_command('adjutantas neutral "Teisėtos pretenzijos" Forpostas')
@click.argument("resources", nargs=-1)
def neutral(books: Books, resources: tuple[str, ...]) -> Action:
    """Choose the next turn's new neutral resources yourself."""
    return prepare(books, "plan_neutral", resources=[resource_named(books, r) for r in resources])


@action_command("adjutantas announced --post 501 --neutral Forpostas")
@click.option("--post", type=click.IntRange(min=1), help="The id of your post.")
@click.option("--at", type=TIME, help="Its time, if it is in no thread that is read.")
@click.option("--neutral", multiple=True, metavar="RESOURCE", help="What an opening brought in.")
@click.option("--deadline", type=TIME, help="The one that you gave, if not the usual.")
def announced(
    books: Books,
    post: int | None,
    at: datetime | None,
    neutral: tuple[str, ...],
    deadline: datetime | None,
) -> Action:
    """Say that you announced the next phase in your own words."""
    from daemon.master.actions import ActionError, announcement_by_hand
    from rules.due.schedule import next_step

    if (post is None) == (at is None):
        raise click.UsageError("Give either --post or --at.")
    step = next_step(books.state())
    if step is None:
        raise ActionError("The campaign is finished.")
    if neutral and step != "open_turn":
        raise ActionError("Only a turn's opening brings in neutral resources.")
    names = [resource_named(books, name) for name in neutral]
    return announcement_by_hand(books, step, post, names, at, deadline)


@action_command("adjutantas amend new-resources.toml")
@click.argument("file", type=FILE)
def amend(books: Books, file: Path) -> Action:
    """Add or change resources, scenarios or options.

    FILE is a part of a pack in TOML, or else your rules post as a saved page or copied text.
    """
    from daemon.master.pack_changes import catalog_amendment
    from daemon.system.files import PAGE_LIMIT, load
    from parsers.pack import read_amendment

    if file.suffix.lower() == ".toml":
        amendment = load(file, read_amendment)
    else:
        amendment = load(file, lambda data: catalog_amendment(books, data), PAGE_LIMIT)
    return prepare(books, "amend", amendment=amendment)
