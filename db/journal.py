"""The journal's table. Rows are transcript lines, and are only ever added."""

from pydantic import ValidationError

from db.connection import Connection
from rules.journal import Entry, entry_adapter, to_json


class JournalTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._entries: tuple[Entry, ...] = ()
        self._rollbacks = connection.rollbacks

    def entries(self) -> tuple[Entry, ...]:
        """The same object for as long as nothing is added, by this process or another."""
        with self._connection.use():
            if self._rollbacks != self._connection.rollbacks:
                self._entries, self._rollbacks = (), self._connection.rollbacks
            sql = "SELECT entry, line FROM journal WHERE entry > ? ORDER BY entry"
            if rows := self._connection.run(sql, [len(self._entries)]):
                self._entries += tuple(self._parse(entry, line) for entry, line in rows)
            return self._entries

    def append(self, *entries: Entry) -> None:
        with self._connection.transaction():
            for entry in entries:
                self._connection.run("INSERT INTO journal (line) VALUES (?)", [to_json(entry)])

    def _parse(self, entry: int, line: str) -> Entry:
        try:
            return entry_adapter().validate_json(line)
        except ValidationError:
            raise self._connection.damaged(f"journal entry {entry}") from None
