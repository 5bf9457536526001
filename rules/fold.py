"""One step of the fold: the state, an event and its reading give the next state."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from rules.facts import actions
from rules.facts.actions import Action
from rules.facts.messages import Deletion, Edit, Message
from rules.facts.readings import Chatter, Join, Reading, alike
from rules.facts.setup import Setup
from rules.facts.source import Source, minute
from rules.facts.timeline import Event
from rules.master import agenda, phases, resolve_question, roster, rulings
from rules.moves import answers, apply
from rules.state.campaign import Campaign, JudgedMessage
from rules.state.holdings import transfer
from rules.state.outcomes import DONE, Accepted, Cause, Refused, Verdict
from rules.state.records import Pool

_UNDATED = datetime(1970, 1, 1, tzinfo=UTC)
_NOTHING_YET = Chatter()

_RULINGS: dict[type, Callable[[Campaign, Any, Source], Verdict]] = {
    actions.Acknowledge: resolve_question.acknowledge,
    actions.Adjust: rulings.adjust,
    actions.Admit: roster.admit,
    actions.Alias: roster.add_alias,
    actions.Amend: agenda.amend,
    actions.Announce: phases.announce,
    actions.CallNext: agenda.call,
    actions.Cancel: rulings.cancel,
    actions.Carry: rulings.carry,
    actions.Deal: roster.hand_out,
    actions.Extend: agenda.extend,
    actions.GiveOrTake: rulings.give_or_take,
    actions.LastTurn: agenda.set_last_turn,
    actions.Leave: roster.grant_leave,
    actions.Link: roster.link,
    actions.ChangeForum: roster.forget_accounts,
    actions.PlanNeutral: agenda.plan_neutral,
    actions.Quit: roster.let_go,
    actions.RedHand: rulings.send_red_hand,
    actions.RuleOnBattle: rulings.rule_on,
    # The timeline has already left out what it undoes.
    actions.Undo: lambda *_: DONE,
}


def begin(setup: Setup) -> Campaign:
    """Returns the state before anything has happened."""
    source = Source("entry:1", 1, setup.at or _UNDATED)
    state = Campaign(setup.pack, setup.master, setup.seed, setup.turn, setup.phase, source)
    if setup.at and setup.phase == "registration":
        state.deadline = phases.deadline_for(setup.phase, setup.pack.calendar, setup.at)
    for seat in setup.players:
        roster.seat(state, seat, source)
    for resource in setup.neutral:
        transfer(state, resource, Pool.BOX, Pool.NEUTRAL, source)
    return state


def apply_action(state: Campaign, entry: int, action: Action) -> None:
    """Apply one of the master's actions, and record what came of it."""
    source = Source(f"entry:{entry}", entry, action.at, action.reason)
    if isinstance(action, actions.Declare | actions.Enter):
        resolve_question.enter(state, action, source)
    elif isinstance(action, actions.Settle):
        resolve_question.settle(state, action, source)
    else:
        verdict = _RULINGS[type(action)](state, action, source)
        apply.add_outcome(state, entry, source, None, None, verdict)
    if isinstance(state.outcomes[-1].verdict, Accepted):
        _end_overtaken(state, action)
    if isinstance(action, actions.Decision) and action.lifts_fines:
        rulings.lift_fines(state, state.outcomes[-1])
    phases.note_revision(state, entry)


def _end_overtaken(state: Campaign, action: Action) -> None:
    """End the questions that one of the master's actions has decided on the way."""
    if isinstance(action, actions.Settle):
        answers.end_objections(state, action.message)
    elif isinstance(action, actions.Admit) or (
        isinstance(action, actions.Enter) and isinstance(action.move, Join)
    ):
        answers.end_sign_ups(state, action.player)


def introduce(state: Campaign, entry: int, message: Message) -> JudgedMessage:
    """Note who wrote a message. This comes before its reading, which needs to know."""
    name = roster.recognise(state, message)
    source = Source(message.ref, entry, message.edited or message.at)
    judged = JudgedMessage(
        source, name or message.author, message.author_id, "stranger", state.turn, _NOTHING_YET
    )
    judged.maybe_ours = message.maybe_ours
    if name is not None:
        judged.role = "player" if name in state.players else "master"
    if message.edited and state.opened and message.at < state.opened:
        judged.turn -= 1
    state.messages[source.ref] = judged
    return judged


def apply_message(state: Campaign, event: Event, reading: Reading, appended: bool = False) -> None:
    """Apply the reading of a message that has been introduced, or of an edit of one.

    `appended` says that the edit only added lines.
    """
    fact = event.fact
    assert isinstance(fact, Message | Edit)
    judged = state.messages[fact.ref]
    source = Source(fact.ref, event.entry, fact.at) if isinstance(fact, Edit) else judged.source
    if not alike(reading, judged.reading):
        judged.second_move = appended and judged.accepted
    judged.editor = fact.editor
    if event.pre_empted:
        judged.reading, judged.source = reading, source
        return
    verdict = apply.judge(state, judged, reading, source, event.late)
    phases.note_revision(state, event.entry)
    if isinstance(fact, Message):
        if fact.edited and _came_second(state, judged, verdict):
            apply.ask(state, judged, Cause.EDITED_UNSEEN, apply.candidates_in(reading), fact.at)
    elif fact.earliest and _overtaken(state, source, fact.earliest):
        apply.ask(state, judged, Cause.MERGED_UNSEEN, apply.candidates_in(reading), fact.earliest)


def _overtaken(state: Campaign, source: Source, since: datetime) -> bool:
    """Whether a move has lost its target, or the first place at it, to one made since that time."""
    missed = (miss for miss in state.misses_in(state.turn) if miss.source == source)
    ahead = [rival for miss in missed for _, rival in miss.rivals]
    ahead += [b.claims[b.attacker] for b in state.current if source in list(b.claims.values())[1:]]
    return any(minute(rival.at) >= minute(since) for rival in ahead)


def _came_second(state: Campaign, judged: JudgedMessage, verdict: Verdict | None) -> bool:
    """Whether the move might have done better at the time of the post than of its edit."""
    if isinstance(verdict, Accepted):
        second_claims = (b.claims.get(b.defender or "") for b in state.current)
        return bool(verdict.missed) or judged.source in second_claims
    return isinstance(verdict, Refused)


def apply_deletion(state: Campaign, deletion: Deletion) -> None:
    """Ask the master about a deleted post that made a move. The move stands (D5)."""
    judged = state.messages[deletion.ref]
    if judged.accepted:
        apply.ask(state, judged, Cause.DELETED)
