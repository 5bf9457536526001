"""Cuts a message into sentences, spelt so that a wording can be matched against them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from parsers.moves.words import Word, split_words
from rules.state.reader_view import Cast

_ENDS = {".", "!", "?", "\n", "..."}
_VOWELS = "aeiouy"
_ENDINGS = ("", "as", "is", "ys", "us", "a", "e", "i", "o", "u", "ai", "au", "ui", "iau", "io")
_MORE_ENDINGS = ("iu", "iui", "ei", "es", "os", "s")


@dataclass(frozen=True)
class FoldedSentence:
    keys: str
    """Its folded words and its "?", between spaces. Names have become MASTER and PLAYER."""
    span: range
    length: int
    """In words."""


def sentences(text: str, cast: Cast) -> list[FoldedSentence]:
    names = _names(cast)
    return [
        FoldedSentence(
            " ".join(names.get(w.key, w.key) for w in run if w.key[0].isalnum() or w.key == "?"),
            range(run[0].start, run[-1].end),
            length,
        )
        for run in _runs(split_words(text))
        if (length := sum(word.key[0].isalnum() for word in run))
    ]


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    run: list[Word] = []
    for word in words:
        # A stop after one letter marks an abbreviation, as in P.S.
        short = word.typed == "." and bool(run) and len(run[-1].key) == 1 and run[-1].key in "ps"
        run.append(word)
        if word.key in _ENDS and not short:
            yield run
            run = []
    yield run


@lru_cache(maxsize=4)
def _names(cast: Cast) -> dict[str, str]:
    """The word that stands for each form of a one-word name."""
    found: dict[str, str] = {}
    for named, token in (*((player, "PLAYER") for player in cast.players), (cast.master, "MASTER")):
        for name in (named.name, *named.aliases):
            key = "".join(word.key for word in split_words(name))
            stem = key.removesuffix("s").rstrip(_VOWELS)
            forms = [stem + end for end in (*_ENDINGS, *_MORE_ENDINGS)] if len(stem) > 3 else []
            found |= dict.fromkeys((key, *forms), token)
    return found
