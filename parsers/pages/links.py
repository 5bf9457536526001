"""What a link's address tells, by the software's own parameters or else by its numbers.

A site may move any parameter into the path, and add words and numbers of its own or from a title.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse
from typing import get_args
from urllib.parse import unquote

from parsers.pages.address import numbers
from parsers.pages.model import Folder

_FOLDERS: dict[str, Folder] = {name: name for name in get_args(Folder)}
_HOST_OR_FRAGMENT = re.compile(r"^(?:\w+:)?//[^/?#]*|#.*")
_LETTERS = re.compile(r"[^\W\d_]+")
_TOKEN = re.compile(r"[^\W\d_]+|[0-9]+")
_DIGITS = re.compile(r"[0-9]")
_NUMBER_IN_A_WORD = re.compile(r"(?<![0-9])[0-9]+(?=[^\W\d_])")


def parameter(address: str, names: str) -> int | None:
    """The number in one of these query parameters, whose names are parted by `|`."""
    match = re.search(rf"[?&](?:{names})=([0-9]{{1,10}})(?![0-9])", address)
    return int(match[1]) if match else None


def first_parameter(addresses: Iterable[str], names: str) -> int | None:
    return next(filter(None, (parameter(address, names) for address in addresses)), None)


def vocabulary(address: str) -> list[str]:
    """Returns an address's runs of letters, which include parameters moved into the path."""
    return _LETTERS.findall(_readable(address).lower())


def folder(address: str) -> Folder | None:
    return next((_FOLDERS[word] for word in vocabulary(address) if word in _FOLDERS), None)


def edits(address: str, post_id: int) -> bool:
    """Tells whether an address is that of a post's editor, which names the post last."""
    actions = {"edit", "reply", "quote", "delete"}.intersection(vocabulary(address))
    return actions == {"edit"} and numbers(address)[-1:] == [post_id]


def without(address: str, title: str) -> str:
    """The address with this title or name taken out, where a search-friendly one repeats it."""
    address = _fold(_readable(address))
    if _LETTERS.search(title):
        slug = r"[\W_]*".join(_TOKEN.findall(_fold(title)))
        for match in list(re.finditer(rf"(?<![^\W_]){slug}(?![^\W_])", address))[-1:]:
            shorter = f"{address[: match.start()]}/{address[match.end() :]}"
            return shorter if numbers(shorter) else address
    return address


@lru_cache(maxsize=256)
def member_id(address: str, name: str) -> int | None:
    """The last number of a profile's address, unless it may come from the member's name."""
    if re.search(r"[?&]lookup=", address):
        return parameter(address, "lookup")
    rest = without(address, name) if _DIGITS.search(name) else _readable(address)
    found = numbers(_NUMBER_IN_A_WORD.sub("", rest)) or numbers(rest)
    if len(set(found)) > 1 and found[-1] in numbers(name):
        stands_alone = _LETTERS.search(name) and re.search(rf"/{found[-1]}/*$", rest)
        return found[-1] if stands_alone else None
    return found[-1] if found else None


def other_number(found: Iterable[int], known: Iterable[int], twin: int | None) -> int | None:
    """The one id among an address's numbers that is not accounted for. None if there are more.

    If none is left, the wanted id equals `twin`, a known one which this address does not hold.
    """
    counted = Counter(filter(None, found))
    rest = counted - Counter(known)
    if not rest:
        return twin if twin in counted else None
    return next(iter(rest)) if len(rest) == 1 else None


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.lower())
    return text.lower() if text.isascii() else "".join(filterfalse(unicodedata.combining, letters))


def _readable(address: str) -> str:
    return unquote(_HOST_OR_FRAGMENT.sub("", address))
