"""Moving copies of resources about. Every transfer leaves a record."""

from rules.facts.source import Source
from rules.state.campaign import Campaign
from rules.state.records import Holder, Pool, Transfer


def copies(state: Campaign, holder: Holder, resource: str) -> int:
    """Counts the copies of a resource that a player or a pool has."""
    return _pile(state, holder, resource).count(resource)


def transfer(
    state: Campaign,
    resource: str,
    giver: Holder,
    taker: Holder,
    source: Source,
    battle: str | None = None,
) -> Holder:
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


def _pile(state: Campaign, holder: Holder, resource: str) -> list[str]:
    if isinstance(holder, str):
        return state.hands[holder]
    return state.neutral if holder is Pool.NEUTRAL else [resource]
