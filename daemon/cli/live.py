"""What the commands on a live campaign share: its books, its clock, and names as typed."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from daemon.books.campaign import Books
    from rules.facts.actions import Action
    from templates.phrases import Phrases


def open_books(config: Path) -> Books:
    """Opens the campaign's books, and has them closed when the command ends."""
    from daemon.books.campaign import Books
    from daemon.config import load_config
    from daemon.demo.clock import clock_for

    loaded = load_config(config)
    books = Books(loaded, clock_for(loaded))
    click.get_current_context().call_on_close(books.close)
    return books


def ask_the_time(books: Books) -> None:
    """Sets the books' clock by the forum's, so that a wrong clock here dates nothing."""
    from daemon.forum.http.web import Web

    Web(books.config.forum, books.store.memory, books.clock).set_clock()


def check_clock(books: Books) -> None:
    """Asks the forum for its time, unless a recent poll has."""
    if books.clock.in_doubt():
        ask_the_time(books)


def phrases(books: Books) -> Phrases:
    from templates.phrases import Phrases

    return Phrases("en", books.config.zone)


def player_named(books: Books, typed: str) -> str:
    from parsers.spelling import spell

    return spell(typed, books.state().scene().cast.players, "player")


def resource_named(books: Books, typed: str) -> str:
    from parsers.spelling import spell

    return spell(typed, books.state().pack.resources, "resource")


def prepare(books: Books, do: str, **details: Any) -> Action:
    """Calls `master.actions.prepare`, which spares each command an import of its own."""
    from daemon.master import actions

    return actions.prepare(books, do, **details)
