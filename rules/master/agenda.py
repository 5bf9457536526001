"""The master's say in what comes next: deadlines, neutral resources, the pack, the last turn."""

from pydantic import ValidationError

from rules.facts.actions import Amend, CallNext, Extend, LastTurn, PlanNeutral
from rules.facts.source import Source
from rules.facts.text import Translatable, joined
from rules.master.roster import unknown_resource
from rules.state.campaign import Campaign
from rules.state.outcomes import DONE, Cause, Refused, Verdict
from rules.state.records import Repricing


def call(state: Campaign, _action: CallNext, _source: Source) -> Verdict:
    if state.phase == "finished" or (state.phase == "registration" and not state.dealt):
        return Refused(Cause.WRONG_PHASE, state.phase)
    state.called = True
    return DONE


def extend(state: Campaign, action: Extend, source: Source) -> Verdict:
    if state.phase == "finished":
        return Refused(Cause.WRONG_PHASE, state.phase)
    if action.until <= action.at:
        return Refused(Cause.PAST_DEADLINE)
    state.deadline, state.extension, state.called = action.until, source, False
    return DONE


def set_last_turn(state: Campaign, action: LastTurn, _: Source) -> Verdict:
    if action.turn < state.turn:
        return Refused(Cause.WRONG_TIME)
    state.last_turn = action.turn
    return DONE


def plan_neutral(state: Campaign, action: PlanNeutral, _: Source) -> Verdict:
    if refusal := unknown_resource(state, action.resources):
        return refusal
    state.planned_neutral = tuple(dict.fromkeys(action.resources))
    return DONE


def amend(state: Campaign, action: Amend, source: Source) -> Verdict:
    """Change the pack (A5). Scores change from now on; those of closed turns are on record."""
    old = state.pack.catalogue
    try:
        state.pack = state.pack.amended(action.amendment)
    except ValidationError as error:
        first = error.errors()[0]
        invalid = Translatable("{why_invalid}", why_invalid=first["msg"])
        why = first.get("ctx", {}).get("error", invalid)
        return Refused(Cause.BAD_AMENDMENT, joined(*map(str, (*first["loc"], why))))
    held = sorted({name for player in state.roster for name in state.hands[player]})
    changed = [n for n in held if old[n].points != state.pack.catalogue[n].points]
    if changed:
        state.repricings.append(Repricing(tuple((n, old[n].points) for n in changed), source))
    state.names_changed()
    return DONE
