"""The journal's table. Rows are transcript lines, and are only ever added."""

from contextlib import closing
from functools import cache

from pydantic import BaseModel, ValidationError

from db.connection import Connection
from rules.journal import Entry, entry_adapter, to_json


class JournalTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._entries: tuple[Entry, ...] = ()
        self._rollbacks = connection.rollbacks

    def entries(self) -> tuple[Entry, ...]:
        """The same object for as long as nothing is added, by this process or another."""
        with self._connection.use() as db:
            if self._rollbacks != self._connection.rollbacks:
                self._entries, self._rollbacks = (), self._connection.rollbacks
            sql = "SELECT entry, line FROM journal WHERE entry > ? ORDER BY entry"
            with closing(db.execute(sql, [len(self._entries)])) as rows:
                if added := tuple(self._parse(entry, line) for entry, line in rows):
                    self._entries += added
            return self._entries

    def append(self, *entries: Entry) -> None:
        with self._connection.transaction():
            for entry in entries:
                self._connection.run("INSERT INTO journal (line) VALUES (?)", [to_json(entry)])

    def _parse(self, entry: int, line: str) -> Entry:
        try:
            parsed = entry_adapter().validate_json(line)
        except ValidationError:
            raise self._connection.damaged(f"journal entry {entry}") from None
        _slim(parsed)
        return parsed


def _slim(value: object) -> None:
    """Each model keeps a set of the fields that were given, which is half of its size.

    A stored line gives them all and an entry never changes, so one set will do for each class.
    """
    if isinstance(value, BaseModel):
        object.__setattr__(value, "__pydantic_fields_set__", _every_field(type(value)))
        value = tuple(vars(value).values())
    if isinstance(value, tuple):
        for part in value:
            if isinstance(part, tuple | BaseModel):
                _slim(part)


@cache
def _every_field(model: type[BaseModel]) -> set[str]:
    return set(model.model_fields)
