"""A text on its way to phpBB: its size, and the BBCode that a board shows."""

import re

from daemon.forum.common.text import cut_to_fit, for_forum
from daemon.forum.errors import RefusedError
from parsers import bbcode
from rules.facts.text import Translatable

_BODY_LETTERS = 60_000
_SUBJECT_LETTERS = 120
# Our BBCode has these tags, which a stock board would show as they were typed.
_NEAREST_TAGS = {
    "[small]": "[size=85]",
    "[/small]": "[/size]",
    "[mail]": "[email]",
    "[/mail]": "[/email]",
    "[center]": "",
    "[/center]": "",
}
_FOREIGN_TAG = re.compile("|".join(map(re.escape, _NEAREST_TAGS)), re.IGNORECASE)
_FORMATTING = re.compile(bbcode.tag_pattern(*bbcode.FORMATTING), re.IGNORECASE)
# What is left of the limit when every line has grown by a tag's other spelling.
_PART_LETTERS = _BODY_LETTERS * 3 // 4


def split(text: str) -> list[str]:
    """Cuts a text into parts that each fit a post or a private message."""
    return cut_to_fit(text, lambda rest: min(len(rest), _PART_LETTERS))


def body(text: str, charset: str, *, has_bbcode: bool) -> str:
    """Returns a text as it is sent, with only the tags that the board will show."""
    text = for_forum(text, charset)
    if has_bbcode:
        text = _FOREIGN_TAG.sub(lambda tag: _NEAREST_TAGS[tag[0].lower()], text)
    else:
        text = _FORMATTING.sub("", text)
    if not text:
        raise RefusedError(Translatable("The forum takes no empty message."))
    if len(text) > _BODY_LETTERS:
        raise RefusedError(
            Translatable(
                "A message may hold {body_letters} letters. Split this one.",
                body_letters=f"{_BODY_LETTERS:,}",
            )
        )
    return text


def subject_line(subject: str, charset: str) -> str:
    subject = for_forum(" ".join(subject.split()), charset)
    if not subject:
        raise RefusedError(Translatable("A private message needs a subject."))
    return subject if len(subject) <= _SUBJECT_LETTERS else f"{subject[: _SUBJECT_LETTERS - 3]}..."
