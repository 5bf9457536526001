"""A text on its way to any forum: the letters that it may hold, and its parts."""

import re
import unicodedata
from collections.abc import Callable

_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def for_forum(text: str, charset: str) -> str:
    """Returns the text with only the letters that the forum's charset holds.

    Some forums show `&#241;` as typed, so "ñ" becomes "n".
    """
    text = _CONTROLS.sub(" ", unicodedata.normalize("NFC", text.replace("\r\n", "\n")))
    return text.translate({ord(letter): nearest(letter, charset) for letter in set(text)}).strip()


def nearest(letter: str, charset: str) -> str:
    """Returns what is sent for one letter: itself, the letter without its accent, or an entity."""
    base = unicodedata.normalize("NFD", letter)[0]
    # Only a letter may stand in: a sign that turned into a bracket would make a tag.
    if not letter.encode(charset, "ignore") and base.isalpha() and base.encode(charset, "ignore"):
        return base
    return letter.encode(charset, "xmlcharrefreplace").decode(charset)


def cut_to_fit(text: str, fitting: Callable[[str], int]) -> list[str]:
    """Cuts a text into parts. `fitting` tells how many of a text's first letters fit into one.

    It cuts between paragraphs where possible, so that a tag and its end stay together.
    """
    parts, rest = [], text.strip()
    while rest:
        end = fitting(rest)
        if end < len(rest):
            paragraph = rest.rfind("\n\n", end // 2, end + 1)
            breaks = (paragraph, rest.rfind("\n", 0, end + 1), rest.rfind(" ", 0, end + 1), end)
            end = next(place for place in breaks if place > 0)
        parts.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return parts
