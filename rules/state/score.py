"""H1, H2 and G6: what a player's holdings and victories come to."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from rules.facts.pack import Resource
from rules.facts.source import Source
from rules.state.campaign import Campaign
from rules.state.records import Standing


def standings(state: Campaign) -> tuple[Standing, ...]:
    """The table, best first. Equal scores share a place, and keep the roster's order."""
    won = Counter(battle.winner for battle in state.battles.values())
    extra: Counter[tuple[str, str]] = Counter()
    for adjustment in state.adjustments:
        extra[adjustment.player, adjustment.kind] += adjustment.points
    rows = []
    for name in state.roster:
        victories = won[name] + state.players[name].earlier_victories
        parts = (
            sum(state.pack.catalogue[resource].points for resource in state.hands[name]),
            victories * state.pack.victory_points,
            extra[name, "fine"],
            extra[name, "adjustment"],
        )
        rows.append(
            Standing(name, 0, sum(parts), *parts, victories, tuple(sorted(state.hands[name])))
        )
    rows.sort(key=lambda row: -row.kpt)
    places: dict[int, int] = {}
    return tuple(replace(r, place=places.setdefault(r.kpt, n)) for n, r in enumerate(rows, 1))


def tables(state: Campaign) -> dict[int, tuple[Standing, ...]]:
    """The standings by turn as they were announced, ending with the present ones.

    So a history that is drawn from them agrees with the table after a correction too.
    """
    present, announced = standings(state), list(state.history.values())
    if len(announced) < 2 or present == announced[-1]:
        return state.history
    return state.history | {state.turn: present}


def leaders(state: Campaign) -> list[str]:
    return [row.player for row in standings(state) if row.place == 1]


@dataclass(frozen=True, slots=True)
class Army:
    """What a side may field (G6)."""

    points: int
    swc_bonus: float
    wip_bonus: int
    mercenaries: tuple[str, ...]
    mercenary_discount: int
    abilities: tuple[Resource, ...]
    """The resources whose ability is used at the table."""


def army(state: Campaign, side: str) -> Army:
    """The army that a side's holdings allow. The Red Hand's is the plain one."""
    held = [state.pack.catalogue[name] for name in state.hands.get(side, ())]
    effects = [resource.effects for resource in held]
    return Army(
        points=state.pack.army_points + sum(e.army_points for e in effects),
        swc_bonus=sum(e.swc for e in effects),
        wip_bonus=sum(e.wip for e in effects),
        mercenaries=tuple(sorted({e.mercenaries for e in effects if e.mercenaries})),
        mercenary_discount=max((e.mercenary_discount_percent for e in effects), default=0),
        abilities=tuple({r.name: r for r in held if r.effects.ability == "tabletop"}.values()),
    )


@dataclass(frozen=True, slots=True)
class Point:
    """One line in the explanation of a score."""

    kind: Literal["resource", "victory", "earlier_victories", "fine", "adjustment"]
    points: int
    source: Source
    resource: str | None = None
    battle: str | None = None


def explain(state: Campaign, name: str) -> list[Point]:
    """Every point that a player has, with the message or ruling behind it."""
    gains = [transfer for transfer in state.transfers if transfer.taker == name]
    # Copies are alike, so those that he still holds are taken to be the last that he gained.
    points = [
        Point("resource", state.pack.catalogue[resource].points, t.source, resource, t.battle)
        for resource, held in Counter(state.hands[name]).items()
        for t in [gain for gain in gains if gain.resource == resource][-held:]
    ]
    player, each = state.players[name], state.pack.victory_points
    if player.earlier_victories:
        points.append(Point("earlier_victories", player.earlier_victories * each, player.joined))
    points += [
        Point("victory", each, battle.result.source, battle.resource, battle.number)
        for battle in state.battles.values()
        if battle.result and battle.result.winner == name
    ]
    adjustments = (a for a in state.adjustments if a.player == name)
    return points + [Point(a.kind, a.points, a.source, battle=a.battle) for a in adjustments]
