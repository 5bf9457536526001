"""Beginning a campaign: from nothing, or by taking over one that is under way."""

import secrets
from datetime import datetime
from pathlib import Path

from daemon.books.campaign import Books
from daemon.system.files import load
from parsers.documents import validate
from parsers.roster import Roster, read_sheet_roster, read_toml_roster
from parsers.text import BALTIC, WESTERN
from rules.facts.errors import AdjutantasError
from rules.facts.pack import Pack
from rules.facts.setup import Setup


def load_roster(path: Path, pack: Pack, language: str) -> Roster:
    """Reads a roster file. The campaign's language tells which Windows would save it."""
    read = read_toml_roster if path.suffix.lower() == ".toml" else read_sheet_roster
    ansi = WESTERN if language == "en" else BALTIC
    return load(path, lambda data: read(data, pack, ansi))


def plan_start(
    books: Books, pack: Pack, roster: Roster, turn: int | None = None, since: datetime | None = None
) -> Setup:
    """The first entry of a new campaign.

    A roster in which nobody holds anything yet begins with registration and the deal.
    """
    _refuse_a_second_start(books)
    if since and since > books.now():
        raise AdjutantasError("The roster cannot be true as of a time in the future.")
    turn = roster.turn if turn is None else turn
    under_way = turn > 0 or any(seat.resources for seat in roster.players)
    fields = {
        "at": since or books.now(),
        "master": {"name": books.config.campaign.master or books.config.forum.account},
        "players": roster.players,
        "neutral": roster.neutral,
        "turn": turn,
        "phase": "between" if under_way else "registration",
        "seed": secrets.randbelow(10**6),
        "pack": pack,
    }
    return validate(Setup, fields)


def start(books: Books, setup: Setup) -> None:
    with books.store.transaction():
        _refuse_a_second_start(books)
        books.record(setup)


def _refuse_a_second_start(books: Books) -> None:
    if books.store.journal.entries():
        raise AdjutantasError(
            f"A campaign has already begun in {books.config.data_folder}. "
            "Give a new one a configuration and a folder of its own."
        )
