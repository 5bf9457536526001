"""What differs between two states, for showing the master before he acts (H3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.state.campaign import Campaign
from rules.state.score import standings

Topic = Literal[
    "phase",
    "deadline",
    "last_turn",
    "player",
    "kpt",
    "place",
    "victories",
    "resources",
    "spent",
    "leave",
    "aliases",
    "account",
    "faction",
    "neutral",
    "next_neutral",
    "claims",
    "battle",
    "carry",
    "question",
    "resource",
    "scenario",
    "setting",
]


@dataclass(frozen=True, slots=True)
class Change:
    topic: Topic
    subject: str
    """Whose or which; empty for the campaign as a whole."""
    before: object
    after: object
    """None where there is no such thing."""


def consequences(before: Campaign, after: Campaign) -> list[Change]:
    old = {(topic, subject): value for topic, subject, value in _facts(before)}
    new = {(topic, subject): value for topic, subject, value in _facts(after)}
    return [
        Change(*key, old.get(key), new.get(key))
        for key in new | old
        if old.get(key) != new.get(key)
    ]


def _facts(state: Campaign) -> Iterator[tuple[Topic, str, object]]:
    yield "phase", "", (state.turn, state.phase)
    yield "deadline", "", state.deadline
    yield "last_turn", "", state.last_turn
    for b in state.battles.values():
        score = b.verdict and b.verdict.score
        yield "battle", b.number, (b.attacker, b.defender, b.resource, b.status, b.winner, score)
        yield "carry", b.number, b.carry or None
    for name, claims in state.planning.claims.items():
        yield "claims", name, tuple(claim.target for claim in claims)
    for row in standings(state):
        player = state.players[row.player]
        yield "player", row.player, True
        yield "kpt", row.player, row.kpt
        yield "place", row.player, row.place
        yield "victories", row.player, row.victories or None
        yield "resources", row.player, row.resources or None
        yield "spent", row.player, tuple(sorted(player.spent)) or None
        yield "leave", row.player, tuple(sorted(player.leave)) or None
        yield "faction", row.player, state.factions[row.player]
        yield "account", row.player, player.account
        yield "aliases", row.player, player.aliases or None
    yield "neutral", "", tuple(sorted(state.neutral)) or None
    yield "next_neutral", "", state.planned_neutral
    for ref, question in state.questions.items():
        yield "question", ref, question.cause
    for resource in state.pack.resources:
        yield "resource", resource.name, resource
    for scenario in state.pack.scenarios:
        yield "scenario", scenario.name, scenario
    for name, value in (*state.pack.calendar, *state.pack.options):
        yield "setting", name, value
