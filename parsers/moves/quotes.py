"""Other people's words in a message: lines that begin with `>`, and quotes typed with tags."""

import re
from collections.abc import Iterable

from parsers.bbcode import pairs, tag_pattern

Span = tuple[int, int]

_QUOTED_LINE = re.compile(r"^[ \t]*>{1,2}(?![>:.<_]).*(?<![<\s])[ \t\r]*$", re.MULTILINE)
QUOTE_TAG = re.compile(tag_pattern("quote"), re.IGNORECASE)
_FIRST_LINE = re.compile(r"\s*.*")


def without_quotes(text: str) -> str:
    """Returns the text with spaces in place of quotes, so that every word keeps its position.

    A quote with no opening tag began with the text. Of one with no closing tag, only the first line
    is surely not the author's.
    """
    text = without_paired_quotes(text)
    spans = [found.span() for found in _QUOTED_LINE.finditer(text)]
    for tag in QUOTE_TAG.finditer(text):
        if tag[0].startswith("[/"):
            spans.append((0, tag.end()))
        elif not (spans and spans[-1][0] <= tag.start() < spans[-1][1]):
            line = _FIRST_LINE.match(text, tag.end())
            spans.append((tag.start(), line.end() if line else tag.end()))
    return blanked(text, spans)


def without_paired_quotes(text: str) -> str:
    return blanked(text, ((p.opening.start(), p.closing.end()) for p in pairs(text, "quote")))


def blanked(text: str, spans: Iterable[Span]) -> str:
    """Returns the text with spaces in place of these spans, which may overlap."""
    kept, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            kept += [text[position:start], " " * (end - max(start, position))]
            position = end
    return "".join(kept) + text[position:]
