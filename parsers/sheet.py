"""CSV as spreadsheets save it: any of three separators, titles above the table, blank rows."""

import csv
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass

from parsers.spelling import plain
from parsers.text import BadFileError, decode

_SEPARATORS = ";,\t"
_BLANKS = ("", "-", "–", "—")
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0+)?")


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, list[str]]
    """The filled cells by column. Several columns may have one meaning: "Resursas 1", "2"…"""

    def text(self, column: str) -> str:
        filled = self.cells.get(column, [])
        if len(filled) > 1:
            raise BadFileError(f"line {self.line}: more than one column gives the {column}")
        return " ".join(filled[0].split()) if filled else ""

    def items(self, column: str) -> tuple[str, ...]:
        parts = (part for cell in self.cells.get(column, []) for part in re.split("[,;|\n]", cell))
        return tuple(" ".join(part.split()) for part in parts if part.strip())

    def number(self, column: str) -> int | None:
        text = self.text(column).replace("\N{MINUS SIGN}", "-")
        if not text:
            return None
        if whole := _WHOLE_NUMBER.fullmatch(text):
            return int(whole[1])
        raise BadFileError(f"line {self.line}: {column} must be a whole number, not {text!r}")


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    ignored: tuple[str, ...]
    """Headings that mean nothing to us."""


def read_sheet(
    data: bytes, headings: Mapping[str, tuple[str, ...]], required: str, ansi: str
) -> Sheet:
    """Reads the rows of a CSV file under its headings.

    `headings` gives each column the ways in which it may be headed.
    """
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFileError("this is a spreadsheet's own format; save it as CSV")
    text = decode(data, ansi)
    meanings = {plain(word): column for column, words in headings.items() for word in words}

    def columns_of(cells: list[str]) -> list[str | None]:
        return [meanings.get(plain(cell).rstrip("0123456789 ")) for cell in cells]

    # The separator and the heading row are those under which the most headings make sense.
    tables = [_records(text, separator) for separator in _SEPARATORS]
    found = [
        (sum(map(bool, columns)), -index, table)
        for table in tables
        for index, (_, cells) in enumerate(table)
        if required in (columns := columns_of(cells))
    ]
    if not found:
        words = " or ".join(headings[required])
        raise BadFileError(f"no row of headings has a column named {words}")
    _, minus_index, table = max(found, key=lambda candidate: candidate[:2])
    (_, head), *body = table[-minus_index:]
    columns = columns_of(head)
    rows = (_row(line, cells, columns, head) for line, cells in body if cells != head)
    ignored = (h.strip() for h, column in zip(head, columns, strict=True) if not column)
    return Sheet([row for row in rows if row.cells], tuple(filter(None, ignored)))


def _records(text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise BadFileError(f"line {reader.line_num}: {error}") from None


def _row(line: int, cells: list[str], columns: list[str | None], head: list[str]) -> Row:
    filled: dict[str, list[str]] = {}
    for index, cell in enumerate(cells):
        if cell.strip() in _BLANKS:
            continue
        if index >= len(head) or not head[index].strip():
            if index == 0:
                continue  # Row numbers.
            raise BadFileError(f"line {line}: {cell.strip()!r} is in a column with no heading")
        if column := columns[index]:
            filled.setdefault(column, []).append(cell)
    return Row(line, filled)
