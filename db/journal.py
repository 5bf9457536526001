"""The journal's table. Rows are transcript lines, and are only ever added."""

from collections.abc import Iterator

from pydantic import ValidationError

from db.connection import Connection
from rules.facts.journal import Entry, Journal, entry_adapter, to_json
from rules.facts.text import Translatable


class JournalTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: tuple[Entry, ...] = ()
        self._rollbacks = connection.rollbacks

    def entries(self) -> Journal:
        """Returns the whole journal: the same object until something is added, by any process."""
        with self._connection.use():
            if self._rollbacks != self._connection.rollbacks:
                self._known, self._rollbacks = (), self._connection.rollbacks
            if added := tuple(self._after(len(self._known))):
                self._known += added
            return self._known

    def append(self, *entries: Entry) -> None:
        with self._connection.transaction():
            for entry in entries:
                self._connection.run("INSERT INTO journal (line) VALUES (?)", [to_json(entry)])

    def _after(self, last: int) -> Iterator[Entry]:
        sql = "SELECT entry, line FROM journal WHERE entry > ? ORDER BY entry"
        for expected, (number, line) in enumerate(self._connection.run(sql, [last]), last + 1):
            try:
                entry = entry_adapter().validate_json(line) if number == expected else None
            except ValidationError:
                entry = None
            if entry is None:
                part = Translatable("journal entry {expected}", expected=expected)
                raise self._connection.damaged(part)
            yield entry
