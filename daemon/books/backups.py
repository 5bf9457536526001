"""Backups: one a day, one before each migration, and any that the master asks for."""

from datetime import datetime
from pathlib import Path

from daemon.config import Config
from db.backup import write_backup
from db.connection import Connection
from db.store import Store
from rules.facts.errors import AdjutantasError
from rules.facts.text import Translatable

DAILY_KEPT = 14
_DAILY = "daily-????-??-??.sqlite"
_WRITTEN = "backup.written"
"""The file time of the last daily backup that was made of this very database."""


def backup_folder(config: Config) -> Path:
    return config.data_folder / "backups"


def list_backups(config: Config) -> list[Path]:
    """Lists the backups in the data folder, newest first."""
    paths = backup_folder(config).glob("*.sqlite")
    return sorted(paths, key=lambda path: (path.stat().st_mtime, path.name), reverse=True)


def why_empty(config: Config) -> str:
    """Says what a database with no campaign in it means, and what to do about it."""
    if backups := list_backups(config):
        return Translatable(
            "{database} is empty, but a campaign was kept here. Bring it back with "
            "`adjutantas restore {name}`.",
            database=config.database,
            name=backups[0].name,
        )
    return Translatable(
        "The campaign has not begun. Begin it with `adjutantas start`. If it had begun, "
        "its database is lost: use `adjutantas restore` or `adjutantas import`."
    )


def new_backup_path(config: Config, occasion: str, now: datetime) -> Path:
    """Returns an unused path for a backup. Only the daily backups are ever removed."""
    stem = f"{occasion}-{now.astimezone(config.zone):%Y-%m-%d-%H%M%S}"
    path, copy = _made_folder(config) / f"{stem}.sqlite", 1
    while path.exists():
        copy += 1
        path = path.with_stem(f"{stem}-{copy}")
    return path


def back_up(config: Config, store: Store, now: datetime, target: Path | None = None) -> Path:
    """Writes a backup that the master asks for, and returns its path."""
    if target and target.exists():
        raise AdjutantasError(
            Translatable("{target} already exists. Choose another name.", target=target)
        )
    target = target or new_backup_path(config, "manual", now)
    write_backup(store.connection, target)
    return target


def before_migration(config: Config, now: datetime, connection: Connection) -> None:
    """Writes a backup of a database in an older format. If this fails, it is not migrated."""
    write_backup(connection, new_backup_path(config, "before-upgrade", now))


def daily_backup(config: Config, store: Store, now: datetime) -> None:
    """Writes today's backup, once. A failure becomes an alert, and removes no old backup."""
    today = _daily_path(config, now)
    # Copies of an emptied database must not push out those that could bring it back.
    if not today.exists() and store.journal.entries():
        _write_daily(config, store, now, today)


def refresh_daily_backup(config: Config, store: Store, now: datetime) -> bool:
    """Brings the latest daily backup up to this moment, and returns whether that worked.

    It is then the latest by its name and by its age alike, whichever the master goes by.
    """
    latest = max([_daily_path(config, now), *backup_folder(config).glob(_DAILY)])
    return _write_daily(config, store, now, latest)


def _daily_path(config: Config, now: datetime) -> Path:
    return backup_folder(config) / f"daily-{now:%Y-%m-%d}.sqlite"


def _write_daily(config: Config, store: Store, now: datetime, target: Path) -> bool:
    try:
        others = sorted(set(_made_folder(config).glob(_DAILY)) - {target}, reverse=True)
        # One from before a restore may hold moves that the database and the forum both lack.
        if target.exists() and str(target.stat().st_mtime_ns) != store.memory.get(_WRITTEN):
            target.rename(new_backup_path(config, "earlier", now))
        write_backup(store.connection, target)
        store.memory.set(_WRITTEN, str(target.stat().st_mtime_ns))
        for old in others[DAILY_KEPT - 1 :]:
            old.unlink()
    except (AdjutantasError, OSError) as error:
        problem = Translatable("The daily backup failed. {error}", error=error)
        store.alerts.begin("backup", problem, now)
        return False
    store.alerts.end("backup", now)
    return True


def _made_folder(config: Config) -> Path:
    try:
        for folder in (config.data_folder, backup_folder(config)):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise AdjutantasError(f"{folder}: {error.strerror}") from None
    return folder
