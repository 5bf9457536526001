"""Small things that must outlive the process: cursors, timers, and the login."""

from db.connection import Connection


class MemoryTable:
    """Keys that begin with `forum.` or `console.` may hold secrets, and are never exported."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, key: str) -> str | None:
        rows = self._connection.run("SELECT value FROM memory WHERE key = ?", [key])
        return str(rows[0][0]) if rows else None

    def set(self, key: str, value: str) -> None:
        self._connection.run("REPLACE INTO memory (key, value) VALUES (?, ?)", [key, value])

    def forget(self, key: str) -> None:
        self._connection.run("DELETE FROM memory WHERE key = ?", [key])
