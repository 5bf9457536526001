"""Whom a phase waits for, and when its announcement is due."""

from datetime import datetime, timedelta

from rules.facts.readings import Step
from rules.moves.targets import without_target
from rules.state.campaign import Campaign
from rules.state.outcomes import Cause, Question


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


def is_time(state: Campaign, now: datetime) -> bool:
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
