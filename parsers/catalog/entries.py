"""Finds the entries among the rest of a thread's text.

An entry is a name, and then in any order its victory points, its scenario and its effects, on one
line or several. Half an entry beside whole ones is an error, so that none is lost unseen.
"""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from parsers.catalog.marks import ARMY_POINTS, POINTS, QUOTES, SCENARIO, SWC, WIP, key, pattern
from parsers.text import BadFileError
from rules.facts.text import Translatable

_MOST_LINES = 16
_MOST_LETTERS = 1200
_MOST_WORDS_IN_NAME = 7
_LABELS = ("scenarijus", "misija", "verte", "kpt", "efektas", "poveikis", "aprasymas")
_LEAD_IN = pattern(
    r"[\s*•·#>–—-]*(?:\d{1,3}[.)]\s*)?(?:(?:(?:naujas|papildomas)\s)?resursas\s?[:–—-]?\s*)?"
)
_NAME = pattern(
    rf"(?:[{QUOTES}]|,,)(\w[^{QUOTES}\n]{{0,80}})[{QUOTES}]",
    r"((?!s[ce]+n|misija)\w+: (?-i:[^\W\da-z])\w+)(?=\. )",
    r"(\w[^\n]{0,80}?)(?=(?<!\bNr)\.(?!\d)|[:;!(|+]|,? [–—-]|,? \d+ ?KPT| *$)",
)
_HEADING = pattern(r"^\W*(?:\w+ ){0,4}resurs(?:ai|ų|u|us)\b(?: \w+){0,4}\W*$")
_RULE = pattern(r"^(?:[^\w\n]++|_++)++$")
_EXAMPLE = pattern(r"^\W*(?:pavyzd|pvz)")


class ListedResource(NamedTuple):
    name: str
    rest: str


class _Passage(NamedTuple):
    text: str
    name: str | None = None
    """The name of the resource, given only for a whole entry."""


def find_entries(text: str) -> Iterator[ListedResource]:
    for is_heading, lines in groupby(text.split("\n"), lambda line: bool(_HEADING.match(line))):
        if not is_heading:
            yield from _under_one_heading("\n".join(lines))


def _under_one_heading(text: str) -> Iterator[ListedResource]:
    passages = [passage for block in _paragraphs(text) for passage in _passages(block)]
    for place, passage in enumerate(passages):
        if passage.name:
            yield ListedResource(passage.name, passage.text.partition(passage.name)[2])
        elif any(other.name for other in passages[max(place - 2, 0) : place + 3]):
            _refuse_half_an_entry(passage.text)


def refusal(entry: str, cause: str) -> BadFileError:
    return BadFileError(
        Translatable(
            "the entry „{entry}…“ {cause}", entry=" ".join(entry[:50].split()), cause=cause
        )
    )


def _refuse_half_an_entry(text: str) -> None:
    points, scenario = POINTS.search(text), SCENARIO.search(text)
    if _is_prose(text):
        return
    if points and scenario:
        raise refusal(text, Translatable("does not begin with a name and a full stop"))
    if points and _name(text):
        raise refusal(text, Translatable("names no scenario, as in Scenarijus: „Ataka“"))
    if scenario and _name(text):
        raise refusal(text, Translatable("gives no victory points, as in +2 KPT"))


def _paragraphs(text: str) -> Iterator[str]:
    """Yields the paragraphs of a text.

    A name that stands alone is joined to the nameless paragraph below it.
    """
    title = ""
    text = _RULE.sub("", text)
    for block in filter(None, map(str.strip, text.split("\n\n"))):
        if title and not _name(block) and POINTS.search(block):
            block = f"{title}\n{block}"
        title = block if _is_title(block) else ""
        yield block


