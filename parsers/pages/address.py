"""The numbers and words in an address, however a site spells it."""

import re
from urllib.parse import unquote

# The first two are passed over: a site's name and an escaped letter have digits that mean nothing.
_NUMBER = re.compile(r"^(?:\w+:)?//[^/?#]*|%[0-9A-Fa-f]{2}|(?<![0-9])([0-9]{1,10})(?![0-9])|[0-9]+")
_WORD = re.compile(r"[^\W_]+")


def numbers(address: str) -> list[int]:
    """Returns the numbers in an address's path and query, in order."""
    return [int(match[1]) for match in _numbers(address)]


def words(address: str) -> list[str]:
    """The runs of letters and digits in its path and query, in lower case."""
    return _WORD.findall(unquote(re.sub(r"^(?:\w+:)?//[^/?#]*|#.*", "", address)).lower())


def patterns(address: str, number: int, name: str) -> list[str]:
    """The address with `{name}` in place of this number, once for each place where it stands."""
    address = address.partition("#")[0]
    return [
        f"{address[: match.start()]}{{{name}}}{address[match.end() :]}"
        for match in _numbers(address)
        if int(match[1]) == number
    ]


def _numbers(address: str) -> list[re.Match[str]]:
    return [match for match in _NUMBER.finditer(address.partition("#")[0]) if match[1]]
