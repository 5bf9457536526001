"""Tells a true quote from a move that its author typed between the quote tags."""

import re
from collections.abc import Iterable


def is_copied(quote: str, sources: Iterable[str]) -> bool:
    """Whether each line of the quote, leaving aside "NAME wrote:", stands in one of the texts."""
    lines = {_words(line) for line in quote.split("\n") if not line.rstrip().endswith(":")}
    for words in map(_words, sources):
        lines = {line for line in lines if line not in words}
        if not lines:
            break
    return not lines


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
