"""Rosters: who plays and what he has, in TOML or as CSV saved from a spreadsheet."""

from dataclasses import dataclass

from pydantic import NonNegativeInt

from parsers.documents import read_toml, validate
from parsers.sheet import Row, read_sheet
from parsers.spelling import UnknownNameError, plain, spell
from parsers.text import BALTIC, BadFileError
from rules.facts.pack import Ability, Name, Pack
from rules.facts.setup import Seat
from rules.facts.value import Value

_HEADINGS = {
    "name": ("name", "player", "handle", "žaidėjas", "vardas", "slapyvardis", "dalyvis"),
    "aliases": ("aliases", "alias", "other names", "kiti vardai", "pravardės", "pravardė"),
    "faction": ("faction", "army", "frakcija", "armija"),
    "account": ("account", "account id", "paskyra", "paskyros id"),
    "resources": ("resources", "resource", "resursai", "resursas"),
    "victories": ("victories", "wins", "pergalės"),
    "adjustment": ("adjustment", "pataisa"),
    "fines": ("fines", "baudos"),
    "spent": ("spent", "spent abilities", "panaudota", "panaudoti gebėjimai"),
    "kpt": ("kpt",),
}
_NEUTRAL_ROW = ("neutral", "nepriklausomi")
_TOTAL_ROW = ("total", "viso", "is viso", "suma")


@dataclass(frozen=True)
class Roster:
    players: tuple[Seat, ...] = ()
    neutral: tuple[str, ...] = ()
    turn: int = 0
    ignored_columns: tuple[str, ...] = ()


class _Typed(Value):
    """A player as he was typed, before his names are looked up in the pack."""

    name: Name
    aliases: tuple[str, ...] = ()
    faction: str | None = None
    account: int | None = None
    resources: tuple[str, ...] = ()
    victories: NonNegativeInt = 0
    adjustment: int = 0
    fines: int = 0
    spent: tuple[str, ...] = ()
    kpt: int | None = None


class _TomlRoster(Value):
    turn: NonNegativeInt = 0
    neutral: tuple[str, ...] = ()
    players: tuple[_Typed, ...]


def read_toml_roster(data: bytes, pack: Pack, ansi: str = BALTIC) -> Roster:
    typed = validate(_TomlRoster, read_toml(data, ansi))
    players = tuple(_seat(player, pack, player.name) for player in typed.players)
    return Roster(players, _resources(typed.neutral, pack, "neutral"), typed.turn)


def read_csv_roster(data: bytes, pack: Pack, ansi: str = BALTIC) -> Roster:
    sheet = read_sheet(data, _HEADINGS, required="name", ansi=ansi)
    players: list[Seat] = []
    neutral: tuple[str, ...] = ()
    for row in sheet.rows:
        name, place = row.text("name"), f"line {row.line}"
        if plain(name) in _NEUTRAL_ROW:
            neutral += _resources(row.items("resources"), pack, place)
        elif not plain(name):
            raise BadFileError(f"{place}: the player's name is missing")
        elif plain(name) not in _TOTAL_ROW:
            players.append(_seat(_typed(row), pack, f"{place} ({name})"))
    if not players:
        raise BadFileError("there are no players under the headings")
    return Roster(tuple(players), neutral, ignored_columns=sheet.ignored)


def _typed(row: Row) -> _Typed:
    lists = {key: row.items(key) for key in ("aliases", "resources", "spent")}
    keys = "account", "victories", "adjustment", "fines", "kpt"
    numbers = {key: number for key in keys if (number := row.number(key)) is not None}
    texts = {"name": row.text("name"), "faction": row.text("faction") or None}
    try:
        return validate(_Typed, texts | lists | numbers)
    except BadFileError as error:
        raise BadFileError(f"line {row.line}: {error}") from None


def _seat(typed: _Typed, pack: Pack, place: str) -> Seat:
    resources = _resources(typed.resources, pack, place)
    # Fines are written now with a minus and now without.
    adjustment = typed.adjustment - abs(typed.fines)
    kpt = sum(pack.catalogue[name].points for name in resources)
    kpt += typed.victories * pack.victory_points + adjustment
    try:
        if typed.kpt not in (None, kpt):
            raise BadFileError(
                f"KPT is given as {typed.kpt}, but resources, victories and adjustment make {kpt}"
            )
        fields = typed.model_dump(exclude={"fines", "kpt"}) | {
            "faction": faction_named(typed.faction, pack) if typed.faction else None,
            "resources": resources,
            "adjustment": adjustment,
            "spent": [_ability(name, pack) for name in typed.spent],
        }
        return validate(Seat, fields)
    except (BadFileError, UnknownNameError) as error:
        raise BadFileError(f"{place}: {error}") from None


def faction_named(typed: str, pack: Pack) -> str:
    """Returns the pack's spelling of a faction. A pack that lists no factions takes any."""
    return spell(typed, pack.factions, "faction") if pack.factions else typed


def _resources(typed: tuple[str, ...], pack: Pack, place: str) -> tuple[str, ...]:
    try:
        return tuple(spell(name, pack.resources, "resource") for name in typed)
    except UnknownNameError as error:
        raise BadFileError(f"{place}: {error}") from None


def _ability(typed: str, pack: Pack) -> Ability:
    """Returns the once-only ability that is named by its kind, or by the resource that gives it."""
    givers = [r for r in pack.resources if r.effects.ability in ("double_attack", "deflection")]
    by_kind = next((r.name for r in givers if r.effects.ability == typed.lower()), typed)
    ability = pack.catalogue[spell(by_kind, givers, "once-only ability")].effects.ability
    assert ability is not None
    return ability
