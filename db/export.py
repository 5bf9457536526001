"""The rows that an export holds beside the journal, and the way back in."""

from collections.abc import Iterator, Mapping

from db.alerts import Alert
from db.connection import StoreError
from db.drafts import Draft
from db.mail import Mail
from db.memory import RESTORED, SECRET
from db.store import Store
from rules.facts.value import Value

Row = Mapping[str, str | int | None]

_COLUMNS = {
    "drafts": ("id", "status", "draft"),
    "alerts": ("id", "alert"),
    "mail": ("id", "mail"),
    "memory": ("key", "value"),
}
_MODELS: dict[str, type[Value]] = {"drafts": Draft, "alerts": Alert, "mail": Mail}
"""What a table's last column holds as JSON."""


def journal_lines(store: Store) -> list[str]:
    """Returns the journal's lines as they are stored, so that an export changes nothing."""
    return [line for (line,) in store.connection.run("SELECT line FROM journal ORDER BY entry")]


def kept_rows(store: Store) -> Iterator[tuple[str, Row]]:
    for table, columns in _COLUMNS.items():
        where = f"NOT ({SECRET} OR key = '{RESTORED}')" if table == "memory" else "true"
        sql = f"SELECT {', '.join(columns)} FROM {table} WHERE {where} ORDER BY 1"
        for row in store.connection.run(sql):
            yield table, dict(zip(columns, row, strict=True))


def check_row(table: str, row: Row) -> None:
    if table not in _COLUMNS:
        raise StoreError(f"there is no table {table!r}; the tables are {', '.join(_COLUMNS)}")
    columns = _COLUMNS[table]
    if set(row) != set(columns) or None in row.values():
        raise StoreError(f"a row of {table} must have {', '.join(columns)}, and no more")
    if table not in _MODELS:
        return
    try:
        value = _MODELS[table].model_validate_json(str(row[columns[-1]]))
        sound = all(getattr(value, column) == row[column] for column in columns[:-1])
    except ValueError:
        sound = False
    if not sound or not isinstance(row["id"], int) or not 0 < row["id"] < 2**63:
        raise StoreError(f"row {row['id']} of {table} is damaged")


def put_row(store: Store, table: str, row: Row) -> None:
    check_row(table, row)
    columns = _COLUMNS[table]
    sql = f"REPLACE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    store.connection.run(
        sql, [row[column] if column == "id" else str(row[column]) for column in columns]
    )
