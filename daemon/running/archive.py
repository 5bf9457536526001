"""Exports a whole campaign to a transcript, and brings one back from a transcript or a backup."""

from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path

from daemon.books.backups import new_backup_path
from daemon.books.campaign import Books
from daemon.config import Config
from daemon.forum.http.pacing import Pacing
from daemon.forum.http.slots import Slots
from daemon.master.offline import load_transcript
from daemon.running.lock import campaign_lock
from daemon.system.clock import ManualClock
from daemon.system.files import write_private
from db.backup import check, copy_files, move_files, scratch_file
from db.connection import DamagedError, StoreError
from db.export import check_row, journal_lines, kept_rows, put_row
from db.memory import RESTORED
from db.store import Store
from parsers.text import BadFileError
from parsers.transcript import Kept, write_export
from rules.facts.errors import AdjutantasError


def export(books: Books, path: Path) -> int:
    """Writes the campaign to a transcript, and returns the number of lines.

    They hold sealed targets and private messages, but no login.
    """
    check_export_path(path)
    with books.store.transaction():
        books.state()
        kept = (Kept(table=table, row=dict(row)) for table, row in kept_rows(books.store))
        lines = [*journal_lines(books.store), *(line.model_dump_json() for line in kept)]
    write_private(path, write_export(lines))
    return len(lines)


def check_export_path(path: Path) -> None:
    """Refuses a path where an export cannot go, or would replace anything but an earlier export."""
    try:
        if not path.parent.is_dir():
            raise AdjutantasError(f"{path}: there is no folder {path.parent}")
        if not path.exists():
            return
        if path.is_file():
            with path.open("rb") as file:
                if file.read(1) in (b"", b"{"):
                    return
    except OSError as error:
        raise AdjutantasError(f"{path}: {error.strerror}") from None
    raise AdjutantasError(f"{path} exists, and is not an export. Choose another name.")


def import_transcript(config: Config, path: Path, now: datetime, replace: bool) -> Path | None:
    """Makes a transcript the campaign's database.

    Returns where the database that it replaced is kept, if there was one.
    """
    transcript = load_transcript(path)
    try:
        for kept in transcript.kept:
            check_row(kept.table, kept.row)
    except StoreError as error:
        raise BadFileError(f"{path}: {error}") from None
    if not replace and _has_campaign(config):
        raise AdjutantasError(
            "A campaign has already begun here. To set it aside for this one, add --replace."
        )

    def fill(scratch: Path) -> None:
        with closing(Store(scratch)) as store, store.transaction():
            store.journal.append(*transcript.journal)
            for kept in transcript.kept:
                put_row(store, kept.table, kept.row)

    return _put_in_place(config, now, fill)


def restore(config: Config, backup: Path, now: datetime) -> Path | None:
    """Makes a backup the campaign's database, and returns where the replaced one is kept.

    The replaced one is never opened, since it may be damaged.
    """
    try:
        with backup.open("rb") as file:
            if file.read(1) == b"{":
                raise BadFileError(f"{backup} looks like an export. Use `adjutantas import`.")
    except OSError as error:
        raise BadFileError(f"{backup}: {error.strerror}") from None

    def fill(scratch: Path) -> None:
        copy_files(backup, scratch)
        try:
            with closing(Store(scratch)) as store:
                check_whole(store)
                if not store.journal.entries():
                    raise BadFileError(f"{backup} holds no campaign.")
        except DamagedError:
            raise BadFileError(f"{backup} is damaged, or is no backup. Try another.") from None
        except StoreError as error:
            raise BadFileError(str(error).replace(str(scratch), str(backup))) from None

    return _put_in_place(config, now, fill)


def check_whole(store: Store) -> None:
    """Reads every page, journal entry and row of a database, and raises if any is damaged."""
    check(store.connection)
    store.journal.entries()
    for table, row in list(kept_rows(store)):
        try:
            check_row(table, row)
        except StoreError:
            raise store.connection.damaged() from None


def _has_campaign(config: Config) -> bool:
    if not config.database.exists():
        return False
    try:
        with closing(Store(config.database)) as store:
            return bool(store.journal.entries())
    except StoreError:
        return True


def _put_in_place(config: Config, now: datetime, fill: Callable[[Path], None]) -> Path | None:
    """Has `fill` build a new database, and swaps it for the present one once it is complete."""
    kept = new_backup_path(config, "replaced", now)
    with campaign_lock(config), scratch_file(config.database) as scratch:
        fill(scratch)
        with closing(Store(scratch)) as store:
            _distrust_approvals(config, store, now)
        move_files(config.database, kept)
        move_files(scratch, config.database)
    return kept if kept.exists() else None


def _distrust_approvals(config: Config, store: Store, now: datetime) -> None:
    """Takes back the approvals in a restored database, and pauses sending.

    The copy does not know which approvals he withdrew after it was made, nor what the forum
    refused. What went out meanwhile is found by the next whole poll.
    """
    with store.transaction():
        store.memory.set(RESTORED, now.isoformat())
        slots = Slots(store.memory, config.forum)
        Pacing(config.forum.flood_seconds, slots, ManualClock(now)).pause()
        for draft in store.drafts.having("approved"):
            store.drafts.save(draft.but(status="waiting"))
