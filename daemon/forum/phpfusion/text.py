"""A text on its way to the forum: its letters and its size."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate

# The columns hold 65,535 and 100 bytes, and what is over is cut or lost without a word.
BODY_BYTES = 65_000
SUBJECT_BYTES = 100

_ESCAPED_BYTES = {"&": 5, '"': 6, "'": 6, "\\": 5, "<": 4, ">": 4}
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def for_forum(text: str, charset: str) -> str:
    """Returns the text with only the letters that the forum's charset holds.

    7.02 shows `&#241;` as typed, so "ñ" becomes "n".
    """
    text = _CONTROLS.sub(" ", unicodedata.normalize("NFC", text.replace("\r\n", "\n")))
    return text.translate({ord(letter): _nearest(letter, charset) for letter in set(text)}).strip()


def _nearest(letter: str, charset: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    # Only a letter may stand in: a sign that turned into a bracket would make a tag.
    if not letter.encode(charset, "ignore") and base.isalpha() and base.encode(charset, "ignore"):
        return base
    return letter.encode(charset, "xmlcharrefreplace").decode(charset)


def stored_size(text: str, charset: str) -> int:
    """Counts the bytes that the forum stores for a text that has been through `for_forum`."""
    escapes = sum(text.count(sign) * (size - 1) for sign, size in _ESCAPED_BYTES.items())
    return len(text.encode(charset)) + escapes


def _fitting(text: str, limit: int, charset: str) -> int:
    """How many of a text's first letters fit."""
    head = text[:limit]
    sizes = {c: stored_size(_nearest(c, charset), charset) for c in set(head)}
    return bisect_right(list(accumulate(sizes[c] for c in head)), limit)


def subject_line(subject: str, charset: str) -> str:
    subject = for_forum(" ".join(subject.split()), charset)
    if stored_size(subject, charset) <= SUBJECT_BYTES:
        return subject
    return subject[: _fitting(subject, SUBJECT_BYTES - 3, charset)] + "..."


def split(text: str, charset: str) -> list[str]:
    """Cuts a text into parts that each fit a post.

    It cuts between paragraphs where possible, so that a tag and its end stay together.
    """
    parts, rest = [], text.strip()
    while rest:
        end = _fitting(rest, BODY_BYTES, charset)
        if end < len(rest):
            paragraph = rest.rfind("\n\n", end // 2, end + 1)
            breaks = (paragraph, rest.rfind("\n", 0, end + 1), rest.rfind(" ", 0, end + 1), end)
            end = next(place for place in breaks if place > 0)
        parts.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return parts
