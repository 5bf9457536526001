"""A3 and A4: what each of the master's announcements does to the campaign."""

from datetime import datetime, time, timedelta

from rules.facts.actions import Announce
from rules.facts.pack import Calendar
from rules.facts.readings import Step
from rules.facts.source import Source
from rules.master.announced import bind
from rules.master.roster import settle_estates, unknown_resource
from rules.moves import open_round, sealed_round
from rules.moves.spoils import decide
from rules.state.campaign import Campaign, Planning
from rules.state.holdings import transfer
from rules.state.outcomes import DONE, Cause, Refused, Verdict
from rules.state.reader_view import Phase
from rules.state.records import Pool
from rules.state.score import standings

ENDS: dict[Step, tuple[Phase, ...]] = {
    "open_turn": ("registration", "between"),
    "close_sealed": ("sealed",),
    "close_planning": ("open",),
    "close_turn": ("execution",),
    "finish": ("between",),
}
BEGINS: dict[Step, Phase] = {
    "open_turn": "sealed",
    "close_sealed": "open",
    "close_planning": "execution",
    "close_turn": "between",
    "finish": "finished",
}


def deadline_for(phase: Phase, calendar: Calendar, start: datetime) -> datetime | None:
    """When a phase that begins at `start` ends, if it has a length.

    It is on the wall clock of `start`'s zone, so that a change of clocks does not shift the hour.
    """
    days = {
        "registration": calendar.registration_days,
        "sealed": calendar.sealed_days,
        "open": calendar.open_days,
        "execution": calendar.execution_days,
        "between": calendar.between_days or None,
    }.get(phase)
    if days is None:
        return None
    day = start.date() + timedelta(days=days)
    return datetime.combine(day, time(calendar.deadline_hour), start.tzinfo)


def announce(state: Campaign, action: Announce, source: Source) -> Verdict:
    """End the present phase and begin the next."""
    if state.phase not in ENDS[action.do]:
        return Refused(Cause.WRONG_PHASE, state.phase)
    if refusal := unknown_resource(state, action.neutral):
        return refusal
    if action.do == "open_turn":
        _open_turn(state, action, source)
    elif action.do == "close_sealed":
        sealed_round.resolve(state, action.at)
    elif action.do == "close_planning":
        open_round.close(state)
    elif action.do == "close_turn":
        _close_turn(state, source)
    if action.announced:
        bind(state, action.announced, source)
    if action.do == "close_turn":
        _close_books(state)
    elif action.do == "finish":
        state.final_table = standings(state)
    state.phase, state.since = BEGINS[action.do], source
    state.deadline = action.deadline or deadline_for(state.phase, state.pack.calendar, action.at)
    state.extension, state.called = None, False
    state.questions = {r: q for r, q in state.questions.items() if q.cause != Cause.ANNOUNCEMENT}
    return DONE


def note_revision(state: Campaign, entry: int) -> None:
    """Note an entry that has changed the standings after the finale, which must then be redone."""
    if state.phase == "finished" and (table := standings(state)) != state.final_table:
        state.final_table = table
        state.revisions.append(entry)


def _open_turn(state: Campaign, action: Announce, source: Source) -> None:
    state.history.setdefault(state.turn, standings(state))
    state.turn += 1
    state.opened = action.at
    state.planning, state.planned_neutral = Planning(), None
    state.current = [battle for battle in state.current if battle.closed_in is None]
    for resource in action.neutral:
        transfer(state, resource, Pool.BOX, Pool.NEUTRAL, source)


def _close_turn(state: Campaign, source: Source) -> None:
    for battle in state.current:
        if battle.status == "pending" and not battle.carry:
            decide(state, battle, "cancelled", None)
    _mark_closed(state)
    settle_estates(state, source)


def _mark_closed(state: Campaign) -> None:
    for battle in state.current:
        battle.carry = False
        battle.carried = battle.carried or battle.undecided
        battle.closed_in = None if battle.undecided else state.turn


def _close_books(state: Campaign) -> None:
    # Again, since what was announced may differ from what the engine worked out.
    _mark_closed(state)
    state.history[state.turn] = standings(state)
    state.repricings = []
    state.questions = {r: q for r, q in state.questions.items() if q.cause is Cause.SIGN_UP}
