"""What differs between two states, for showing the master before he acts (H3).

Each state is compared twice: as it stands, and as it would be announced if its phase closed now.
The second comparison finds what only comes out then, such as who is outrun.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from rules.due.schedule import next_step
from rules.facts.actions import Announce
from rules.facts.battle import Battle, Status
from rules.facts.readings import Score, Target
from rules.master.deal import next_neutral
from rules.master.phases import announce
from rules.moves.spoils import prize_gone
from rules.moves.targets import this_turn
from rules.state.campaign import Campaign
from rules.state.fork import fork
from rules.state.outcomes import Cause
from rules.state.score import leaders, standings

ChangeTopic = Literal[
    "phase",
    "deadline",
    "last_turn",
    "winners",
    "claim",
    "deflecting",
    "withdrawn",
    "attack",
    "battle",
    "prize",
    "carry",
    "fine",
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
    "question",
    "resource",
    "scenario",
    "setting",
]
_Key = tuple[ChangeTopic, str, Target | str | None]


@dataclass(frozen=True, slots=True)
class Change:
    """One fact that differs. `before` or `after` is None where there is no such thing."""

    topic: ChangeTopic
    subject: str
    """Whose or which; empty for the campaign as a whole."""
    about: Target | str | None
    """The target or the battle, where one subject may have several facts of a topic."""
    before: Any
    after: Any
    at_close: bool = False
    """It shows only once the phase has closed."""


class Attempt(NamedTuple):
    """What came of a declaration."""

    failure: Cause | None
    rivals: tuple[str, ...]
    """Who stood in its way, or if it is granted, whom the player fights."""


class BattleLine(NamedTuple):
    """A battle as the club is told of it."""

    attacker: str
    defender: str | None
    resource: str | None
    status: Status
    winner: str | None
    score: Score | None


def battle_line(b: Battle) -> BattleLine:
    score = b.result.score if b.result else None
    return BattleLine(b.attacker, b.defender, b.resource, b.status, b.winner, score)


def consequences(before: Campaign, after: Campaign) -> list[Change]:
    """All that differs now, and then what else would differ once the phase closed."""
    planning = before.in_planning and after.in_planning
    changes = _compare(before, after, planning)
    if (before.turn, before.phase) != (after.turn, after.phase):
        return changes
    said = [_gist(change) for change in changes]
    return changes + [
        replace(c, at_close=True)
        for c in _compare(_closed(before), _closed(after), planning)
        if _gist(c) not in said
    ]


def _gist(change: Change) -> tuple[object, ...]:
    """What a change comes to: of a list of resources what it gains and loses, or else its end."""
    end = change.after
    if change.topic in ("resources", "neutral"):
        end = Counter(change.after)
        end.subtract(change.before or ())
    return change.topic, change.subject, change.about, end


def _closed(state: Campaign) -> Campaign:
    """A copy of the state, after the announcement that would end its phase."""
    closed = fork(state)
    if step := next_step(state):
        neutral = next_neutral(state) if step == "open_turn" else ()
        announce(closed, Announce(do=step, at=state.since.at, neutral=neutral), state.since)
        # The next deadline depends on the day of the announcement, which is not known.
        closed.deadline = None
    return closed


def _compare(before: Campaign, after: Campaign, planning: bool) -> list[Change]:
    old, new = (dict(_facts(state, planning)) for state in (before, after))
    return [
        Change(*key, old.get(key), new.get(key))
        for key in new | old
        # A battle that begins or ends neither gains nor loses its prize.
        if old.get(key) != new.get(key) and (key[0] != "prize" or (key in old and key in new))
    ]


def _facts(state: Campaign, planning: bool) -> Iterator[tuple[_Key, object]]:
    """The whole outcome of a campaign, without how it came about.

    While `planning`, this turn's battles are known by their declarations, since an earlier
    declaration renumbers them.
    """
    yield ("phase", "", None), (state.turn, state.phase)
    yield ("deadline", "", None), state.deadline
    yield ("last_turn", "", None), state.last_turn
    yield ("winners", "", None), tuple(leaders(state)) if state.phase == "finished" else None
    if planning:
        yield from _declarations(state)
    yield from _battles(state, this_turn(state) if planning else [])
    yield from _players(state)
    yield ("neutral", "", None), tuple(sorted(state.neutral)) or None
    yield ("next_neutral", "", None), state.planned_neutral
    for ref, question in state.questions.items():
        yield ("question", question.author, ref), question.cause
    for resource in state.pack.resources:
        yield ("resource", resource.name, None), resource
    for scenario in state.pack.scenarios:
        yield ("scenario", scenario.name, None), scenario
    for name, value in (*state.pack.calendar, *state.pack.options):
        yield ("setting", name, None), value


def _declarations(state: Campaign) -> Iterator[tuple[_Key, object]]:
    for name, claims in state.planning.claims.items():
        for claim in claims:
            yield ("claim", name, claim.target), True
    for name in state.planning.deflecting:
        yield ("deflecting", name, None), True
    for name in sorted(state.planning.withdrawn):
        yield ("withdrawn", name, None), True
    for miss in state.misses_in(state.turn):
        rivals = tuple(name for name, _ in miss.rivals)
        yield ("attack", miss.player, miss.target), Attempt(miss.cause, rivals)
    # These come second, so that an attack that was granted after all replaces its miss.
    for battle in this_turn(state):
        for name in battle.claims:
            if name in battle.sides and battle.status != "cancelled":
                rivals = tuple(side for side in battle.sides if side != name)
                yield ("attack", name, battle.stake), Attempt(None, rivals)


def _battles(state: Campaign, unlisted: list[Battle]) -> Iterator[tuple[_Key, object]]:
    for battle in state.battles.values():
        if battle not in unlisted:
            yield ("battle", battle.number, None), battle_line(battle)
        yield ("carry", battle.number, None), battle.carry or None
        if battle.undecided and battle.stake:
            yield ("prize", battle.attacker, battle.stake), not prize_gone(state, battle)
    for fine in state.adjustments:
        if fine.kind == "fine":
            yield ("fine", fine.player, fine.battle), True


def _players(state: Campaign) -> Iterator[tuple[_Key, object]]:
    for row in standings(state):
        name, player = row.player, state.players[row.player]
        yield ("player", name, None), True
        yield ("resources", name, None), row.resources or None
        yield ("victories", name, None), row.victories or None
        yield ("kpt", name, None), row.kpt or None
        yield ("place", name, None), row.place
        yield ("spent", name, None), tuple(sorted(player.spent)) or None
        yield ("leave", name, None), tuple(sorted(player.leave)) or None
        yield ("faction", name, None), state.factions[name]
        yield ("account", name, None), player.account
        yield ("aliases", name, None), player.aliases or None
