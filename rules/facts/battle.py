"""One battle, and what has been said about it."""

from dataclasses import dataclass, field
from typing import Literal

from rules.facts.readings import Score, Target
from rules.facts.source import Source

Status = Literal["pending", "disputed", "played", "cancelled"]


@dataclass(frozen=True, slots=True)
class Report:
    """One person's word on who won a battle."""

    winner: str
    score: Score | None
    source: Source


@dataclass(slots=True, eq=False)
class Battle:
    """A granted attack, from its declaration to its result."""

    turn: int
    number: str
    """Such as "3.2". It never changes, so a battle that is struck out leaves a gap."""
    attacker: str
    defender: str | None
    """None while a neutral resource has one claimant and planning is still open (E2)."""
    stake: Target | None
    """None in a battle for the victory point alone (E3)."""
    claims: dict[str, Source] = field(default_factory=dict)
    """The declaration of each side that spent its attack here."""
    status: Status = "pending"
    result: Report | None = None
    """The report or ruling in force, while the battle is `played`."""
    reports: dict[str, Report] = field(default_factory=dict)
    objections: dict[str, Report] = field(default_factory=dict)
    """By objector: the result that he disputes, with his own message as the source."""
    final: bool = False
    """The master has spoken (G3)."""
    carried: bool = False
    """It has outlived its turn (G4, G5)."""
    carry: bool = False
    """The master wants it to outlive the turn that is now being played (G5)."""
    won_bare: bool = False
    """Its resource was no longer there to win or to keep when it was decided."""
    closed_in: int | None = None
    """The turn whose summary announced how it ended."""

    @property
    def resource(self) -> str | None:
        return self.stake.resource if self.stake else None

    @property
    def neutral(self) -> bool:
        return self.stake is not None and self.stake.player is None

    @property
    def sides(self) -> tuple[str, ...]:
        return (self.attacker,) if self.defender is None else (self.attacker, self.defender)

    @property
    def winner(self) -> str | None:
        return self.result.winner if self.result else None

    @property
    def undecided(self) -> bool:
        return self.status in ("pending", "disputed")

    def winner_by(self, score: Score) -> str | None:
        """The side that wins with this score. A draw is the defender's victory (G1)."""
        return self.attacker if score[0] > score[1] else self.defender

    def opponent(self, side: str) -> str | None:
        return self.defender if side == self.attacker else self.attacker
