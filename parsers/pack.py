"""Campaign packs, written in TOML."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.pack import Pack


@cache
def builtin_pack() -> Pack:
    data = files("rules").joinpath("packs/kodas-begalybe.toml").read_bytes()
    return Pack.model_validate(tomllib.loads(data.decode()))
