"""One SQLite connection that several threads and processes can share safely."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from sqlite_utils import Database

from rules.facts.errors import AdjutantasError
from rules.facts.text import Translatable, joined

Model = TypeVar("Model", bound=BaseModel)

_WHOLE = Translatable("it")
_BUSY_SECONDS = 30


class StoreError(AdjutantasError):
    """The database cannot be opened, read or written."""


class DamagedError(StoreError):
    """The database holds something that was never written so."""


class Connection:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.rollbacks = 0
        """Counts the rollbacks. Whoever caches rows must drop them when this changes."""
        self._lock = threading.RLock()
        try:
            connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
            self._db = Database(connection, execute_plugins=False)
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def damaged(self, part: str = _WHOLE) -> DamagedError:
        return DamagedError(
            Translatable(
                "{path}: {part} is damaged. Put a backup in its place with `adjutantas restore`.",
                path=self.path,
                part=part,
            )
        )

    @contextmanager
    def use(self) -> Iterator[Database]:
        """Lends the database to one thread at a time, and puts SQLite's errors in plain words."""
        try:
            with self._lock:
                yield self._db
        except sqlite3.Error as error:
            raise self._explained(error) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits all of a block's changes, or none. A nested block is part of the outer one."""
        with self.use() as db:
            if db.conn.in_transaction:
                yield
                return
            # A deferred transaction that reads and then writes fails at once instead of waiting.
            db.execute("BEGIN IMMEDIATE")
            try:
                yield
                db.commit()
            except BaseException:
                self.rollbacks += 1
                db.rollback()
                raise

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Runs one statement and returns its rows. It is too frequent to go through `use`."""
        try:
            with self._lock:
                return self._db.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._explained(error) from error

    def replace(self, table: str, columns: Sequence[str], values: Sequence[object]) -> None:
        """Stores a row in place of any with its primary key."""
        marks = ", ".join("?" * len(columns))
        self.run(f"REPLACE INTO {table} ({', '.join(columns)}) VALUES ({marks})", values)

    def load(self, model: type[Model], sql: str, parameters: Sequence[object]) -> list[Model]:
        """Runs a query for one column of JSON, and returns each row as a `model`."""
        try:
            return [model.model_validate_json(text) for (text,) in self.run(sql, parameters)]
        except ValidationError:
            raise self.damaged() from None

    def close(self) -> None:
        with self.use() as db:
            db.close()

    def _explained(self, error: sqlite3.Error) -> StoreError:
        name = getattr(error, "sqlite_errorname", "")
        # A garbled row has no code of its own, and the message would quote it.
        garbled = str(error).startswith(("Could not decode", "malformed JSON"))
        if garbled or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return self.damaged()
        return StoreError(joined(f"{self.path}:", _advice(name, error)))


def _advice(name: str, error: sqlite3.Error) -> str:
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return Translatable(
            "cannot be written ({error}). Is the disk full? Nothing was half saved.", error=error
        )
    if name.startswith("SQLITE_BUSY"):
        return Translatable("is locked by another program. Close that program, and try again.")
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
        return Translatable("cannot be opened for writing. Check its folder and who owns it.")
    return str(error)
