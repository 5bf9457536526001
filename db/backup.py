"""Whole copies of the database: making one, checking it, and putting one in its place."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from db.connection import Connection, StoreError
from db.memory import SECRET
from rules.facts.text import Translatable

_LOGS = ("-wal", "-journal")
"""The suffixes of SQLite's logs, which hold changes that are not in the database file yet."""


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    """Yields an empty private file to build a database in, and removes it unless it was moved."""
    path = beside.with_name(f".{beside.name}.partial")
    try:
        _remove(path)
        path.touch(mode=0o600)
        try:
            yield path
        finally:
            _remove(path)
    except OSError as error:
        raise StoreError(
            Translatable(
                "{beside}: cannot be written: {strerror}",
                beside=beside,
                strerror=error.strerror or error,
            )
        ) from None


def write_backup(connection: Connection, target: Path) -> None:
    """Writes a checked copy of the database, without its secret rows, whole or not at all.

    Others may use the database meanwhile. It cannot be done inside a transaction.
    """
    check(connection)
    with scratch_file(target) as scratch:
        try:
            connection.run("VACUUM INTO ?", [str(scratch)])
            with closing(Connection(scratch)) as copy:
                copy.run("PRAGMA secure_delete = ON")
                copy.run(f"DELETE FROM memory WHERE {SECRET}")
        except StoreError as error:
            raise StoreError(
                Translatable(
                    "{target}: cannot be written: {cause}", target=target, cause=error.__cause__
                )
            ) from None
        scratch.replace(target)


def check(connection: Connection) -> None:
    """Raises if the database is damaged. It reads every page, even those not in ordinary use."""
    if connection.run("PRAGMA integrity_check(1)") != [("ok",)]:
        raise connection.damaged()


def copy_files(source: Path, target: Path) -> None:
    """Copies a database and its logs byte for byte, so that SQLite never opens the source."""
    for suffix in ("", *_LOGS):
        if not suffix or _with(source, suffix).exists():
            _with(target, suffix).touch(mode=0o600)
            _with(target, suffix).write_bytes(_with(source, suffix).read_bytes())


def move_files(source: Path, target: Path) -> None:
    """Moves a database together with its logs.

    A log left behind would be played into the next database of that name, and ruin it.
    """
    for suffix in ("", *_LOGS):
        if _with(source, suffix).exists():
            _with(source, suffix).replace(_with(target, suffix))
    _remove(source)


def _remove(database: Path) -> None:
    for suffix in ("", "-shm", *_LOGS):
        _with(database, suffix).unlink(missing_ok=True)


def _with(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
