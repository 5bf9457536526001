"""Records: values that are stored as JSON in a row of their own, and replaced when they change."""

from typing import Generic, TypeVar

from db.connection import Connection
from rules.facts.value import Value

IDS = range(1, 2**63)
"""The ids that a row can have. SQLite cannot even be asked for a larger one."""


R = TypeVar("R", bound=Value)


class RecordTable(Generic[R]):
    """A table of records by id. The last column is the JSON, and the others repeat its fields."""

    name: str
    columns: tuple[str, ...]
    model: type[R]

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, number: int) -> R | None:
        return next(iter(self._select("id = ?", number)), None) if abs(number) < IDS.stop else None

    def save(self, record: R) -> R:
        """Stores a record in place of any with its id, and returns it."""
        fields = [getattr(record, column) for column in self.columns[:-1]]
        self._connection.replace(self.name, self.columns, [*fields, record.model_dump_json()])
        return record

    def _next_id(self) -> int:
        ((last,),) = self._connection.run(f"SELECT coalesce(max(id), 0) FROM {self.name}")
        return int(last) + 1

    def _select(self, where: str, *parameters: object) -> list[R]:
        sql = f"SELECT {self.columns[-1]} FROM {self.name} WHERE {where}"
        return self._connection.load(self.model, sql, parameters)
