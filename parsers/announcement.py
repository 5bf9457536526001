"""Reads facts back from the lines of a posted announcement, for books that have lost them."""

import re
from collections.abc import Iterable

from parsers.bbcode import without_tags
from rules.facts.actions import ListedBattle
from rules.facts.readings import Target
from rules.facts.setup import Seat
from rules.state.campaign import Campaign


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def new_neutral(text: str, state: Campaign) -> tuple[str, ...]:
    """Returns the resources that an opening lists, and that were not neutral before it."""
    listed = re.findall(rf"^- ({_any_of(state.pack.catalogue)}) \(", text, re.MULTILINE)
    return tuple(name for name in listed if name not in state.neutral)


def dealt(text: str, state: Campaign) -> list[Seat]:
    """Returns the players whom the post of the deal lists, each with his faction and his hand."""
    resource = rf"\n- [„“]({_any_of(state.pack.catalogue)})[“”] \(.*"
    faction = _any_of(faction.name for faction in state.pack.factions)
    block = rf"^(.+?)(?: \(({faction})\))? – \d+ KPT((?:\n- .*)+)"
    return [
        Seat(name=name, faction=faction or None, resources=tuple(re.findall(resource, hand)))
        for name, faction, hand in re.findall(block, text, re.MULTILINE)
    ]


def points(text: str, state: Campaign) -> dict[str, int]:
    """Returns each player's KPT, by the rows of the standings."""
    row = rf"^[\d–]+\. ({_any_of(state.players)}) – (-?\d+) KPT"
    return {name: int(kpt) for name, kpt in re.findall(row, text, re.MULTILINE)}


def heading_over(number: str, text: str) -> str:
    """Returns the heading under which a summary lists a battle, or nothing if it does not."""
    heading = ""
    for line in map(str.strip, without_tags(text).splitlines()):
        if line.startswith(f"{number} "):
            return heading
        heading = line if line.endswith(":") else heading
    return ""


def line_ups(text: str, state: Campaign) -> tuple[ListedBattle, ...]:
    """Returns the battles that a text lists as yet to be fought.

    One listed without a number keeps the number that it has in the state, or gets a new one.
    """
    side = _any_of((*state.players, state.red_hand))
    line = (
        rf"^(?:(\d{{1,6}}\.\d{{1,6}}) )?({side})(?: – ({side}):|:(?= [„“]))"
        rf"(?: [„“]({_any_of(state.pack.catalogue)})[“”]( \()?)?"
    )
    numbers = {(b.attacker, b.defender, b.stake): b.number for b in state.current}
    battles, last = [], state.planning.numbers
    for number, attacker, defender, resource, neutral in re.findall(line, text, re.MULTILINE):
        holder = None if neutral else defender or None
        stake = Target(player=holder, resource=resource) if resource else None
        if not (known := number or numbers.get((attacker, defender or None, stake))):
            last += 1
        battles.append(
            ListedBattle(
                number=known or f"{state.turn}.{last}",
                attacker=attacker,
                defender=defender or None,
                stake=stake,
                status="pending",
                winner=None,
            )
        )
    return tuple(battles)
