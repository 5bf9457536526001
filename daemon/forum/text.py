"""A text on its way to the forum: its letters, its size, and how to know it again."""

import re
import unicodedata
from bisect import bisect_right
from itertools import accumulate

from daemon.forum.protocol import Body

# The columns hold 65,535 and 100 bytes, and what is over is cut or lost without a word.
BODY_BYTES = 65_000
SUBJECT_BYTES = 100

_ESCAPED_BYTES = {"&": 5, '"': 6, "'": 6, "\\": 5, "<": 4, ">": 4}
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_BLOCK_TAG = re.compile(r"\[/?(?:quote|code|center)(?:[ =][^][]*)?\]", re.IGNORECASE)
_TAG = re.compile(r"\[/?[a-z]+(?:=[^][]*)?\]", re.IGNORECASE)
_SHOWN_OTHERWISE = re.compile(r"\[(url|img|mail)\][^][]*\[/\1\]", re.IGNORECASE)
_CENSORED = "****"


def for_forum(text: str, charset: str) -> str:
    """With only what the charset holds. 7.02 shows `&#241;` as typed, so "ñ" becomes "n"."""
    text = _CONTROLS.sub(" ", unicodedata.normalize("NFC", text.replace("\r\n", "\n")))
    return text.translate({ord(letter): _nearest(letter, charset) for letter in set(text)}).strip()


def _nearest(letter: str, charset: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    # Only a letter may stand in: a sign that turned into a bracket would make a tag.
    if not letter.encode(charset, "ignore") and base.isalpha() and base.encode(charset, "ignore"):
        return base
    return letter.encode(charset, "xmlcharrefreplace").decode(charset)


def stored_size(text: str, charset: str) -> int:
    """Of a text that has been through `for_forum`."""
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
    """Between paragraphs where possible, so that a tag and its end stay together."""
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


def shows(text: str, body: Body, charset: str) -> bool:
    """By their words, since the forum changes spaces, signs and addresses, and censors."""
    shown, position = _words(body.whole), 0
    runs = [
        run
        for part in _SHOWN_OTHERWISE.split(text)[::2]
        if (run := _words(for_forum(part, charset)))
    ]
    for run in runs:
        starts = range(position, len(shown) - len(run) + 1)
        found = next((start for start in starts if _stands_at(run, shown, start)), None)
        if found is None:
            return False
        position = found + len(run)
    return bool(runs) or for_forum(text, charset) == body.whole.strip()


def _stands_at(run: list[str], shown: list[str], start: int) -> bool:
    return all(shown[i] == word or _CENSORED in shown[i] for i, word in enumerate(run, start))


def _words(text: str) -> list[str]:
    """Without tags, also those that the forum leaves as typed, or that were escaped to stay so."""
    # Version 9 drops backslashes.
    text = re.sub("&#[0-9]+;", " ", text).replace("\\", "")
    while (bare := _TAG.sub("", _BLOCK_TAG.sub(" ", text))) != text:
        text = bare
    return re.findall(r"(?:\w|\*{4})+", text.casefold())
