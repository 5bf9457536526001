"""Rosters: who plays and what he has, in TOML or as a spreadsheet saves it."""

import re
from dataclasses import dataclass

from pydantic import NonNegativeInt

from parsers.documents import read_toml, validate
from parsers.sheet.grids import read_grids
from parsers.sheet.remarks import without_remarks
from parsers.sheet.table import Row, find_table, split_list
from parsers.spelling import UnknownNameError, plain, spell
from parsers.text import BALTIC, BadFileError
from rules.facts.pack import Ability, Name, Pack
from rules.facts.setup import Seat
from rules.facts.value import Value

_NONE = ("none", "nera", "neturi", "0")
_NEUTRAL = re.compile(
    r"(?:neutral(?:s|us|ieji|i)?|nepriklausomi|laisvi|niekieno|unclaimed)(?: resursai| resources)?"
)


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


def read_sheet_roster(data: bytes, pack: Pack, ansi: str = BALTIC) -> Roster:
    """Reads a roster that a spreadsheet has saved, as CSV or as .xlsx."""
    table = find_table(read_grids(data, ansi))
    resources = {plain(name) for r in pack.resources for name in (r.name, *r.aliases)}
    known = resources | {plain(name) for f in pack.factions for name in (f.name, *f.aliases)}
    table.refuse_unread_columns(resources)
    neutral: list[str] = []
    for row in filter(_is_neutral, table.above):
        neutral += _neutral(row, [cell for cell in row.filled.values() if cell != row.label], pack)
    for row in filter(_is_neutral, table.rows):
        table.refuse_stray_cells(row)
        neutral += _neutral(row, row.cells("resources"), pack)
    others = [row for row in table.rows if not _is_neutral(row)]
    players: dict[str, Seat] = {}
    for row in without_remarks(others, known):
        name, place = row.text("name"), f"line {row.line}"
        table.refuse_stray_cells(row)
        if not name:
            raise BadFileError(f"{place}: the player's name is missing")
        if name.casefold() in players:
            raise BadFileError(f"{place}: {name} is listed twice; give each player one row")
        if len(row.filled) == 1 and any(plain(p) in resources for p in re.split("[:,;]", name)):
            raise BadFileError(f"{place}: {name!r} names a resource where a player should be")
        players[name.casefold()] = _seat(_typed(row), pack, f"{place} ({name})")
    if not players:
        raise BadFileError("there are no players under the headings")
    ignored = tuple(table.ignored.values())
    return Roster(tuple(players.values()), tuple(neutral), ignored_columns=ignored)


def _is_neutral(row: Row) -> bool:
    return bool(_NEUTRAL.fullmatch(plain((row.text("name") or row.label).partition(":")[0])))


def _neutral(row: Row, cells: list[str], pack: Pack) -> tuple[str, ...]:
    """Returns the resources in a row of neutral ones: after its label's colon, and in `cells`."""
    place = f"line {row.line}"
    if row.cells("faction") or row.number("victories"):
        raise BadFileError(f"{place}: the row of neutral resources has a faction or victories")
    cells = [row.label.partition(":")[2], *cells]
    return _resources(tuple(name for cell in cells for name in split_list(cell)), pack, place)


def _typed(row: Row) -> _Typed:
    lists = {
        key: tuple(item for item in row.items(key) if plain(item) not in _NONE)
        for key in ("resources", "spent")
    } | {"aliases": row.items("aliases")}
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
