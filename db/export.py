"""The rows that an export holds beside the journal, and the way back in."""

from collections.abc import Iterator, Mapping
from typing import Any

from db.alerts import AlertTable
from db.connection import StoreError
from db.drafts import DraftTable
from db.mail import MailTable
from db.memory import RESTORED, SECRET
from db.record import IDS, RecordTable
from db.store import Store

Row = Mapping[str, str | int | None]

_RECORDS: dict[str, type[RecordTable[Any]]] = {
    table.name: table for table in (DraftTable, AlertTable, MailTable)
}
_COLUMNS = {name: table.columns for name, table in _RECORDS.items()} | {"memory": ("key", "value")}


def journal_lines(store: Store) -> list[str]:
    """Returns the journal's lines as they are stored, so that an export changes nothing."""
    return [line for (line,) in store.connection.run("SELECT line FROM journal ORDER BY entry")]


def kept_rows(store: Store) -> Iterator[tuple[str, Row]]:
    """Yields every row beside the journal that is no secret, after the name of its table."""
    for table, columns in _COLUMNS.items():
        where = f"NOT ({SECRET} OR key = '{RESTORED}')" if table == "memory" else "true"
        sql = f"SELECT {', '.join(columns)} FROM {table} WHERE {where} ORDER BY 1"
        for row in store.connection.run(sql):
            yield table, dict(zip(columns, row, strict=True))


def check_row(table: str, row: Row) -> None:
    """Raises unless the table could have held this row."""
    if table not in _COLUMNS:
        raise StoreError(f"there is no table {table!r}; the tables are {', '.join(_COLUMNS)}")
    columns = _COLUMNS[table]
    if set(row) != set(columns) or None in row.values():
        raise StoreError(f"a row of {table} must have {', '.join(columns)}, and no more")
    if table not in _RECORDS:
        return
    try:
        value = _RECORDS[table].model.model_validate_json(str(row[columns[-1]]))
        sound = all(getattr(value, column) == row[column] for column in columns[:-1])
    except ValueError:
        sound = False
    if not sound or not isinstance(row["id"], int) or row["id"] not in IDS:
        raise StoreError(f"row {row['id']} of {table} is damaged")


def put_row(store: Store, table: str, row: Row) -> None:
    """Stores a row that `check_row` has passed."""
    columns = _COLUMNS[table]
    values = [row[column] if column == "id" else str(row[column]) for column in columns]
    store.connection.replace(table, columns, values)
