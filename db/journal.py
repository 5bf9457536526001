"""The journal's table. Rows are transcript lines, and are only ever added."""

from contextlib import closing
from functools import cache

from pydantic import BaseModel, ValidationError

from db.connection import Connection
from rules.journal import Entry, entry_adapter, to_json
from rules.readings import Evidence, Target


class JournalTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._entries: tuple[Entry, ...] = ()
        self._rollbacks = connection.rollbacks
        self._shared: dict[object, object] = {}
        """One of each target and piece of evidence, since readings repeat them."""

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
        self._slim(parsed)
        return parsed

    def _slim(self, value: object) -> object:
        """An equal value that takes less room. No entry ever changes, so they can share parts."""
        if isinstance(value, tuple):
            return tuple(map(self._slim, value))
        if isinstance(value, Evidence):
            return self._shared.setdefault(value, value)
        if isinstance(value, BaseModel):
            # The set of the fields that were given is half of a model, and a line gives them all.
            object.__setattr__(value, "__pydantic_fields_set__", _every_field(type(value)))
            parts = vars(value)
            for name, part in parts.items():
                if part and not isinstance(part, (str, int)):
                    parts[name] = self._slim(part)
        return self._shared.setdefault(value, value) if isinstance(value, Target) else value


@cache
def _every_field(model: type[BaseModel]) -> set[str]:
    return set(model.model_fields)
