"""The kinds of text that can be due, and what one of them is about."""

from dataclasses import dataclass
from typing import Literal

from rules.facts.letters import Query
from rules.facts.readings import Attack, Move, Step, meaning
from rules.state.outcomes import Cause, Outcome, Referred
from rules.state.records import Correction, Repricing

Announcement = Literal[
    "registration",
    "deal",
    "opening",
    "interim",
    "battle_list",
    "summary",
    "finale",
    "correction",
    "extension",
    "amendment",
]
Routine = Literal[
    "receipt",
    "question",
    "refusal",
    "result",
    "dispute",
    "ruling",
    "reminder",
    "briefing",
    "information",
]
"""What the master may have sent without his approval."""
Own = Literal["own"]
"""What the master writes in his own words. It is never due."""
Standings = Literal["standings"]
"""The post that is edited in place after each announcement."""
Kind = Announcement | Routine | Own | Standings

KIND_OF_STEP: dict[Step, Announcement] = {
    "open_turn": "opening",
    "close_sealed": "interim",
    "close_planning": "battle_list",
    "close_turn": "summary",
    "finish": "finale",
}

_WRONG_CHANNEL = (Cause.PUBLIC_IN_SEALED, Cause.PRIVATE_IN_OPEN)


@dataclass(frozen=True, slots=True)
class Due:
    """One text that ought to be written, with what it is about."""

    key: str
    """Names the occasion, so that each is written about once."""
    kind: Kind
    to: str | None = None
    """The player who gets it by private message. None for a post."""
    step: Step | None = None
    outcome: Outcome | None = None
    battle: str | None = None
    correction: Correction | None = None
    repricing: Repricing | None = None
    asker: str | None = None
    queries: tuple[Query, ...] = ()
    thread: int | None = None
    """Where the queries were posted."""

    @property
    def about(self) -> str | None:
        """For a question or a receipt, which a player may answer, the message behind it (I1)."""
        answerable = self.kind in ("question", "receipt", "result")
        return self.outcome.source.ref if self.outcome and answerable else None

    @property
    def choices(self) -> tuple[Move, ...]:
        """The readings that a question offers. A wrong channel leaves nothing to choose."""
        verdict = self.outcome and self.outcome.verdict
        if not isinstance(verdict, Referred) or verdict.cause in _WRONG_CHANNEL:
            return ()
        offered = [_offered(move) for move in verdict.candidates]
        meanings = [meaning(move) for move in offered]
        return tuple(move for n, move in enumerate(offered) if meanings[n] not in meanings[:n])


def _offered(move: Move) -> Move:
    """A move as a question offers it: for this turn, and apart from the words behind it."""
    bare = move.but(evidence=(), answer=None)
    return bare.but(turn=None) if isinstance(bare, Attack) else bare
