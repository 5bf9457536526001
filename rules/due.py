"""What ought to be written now. It is worked out afresh from the state, so nothing is missed
after downtime and nothing stale survives.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from typing import Literal

from rules.facts.letters import Query
from rules.facts.readings import Attack, Move, Result, Step, Withdraw, meaning
from rules.moves.targets import without_target
from rules.state.campaign import Campaign
from rules.state.outcomes import ASKED_BACK, Accepted, Cause, Outcome, Question, Referred, Refused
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

REPLY_LIMIT = 20
"""How many of one player's moves are answered in a phase. An auto-responder would never stop."""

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
    bare = move.model_copy(update={"evidence": (), "answer": None})
    return bare.model_copy(update={"turn": None}) if isinstance(bare, Attack) else bare


def due(state: Campaign, now: datetime) -> list[Due]:
    """All that ought to be written now, in the order of sending.

    A reply must go before the announcement that would outdate it.
    """
    # Two times in one zone would be subtracted on the wall clock, which summer time shifts.
    now = now.astimezone(UTC)
    routine = (
        *_replies(state),
        *_rulings(state),
        *_reminders(state, now),
        *_briefings(state),
        *_notices(state, now),
    )
    found = [item for item in routine if item.key not in state.told]
    if (step := next_step(state)) and _is_time(state, now):
        found.append(Due(f"{step}:{state.turn}", KIND_OF_STEP[step], step=step))
    return found


def next_step(state: Campaign) -> Step | None:
    """The announcement that would end the present phase."""
    steps: dict[str, Step] = {
        "registration": "open_turn",
        "sealed": "close_sealed",
        "open": "close_planning",
        "execution": "close_turn",
        "between": "open_turn",
    }
    if state.phase == "between" and state.last_turn and state.turn >= state.last_turn:
        return "finish"
    return steps.get(state.phase)


def owing(state: Campaign) -> list[str]:
    """The players that this phase is still waiting for."""
    planning = state.planning
    if state.phase == "sealed":
        acted = planning.withdrawn | planning.claims.keys()
        return [name for name in state.roster if name not in acted and not state.on_leave(name)]
    if state.phase == "open":
        for_all = state.pack.options.open_round_for_all
        return [name for name in without_target(state) if for_all or name in planning.outrun]
    unplayed = [b for b in state.current if b.status == "pending" and not b.carry]
    fighting = {side for battle in unplayed for side in battle.sides}
    return [name for name in state.roster if name in fighting and state.phase == "execution"]


def _is_time(state: Campaign, now: datetime) -> bool:
    """Whether the announcement that ends this phase is due (A4)."""
    if state.called:
        return True
    overdue = state.deadline is None or now >= state.deadline
    if state.phase == "registration":
        return "deal" in state.told and overdue
    if state.phase == "between":
        return overdue
    if state.phase == "open":
        grace = timedelta(hours=state.pack.calendar.deflected_hours)
        if any(now - since < grace for since in state.planning.deflected.values()):
            return False
    if state.phase == "execution" and any(
        battle.status == "disputed" and not battle.carry for battle in state.current
    ):
        return False
    return overdue or not owing(state)


def open_questions(state: Campaign) -> list[Question]:
    """The questions that an announcement would close a phase over."""
    return [q for q in state.questions.values() if q.cause is not Cause.SIGN_UP]


def _notices(state: Campaign, now: datetime) -> Iterator[Due]:
    if state.phase == "registration":
        kind: Announcement = "deal" if state.dealt else "registration"
        yield Due(kind, kind)
    if state.extension and state.deadline and now < state.deadline:
        yield Due(extension_key(state.extension.entry), "extension")
    for correction in state.corrections:
        yield Due(correction_key(correction), "correction", correction=correction)
    for repricing in state.repricings:
        yield Due(f"amendment:{repricing.source.entry}", "amendment", repricing=repricing)
    if state.revisions:
        yield Due(f"finale:{state.revisions[-1]}", "finale")


def told_entries(state: Campaign) -> set[int]:
    """The journal entries that the club knows of from a post that ends no phase."""
    keys = (key.split(":") for key in state.told)
    told = {int(key[1]) for key in keys if key[0] in ("correction", "extension", "amendment")}
    # The deal and a revised finale each tell of all that came before them.
    whole = [entry for entry in state.revisions if f"finale:{entry}" in state.told]
    if state.dealt and "deal" in state.told:
        whole.append(state.dealt.entry)
    return told.union(range(1, max(whole, default=0) + 1))


def _rulings(state: Campaign) -> Iterator[Due]:
    """Tell both sides when the master cancels a battle, or decides one that they had reported."""
    for battle in state.current:
        ruling = battle.result.source if battle.final and battle.result else None
        is_ruled = battle.reports and ruling and ruling.channel == "entry"
        if (
            battle.defender
            and battle.closed_in is None
            and (is_ruled or battle.status == "cancelled")
        ):
            occasion = f"ruling:{battle.number}:{ruling.entry if ruling else 'cancelled'}"
            for side in battle.sides:
                if state.plays(side) and side != state.master.name:
                    yield Due(f"{occasion}:{side}", "ruling", side, battle=battle.number)


