"""What a message means. A reading says what the author wants, not whether he may do it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from rules.facts.value import Value

Score = tuple[NonNegativeInt, NonNegativeInt]
"""SPT with bonuses: the attacker's, then the defender's."""

Step = Literal["open_turn", "close_sealed", "close_planning", "close_turn", "finish"]
"""The announcements that change the phase."""

Doubt = Literal[
    "no_target",  # an attack that names nobody and nothing
    "no_resource",  # a player, but none of his resources
    "several_targets",  # the words fit more than one target
    "not_held",  # that player does not hold that resource, or nobody does
    "unsure_name",  # a name fits only loosely, or fits two players
    "undecided",  # a condition, a plan or a choice left to the master
    "no_battle",  # a result that fits none of the battles
    "several_battles",
    "no_winner",
    "score_conflict",  # the score contradicts the words
    "several_moves",
    "inside_quote",  # a move typed between quote tags, which quotes nobody
    "not_understood",
]


class Target(Value):
    """What is attacked: one resource of one player, or a neutral resource (B1)."""

    player: str | None
    """None for a neutral resource."""
    resource: str


# Not a `Value`, which is eight times the size: a campaign has tens of thousands of these.
@dataclass(frozen=True, slots=True)
class Evidence:
    """Words that a reading rests on: `words == getattr(message, part)[start:end]`."""

    part: Literal["subject", "text"]
    start: int
    end: int
    words: str
    role: Literal["cue", "player", "resource", "scenario", "faction", "score", "turn"]
    means: str | None = None
    """The name that the words were taken for, in the roster's or the pack's spelling."""


class Answer(Value):
    """How a message bears on its author's earlier ones (I1 to I5)."""

    to: str
    """The earlier message, as `pm:ID` or `post:ID`."""
    ends: tuple[str, ...] = ()
    """The messages that no longer wait for the master once this move is accepted."""
    picked: bool = False
    """The move is one of the choices that he was sent."""
    backdated: bool = False
    """The move counts from the earlier message's time (I3)."""
    objects: bool = False
    """He says that the receipt for the earlier message is wrong (I5)."""


class _Reading(Value):
    evidence: tuple[Evidence, ...] = ()
    answer: Answer | None = None


class Attack(_Reading):
    """A declaration of an attack on one target, or with the ability on two (B1, F1)."""

    kind: Literal["attack"] = "attack"
    targets: tuple[Target, ...] = Field(min_length=1, max_length=2)
    turn: int | None = None
    """The turn that the author names, if he does (B5)."""
    relation: Literal["instead", "as_well"] | None = None
    """How it stands to his earlier declaration, if he says so (F1)."""
    instead_of: Target | None = None
    fallback: tuple[str, ...] = ()
    """The names in his second choice of target. It reserves nothing, and his receipt says so."""


class Withdraw(_Reading):
    """The author will not attack this turn (C2, D4)."""

    kind: Literal["withdraw"] = "withdraw"


class Deflect(_Reading):
    """The author makes his attacker choose another target (F2)."""

    kind: Literal["deflect"] = "deflect"


class Result(_Reading):
    """A report of who won a battle (G3)."""

    kind: Literal["result"] = "result"
    battle: str
    """The battle's number, such as "3.2"."""
    attacker: str
    defender: str
    winner: str
    score: Score | None = None
    also: tuple["Result", ...] = ()
    """The results of other battles that the same message reports."""


class Confirm(_Reading):
    """The author agrees with his opponent's report (G4)."""

    kind: Literal["confirm"] = "confirm"
    battle: str | None = None
    """None where the words do not single one out."""


class Dispute(_Reading):
    """The author disagrees with his opponent's report (G4)."""

    kind: Literal["dispute"] = "dispute"
    battle: str | None = None


class Join(_Reading):
    """A sign-up for the campaign (A1)."""

    kind: Literal["join"] = "join"
    faction: str | None = None


Move = Annotated[
    Attack | Withdraw | Deflect | Result | Confirm | Dispute | Join, Field(discriminator="kind")
]


class Chatter(_Reading):
    """A message with no move in it."""

    kind: Literal["chatter"] = "chatter"
    announces: Step | None = None
    """Set where the master seems to announce a phase in his own words."""


class Unclear(_Reading):
    """A message that may hold a move. Its author or the master is asked which."""

    kind: Literal["unclear"] = "unclear"
    reason: Doubt
    candidates: tuple[Move, ...] = ()
    """Likeliest first."""


Reading = Annotated[Move | Chatter | Unclear, Field(discriminator="kind")]


def meaning(reading: Reading) -> dict[str, object]:
    """The reading without the words behind it, so that two wordings of one move are equal."""
    if isinstance(reading, Unclear):
        # Nobody knows what it means, so all that can be compared is the words in doubt.
        return {"reason": reading.reason, "words": [found.words for found in reading.evidence]}
    if isinstance(reading, Chatter):
        return reading.model_dump(exclude={"evidence"})
    move = reading.model_dump(exclude={"evidence", "answer", "fallback", "also"})
    return move | {"also": [meaning(other) for other in moves_in(reading)[1:]]}


def moves_in(move: Move) -> tuple[Move, ...]:
    """A move, and any further results that its message reports."""
    if isinstance(move, Result) and move.also:
        return (move.but(also=()), *move.also)
    return (move,)


def alike(one: Reading, other: Reading) -> bool:
    """Whether two readings mean the same. The first two tests only save time."""
    return one is other or (one.kind == other.kind and meaning(one) == meaning(other))
