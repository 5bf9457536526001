"""Matches a passage against the wordings in `wordings.toml`, which explains their form."""

import re
import tomllib
from functools import cache
from importlib.resources import files

_Condition = tuple[re.Pattern[str], bool]
"""A pattern, and whether it must be there or must not."""


def says(meaning: str, keys: str) -> bool:
    """Whether the folded words of a passage fit any wording of this meaning."""
    return any(
        all(bool(pattern.search(keys)) == wanted for pattern, wanted in wording)
        for wording in _wordings()[meaning]
    )


@cache
def _wordings() -> dict[str, list[list[_Condition]]]:
    document = tomllib.loads((files(__package__) / "wordings.toml").read_text("utf-8"))
    return {
        meaning: [[_condition(c, document["words"]) for c in w.split(" & ")] for w in wordings]
        for meaning, wordings in document["meanings"].items()
    }


def _condition(written: str, words: dict[str, list[str]]) -> _Condition:
    pattern = written.lstrip("!")
    while "<" in pattern:
        pattern = re.sub(r"<(\w+)>", lambda m: f"(?:{'|'.join(words[m[1]])})", pattern)
    pattern = pattern.replace("*", r"\w*").replace(" ~ ", r"(?: \w+){0,3} ")
    # Folding drops the h of ch, sh and zh.
    pattern = re.sub(r"(?<=[szc])h", "", pattern)
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), not written.startswith("!")
