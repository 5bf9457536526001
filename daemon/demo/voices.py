"""How the simulated players write. Their lines are in club.toml."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from random import Random

from rules.facts.value import Value

Lines = dict[str, tuple[str, ...]]

# Not the reader's own table of endings, so that the demo does not merely agree with it.
_ENDINGS = {
    "oji ranka": ("ąją ranką", "osios rankos", "ajai rankai"),
    "us": ("ų", "aus", "ui"),
    "as": ("ą", "o", "ui"),
    "is": ("į", "io", "iui"),
    "ys": ("į", "io", "iui"),
    "a": ("ą", "os", "ai"),
    "ė": ("ę", "ės", "ei"),
}


class Persona(Value):
    name: str
    faction: str
    resources: tuple[str, ...]
    signature: str = ""
    diacritics: bool = True
    capitals: bool = True
    lines: Lines

    def write(self, kind: str, dice: Random, **blanks: object) -> str:
        line = dice.choice(self.lines.get(kind) or club().lines[kind])
        text = line.format(me=self.name, **blanks)
        if not self.diacritics:
            letters = unicodedata.normalize("NFD", text)
            text = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return text if self.capitals else text.lower()


class Club(Value):
    lines: Lines
    accusative: dict[str, str]
    players: tuple[Persona, ...]


@cache
def club() -> Club:
    text = files("daemon.demo").joinpath("club.toml").read_text(encoding="utf-8")
    return Club.model_validate(tomllib.loads(text))


def person(blank: str, name: str) -> dict[str, str]:
    """The blanks for a name in each case."""
    ending = next((ending for ending in _ENDINGS if name.endswith(ending)), "")
    forms = (name.removesuffix(ending) + new for new in _ENDINGS.get(ending, ("", "", "")))
    cases = (f"{blank}_{case}" for case in ("acc", "gen", "dat"))
    return {blank: name} | dict(zip(cases, forms, strict=True))


def thing(blank: str, resource: str) -> dict[str, str]:
    return {blank: resource, f"{blank}_acc": club().accusative.get(resource, f"„{resource}“")}
