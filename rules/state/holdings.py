"""Moving copies of resources about. Every move leaves a record."""

from rules.facts.source import Source
from rules.state.campaign import Campaign
from rules.state.records import Place, Pool, Transfer


def copies(state: Campaign, place: Place, resource: str) -> int:
    """Counts the copies of a resource that a player or a pool has."""
    return _pile(state, place, resource).count(resource)


def move(
    state: Campaign,
    resource: str,
    giver: Place,
    taker: Place,
    source: Source,
    battle: str | None = None,
) -> Place:
    """Move one copy of a resource, and return where it went.

    A second neutral of one name leaves the game (A5).
    """
    if taker is Pool.NEUTRAL and resource in state.neutral:
        taker = Pool.BOX
    if giver != taker:
        _pile(state, giver, resource).remove(resource)
        _pile(state, taker, resource).append(resource)
        state.transfers.append(Transfer(state.turn, resource, giver, taker, source, battle))
    return taker


def _pile(state: Campaign, place: Place, resource: str) -> list[str]:
    if isinstance(place, str):
        return state.hands[place]
    return state.neutral if place is Pool.NEUTRAL else [resource]
