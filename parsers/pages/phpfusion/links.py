"""What PHP-Fusion's links lead to, by its own parameters or else by their words and numbers."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import and_
from typing import get_args

from bs4 import Tag

from parsers.pages.address import numbers, parameter, readable, vocabulary, without_title
from parsers.pages.model import Folder
from parsers.pages.tree import href, inside, is_own_link

_FOLDERS: dict[str, Folder] = {name: name for name in get_args(Folder)}
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER_IN_A_WORD = re.compile(r"(?<![0-9])[0-9]+(?=[^\W\d_])")


def own_addresses(parts: Iterable[Tag]) -> list[str]:
    """Returns the addresses of the links in these elements that may be the forum's own."""
    return [href(link) for part in parts for link in inside(part, "a") if is_own_link(link)]


def folder(address: str) -> Folder | None:
    """Returns the folder of the mailbox that an address names."""
    return next((_FOLDERS[word] for word in vocabulary(address) if word in _FOLDERS), None)


def edits(address: str, post_id: int) -> bool:
    """Tells whether an address is that of a post's editor, which names the post last."""
    actions = {"edit", "reply", "quote", "delete"}.intersection(vocabulary(address))
    return actions == {"edit"} and numbers(address)[-1:] == [post_id]


def edit_address(post_id: int, parts: list[Tag]) -> str | None:
    """Finds the link of a post's edit button among the post's parts."""
    return next((a for a in own_addresses(parts) if "edit" in a and edits(a, post_id)), None)


@lru_cache(maxsize=256)
def member_id(address: str, name: str) -> int | None:
    """Returns the last number of a profile's address, unless it may come from the member's name."""
    if re.search(r"[?&]lookup=", address):
        return parameter(address, "lookup")
    rest = without_title(address, name) if re.search("[0-9]", name) else readable(address)
    found = numbers(_NUMBER_IN_A_WORD.sub("", rest)) or numbers(rest)
    if len(set(found)) > 1 and found[-1] in numbers(name):
        stands_alone = _LETTER.search(name) and re.search(rf"/{found[-1]}/*$", rest)
        return found[-1] if stands_alone else None
    return found[-1] if found else None


def shared_numbers(held: Iterable[list[int]]) -> list[int]:
    """Returns the numbers that are in all of these lists, as many times as they are in all."""
    return list(reduce(and_, map(Counter, held)).elements())


def other_number(found: Iterable[int], known: Iterable[int], twin: int | None = None) -> int | None:
    """Returns the one id among an address's numbers that is not `known`, or None if there are more.

    If none is left, the wanted id equals `twin`, a known one which this address does not hold.
    """
    counted = Counter(filter(None, found))
    rest = counted - Counter(known)
    if not rest:
        return twin if twin in counted else None
    return next(iter(rest)) if len(rest) == 1 else None
