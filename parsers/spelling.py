"""Names as the master types them: in any case, with or without Lithuanian letters."""

import unicodedata
from collections.abc import Iterable

from parsers.documents import did_you_mean
from rules.facts.errors import AdjutantasError
from rules.facts.pack import Named, Resource
from rules.facts.text import Translatable


class UnknownNameError(AdjutantasError):
    """A typed name is none of the known ones, or more than one."""


def plain(text: str) -> str:
    """Returns a text in lower case, without accents and punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if c.isalnum() or c.isspace()).split())


def spell(typed: str, among: Iterable[Named | Resource], what: str) -> str:
    """Returns the proper name that `typed` stands for. It never guesses between two."""
    options = list(among)
    names = [option.name for option in options]
    if typed in names:
        return typed
    wanted = plain(typed)
    fits = [o.name for o in options if wanted in map(plain, (o.name, *o.aliases))]
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise UnknownNameError(
            Translatable(
                "{typed} fits more than one {what}: {fits}",
                typed=repr(typed),
                what=what,
                fits=", ".join(fits),
            )
        )
    raise UnknownNameError(
        Translatable(
            "there is no {what} {typed}{did_you_mean}",
            what=what,
            typed=repr(typed),
            did_you_mean=did_you_mean(typed, names, plain),
        )
    )
