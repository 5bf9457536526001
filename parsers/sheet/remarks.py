"""Tells the totals and notes in a table of players from the players themselves.

A handle can be any word, so a word alone never drops a row. What may be either is an error.
"""

import re
from collections.abc import Iterator
from math import isclose

from parsers.sheet.table import Row, split_list
from parsers.spelling import plain
from parsers.text import BadFileError

_TOTAL = re.compile(
    r"(?:(?:is|grand|bendra|bendras|tarpine) )?"
    r"(?:viso|suma|bendrai|vidurkis|(?:sub)?totals?|sum|average|avg|mean)"
)
_MEANS = ("vidurkis", "average", "avg", "mean")
_NOTE = re.compile(
    r"pastab(?:a|os)|notes?|nb|ps|(?:last )?updated|atnaujinta|source|saltinis|generated|exported"
)
_FIGURE = re.compile(r"[-+]?\d{1,9}(?:[.,]\d+)?")
_LONGEST_HANDLE = 30
_TOLD_APART = "If it is a player, give his faction or resources; if not, delete the row"


def without_remarks(rows: list[Row], known: set[str]) -> Iterator[Row]:
    """Yields the rows that are neither totals nor notes.

    `known` are the plain names of resources and factions, which only a player's row has.
    """
    table_has_data = any(len(row.filled) > 1 for row in rows)
    rows = [row for row in rows if not _is_note(row, known, table_has_data)]
    players = [row for row in rows if row.cells("name") and not _TOTAL.fullmatch(_opening(row))]
    for row in rows:
        if _has_words(row, known) or not _is_total(row, players):
            yield row


def _opening(row: Row) -> str:
    """Returns a row's label, without what follows a colon or a bracket."""
    return plain(re.split("[:(]", " ".join(row.cells("name")) or row.label)[0])


def _has_words(row: Row, known: set[str]) -> bool:
    """Tells whether a row says of someone what no total does, even with a slip in it."""
    cells = (
        c for column in ("resources", "faction", "spent", "aliases") for c in row.cells(column)
    )
    return any(
        plain(c) in known or (c[0].isalpha() and not _TOTAL.fullmatch(plain(c))) for c in cells
    )


def _is_note(row: Row, known: set[str], table_has_data: bool) -> bool:
    name, texts = " ".join(row.cells("name")), list(row.filled.values())
    if row.columns.keys().isdisjoint(row.filled) or not plain("".join(texts)):
        return True
    if any(map(_FIGURE.fullmatch, texts)) and len(texts) > 1:
        return False
    if any(plain(item) in known for text in texts for item in split_list(text.replace(":", ","))):
        return False
    text = name or texts[0]
    words = len(text.split())
    if _is_prose(text):
        return True
    if len(texts) > 1 or not table_has_data:
        return False
    if re.search(r":(?:\s|$)", text) or (words > 2 and text.endswith((".", "!"))):
        return True
    if name and (words > 2 or (row.after_gap and words > 1) or _NOTE.fullmatch(plain(text))):
        raise BadFileError(f"line {row.line}: {text!r} may be a note. {_TOLD_APART}")
    return False


def _is_prose(text: str) -> bool:
    """Tells whether a text is too long for a name, or opens as a note or a comment does."""
    label, *rest = re.split(r":|\s\d{4}", text)
    opens_as_note = bool(rest and _NOTE.fullmatch(plain(label)))
    is_sentence = len(text) > _LONGEST_HANDLE and len(text.split()) > 4
    return opens_as_note or text.startswith(("# ", "* ", "// ")) or is_sentence


def _is_total(row: Row, players: list[Row]) -> bool:
    name, opening = " ".join(row.cells("name")), _opening(row)
    if name and not _TOTAL.fullmatch(opening):
        return False
    is_last = not players or row.line > players[-1].line
    if not name:
        return bool(_TOTAL.fullmatch(opening)) or (is_last and _adds_up(row, players))
    if " " in opening or ":" in name:
        return True
    adds_up = _adds_up(row, [p for p in players if p.line < row.line] or players)
    if is_last and adds_up:
        return True
    if is_last or adds_up:
        raise BadFileError(f"line {row.line}: {name!r} may be a row of totals. {_TOLD_APART}")
    return False


def _adds_up(row: Row, players: list[Row]) -> bool:
    """Tells whether a row has the sum or the mean of some column, or a formula."""
    for place, cell in row.filled.items():
        figures = [_figure(player.filled.get(place, "")) for player in players]
        total, figure = sum(figures), _figure(cell)
        is_count = figure and row.columns.get(place) in ("resources", "faction")
        expected = total / max(len(players), 1) if _opening(row) in _MEANS else total
        if cell[0] == "=" or is_count or (figure and isclose(figure, expected, abs_tol=0.051)):
            return True
    return False


def _figure(cell: str) -> float:
    return float(cell.replace(",", ".")) if _FIGURE.fullmatch(cell) else 0
