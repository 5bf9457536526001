"""What a reader may know of the campaign: public facts only, so that no reading leaks a secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.facts.battle import Battle
from rules.facts.pack import Named, Pack

Phase = Literal["registration", "sealed", "open", "execution", "between", "finished"]


@dataclass(frozen=True, eq=False)
class Cast:
    """Everything that has a name.

    It is replaced when a name changes and is hashed by identity, so that a reader can keep its
    index of word forms for as long as it sees the same object.
    """

    master: Named
    players: tuple[Named, ...]
    pack: Pack


@dataclass(frozen=True, slots=True)
class Scene:
    """A view of the live state, valid for one reading."""

    cast: Cast
    turn: int
    phase: Phase
    hands: Mapping[str, Sequence[str]]
    factions: Mapping[str, str | None]
    neutral: Sequence[str]
    battles: Sequence[Battle]
    """This turn's, and those carried over. Between turns, those of the turn that has closed."""


@dataclass(frozen=True, slots=True)
class Utterance:
    """A message as the reader gets it."""

    channel: Literal["pm", "post"]
    author: str
    """As the roster spells it, where he is a player or the master."""
    subject: str
    text: str
