"""A1, A5 and A6: random resources that anyone can draw again from the seed."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from itertools import product

from rules.facts.pack import Pack
from rules.state.campaign import Campaign
from rules.state.records import Pool

Hands = dict[str, list[str]]


def deal(state: Campaign, players: Iterable[str], seed: int) -> dict[str, tuple[str, ...]]:
    """A hand for each of `players`, from the resources that have been dealt least so far."""
    dealt = Counter(
        t.resource for t in state.transfers if t.giver is Pool.BOX and isinstance(t.taker, str)
    )
    hands: Hands = {}
    for player in sorted(players):
        hands[player] = _least_used(state.pack.catalogue, dealt, f"{seed}:{player}")
        del hands[player][state.pack.hand_size :]
        dealt.update(hands[player])
    if state.pack.options.balanced_hands:
        while _swap_towards_balance(state.pack, hands):
            pass
    return {player: tuple(sorted(hand)) for player, hand in hands.items()}


def next_neutral(state: Campaign) -> tuple[str, ...]:
    """The master's choice for the next opening, or else the resources that are scarcest."""
    if state.planned_neutral is not None:
        return tuple(name for name in state.planned_neutral if name not in state.neutral)
    held = Counter(resource for hand in state.hands.values() for resource in hand)
    fresh = (name for name in state.pack.catalogue if name not in state.neutral)
    ranked = _least_used(fresh, held, f"{state.seed}:{state.turn}")
    return tuple(ranked[: state.pack.neutral_per_turn])


def _least_used(resources: Iterable[str], used: Counter[str], seed: str) -> list[str]:
    # A hash gives the same order in every version of Python, which `random` does not promise.
    return sorted(resources, key=lambda r: (used[r], sha256(f"{seed}:{r}".encode()).digest()))


def _swap_towards_balance(pack: Pack, hands: Hands) -> bool:
    """Makes one swap that brings two hands closer in points, if there is any."""

    def worth(hand: Iterable[str]) -> int:
        return sum(pack.catalogue[resource].points for resource in hand)

    ranked = sorted(hands.values(), key=worth)
    for rich, poor in product(reversed(ranked), ranked):
        gap = worth(rich) - worth(poor)
        for high, low in product(rich, poor):
            if 0 < worth([high]) - worth([low]) < gap and high not in poor and low not in rich:
                rich[rich.index(high)], poor[poor.index(low)] = low, high
                return True
    return False