def extension_key(entry: int) -> str:
    return f"extension:{entry}"


def correction_key(correction: Correction) -> str:
    key = f"correction:{correction.source.entry}"
    return f"{key}:{correction.repeat}" if correction.repeat else key


def past_reply_limit(state: Campaign) -> dict[str, list[Outcome]]:
    """The players who get no more replies in this phase, each with his unanswered moves."""
    moves = defaultdict(list)
    for outcome in reversed(_of_this_phase(state)):
        if outcome.author and state.plays(outcome.author) and outcome.author != state.master.name:
            moves[outcome.author].append(outcome)
    return {name: own[REPLY_LIMIT:] for name, own in moves.items() if len(own) > REPLY_LIMIT}


def _of_this_phase(state: Campaign) -> list[Outcome]:
    """The outcomes of the present phase, the latest first."""
    present = state.turn, state.phase
    return list(takewhile(lambda o: (o.turn, o.phase) == present, reversed(state.outcomes)))


def _replies(state: Campaign) -> list[Due]:
    """The replies owed to this phase's messages. The announcement has answered earlier ones."""
    latest: dict[str, int] = {}
    owed: list[Outcome] = []
    answered: set[str | None] = set()
    declared: set[str | None] = set()
    for outcome in _of_this_phase(state):
        author, verdict = outcome.author, outcome.verdict
        accepted = isinstance(verdict, Accepted)
        # He need not be asked what he meant once he has said it again more clearly.
        clarified = isinstance(verdict, Referred) and author in answered
        # Nor should he get a receipt for a target that he has since given up.
        lists_targets = accepted and isinstance(outcome.reading, Attack | Withdraw)
        outdated = clarified or (lists_targets and author in declared)
        if not outdated and latest.setdefault(outcome.source.ref, outcome.entry) == outcome.entry:
            owed.append(outcome)
        if accepted:
            answered.add(author)
        if lists_targets and verdict != Accepted("unchanged"):
            declared.add(author)
    unanswered = {o.entry for moves in past_reply_limit(state).values() for o in moves}
    owed = [outcome for outcome in reversed(owed) if outcome.entry not in unanswered]
    return [reply for outcome in owed if (reply := _reply(state, outcome))]


def _reply(state: Campaign, outcome: Outcome) -> Due | None:
    author, ref, verdict = outcome.author, outcome.source.ref, outcome.verdict
    if not author or not outcome.reading or not state.plays(author) or author == state.master.name:
        return None
    heard = state.heard.get(ref)
    # One who wrote before he was admitted is answered. Another account under his name is not.
    if heard and heard.role == "stranger" and heard.account != state.players[author].account:
        return None
    kind = _kind_of_reply(state, outcome)
    if kind is None:
        return None
    # C4: in the sealed round even the answer to a post is private.
    public = outcome.source.channel == "post" and state.phase != "sealed"
    battle = verdict.battle if isinstance(verdict, Accepted) else None
    to = None if public else author
    return Due(reply_key(state, kind, outcome), kind, to, outcome=outcome, battle=battle)


def reply_key(state: Campaign, kind: Kind, outcome: Outcome) -> str:
    """Names the reply to one move. A message's second result is told apart by its battle.

    With the kind in the key, a receipt that a late fact turns into a refusal is answered anew.
    """
    heard = state.heard.get(outcome.source.ref)
    further = heard.reading.also if heard and isinstance(heard.reading, Result) else ()
    battles = (result.battle for result in further if result == outcome.reading)
    return ":".join((kind, str(outcome.entry), *battles))


def _kind_of_reply(state: Campaign, outcome: Outcome) -> Routine | None:
    verdict = outcome.verdict
    if isinstance(verdict, Refused):
        return "refusal"
    if isinstance(verdict, Referred):
        waiting = outcome.source.ref in state.questions
        return "question" if waiting and verdict.cause in ASKED_BACK else None
    if verdict.battle is None:
        return "receipt" if verdict.targets or verdict.effect != "unchanged" else None
    battle = state.battles[verdict.battle]
    if verdict.effect == "disputed":
        return "dispute" if battle.status == "disputed" else None
    in_force = battle.result is not None and battle.result.source.ref == outcome.source.ref
    # A correction tells of a battle that a summary has announced, with what became of its resource.
    return "result" if in_force and battle.closed_in is None else None


def _reminders(state: Campaign, now: datetime) -> Iterator[Due]:
    notice = timedelta(hours=state.pack.calendar.reminder_hours)
    if state.deadline is None or not timedelta(0) < state.deadline - now <= notice:
        return
    asking = {question.author for question in state.questions.values()}
    for name in owing(state):
        if name not in asking and name != state.master.name:
            yield Due(f"reminder:{state.turn}:{state.phase}:{name}", "reminder", name)


def _briefings(state: Campaign) -> Iterator[Due]:
    if state.phase != "execution":
        return
    for battle in state.current:
        for side in battle.sides:
            if battle.status == "pending" and state.plays(side) and side != state.master.name:
                yield Due(
                    f"briefing:{battle.number}:{side}", "briefing", side, battle=battle.number
                )
