"""How the simulated players write. Their lines are in club.lt.toml and club.en.toml."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any

from pydantic import Field

from parsers.pack import builtin_pack
from rules.facts.pack import Language, Pack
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
    """A simulated player, and his way of writing."""

    name: str
    language: Language
    faction: str
    resources: tuple[str, ...]
    signature: str = ""
    diacritics: bool = True
    capitals: bool = True
    lines: Lines

    def write(self, kind: str, dice: Random, **blanks: object) -> str:
        line = dice.choice(self.lines.get(kind) or club(self.language).lines[kind])
        text = line.format(me=self.name, **blanks)
        if not self.diacritics:
            letters = unicodedata.normalize("NFD", text)
            text = "".join(letter for letter in letters if not unicodedata.combining(letter))
        return text if self.capitals else text.lower()


class Club(Value):
    """All that the demo says in one language."""

    section: str
    threads: dict[str, tuple[str, str]]
    """The title and the first post of each."""
    result_subject: str
    ruling: str
    lines: Lines
    accusative: dict[str, str] = Field(default_factory=dict)
    names: dict[str, str] = Field(default_factory=dict)
    """What it calls the things that the built-in pack names."""
    players: tuple[Persona, ...]

    def pack(self) -> Pack:
        """Returns the built-in pack under this club's names."""
        return Pack.model_validate(self._renamed(builtin_pack().model_dump()))

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, dict):
            table = {key: self._renamed(inner) for key, inner in value.items()}
            if value.get("name") in self.names and "aliases" in table:
                table["aliases"] = [
                    a for a in table["aliases"] if a.isascii() and a != table["name"]
                ]
            return table
        if isinstance(value, tuple):
            return [self._renamed(inner) for inner in value]
        if isinstance(value, str):
            # A note may name a resource or a scenario.
            for name in sorted(self.names, key=len, reverse=True):
                value = value.replace(name, self.names[name])
        return value


@cache
def club(language: Language = "lt") -> Club:
    text = files("daemon.demo").joinpath(f"club.{language}.toml").read_text(encoding="utf-8")
    table = tomllib.loads(text)
    players = [player | {"language": language} for player in table["players"]]
    return Club.model_validate(table | {"players": players})


def person(blank: str, name: str) -> dict[str, str]:
    """The blanks for a name in each case."""
    ending = next((ending for ending in _ENDINGS if name.endswith(ending)), "")
    forms = (name.removesuffix(ending) + new for new in _ENDINGS.get(ending, ("", "", "")))
    cases = (f"{blank}_{case}" for case in ("acc", "gen", "dat"))
    return {blank: name} | dict(zip(cases, forms, strict=True))


def thing(blank: str, resource: str) -> dict[str, str]:
    """The blanks for a resource's name, as it is and as an object."""
    return {blank: resource, f"{blank}_acc": club().accusative.get(resource, f"„{resource}“")}
