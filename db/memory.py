"""Small things that must outlive the process: cursors, timers, and the login."""

from datetime import datetime

from db.connection import Connection

SECRET = "(key GLOB 'forum.*' OR key GLOB 'console.*' OR key GLOB 'private.*')"
"""The SQL condition for rows that stay out of backups and exports: logins, and private letters."""

# The keys that more than one room of the daemon uses.
RESTORED = "restored"
"""When this database was put back from a file, until it has caught up."""
WAKE = "errand.wake"
"""Set by another process to ask the running daemon for a cycle at once."""
LOG_IN = "errand.log_in"
"""Set to have the next poll log in, even if that ends the master's own login."""
POLL_FAILING = "poll.failing"
"""Set from the start of a poll until one ends with everything read."""
ALL_READ, THREADS_READ, MAIL_READ = "poll.last_ok", "poll.threads_read", "poll.mail_read"
"""When a poll last read everything, all the threads, and all the mail."""
NEXT_LOGIN = "poll.next_login"
"""When the client will log in again unasked, while it is holding back."""
PAUSED_UNTIL = "send.paused_until"
"""When sending may go on, while flood control stops all of it for longer than a cycle waits."""


class MemoryTable:
    """Texts by key. What changes nothing is not written, which spares the disk at every poll."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, key: str) -> str | None:
        rows = self._connection.run("SELECT value FROM memory WHERE key = ?", [key])
        return str(rows[0][0]) if rows else None

    def set(self, key: str, value: str) -> None:
        sql = "SELECT 1 FROM memory WHERE key = ? AND value = ?"
        if not self._connection.run(sql, [key, value]):
            self._connection.replace("memory", ("key", "value"), [key, value])

    def get_time(self, key: str) -> datetime | None:
        stored = self.get(key)
        return datetime.fromisoformat(stored) if stored else None

    def set_time(self, key: str, at: datetime | None) -> None:
        self.set(key, at.isoformat() if at else "")

    def forget(self, key: str) -> None:
        if self._connection.run("SELECT 1 FROM memory WHERE key = ?", [key]):
            self._connection.run("DELETE FROM memory WHERE key = ?", [key])

    def forget_all(self, prefix: str) -> None:
        """Forgets every key that begins so."""
        self._connection.run("DELETE FROM memory WHERE instr(key, ?) = 1", [prefix])
