"""A state that can be folded further while the one that it came from stays as it is."""

from dataclasses import fields
from typing import Any

from rules.facts.battle import Battle
from rules.state.campaign import Campaign, JudgedMessage, Planning, Player

_MUTABLE = {
    kind: [field.name for field in fields(kind)]
    for kind in (Battle, Campaign, JudgedMessage, Planning, Player)
}
_TO_COPY = {list, dict, set, *_MUTABLE}


def fork(state: Campaign) -> Campaign:
    """Copy all that a fold can change. The rest is frozen, which `deepcopy` cannot know."""
    forked: Campaign = _copy(state, {})
    return forked


def _copy(value: Any, battles: dict[Battle, Battle]) -> Any:
    kind = type(value)
    if kind is set:
        return set(value)
    if kind is list:
        return [_copy(item, battles) if type(item) in _TO_COPY else item for item in value]
    if kind is dict:
        return dict(zip(value, _copy(list(value.values()), battles), strict=True))
    # A battle is in two places, and must stay one battle.
    if kind is Battle and value in battles:
        return battles[value]
    copy = kind(*_copy([getattr(value, name) for name in _MUTABLE[kind]], battles))
    if kind is Battle:
        battles[value] = copy
    return copy
