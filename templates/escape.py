"""Keeps names and other people's words from acting as BBCode."""

import re
import unicodedata
from typing import Any
from urllib.parse import quote

# An empty tag after the bracket is the one escape that every PHP-Fusion understands. The forum
# cannot nest a tag in itself, so this is one that the built-in templates do not use.
_BRACKET = "[[u][/u]"
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def escape(value: Any) -> Any:
    """Turns every string in plain data into one line of literal text."""
    if isinstance(value, str):
        return one_line(value).replace("[", _BRACKET)
    if isinstance(value, dict):
        return {escape(key): escape(item) for key, item in value.items()}
    if isinstance(value, list):
        return [escape(item) for item in value]
    return value


def unescape(text: str) -> str:
    return text.replace(_BRACKET, "[")


def one_line(text: str) -> str:
    """Replaces line breaks, controls and changes of direction with a space."""
    return _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).strip()


def address(url: str | None) -> str | None:
    """Encodes a web address so that it cannot break out of `[url=...]`."""
    return quote(url.strip(), safe="%/:?#@&=+,;!$*~") if url else None
