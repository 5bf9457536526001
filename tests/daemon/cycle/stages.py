"""Brings a club to the start of a phase, playing the way there only once for all tests."""

from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.club import open_club

_TABLES = "journal", "drafts", "alerts", "mail", "memory"


@contextmanager
def club_at(folder, announcements, standings_post=False):
    """Opens a club of its own whose campaign has begun, and has had so many announcements."""
    with open_club(folder, campaign={"standings_post": standings_post}) as club:
        yield move_on(club, announcements)


def move_on(club, announcements):
    """Takes a club that no test has touched yet to just after so many announcements."""
    stage = _played(announcements, club.tables["campaign"]["standings_post"])
    stage.give_to(club)
    return club


@cache
def _played(announcements, standings_post):
    with (
        TemporaryDirectory() as folder,
        open_club(Path(folder), campaign={"standings_post": standings_post}) as club,
    ):
        club.begin()
        for _ in range(announcements):
            club.announce()
        return _Stage(club)


class _Stage:
    """A copy of a club's forum, database and time."""

    def __init__(self, club):
        self._now, self._url = club.clock.now(), club.books.config.forum.url
        self._board = {k: v for k, v in vars(club.board).items() if k not in ("clock", "lock")}
        run = club.books.store.connection.run
        self._rows = {table: run(f"SELECT * FROM {table}") for table in _TABLES}

    def give_to(self, club):
        club.clock.sleep((self._now - club.clock.now()).total_seconds())
        vars(club.board).update(deepcopy(self._board))
        store, url = club.books.store, club.books.config.forum.url
        with store.transaction():
            for table, rows in self._rows.items():
                # The journal is only ever added to, and an earlier stage's is its beginning.
                if table != "journal":
                    store.connection.run(f"DELETE FROM {table}")
                for row in rows:
                    # Each club's forum has a port of its own.
                    values = [v.replace(self._url, url) if isinstance(v, str) else v for v in row]
                    marks = ", ".join("?" * len(values))
                    store.connection.run(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", values)
        club.restart()
