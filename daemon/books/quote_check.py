"""Tells a true quote from a move that its author typed between the quote tags."""

import re
from collections.abc import Iterable
from itertools import takewhile

from parsers.moves.quotes import QUOTE_TAG, blanked, without_paired_quotes

_SENTENCE = re.compile(r"[^\s.!?][^\n.!?]*[.!?]*")


def is_copied(quote: str, sources: Iterable[str]) -> bool:
    """Whether each line of the quote, leaving aside "NAME wrote:", stands in one of the texts."""
    lines = {_words(line) for line in quote.split("\n") if not line.rstrip().endswith(":")}
    for words in map(_words, sources):
        lines = {line for line in lines if line not in words}
        if not lines:
            break
    return not lines


def without_broken_quote(text: str, sources: Iterable[str]) -> str:
    """Blanks out a quote that lacks one of its tags, and leaves the rest where it stands.

    The quote runs from the lone tag for as long as its sentences stand in one of the texts.
    """
    text = without_paired_quotes(text)  # A handwritten transcript may hold whole quotes.
    if (tag := QUOTE_TAG.search(text)) is None:
        return text
    if tag[0].startswith("[/"):
        sentences = list(_SENTENCE.finditer(text, 0, tag.start()))[::-1]
    else:
        sentences = list(_SENTENCE.finditer(text, tag.end()))
    quoted = max((_found_in(source, sentences) for source in sources), key=len, default=[])
    start = min(part.start() for part in (tag, *quoted))
    end = max(part.end() for part in (tag, *quoted))
    return blanked(text, [(start, end)])


def _found_in(source: str, sentences: list[re.Match[str]]) -> list[re.Match[str]]:
    """Returns the first sentences, up to one that is neither in the text nor a "NAME wrote:"."""
    words = _words(source)
    return list(
        takewhile(lambda s: s[0].rstrip().endswith(":") or _words(s[0]) in words, sentences)
    )


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
