"""One campaign's books: its configuration, store and clock, and its present state."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from daemon.books.backups import before_migration, why_empty
from daemon.books.ingest import Folded, ingest
from daemon.books.stored_readings import Reader
from daemon.config import Config
from daemon.system.clock import Clock
from daemon.system.files import load
from daemon.system.forum_clock import ForumClock
from db.alerts import NOTICE
from db.memory import ALL_READ, RESTORED
from db.store import Store
from parsers import moves
from parsers.text import decode
from rules.facts.errors import AdjutantasError
from rules.facts.journal import Entry, Journal, times
from rules.state.campaign import Campaign


class _LastFold(NamedTuple):
    """A fold, with the journal that it was of and the store's count of rollbacks then."""

    journal: Journal
    folded: Folded
    rollbacks: int


class Books:
    """What every part of the daemon works on.

    It is safe to share among threads: a state that it has handed out is never changed again.
    """

    def __init__(self, config: Config, clock: Clock) -> None:
        self.config = config
        self.vocabulary = moves.load_vocabulary(own_files(config.folder / "vocabulary", "*.toml"))
        self.reader: Reader = partial(moves.read, vocabulary=self.vocabulary)
        try:
            config.data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.store = Store(config.database, partial(before_migration, config, clock.now()))
        except OSError as error:
            raise AdjutantasError(f"{config.data_folder}: {error.strerror}") from None
        self.clock = ForumClock(clock, self.store.memory)
        self.drafted_for: object = None
        """What the drafts were last brought up to date with."""
        self._last: _LastFold | None = None

    def close(self) -> None:
        self.store.close()

    def now(self) -> datetime:
        """Returns the present by the forum's clock, in the campaign's zone."""
        return self.clock.now().astimezone(self.config.zone)

    def last_read(self) -> datetime | None:
        """Returns when a poll last read the whole forum."""
        return self.store.memory.get_time(ALL_READ)

    def restored_at(self) -> datetime | None:
        """Returns when the books were put back from a file, if they have yet to catch up."""
        return self.store.memory.get_time(RESTORED)

    def times_before_restore(self, entries: int | None = None) -> list[datetime]:
        """Returns the times of the journal, or of its first entries, without any since a restore.

        What the master enters before the books have caught up is later than all that they lack.
        """
        restored = self.restored_at()
        return [at for at in times(self.journal()[:entries]) if restored is None or at < restored]

    def began_at(self) -> datetime | None:
        """Returns when the campaign was set up, if its journal says."""
        return next(times(self.journal()[:1]), None)

    def alert(self, key: str, problem: str | None, about: Iterable[str] = ()) -> None:
        """Keeps an alert up while there is a problem, and ends it once there is none."""
        if problem:
            self.store.alerts.begin(key, problem, self.now(), about)
        else:
            self.store.alerts.end(key, self.now())

    def notice(self, what: str, text: str) -> None:
        """Tells the master of something that is already over. It stays up for a week at most."""
        self.alert(f"{NOTICE}{what}:{self.now():%Y-%m-%dT%H:%M}", text)

    def journal(self) -> Journal:
        """Returns the journal, and raises if no campaign has begun."""
        entries = self.store.journal.entries()
        if not entries:
            raise AdjutantasError(why_empty(self.config))
        return entries

    def state(self) -> Campaign:
        """Returns the present state. A message that has no reading yet is read first."""
        return self._fold_and_store().state

    def state_after(self, entries: Iterable[Entry]) -> Campaign:
        """Returns what the state would be with these entries, which are not stored."""
        with self.store.transaction():
            present = self._fold_and_store()
            return ingest([*self.journal(), *entries], self.reader, earlier=present).state

    def record(self, *entries: Entry) -> None:
        """Adds facts to the journal together with their readings."""
        with self.store.transaction():
            self.store.journal.append(*entries)
            self._fold_and_store()

    def _fold_and_store(self) -> Folded:
        """Folds what the journal has gained, and stores the readings that were made."""
        if (last := self._last) and last.journal is self.journal():
            return last.folded
        with self.store.transaction():
            last, rollbacks = self._last, self.store.connection.rollbacks
            # After a rollback the last fold may rest on entries that are gone.
            earlier = last.folded if last and last.rollbacks == rollbacks else None
            folded = ingest(self.journal(), self.reader, earlier=earlier)
            self.store.journal.append(*folded.new_readings)
            self._last = _LastFold(self.journal(), folded, rollbacks)
            return folded


def own_files(folder: Path, pattern: str) -> dict[str, str]:
    """Reads the files that the master keeps in a folder beside his configuration, by name."""
    paths = (path for path in sorted(folder.glob(pattern)) if not path.name.startswith("."))
    return {path.name: load(path, decode) for path in paths if path.is_file()}
