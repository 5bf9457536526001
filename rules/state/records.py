"""The small records that the state keeps so that it can explain itself."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from rules.facts.actions import Remedy
from rules.facts.readings import Target
from rules.facts.source import Source
from rules.state.outcomes import Cause


class Pool(Enum):
    """Where a copy of a resource is while no player holds it."""

    NEUTRAL = "neutral"
    BOX = "box"
    """Out of the game. It never runs out, since resources are copies (A2)."""


Holder = str | Pool
"""Where a copy of a resource is: with a player, or in a pool."""


def holder_of(target: Target) -> Holder:
    return Pool.NEUTRAL if target.player is None else target.player


@dataclass(frozen=True, slots=True)
class Transfer:
    """One copy of a resource changing hands."""

    turn: int
    resource: str
    giver: Holder
    taker: Holder
    source: Source
    battle: str | None = None


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Points that the master added or took away."""

    turn: int
    player: str
    points: int
    kind: Literal["fine", "adjustment"]
    source: Source
    battle: str | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """A declaration in the sealed round's queue."""

    player: str
    target: Target
    place: int
    source: Source
    """The latest message about it."""
    since: Source
    """The message that earned its place (C2)."""


@dataclass(frozen=True, slots=True)
class Miss:
    """A legal attack that did not become, or did not stay, a battle."""

    turn: int
    player: str
    target: Target
    source: Source
    cause: Cause
    rivals: tuple[tuple[str, Source], ...]
    """Who stood in its way, and by which message."""


@dataclass(frozen=True, slots=True)
class Correction:
    """A change to a battle's announced end (H3). A winner of None is a cancelled battle."""

    battle: str
    old_winner: str | None
    new_winner: str | None
    remedy: Remedy | None
    source: Source
    repeat: int = 0
    """How many earlier corrections have the same source: a message may be read anew twice."""
    pardoned: tuple[str, ...] = ()
    """Those whose fine for not playing it was lifted."""


@dataclass(frozen=True, slots=True)
class Repricing:
    """An amendment that changed the points of resources that players held."""

    old_points: tuple[tuple[str, int], ...]
    source: Source


@dataclass(frozen=True, slots=True)
class Standing:
    """A player's row in the table (H1). `kpt` is the sum of the four parts that follow it."""

    player: str
    place: int
    kpt: int
    resource_points: int
    victory_points: int
    fines: int
    """Zero or less."""
    adjustments: int
    victories: int
    resources: tuple[str, ...]
