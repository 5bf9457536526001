"""A campaign's database file, opened and brought up to date."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from sqlite_utils import Database

from db.alerts import AlertTable
from db.connection import Connection, StoreError
from db.drafts import DraftTable
from db.journal import JournalTable
from db.letters import LetterTable
from db.mail import MailTable
from db.memory import MemoryTable
from db.migrations import migrations
from rules.facts.text import Translatable


class Store:
    """The tables of one database. `before_migration` is called if it is in an older format."""

    def __init__(
        self, path: Path, before_migration: Callable[[Connection], object] | None = None
    ) -> None:
        # The file is made here, since SQLite would let everyone read it. Its logs copy this mode.
        if not path.exists():
            path.touch(mode=0o600)
        self.connection = Connection(path)
        try:
            self._migrate(path, before_migration)
        except BaseException:
            self.connection.close()
            raise
        self.transaction = self.connection.transaction
        self.journal = JournalTable(self.connection)
        self.drafts = DraftTable(self.connection)
        self.alerts = AlertTable(self.connection)
        self.mail = MailTable(self.connection)
        self.letters = LetterTable(self.connection)
        self.memory = MemoryTable(self.connection)

    def close(self) -> None:
        self.connection.close()

    def _migrate(self, path: Path, before_migration: Callable[[Connection], object] | None) -> None:
        with closing(Database(memory=True, execute_plugins=False)) as empty:
            known = {migration.name for migration in migrations.pending(empty)}
        with self.connection.use() as db:
            # Tables are listed before migrations, since another process may be creating both now.
            tables = set(db.table_names()) - {migrations.migrations_table}
            applied = {migration.name for migration in migrations.applied(db)}
            if not applied <= known:
                raise StoreError(
                    Translatable(
                        "{path} was written by a newer release. Upgrade Adjutantas.", path=path
                    )
                )
            if tables and not applied:
                raise StoreError(
                    Translatable("{path} is some other program's database.", path=path)
                )
            pending = migrations.pending(db)
            if pending and applied and before_migration:
                before_migration(self.connection)
            # Switching to WAL fails on a lock, but whoever holds it is making the same switch.
            with suppress(sqlite3.OperationalError):
                db.enable_wal()
            if pending:
                with self.connection.transaction():
                    migrations.apply(db)
