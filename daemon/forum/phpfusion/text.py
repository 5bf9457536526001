"""The size of a text as PHP-Fusion stores it, and how much of it fits."""

from bisect import bisect_right
from itertools import accumulate

from daemon.forum.common.text import cut_to_fit, for_forum, nearest
from daemon.forum.errors import RefusedError
from rules.facts.text import Translatable

# The columns hold 65,535 and 100 bytes, and what is over is cut or lost without a word.
BODY_BYTES = 65_000
SUBJECT_BYTES = 100

_ESCAPED_BYTES = {"&": 5, '"': 6, "'": 6, "\\": 5, "<": 4, ">": 4}


def stored_size(text: str, charset: str) -> int:
    """Counts the bytes that the forum stores for a text that has been through `for_forum`."""
    escapes = sum(text.count(sign) * (size - 1) for sign, size in _ESCAPED_BYTES.items())
    return len(text.encode(charset)) + escapes


def _fitting(text: str, limit: int, charset: str) -> int:
    """Counts how many of a text's first letters fit."""
    head = text[:limit]
    sizes = {c: stored_size(nearest(c, charset), charset) for c in set(head)}
    return bisect_right(list(accumulate(sizes[c] for c in head)), limit)


def body(text: str, charset: str) -> str:
    """Returns a text as it is sent, or raises if the forum would not store it whole."""
    text = for_forum(text, charset)
    # PHP takes "0" for empty.
    if text in ("", "0"):
        raise RefusedError(Translatable("The forum takes no empty message."))
    if stored_size(text, charset) > BODY_BYTES:
        raise RefusedError(
            Translatable(
                "A message may hold {body_bytes} bytes. Split this one.",
                body_bytes=f"{BODY_BYTES:,}",
            )
        )
    return text


def subject_line(subject: str, charset: str) -> str:
    subject = for_forum(" ".join(subject.split()), charset)
    if stored_size(subject, charset) <= SUBJECT_BYTES:
        return subject
    return subject[: _fitting(subject, SUBJECT_BYTES - 3, charset)] + "..."


def split(text: str, charset: str) -> list[str]:
    """Cuts a text into parts that each fit a post."""
    return cut_to_fit(text, lambda rest: _fitting(rest, BODY_BYTES, charset))
