"""Splits a short text into clauses, and finds the names and stock phrases in each."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

from parsers.moves.names import Mention, name_index
from parsers.moves.vocabulary import load_vocabulary
from parsers.moves.words import Word, split_words
from rules.state.reader_view import Scene

Table = Literal["answer", "receipt", "message"]

_NOD = re.compile(r"[👍👌✅✔]|(?<!\S)\+1?(?![\w+])")
_SCORE = re.compile(r"\d{1,2} ?[:-] ?\d{1,2}")
_NO_BREAK = re.compile(r"(?i:\b(?:nr|no|var))\.(?= ?\d)|(?<=\d)-(?=[^\W\d])")
_LONGEST_PHRASE = 6


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """Some words, and what they do: a key of phrases.toml, "name", "score", "battle" or ""."""

    role: str
    start: int
    end: int
    mention: Mention | None = None

    def names(self, *kinds: str) -> set[str]:
        """What it may name, of these kinds."""
        found = self.mention.names.items() if self.mention else ()
        return {name for kind, names in found if kind in kinds for name in names}


@dataclass(slots=True)
class Clause:
    """The phrases between two punctuation marks."""

    phrases: list[Phrase] = field(default_factory=list)
    asks: bool = False

    def has(self, *roles: str) -> bool:
        return any(phrase.role in roles for phrase in self.phrases)


def clauses(text: str, table: Table, author: str, scene: Scene) -> list[Clause]:
    """The clauses of a text, with the phrases of one table."""
    tokens = list(_tokens(text, author, scene))
    found, at = [Clause()], 0
    while at < len(tokens):
        key, first = tokens[at]
        length, role = _longest(table, [key for key, _ in tokens[at : at + _LONGEST_PHRASE]])
        if first.role == "mark":
            found[-1].asks |= key == "?"
            found += [Clause()] if found[-1].phrases else []
        elif first.role and length < 2:
            found[-1].phrases.append(first)
        else:
            found[-1].phrases.append(Phrase(role, first.start, tokens[at + length - 1][1].end))
        at += length
    return [clause for clause in found if clause.phrases]


def phrases(found: Sequence[Clause]) -> list[Phrase]:
    return [phrase for clause in found for phrase in clause.phrases]


def _tokens(text: str, author: str, scene: Scene) -> Iterator[tuple[str, Phrase]]:
    """Each word, name, score and mark, after the key by which a phrase knows it."""
    text = _NO_BREAK.sub(lambda found: found[0][:-1] + " ", text)
    marked = [Word("YES", m[0], *m.span(), True) for m in _NOD.finditer(text)]
    marked += [Word("SCORE", m[0], *m.span(), True) for m in _SCORE.finditer(text)]
    rest = _SCORE.sub(_blank, _NOD.sub(_blank, text))
    words = sorted([*marked, *split_words(rest)], key=lambda word: word.start)
    index, at = name_index(scene.cast, load_vocabulary().grammar), 0
    while at < len(words):
        word, role = words[at], _shape(words[at])
        length, mention = (0, None) if role else index.match(words, at, False)
        if mention and (_is_sure(mention, length) or not _is_stock(words[at : at + 2])):
            name = Phrase("name", word.start, words[at + length - 1].end, mention)
            players = name.names("player")
            yield "THING" if not players else "ME" if players == {author} else "HIM", name
            at += length
        else:
            yield word.key, Phrase(role, word.start, word.end)
            at += 1


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _shape(word: Word) -> str:
    if word.key == "SCORE":
        return "score"
    if not word.key[0].isalnum():
        return "mark"
    return "battle" if "." in word.key else ""


def _is_sure(mention: Mention, length: int) -> bool:
    """Whether it is a name even if it begins with an everyday word."""
    return mention.exact and mention.full and (length > 1 or "player" in mention.names)


def _is_stock(words: list[Word]) -> bool:
    keys = [word.key for word in words]
    return bool(_longest("answer", keys)[1] or _longest("message", keys)[1])


def _longest(table: Table, keys: list[str]) -> tuple[int, str]:
    for length in range(len(keys), 0, -1):
        if role := _role(table, " ".join(keys[:length])):
            return length, role
    return 1, ""


def _role(table: Table, words: str) -> str:
    return next((role for role, pattern in _patterns(table) if pattern.fullmatch(words)), "")


@cache
def _patterns(table: Table) -> list[tuple[str, re.Pattern[str]]]:
    source = files(__package__).joinpath("phrases.toml").read_text(encoding="utf-8")
    # A word's key has lost the h of "sh" and "ch", which stand for š and č.
    roles = tomllib.loads(re.sub(r"(?<=[szc])h(?![\w]* = )", "", source))[table]
    return [(role, re.compile("|".join(listed))) for role, listed in roles.items()]
