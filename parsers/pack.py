"""Campaign packs and amendments to them, written in TOML."""

from functools import cache
from importlib.resources import files

from parsers.documents import read_toml, validate
from rules.facts.pack import Amendment, Pack


def read_pack(data: bytes) -> Pack:
    return validate(Pack, read_toml(data))


def read_amendment(data: bytes) -> Amendment:
    return validate(Amendment, read_toml(data))


def builtin_pack_file() -> bytes:
    return files("rules").joinpath("packs/kodas-begalybe.toml").read_bytes()


@cache
def builtin_pack() -> Pack:
    return read_pack(builtin_pack_file())
