"""The grammar by which BBCode is read: what a tag is, and which two tags make a pair.

Tags reach us where the forum has left them as typed, in text copied from its editor, and in our own
sent texts. `templates.bbcode` is the other half, which writes them out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

STRUCK = ("s", "strike", "del")
FORMATTING = ("b", "i", "u", "url", "color", "size", "center", "small")
"""The tags that change how words look, and not whose they are."""

_BLOCKS = ("quote", "code", "center")
_VALUE = r"=[^][\n]*"
_ATTRIBUTES = r"[= ](?:[^][\n]|\[\w+\])*"
"""What may follow a block's name: `[quote name=Aras]`, or with a clan's tag `[quote=[LT]Šaras]`.

After any other name, a space makes the brackets plain text.
"""
_NAME = re.compile(r"\[(/?)(\w+)")
_BARE_ADDRESS = re.compile(r"\[(url|img|mail)\][^][]*\[/\1\]", re.IGNORECASE)


class Pair(NamedTuple):
    """An opening tag and the tag that closes it."""

    name: str
    opening: re.Match[str]
    closing: re.Match[str]


def tag_pattern(*names: str) -> str:
    """Returns a regular expression for an opening or closing tag. Each name may be a pattern.

    No tag runs past the start of one that has attributes, which keeps a scan linear.
    """
    blocks = (*_BLOCKS, "spoiler")
    openings = (f"{name}(?:{_ATTRIBUTES if name in blocks else _VALUE})?" for name in names)
    return rf"\[(?:{'|'.join(openings)}|/(?:{'|'.join(names)}))\]"


def pairs(text: str, *names: str) -> Iterator[Pair]:
    """Yields the pairs of tags with these names, inner ones first. A lone tag is just text."""
    opened: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for tag in _tags(*names).finditer(text):
        closes, name = _NAME.findall(tag[0].lower())[0]
        if not closes:
            opened[name].append(tag)
        elif opened[name]:
            yield Pair(name, opened[name].pop(), tag)


def without_pairs(text: str, *names: str) -> str:
    """Returns the text without these pairs of tags and all that they enclose."""
    kept, position = [], 0
    for start, end in sorted((p.opening.start(), p.closing.end()) for p in pairs(text, *names)):
        kept.append(text[position:start])
        position = max(position, end)
    return "".join(kept) + text[position:]


def without_tags(text: str) -> str:
    """Returns the text without any tag, even one that was escaped by putting another inside it."""
    while (bare := _tags("[a-z]+").sub("", _tags(*_BLOCKS).sub(" ", text))) != text:
        text = bare
    return text


def between_addresses(text: str) -> list[str]:
    """Cuts the text at each bare link, picture and e-mail address, and leaves those out."""
    return _BARE_ADDRESS.split(text)[::2]


@cache
def _tags(*names: str) -> re.Pattern[str]:
    return re.compile(tag_pattern(*names), re.IGNORECASE)
