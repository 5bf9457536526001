"""What a reader may know of the campaign: public facts only, so that no reading leaks a secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.facts.battle import Battle
from rules.facts.messages import Sent
from rules.facts.pack import Named, Pack
from rules.facts.readings import Move, Reading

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
    """The public facts of a campaign. It views the live state, so is valid for one reading."""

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


@dataclass(frozen=True, slots=True)
class Exchange:
    """One of the author's own earlier messages of this phase, and our reply to it (I1)."""

    ref: str
    utterance: Utterance
    reading: Reading
    candidates: tuple[Move, ...]
    """What the master is offered for it."""
    waiting: bool
    """It waits for the master over a doubt that its author can clear up."""
    sent: Sent | None
    """The question or receipt, if one went out and can be answered where he now writes."""
    fresh: bool
    """He has written nothing since that reply."""
