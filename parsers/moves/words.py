"""Stage 1: text to words, spelt one way however they were typed."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

from parsers.bbcode import FORMATTING, tag_pattern

Part = Literal["subject", "text"]

_ACCENT = r"\u0300-\u036f\u00ad\u200b-\u200d"
_SMALL, _CAPITAL = "[a-ząčęėįšųūž]", "[A-ZĄČĘĖĮŠŲŪŽ]"
# A capital after small letters begins a new word: IronDuke, puoluTomą.
_LETTER = rf"(?:(?!(?<={_SMALL}{{2}}){_CAPITAL})[^\W\d_]|[{_ACCENT}])"
_WORD = re.compile(
    rf"""
    (?P<skip> https?://\S+ | {tag_pattern(*FORMATTING, "img")} )
    | (?P<smiley> (?<![0-9:])[:;]-?(?:[()]+|[DPp]+\b) )
    | [^\W\d_]{_SMALL}*+{_LETTER}* (?: ['’`´]{_LETTER}+ | [0134]{{1,2}}{_SMALL}{_LETTER}* )*
    | (?P<decimal> [0-9]{{1,3}}\.[0-9]{{1,3}}(?![0-9]) ) | [0-9]+
    | \.{{2,}} | [-=]+> | [.,;:!?()\n+=/&|…→–—-]
    """,
    re.VERBOSE,
)
_DIGITS_FOR_LETTERS = str.maketrans("0134", "oiea")
_MARKS = {"–": "-", "—": "-", "→": "->", "…": "...", "|": ";"}
_DRAWL = re.compile(r"([aeouyr])\1{2,}")
_DIGRAPH = re.compile(r"(?<=[szc])h+")


@dataclass(slots=True)
class Word:
    """A run of letters, a run of digits or a punctuation mark."""

    key: str
    typed: str
    start: int
    end: int
    spaced: bool
    """It has white space before it."""


def lower(word: str) -> str:
    """Keeps a word's letters, small and with their accents: Duke'Ą is dukeą."""
    return _letters(unicodedata.normalize("NFKC", word).casefold())


def _letters(word: str) -> str:
    return word if word.isalnum() else "".join(filter(str.isalnum, word))


@lru_cache(maxsize=1 << 11)
def fold(word: str) -> str:
    """Spells a word one way: Živilė, zivile and Zhivile are one, and so are n00b and noob."""
    bare = _letters(unicodedata.normalize("NFKD", word).casefold())
    if not bare.isalpha() and bare[:1].isalpha() and bare[-1].isalpha():
        bare = bare.translate(_DIGITS_FOR_LETTERS)
    return _DIGRAPH.sub("", _DRAWL.sub(r"\1", bare))


def split_words(text: str) -> list[Word]:
    """Cuts a text into words, without quotation marks, links or tags. A smiley is a full stop."""
    words = []
    for found in _WORD.finditer(text):
        kind, typed, (start, end) = found.lastgroup, found[0], found.span()
        if kind != "skip":
            words.append(
                Word(_key(typed, kind), typed, start, end, text[start - 1 : start].isspace())
            )
    return words


@lru_cache(maxsize=1 << 12)
def _key(typed: str, kind: str | None) -> str:
    if kind == "smiley":
        return "."
    if kind == "decimal":
        return typed  # A battle's number, a date or a time, and no end of a sentence.
    if typed[0].isalnum():
        return fold(typed) or typed
    if len(typed) > 1:
        return "->" if typed.endswith(">") else "..."
    return _MARKS.get(typed, typed)


def one_typo_apart(a: str, b: str) -> bool:
    """Whether one letter is added, dropped or changed, or two neighbours are swapped."""
    return OSA.distance(a, b, score_cutoff=1) == 1


def shared_start(a: str, b: str) -> int:
    """How many first letters two words have in common."""
    same = 0
    for x, y in zip(a, b, strict=False):
        if x != y:
            break
        same += 1
    return same
