"""Whether a forum's censor explains how shown words differ from sent ones.

The censor puts one replacement, which may be any text or none, for every occurrence of each listed
word, also inside longer words. The sent words come in runs, between which anything may be shown.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import product

MASK = "\0"
"""Stands in shown words for something that only a censor would have put there."""

_MOST_SENT = 4
_MOST_SHOWN = 24
"""The most words, sent and shown, in one difference. A replacement has up to 128 letters."""
_MOST_KINDS = 12
"""The most unlike differences in one text: a few listed words, each with a few endings."""
_MOST_STARTS = 6
_OPENING = 30
_SKIPS = sorted(product(range(_MOST_SENT + 1), range(_MOST_SHOWN + 1)), key=sum)[1:]

Words = list[str]


@dataclass(frozen=True, slots=True)
class _Difference:
    """Some sent words that are not shown as they were sent."""

    sent: tuple[str, ...]
    shown: tuple[str, ...]
    """What stands there, without spaces. At a run's edge, each thing that may."""


def masks(runs: list[Words], shown: Words) -> bool:
    """Whether the shown words are the sent ones, with masks for up to half of them."""
    return MASK in "".join(shown) and any(
        all(_explains(MASK, difference) for difference in differences)
        for differences in _comparisons(runs, shown, 1 / 2)
    )


def replaces(runs: list[Words], shown: Words) -> bool:
    """Tells whether the shown words are the sent ones with one replacement for a few of them.

    No number may have been replaced.
    """
    whole = f" {' '.join(shown)} "
    return any(
        len(differences) <= _MOST_KINDS
        and all(_may_be_censored(difference, whole) for difference in differences)
        and any(
            all(_explains(replacement, difference) for difference in differences)
            for replacement in _replacements(differences)
        )
        for differences in _comparisons(runs, shown, 1 / 3)
    )


def _may_be_censored(difference: _Difference, whole: str) -> bool:
    """Whether some words went, from every place where they stood, and the digits stayed."""
    sent = " ".join(difference.sent)
    digits = (re.findall(r"\d+", shown) for shown in difference.shown)
    return bool(sent) and f" {sent} " not in whole and re.findall(r"\d+", sent) in digits


def _replacements(differences: set[_Difference]) -> set[str]:
    """Returns all that the censor's replacement may be.

    It is part of each difference, so the least one will do.
    """
    options = min((d.shown for d in differences), key=lambda shown: len(shown[-1]), default=("",))
    shown = options[-1][: 10 * _MOST_SHOWN]
    return {shown[i:j] for j in range(len(shown) + 1) for i in range(j + 1)}


def _explains(replacement: str, difference: _Difference) -> bool:
    sent = "".join(difference.sent)
    return any(_turns_into(sent, shown, replacement) for shown in difference.shown)


def _turns_into(sent: str, shown: str, replacement: str) -> bool:
    """Whether putting the replacement for stretches of the sent letters can give the shown ones."""
    first, *rest = shown.split(replacement) if replacement else ["", *shown, ""]
    if not rest or not sent.startswith(first):
        return False
    position = len(first)
    for piece in rest[:-1]:
        if (position := sent.find(piece, position)) < 0:
            return False
        position += len(piece)
    return sent.endswith(rest[-1], position)


def _comparisons(runs: list[Words], shown: Words, share: float) -> Iterator[set[_Difference]]:
    """Yields the differences by each way of lining words up that changes at most this share."""
    # One shared word may belong to the replacement, and two may not come before the next one.
    for shared in (1, 2):
        differences: list[_Difference] = []
        position = 0
        for run in runs:
            walks = (_walk(run, shown, *start, shared) for start in _starts(run, shown, position))
            best = min(filter(None, walks), key=lambda walk: _changed(walk[0]), default=None)
            if best is None:
                break
            differences += best[0]
            position = best[1]
        else:
            if _changed(differences) <= share * sum(map(len, runs)):
                yield set(differences)


def _changed(differences: list[_Difference]) -> int:
    return sum(max(len(difference.sent), 1) for difference in differences)


def _starts(run: Words, shown: Words, position: int) -> list[tuple[int, int]]:
    """Returns the likeliest places, in each, of the first word that the two have in common."""
    opening = set(run[:_OPENING])
    first = {word: run.index(word) for word in run[: _MOST_SENT + 1]}
    places = (
        (first[word], j) for j, word in enumerate(shown[position:], position) if word in first
    )

    def likeness(place: tuple[int, int]) -> int:
        return len(opening.intersection(shown[place[1] : place[1] + min(len(run), _OPENING)]))

    return nlargest(_MOST_STARTS, places, key=likeness)


def _walk(
    run: Words, shown: Words, i: int, j: int, shared: int
) -> tuple[list[_Difference], int] | None:
    """Returns the differences from these places on and the run's end, or None if one is large.

    A difference ends where `shared` words agree again.
    """
    differences = []
    if i:
        before = ("".join(shown[max(j - n, 0) : j]) for n in range(_MOST_SHOWN + 1))
        differences.append(_Difference(tuple(run[:i]), tuple(before)))
    while i < len(run):
        if j < len(shown) and run[i] == shown[j]:
            i, j = i + 1, j + 1
            continue
        for gone, come in _SKIPS:
            following = run[i + gone : i + gone + shared]
            if following and following == shown[j + come : j + come + len(following)]:
                there = "".join(shown[j : j + come])
                differences.append(_Difference(tuple(run[i : i + gone]), (there,)))
                i, j = i + gone, j + come
                break
        else:
            if len(run) - i > _MOST_SENT:
                return None
            after = ("".join(shown[j : j + n]) for n in range(_MOST_SHOWN + 1))
            return [*differences, _Difference(tuple(run[i:]), tuple(after))], j
    return differences, j
