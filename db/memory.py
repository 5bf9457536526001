"""Small things that must outlive the process: cursors, timers, and the login."""

from db.connection import Connection

SECRET = "(key GLOB 'forum.*' OR key GLOB 'console.*' OR key GLOB 'private.*')"
"""The SQL condition for rows that stay out of backups and exports: logins, and private letters."""
RESTORED = "restored"
"""The key that holds when this database was put back from a file, until it has caught up."""
WAKE = "errand.wake"
"""The key by which another process asks the running daemon for a cycle at once."""


class MemoryTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, key: str) -> str | None:
        rows = self._connection.run("SELECT value FROM memory WHERE key = ?", [key])
        return str(rows[0][0]) if rows else None

    def set(self, key: str, value: str) -> None:
        self._connection.run("REPLACE INTO memory (key, value) VALUES (?, ?)", [key, value])

    def forget(self, key: str) -> None:
        self._connection.run("DELETE FROM memory WHERE key = ?", [key])

    def forget_all(self, prefix: str) -> None:
        """Forgets every key that begins so."""
        self._connection.run("DELETE FROM memory WHERE instr(key, ?) = 1", [prefix])
