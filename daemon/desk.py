"""The master's desk: one campaign's configuration, store and clock, and its present state."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from pathlib import Path

from daemon.backups import before_migration
from daemon.clock import Clock
from daemon.config import Config
from daemon.files import load
from daemon.ingest import Books, Reader, ingest
from db.store import Store
from parsers import moves
from parsers.text import decode
from rules.errors import AdjutantasError
from rules.journal import Entry, Journal
from rules.state import Campaign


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
        self._known: tuple[Journal, Books] | None = None

    def close(self) -> None:
        self.store.close()

    def now(self) -> datetime:
        """In the campaign's zone."""
        return self.clock.now().astimezone(self.config.zone)

    def journal(self) -> Journal:
        entries = self.store.journal.entries()
        if not entries:
            raise AdjutantasError("The campaign has not begun. Begin it with `adjutantas start`.")
        return entries

    def state(self) -> Campaign:
        """Folds only what the journal has gained, and stores the readings that were made."""
        known = self._known
        if known and known[0] is self.journal():
            return known[1].state
        with self.store.transaction():
            books = self._ingest(self.journal())
            self.store.journal.append(*books.new_readings)
            self._known = self.journal(), books
        return books.state

    def state_after(self, entries: Iterable[Entry]) -> Campaign:
        """What the state would be. Nothing is stored."""
        with self.store.transaction():
            self.state()
            return self._ingest((*self.journal(), *entries)).state

    def _ingest(self, journal: Journal) -> Books:
        return ingest(journal, self.reader, earlier=self._known[1] if self._known else None)

    def record(self, *entries: Entry) -> None:
        """Adds facts to the journal together with their readings."""
        with self.store.transaction():
            self.store.journal.append(*entries)
            self.state()


def own_files(folder: Path, pattern: str) -> dict[str, str]:
    """What the master keeps in a folder beside his configuration, by file name."""
    paths = (path for path in sorted(folder.glob(pattern)) if not path.name.startswith("."))
    return {path.name: load(path, decode) for path in paths if path.is_file()}
