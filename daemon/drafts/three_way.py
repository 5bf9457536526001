"""Merges the master's edit of a text with the template's newer version of it, line by line.

Words are never merged within a line: a line states one fact, and half of each would be a third.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches

from parsers.bbcode import tag_pattern
from parsers.spelling import plain

Lines = tuple[str, ...]

_WORD = re.compile(r"\d+(?:[:.]\d+)*|[^\W\d_]\w+")
_TAG = re.compile(tag_pattern("[a-z*]+"))
_ENDING = re.compile(r"(?<=\w\w)(?:[aeiouy]+(?:s|m|ms|mi|mis|j|je|se)?|s)$")


@dataclass(frozen=True)
class Collision:
    """A place where his lines and the template's new ones cannot both stand."""

    mine: Lines
    new: Lines


@dataclass(frozen=True)
class Merged:
    """The lines of a merged text, with a collision wherever he has to choose."""

    parts: tuple[str | Collision, ...]

    @property
    def collisions(self) -> list[Collision]:
        return [part for part in self.parts if isinstance(part, Collision)]

    def text(self, chosen: Sequence[Lines] = ()) -> str:
        """Returns the whole text, given the lines to put in the place of each collision."""
        choices = iter(chosen)
        runs = (next(choices) if isinstance(part, Collision) else (part,) for part in self.parts)
        return "\n".join(line for run in runs for line in run)


@dataclass(frozen=True)
class _Hunk:
    """The lines that one side has in place of the base's lines from `start` up to `end`."""

    start: int
    end: int
    lines: Lines
    is_mine: bool


def merge(base: str, mine: str, new: str) -> Merged:
    """Merges two texts that were both made from `base`.

    They collide where both changed one line, and where he wrote, anywhere, a name or a number
    that the facts have since taken from its line. With an empty base nobody can tell his words
    from old facts, so every difference collides.
    """
    if not base:
        return Merged(tuple(_compared(_lines(mine), _lines(new))))
    old = _lines(base)
    facts = list(_changes(old, _lines(new), is_mine=False))
    gone = {stem for change in facts for stem in _facts_gone(old, change)}
    parts: list[str | Collision] = []
    done = 0
    for group in _overlapping([*_changes(old, _lines(mine), is_mine=True), *facts]):
        start, end = group[0].start, max(change.end for change in group)
        his, theirs = (_applied(old, start, end, group, side) for side in (True, False))
        parts += [*old[done:start], *_settled(old[start:end], his, theirs, gone)]
        done = end
    return Merged((*parts, *old[done:]))


def own_lines(generated: str, edited: str) -> list[str]:
    """Returns the lines of an edited text that are not the template's."""
    changes = _changes(_lines(generated), _lines(edited), is_mine=True)
    return [line for change in changes for line in change.lines if line.strip()]


def _lines(text: str) -> Lines:
    return tuple(text.split("\n"))


def _changes(old: Lines, new: Lines, is_mine: bool) -> Iterator[_Hunk]:
    for kind, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            yield _Hunk(i, j, new[k:m], is_mine)


def _compared(mine: Lines, new: Lines) -> Iterator[str | Collision]:
    done = 0
    for change in _changes(mine, new, is_mine=False):
        yield from mine[done : change.start]
        yield Collision(mine[change.start : change.end], change.lines)
        done = change.end
    yield from mine[done:]


def _overlapping(changes: list[_Hunk]) -> list[list[_Hunk]]:
    """Groups the changes that share a line, in the order of the text.

    Where both sides only add lines, his come second, except at the very top.
    """
    groups: list[list[_Hunk]] = []
    for change in sorted(changes, key=lambda c: (c.start, c.end, c.is_mine == (c.start > 0))):
        last = groups[-1] if groups else []
        if any(
            change.start < c.end or (c.start, c.lines) == (change.end, change.lines) for c in last
        ):
            last.append(change)
        else:
            groups.append([change])
    return groups


def _applied(old: Lines, start: int, end: int, group: list[_Hunk], is_mine: bool) -> Lines:
    """Returns one side's version of the base's lines from `start` up to `end`."""
    lines: Lines = ()
    for change in group:
        if change.is_mine == is_mine:
            lines += old[start : change.start] + change.lines
            start = change.end
    return lines + old[start:end]


def _settled(old: Lines, mine: Lines, new: Lines, gone: set[str]) -> Sequence[str | Collision]:
    """Decides one place that either side has changed."""
    if mine in (old, new):
        return new
    if not old and not new:
        return [Collision((line,), ()) if _stems(line) & gone else line for line in mine]
    added = Counter(_words(" ".join(mine))) - Counter(_words(" ".join(old)))
    if new != old or _stems(*added) & gone:
        return [Collision(mine, new)]
    return mine


def _facts_gone(old: Lines, change: _Hunk) -> Iterator[str]:
    """Yields the stems of the names and numbers that a change takes from their lines."""
    for line in old[change.start : change.end]:
        named = (word for word in _words(line) if not word[0].islower())
        yield from _stems(*named) - _stems(*get_close_matches(line, change.lines, n=1))


def _words(line: str) -> list[str]:
    return _WORD.findall(_TAG.sub(" ", line))


def _stems(*lines: str) -> set[str]:
    """Returns the words without their endings, so that Bitė, Bitę and bites are one.

    Two letters are no name, but may be the stem of one: "ar" is not Aras.
    """
    words = [word for line in lines for word in _words(line)]
    stems = (_ENDING.sub("", plain(word)) for word in words if word[2:] and word[0].isalpha())
    numbers = {word for word in words if word[0].isdigit()}
    return numbers | {re.sub("c$", "t", re.sub("dz$", "d", stem)) for stem in stems}
