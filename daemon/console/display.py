"""Prepares text for a page. Nothing here returns markup: the templates escape all of it."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Literal

from pydantic import BaseModel

from rules.facts.readings import Evidence
from rules.state.campaign import Campaign

Piece = tuple[Literal["same", "gone", "new"], str]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_json(value: BaseModel) -> str:
    """Encodes a target or a move as a form's value, without the words behind it."""
    return value.model_dump_json(exclude={"evidence"})


def web_address(url: str | None) -> str | None:
    """Returns the URL only if it is http or https, since the forum's links are not trusted."""
    return url if url and url.startswith(("http://", "https://")) else None


def marked(
    text: str, evidence: Iterable[Evidence], part: str
) -> Iterator[tuple[str, Evidence | None]]:
    """Splits the text into pieces, each with what it was recognised as."""
    position = 0
    for found in sorted(evidence, key=lambda e: (e.start, -e.end)):
        # A reading may rest on an earlier version of the text.
        fits = found.part == part and text[found.start : found.end] == found.words
        if fits and found.start >= position:
            yield text[position : found.start], None
            yield found.words, found
            position = found.end
    yield text[position:], None


def difference(old: str, new: str) -> Iterator[list[Piece]]:
    """Yields each run of lines that differs, compared word by word."""
    before, after = old.splitlines(), new.splitlines()
    for kind, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            yield list(_by_word("\n".join(before[i:j]), "\n".join(after[k:m])))


def _by_word(old: str, new: str) -> Iterator[Piece]:
    before, after = (re.findall(r"\w+|\W", text) for text in (old, new))
    for kind, i, j, k, m in SequenceMatcher(None, before, after).get_opcodes():
        if i < j:
            yield "same" if kind == "equal" else "gone", "".join(before[i:j])
        if k < m and kind != "equal":
            yield "new", "".join(after[k:m])


def leave_by_turn(state: Campaign) -> dict[int, list[str]]:
    """Returns who is on leave in each turn in which anybody is, earliest first."""
    leave = {name: state.players[name].leave for name in state.roster}
    turns = sorted({turn for his in leave.values() for turn in his})
    return {turn: [name for name, his in leave.items() if turn in his] for turn in turns}
