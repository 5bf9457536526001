"""Turns a CSV or .xlsx file into lines of cells, with no regard to what they mean."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple
from unicodedata import normalize
from zipfile import ZipFile

from parsers.text import BadFileError, decode

_BLANK = re.compile(r"[-–—=:\s]*")
_SEPARATORS = ";,\t|:"
_MOST_UNPACKED_MB = 8
_MOST_CELLS = 500_000
_SAVE_AGAIN = "this is not a workbook that can be read; save it as CSV or .xlsx, with no password"


class RawRow(NamedTuple):
    line: int
    cells: list[str]
    open_quote: bool = False
    """A quotation mark opens a cell here, and nothing closes it properly."""

    @property
    def filled(self) -> dict[int, str]:
        """The cells that hold more than a dash, by position."""
        cells = enumerate(map(str.strip, self.cells))
        return {place: cell for place, cell in cells if not _BLANK.fullmatch(cell)}


class Grid(NamedTuple):
    """One worksheet, or a CSV file as one of the possible separators divides it."""

    records: list[RawRow]
    separator: str = ""
    title: str = ""


def read_grids(data: bytes, ansi: str) -> list[Grid]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _worksheets(data)
    # The empty line at the end makes every unclosed quote span lines.
    lines = [f"{line}\n" for line in (*decode(data, ansi).split("\n"), "")]
    return [Grid(list(_records(lines, separator)), separator) for separator in _SEPARATORS]


def _records(lines: list[str], separator: str) -> Iterator[RawRow]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            own = lines[done : reader.line_num]
            if any(map(str.strip, cells)):
                yield RawRow(done + 1, cells, len(own) > 1 and not _is_strict(own, separator))
            done = reader.line_num
    except csv.Error as error:
        raise BadFileError(f"line {done + 1}: {error}; is a quotation mark left open?") from None


def _is_strict(lines: list[str], separator: str) -> bool:
    try:
        return any(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False


def _worksheets(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook  # It is slow to import, and is needed once in a campaign.

    try:
        if sum(p.file_size for p in ZipFile(io.BytesIO(data)).infolist()) > _MOST_UNPACKED_MB << 20:
            raise BadFileError(f"unpacked, it is larger than the limit of {_MOST_UNPACKED_MB} MB")
        # The library warns of styles and extensions that it drops.
        with warnings.catch_warnings(action="ignore"):
            values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            formulas = load_workbook(io.BytesIO(data), read_only=True)
            return [
                Grid(list(_rows(sheet, formulas[sheet.title])), title=sheet.title)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except BadFileError:
        raise
    except Exception as error:  # The library has no error of its own for a damaged file.
        raise BadFileError(_SAVE_AGAIN) from error


def _rows(values: Any, formulas: Any) -> Iterator[RawRow]:
    # Some programs state a wrong size, which would cut the table short.
    values.reset_dimensions()
    formulas.reset_dimensions()
    count = 0
    for line, (row, typed) in enumerate(zip(values.rows, formulas.values, strict=True), 1):
        if (count := count + len(row)) > _MOST_CELLS:
            raise BadFileError(f"sheet {values.title!r} has more than {_MOST_CELLS} cells")
        # A formula that was never calculated is shown as typed, lest it pass for a blank.
        shown = (
            formula if cell.value is None and cell.data_type == "n" else cell.value
            for cell, formula in zip(row, typed, strict=True)
        )
        cells = ["" if value is None else normalize("NFC", str(value)) for value in shown]
        if any(map(str.strip, cells)):
            yield RawRow(line, cells)
