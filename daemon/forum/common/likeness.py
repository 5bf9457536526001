"""Knowing a sent text again in what the forum displays.

Texts are compared by their words, since the forum changes spaces, signs and addresses.
"""

import re

from daemon.forum.common import censor
from daemon.forum.common.text import for_forum
from daemon.forum.protocol import Body
from parsers import bbcode

_WORD = re.compile(rf"[\w{censor.MASK}]+")
_BRACKETED = re.compile(r"\[[^\W\d]+(?: [^\W\d]+)*\]")
_SIGNS = re.compile(rf"[^\w\s{censor.MASK}]{{3,}}")


def shows(
    text: str, body: Body, charset: str, *, just_sent: bool = False, exactly: bool = False
) -> bool:
    """Whether the body holds the text. `Forum.shows` tells what the keywords allow."""
    parts = [for_forum(part, charset) for part in bbcode.between_addresses(text)]
    runs = [run for part in parts if (run := _WORD.findall(_bare(part)))]
    if not runs:
        return for_forum(text, charset) == body.whole.strip()
    shown = _WORD.findall(_bare(body.whole))
    if _stand_in(runs, shown):
        return True
    if exactly:
        return False
    masked = _WORD.findall(_masked(body.whole, " ".join(parts)))
    return censor.masks(runs, masked) or (just_sent and censor.replaces(runs, shown))


def _stand_in(runs: list[list[str]], shown: list[str]) -> bool:
    """Whether the runs of words follow one another in the shown ones, in any letter case."""
    whole, position = f" {' '.join(shown)} ".casefold(), 0
    for run in runs:
        words = f" {' '.join(run)} ".casefold()
        if (start := whole.find(words, position)) < 0:
            return False
        position = start + len(words) - 1
    return True


def _masked(shown: str, sent: str) -> str:
    """Returns the bare shown text, masking bracketed words and runs of signs that were not sent."""
    own = {*_BRACKETED.findall(sent), *_SIGNS.findall(_bare(sent))}

    def mask(found: re.Match[str]) -> str:
        return found[0] if found[0] in own else censor.MASK

    return _SIGNS.sub(mask, _bare(_BRACKETED.sub(mask, shown)))


def _bare(text: str) -> str:
    """Returns the text without its tags and the signs that a forum changes."""
    # Version 9 drops backslashes.
    return bbcode.without_tags(re.sub("&#[0-9]+;", " ", text).replace("\\", ""))
