"""The journal's table. Rows are transcript lines, and are only ever added."""

import json
from collections.abc import Iterator
from contextlib import closing

from pydantic import ValidationError

from db.connection import Connection
from rules.facts.index import Index
from rules.facts.indexed import IndexedJournal
from rules.facts.journal import Entry, entry_adapter, to_json


class JournalTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known = IndexedJournal(Index(), self._fetch)
        self._rollbacks = connection.rollbacks

    def entries(self) -> IndexedJournal:
        """The same object for as long as nothing is added, by this process or another.

        Each new row is checked and indexed, and then left in the file until it is asked for.
        """
        with self._connection.use():
            if self._rollbacks != self._connection.rollbacks:
                self._known = IndexedJournal(Index(), self._fetch)
                self._rollbacks = self._connection.rollbacks
            ((last,),) = self._connection.run("SELECT coalesce(max(entry), 0) FROM journal")
            if last > len(self._known):
                added = self._select("entry > ? ORDER BY entry", len(self._known))
                index = self._known.lookup.extended(entry for _, entry in added)
                self._known = IndexedJournal(index, self._fetch)
            return self._known

    def append(self, *entries: Entry) -> None:
        with self._connection.transaction():
            for entry in entries:
                self._connection.run("INSERT INTO journal (line) VALUES (?)", [to_json(entry)])

    def _fetch(self, numbers: list[int]) -> dict[int, Entry]:
        found = dict(self._select("entry IN (SELECT value FROM json_each(?))", json.dumps(numbers)))
        if missing := set(numbers) - found.keys():
            raise self._connection.damaged(f"journal entry {min(missing)}")
        return found

    def _select(self, where: str, parameter: object) -> Iterator[tuple[int, Entry]]:
        sql = f"SELECT entry, line FROM journal WHERE {where}"
        with self._connection.use() as db, closing(db.execute(sql, [parameter])) as rows:
            for number, line in rows:
                try:
                    yield number, entry_adapter().validate_json(line)
                except ValidationError:
                    raise self._connection.damaged(f"journal entry {number}") from None