def _passages(block: str) -> Iterator[_Passage]:
    """Cuts a paragraph into an entry for each scenario that it names, and the text between."""
    done = 0
    scenarios = list(_scenarios(block))
    for scenario, following in zip(scenarios, [*scenarios[1:], None], strict=False):
        limit = following.start() if following else len(block)
        start = _entry_start(block, done, scenario.start())
        points = POINTS.search(block, start, limit)
        trailing = points and points.start() > scenario.start()
        if points and trailing and following and "\n" not in block[points.end() : limit]:
            points = None  # They are on the next entry's line.
        last_mark = max(scenario.end(), points.end() if points else 0)
        if following and "\n" not in block[last_mark:limit]:
            end = last_mark
        else:
            first_line = next(filter(str.strip, _lines(block, start))).lstrip()
            end = last_mark + _trailer(block, last_mark, first_line)
        yield from map(_Passage, filter(None, block[done:start].split("\n")))
        text = block[start:end].lstrip(". \n")
        if not _EXAMPLE.search(text):
            yield _Passage(text, _name(text) if points and not _is_prose(text) else None)
        done = min(end, limit)
    if rest := block[done:].lstrip(". \n"):
        yield _Passage(rest)


def _scenarios(block: str) -> Iterator[re.Match[str]]:
    """Yields the places where a paragraph names a scenario.

    Of two on a line with no points between them, the first is a part of the description.
    """
    found = list(SCENARIO.finditer(block))
    for scenario, following in pairwise(found):
        between = block[scenario.end() : following.start()]
        if "\n" in between or POINTS.search(between):
            yield scenario
    yield from found[-1:]


def _entry_start(block: str, earliest: int, scenario: int) -> int:
    """Finds the first line that opens with a name, unless a later one is plainly a whole entry."""
    starts = [earliest, *(i + 1 for i in range(earliest, scenario) if block[i] == "\n")]
    named = [s for s in starts[-_MOST_LINES:] if block[s] != "\n" and _name(block[s:scenario])]
    if len(named) < 2:
        return named[0] if named else earliest
    for start in reversed(named):
        above = block[earliest:start].strip()
        is_whole = POINTS.search(next(_lines(block, start)))
        if is_whole and above.endswith((".", "!", "?", ":")) and not _is_title(above):
            return start
    return named[0]


def _lines(block: str, start: int) -> Iterator[str]:
    """Yields the lines from a place in a paragraph on, without copying all the rest of it."""
    while (end := block.find("\n", start)) >= 0:
        yield block[start:end]
        start = end + 1
    yield block[start:]


def _trailer(block: str, last_mark: int, first_line: str) -> int:
    """Measures how much of what follows the points and the scenario belongs to their entry."""
    rest_of_line, *lines = islice(_lines(block, last_mark), _MOST_LINES)
    length = len(rest_of_line)
    for line in lines:
        if _is_title(first_line):
            opens_next = _is_title(line) and line.endswith(".") == first_line.endswith(".")
        else:
            opens_next = bool(_name(line))
        if opens_next or POINTS.search(line) or SCENARIO.search(line):
            break
        length += len(line) + 1
    return length


def _name(text: str) -> str | None:
    """Returns the short, capitalised phrase with which an entry opens."""
    lead_in = _LEAD_IN.match(text)
    match = _NAME.match(text, lead_in.end() if lead_in else 0)
    name = match[match.lastindex or 0].strip(f"{QUOTES}*, ") if match else ""
    is_a_rule = re.search(r"\bKPT\b|(?i:samd\w+ i[šs]\b)", name) or any(
        mark.search(name) for mark in (POINTS, SWC, WIP, ARMY_POINTS)
    )
    is_short = len(name.split()) <= _MOST_WORDS_IN_NAME
    fits = name[:1].isupper() and is_short and not is_a_rule and key(name) not in _LABELS
    return name if fits else None


def _is_prose(text: str) -> bool:
    """Tells whether a passage is too long to be an entry.

    Paragraphs of rules copied without empty lines name points and scenarios too.
    """
    return text.count("\n") >= 3 and len(text) > _MOST_LETTERS


def _is_title(text: str) -> bool:
    name = _name(text)
    return name is not None and not text.partition(name)[2].strip(f"{QUOTES}*.:")
