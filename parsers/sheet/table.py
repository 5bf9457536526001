"""Finds a table's headings among the cells of a file, and reads the rows under them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from parsers.sheet.grids import Grid, RawRow
from parsers.sheet.headings import NAMES, column_headed, column_like
from parsers.spelling import plain
from parsers.text import BadFileError

_COUNTED = {"resources", "victories", "fines", "adjustment", "spent"}
"""The columns without which the books would be wrong."""
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")
_MOST_LINES_ABOVE = 100
_SPARE_NAME = "spare name"
"""A real name beside a handle. It is not read, but shows that a row is somebody's."""


@dataclass(frozen=True)
class Row:
    line: int
    filled: dict[int, str]
    """The cells that are not blank, by position."""
    columns: dict[int, str]
    """What each position means. Several may have one meaning: "Resursas 1", "Resursas 2"…"""
    after_gap: bool

    @property
    def label(self) -> str:
        """The first cell that has a letter in it."""
        return next((c for c in self.filled.values() if any(map(str.isalpha, c))), "")

    def cells(self, column: str) -> list[str]:
        return [cell for place, cell in self.filled.items() if self.columns.get(place) == column]

    def text(self, column: str) -> str:
        filled = self.cells(column)
        if len(set(filled)) > 1:
            raise BadFileError(f"line {self.line}: more than one column gives the {column}")
        return " ".join(filled[0].split()) if filled else ""

    def items(self, column: str) -> tuple[str, ...]:
        return tuple(item for cell in self.cells(column) for item in split_list(cell))

    def number(self, column: str) -> int | None:
        if len(self.cells(column)) > 1:
            raise BadFileError(f"line {self.line}: more than one column gives the {column}")
        text = re.sub("[−–]", "-", self.text(column))
        if not text:
            return None
        if whole := _WHOLE_NUMBER.fullmatch(text):
            return int(whole[1])
        raise BadFileError(f"line {self.line}: {column} must be a whole number, not {text!r}")


@dataclass(frozen=True)
class Table:
    line: int
    headings: dict[int, str]
    columns: dict[int, str]
    rows: list[Row]
    above: list[Row]
    """The lines above the headings, which have no columns."""

    @property
    def ignored(self) -> dict[int, str]:
        """The headings of the columns that are not read."""
        read = {place for place, column in self.columns.items() if column != _SPARE_NAME}
        return {place: text for place, text in self.headings.items() if place not in read}

    def refuse_stray_cells(self, row: Row) -> None:
        """Refuses a cell under no heading. Row numbers, to the left of the table, may stay."""
        for place, cell in row.filled.items():
            if place not in self.headings and place > min(self.headings):
                raise BadFileError(f"line {row.line}: {cell!r} is in a column with no heading")

    def refuse_unread_columns(self, resources: set[str]) -> None:
        """Refuses a column that is not understood, if it seems to hold what the table lacks.

        `resources` are the plain names of the pack's resources.
        """
        lacking = _COUNTED - set(self.columns.values())
        for place, heading in self.ignored.items():
            items = (item for row in self.rows for item in split_list(row.filled.get(place, "")))
            has_them = "resources" in lacking and resources & set(map(plain, (heading, *items)))
            if column := "resources" if has_them else column_like(heading, lacking):
                raise BadFileError(
                    f"line {self.line}: the column {heading!r} is not understood, but seems to "
                    f"give the {column}. List them under the heading {column.capitalize()}, or "
                    "remove it"
                )


class _Head(NamedTuple):
    """A line that may be the table's headings."""

    grid: Grid
    record: RawRow
    columns: dict[int, str]

    def merit(self) -> tuple[int, int]:
        return len(set(self.columns.values())), len(self.record.filled)


def split_list(cell: str) -> list[str]:
    """Splits a cell that lists several names."""
    return [" ".join(part.split()) for part in re.split("[,;|\n]", cell) if part.strip()]


def find_table(grids: list[Grid]) -> Table:
    """Reads the table under the line in which the most headings make sense.

    It must have a column that names each row. The best one present becomes the column "name".
    """
    heads = [head for grid in grids if (head := _head(grid))]
    if not heads:
        _refuse_open_quotes(grids[0].records if grids else [])
        raise BadFileError("no row of headings has a column named Player, Name or Žaidėjas")
    best = max(heads, key=_Head.merit)
    rivals = [h.grid.title for h in heads if h.merit()[0] >= min(2, best.merit()[0])]
    if best.grid.title and len(rivals) > 1:
        sheets = ", ".join(map(repr, rivals))
        raise BadFileError(f"the sheets {sheets} all list players; save the right one as CSV")
    _refuse_open_quotes(best.grid.records)
    name = next(name for name in NAMES if name in best.columns.values())
    columns = {
        place: "name" if column == name else _SPARE_NAME if column in NAMES else column
        for place, column in best.columns.items()
    }
    rows = list(_rows(best, columns))
    line = best.record.line
    above = [Row(r.line, r.filled, {}, False) for r in best.grid.records if r.line < line]
    return Table(line, best.record.filled, columns, rows, above)


def _head(grid: Grid) -> _Head | None:
    heads = (_Head(grid, r, _columns(r)) for r in grid.records[:_MOST_LINES_ABOVE])
    named = (head for head in heads if not set(NAMES).isdisjoint(head.columns.values()))
    return max(named, key=_Head.merit, default=None)


def _columns(record: RawRow) -> dict[int, str]:
    cells = record.filled.items()
    return {place: column for place, cell in cells if (column := column_headed(cell))}


def _rows(head: _Head, columns: dict[int, str]) -> Iterator[Row]:
    last = head.record.line
    for record in head.grid.records:
        if record.line <= head.record.line or not record.filled:
            continue
        row = Row(record.line, record.filled, columns, after_gap=record.line > last + 1)
        _refuse_swallowed_rows(row, head)
        # Headings come again for each printed page, or in a second language.
        repeats = record.filled == head.record.filled or (
            len(head.columns) > 1 and _columns(record).keys() >= head.columns.keys()
        )
        if not repeats:
            yield row
        last = record.line + sum(cell.count("\n") for cell in record.cells if head.grid.separator)


def _refuse_open_quotes(records: list[RawRow]) -> None:
    for record in records:
        if record.open_quote:
            raise _open_quote(record.line)


def _refuse_swallowed_rows(row: Row, head: _Head) -> None:
    """Refuses a cell that has a whole row in it. Two stray quotes make one, and it is valid CSV.

    The lists of resources are exempt, since every item in them is looked up.
    """
    separator, width = head.grid.separator, max(head.record.filled)
    for place, cell in row.filled.items():
        column = row.columns.get(place)
        spans_lines = separator and "\n" in cell and column != "resources"
        if spans_lines and (column == "name" or cell.count(separator) >= width):
            raise _open_quote(row.line)


def _open_quote(line: int) -> BadFileError:
    return BadFileError(
        f'line {line}: a quotation mark (") is not closed on this line, and takes in what follows'
    )
