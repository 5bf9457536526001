"""The numbers and words in an address, however a site spells it.

A site may move any parameter into the path, and add words and numbers of its own or from a title.
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import filterfalse
from urllib.parse import unquote

# The first two are passed over: a site's name and an escaped letter have digits that mean nothing.
_NUMBER = re.compile(r"^(?:\w+:)?//[^/?#]*|%[0-9A-Fa-f]{2}|(?<![0-9])([0-9]{1,10})(?![0-9])|[0-9]+")
_HOST_OR_FRAGMENT = re.compile(r"^(?:\w+:)?//[^/?#]*|#.*")


def readable(address: str) -> str:
    """Returns an address's path and query, with escaped letters written out."""
    return unquote(_HOST_OR_FRAGMENT.sub("", address))


def numbers(address: str) -> list[int]:
    """Returns the numbers in an address's path and query, in order."""
    return [int(match[1]) for match in _numbers(address)]


def words(address: str) -> list[str]:
    """Returns the runs of letters and digits in an address's path and query, in lower case."""
    return re.findall(r"[^\W_]+", readable(address).lower())


def vocabulary(address: str) -> list[str]:
    """Returns the runs of letters alone, which include parameters moved into the path."""
    return re.findall(r"[^\W\d_]+", readable(address).lower())


def parameter(address: str, names: str) -> int | None:
    """Returns the number in one of these query parameters, whose names are parted by `|`."""
    match = re.search(rf"[?&](?:{names})=([0-9]{{1,10}})(?![0-9])", address)
    return int(match[1]) if match else None


def first_parameter(addresses: Iterable[str], names: str) -> int | None:
    return next(filter(None, (parameter(address, names) for address in addresses)), None)


def patterns(address: str, number: int, name: str) -> list[str]:
    """Returns the address with `{name}` for this number, once for each place where it stands."""
    address = address.partition("#")[0]
    return [
        f"{address[: match.start()]}{{{name}}}{address[match.end() :]}"
        for match in _numbers(address)
        if int(match[1]) == number
    ]


def without_title(address: str, title: str) -> str:
    """Takes a title or a name out of a search-friendly address, unless no number would be left."""
    address, parts = _fold(readable(address)), re.findall(r"[^\W\d_]+|[0-9]+", _fold(title))
    if all(map(str.isdecimal, parts)):
        return address
    slug = r"[\W_]*".join(parts)
    repeats = list(re.finditer(rf"(?<![^\W_]){slug}(?![^\W_])", address))
    shorter = f"{address[: repeats[-1].start()]}/{address[repeats[-1].end() :]}" if repeats else ""
    return shorter if numbers(shorter) else address


def _numbers(address: str) -> list[re.Match[str]]:
    return [match for match in _NUMBER.finditer(address.partition("#")[0]) if match[1]]


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.lower())
    return "".join(filterfalse(unicodedata.combining, letters))
