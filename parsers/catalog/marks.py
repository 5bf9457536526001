"""The phrases that give an entry's figures, with the slips that people make in them."""

import re
from collections.abc import Iterator

from parsers.spelling import plain

QUOTES = "„“”\"«»'‘’"


def pattern(*choices: str) -> re.Pattern[str]:
    return re.compile("|".join(choices), re.IGNORECASE | re.MULTILINE)


def _before(unit: str) -> str:
    """Returns a pattern for a number before its unit, as in "+ 2 KPT".

    A dash with a space after it is a minus only at a sentence's start.
    """
    sign = r"(?:\+|(?<=\.\s)[-−–])\s{0,3}|(?<!\w)[-−–]|(?<![\w.,])"
    return rf"((?:{sign})\d{{1,4}}(?:[.,]\d\d?)?)\s{{0,3}}(?:papildom\w+\s)?(?:{unit})(?!\w)"


def _after(unit: str) -> str:
    """Returns a pattern for a number after its unit, as in "KPT: 2" and "WIP +1"."""
    return rf"\b(?:{unit}) ?(?:[:=] ?|(?=[+-]))([+-]? ?\d{{1,4}}(?:[.,]\d\d?)?)"


_KPT = r"K ?P ?T|KTP|PKT|KP|(?:kampanijos\s)?pergal[ėe]s\sta[šs]k\w+|kampanijos\sta[šs]k\w+"
_SCENARIO = r"\bs[ce]{1,3}n[a-z]{0,2}r[ijao]\w*"

POINTS = pattern(_before(_KPT), _after(_KPT), r"(?:\+\s?)?\bKP?\s?(\d{1,2})\s?P?T\b")
SWC = pattern(_before("SWC"), _after("SWC"))
WIP = pattern(_before("WIP"), _after("WIP"))
ARMY_POINTS = pattern(_before(r"(?:armijos\s)?(?:ta[šs]k\w+|t[šs]k|pts|points)|\(?\s?C\s?\)?"))
PERCENT = pattern(r"(\d{1,3})\s?(?:%|proc)")
SCENARIO = pattern(
    rf"(?:{_SCENARIO}|\bmisij\w+)(?:\s?[:–—-]\s{{0,3}}|\s)(?:[{QUOTES}]|,,) ?"
    rf"(\w[^{QUOTES}]{{0,50}}(?=(?<=\S)[“”\"»'’](?!\w))|\w[^{QUOTES}.\n]{{0,80}})[{QUOTES}]?",
    # Without quotation marks, "misija:" may as well end a resource's name.
    rf"(?:{_SCENARIO}|(?:^|(?<=[.;,|] ))misija)\s?[:–—-]\s{{0,3}}(\w[^.,;()|+\n]{{0,80}})",
)


def values(mark: re.Pattern[str], text: str) -> Iterator[str]:
    """Yields the figure or the name that each of these phrases in a text gives."""
    return (match[match.lastindex or 0] for match in mark.finditer(text))


def key(name: str) -> str:
    """Returns what stays of a name however it is typed."""
    return plain(name).replace(" ", "")
