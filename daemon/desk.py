"""The master's desk: one campaign's configuration, store and clock, and its present state."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from daemon.backups import before_migration
from daemon.clock import Clock
from daemon.config import Config
from daemon.files import load
from daemon.ingest import Books, ingest
from daemon.reading import Reader
from db.store import Store
from parsers import moves
from parsers.text import decode
from rules.errors import AdjutantasError
from rules.indexed import IndexedJournal
from rules.journal import Entry
from rules.state import Campaign


class _Known(NamedTuple):
    journal: IndexedJournal
    books: Books
    rollbacks: int


class Desk:
    """Safe to share among threads. A state that it has handed out is never changed again."""

    def __init__(self, config: Config, clock: Clock) -> None:
        self.config = config
        self.clock = clock
        self.vocabulary = moves.load_vocabulary(own_files(config.folder / "vocabulary", "*.toml"))
        self.reader: Reader = partial(moves.read, vocabulary=self.vocabulary)
        try:
            config.data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.store = Store(config.database, partial(before_migration, config, clock.now()))
        except OSError as error:
            raise AdjutantasError(f"{config.data_folder}: {error.strerror}") from None
        self.drafted_for: object = None
        """What the drafts were last brought up to date with."""
        self._known: _Known | None = None

    def close(self) -> None:
        self.store.close()

    def now(self) -> datetime:
        """In the campaign's zone."""
        return self.clock.now().astimezone(self.config.zone)

    def journal(self) -> IndexedJournal:
        entries = self.store.journal.entries()
        if not entries:
            raise AdjutantasError("The campaign has not begun. Begin it with `adjutantas start`.")
        return entries

    def state(self) -> Campaign:
        return self.books().state

    def books(self) -> Books:
        """Folds only what the journal has gained, and stores the readings that were made."""
        if (known := self._known) and known.journal is self.journal():
            return known.books
        with self.store.transaction():
            known, rollbacks = self._known, self.store.connection.rollbacks
            # After a rollback they may rest on entries that are gone.
            earlier = known.books if known and known.rollbacks == rollbacks else None
            books = ingest(self.journal(), self.reader, earlier=earlier, lean=True)
            self.store.journal.append(*books.new_readings)
            self._known = _Known(self.journal(), replace(books, new_readings=[]), rollbacks)
            return self._known.books

    def state_after(self, entries: Iterable[Entry]) -> Campaign:
        """What the state would be. Nothing is stored."""
        with self.store.transaction():
            books = self.books()
            return ingest(self.journal().followed_by(entries), self.reader, earlier=books).state

    def record(self, *entries: Entry) -> None:
        """Adds facts to the journal together with their readings."""
        with self.store.transaction():
            self.store.journal.append(*entries)
            self.state()


def own_files(folder: Path, pattern: str) -> dict[str, str]:
    """What the master keeps in a folder beside his configuration, by file name."""
    paths = (path for path in sorted(folder.glob(pattern)) if not path.name.startswith("."))
    return {path.name: load(path, decode) for path in paths if path.is_file()}
