"""Refuses the actions that a journal may hold, but that the master should not take unawares.

These are checked when he acts and never in the fold, so a stored campaign is not judged anew.
"""

from collections.abc import Iterator

from daemon.books.campaign import Books
from daemon.drafts.compose import after_everything
from parsers.spelling import plain
from rules.due.notices import correction_key, told_entries
from rules.facts import actions
from rules.facts.actions import Action
from rules.facts.battle import Battle
from rules.facts.journal import numbered
from rules.facts.readings import Attack, Deflect, Result, Withdraw
from rules.facts.source import minute
from rules.facts.timeline import timeline, undone
from rules.master.rulings import find_battle
from rules.state.campaign import Campaign
from rules.state.outcomes import Cause, Refused

_MOST_SPT = 99
_PLANNING_MOVE = Attack | Withdraw | Deflect
_FOR_TURNS_TO_COME = (
    actions.Admit
    | actions.Carry
    | actions.LastTurn
    | actions.Leave
    | actions.PlanNeutral
    | actions.Quit
)


def objection(books: Books, action: Action) -> Refused | None:
    """The first thing that is wrong with an action, and that he has not overruled."""
    standing = (r for r in _faults(books, action) if not (r.can_overrule and action.overrule))
    return next(standing, None)


def _faults(books: Books, action: Action) -> Iterator[Refused]:
    state = books.state()
    if state.phase == "finished" and isinstance(action, _FOR_TURNS_TO_COME):
        yield Refused(Cause.WRONG_PHASE, state.phase, can_overrule=True)
    match action:
        case actions.Declare() | actions.Enter():
            yield from _of_entered_move(state, action)
        case actions.Settle():
            yield from _of_corrected_message(state, action)
        case actions.Cancel():
            yield from _of_cancelling(state, action)
        case actions.Carry() if state.last_turn and state.turn >= state.last_turn:
            yield Refused(Cause.NO_NEXT_TURN, can_overrule=True)
        case actions.Admit():
            yield from _of_admission(state, action)
        case actions.Deal() if state.phase == "registration" and not state.dealt:
            yield from _of_deal(state)
        case actions.Announce():
            if not minute(state.since.at) <= minute(action.at) <= minute(after_everything(books)):
                yield Refused(Cause.WRONG_TIME)
        case actions.Undo() if action.entry not in undoable(books):
            journal = books.journal()
            is_action = action.entry <= len(journal) and journal[action.entry - 1].type == "master"
            in_force = is_action and action.entry not in undone(journal)
            yield Refused(Cause.ALREADY_ANNOUNCED if in_force else Cause.CANNOT_UNDO)
    yield from _of_score(state, action)


def _of_entered_move(state: Campaign, action: actions.Declare | actions.Enter) -> Iterator[Refused]:
    """Refuses a move whose time of receipt is outside the present phase (B6)."""
    if action.received is None:
        return
    if action.received > action.at:
        yield Refused(Cause.WRONG_TIME)
    if state.since.entry > 1 and minute(action.received) < minute(state.since.at):
        yield Refused(Cause.BEFORE_ANNOUNCEMENT)


def _of_corrected_message(state: Campaign, action: actions.Settle) -> Iterator[Refused]:
    """Refuses a new reading that acts in another turn or takes back what was announced (H3)."""
    ref, move = action.message, action.move
    if (judged := state.messages.get(ref)) is None:
        return
    is_old = judged.turn != state.turn
    if isinstance(move, _PLANNING_MOVE) and is_old and ref not in state.questions:
        yield Refused(Cause.EARLIER_TURN)
    if judged.second_move:
        return
    is_listed = isinstance(judged.move, _PLANNING_MOVE) and (is_old or not state.in_planning)
    if is_listed and move is None:
        yield Refused(Cause.ALREADY_LISTED)
    for battle in state.battles.values():
        rests_on_it = battle.result is not None and battle.result.source.ref == ref
        corrects_it = isinstance(move, Result) and move.battle == battle.number
        if battle.closed_in is not None and rests_on_it and not corrects_it:
            yield Refused(Cause.RESULT_ANNOUNCED, battle.number)


def _of_cancelling(state: Campaign, action: actions.Cancel) -> Iterator[Refused]:
    """Refuses to cancel a battle again, except to fine a player not yet fined for it (G5)."""
    battle = find_battle(state, action.battle)
    if isinstance(battle, Refused):
        return
    fined = {a.player for a in state.adjustments if (a.kind, a.battle) == ("fine", battle.number)}
    yield from (Refused(Cause.ALREADY_FINED, name) for name in action.fine if name in fined)
    if battle.status == "cancelled" and not action.fine:
        yield Refused(Cause.ALREADY_CANCELLED, battle.number)


def _of_admission(state: Campaign, action: actions.Admit) -> Iterator[Refused]:
    """Refuses another spelling of a name that is in use: it is likelier the same player's."""
    if action.player in state.players:
        return
    taken = {name: (name, *player.aliases) for name, player in state.players.items()}
    for name, spellings in (taken | {state.red_hand: (state.red_hand,)}).items():
        if plain(action.player) in map(plain, spellings):
            is_distinct = action.player.casefold() != name.casefold()
            yield Refused(Cause.NAME_IN_USE, name, can_overrule=is_distinct)


def _of_deal(state: Campaign) -> Iterator[Refused]:
    waiting = {q.author for q in state.questions.values() if q.cause is Cause.SIGN_UP}
    if waiting:
        yield Refused(Cause.OPEN_SIGN_UPS, ", ".join(sorted(waiting)), can_overrule=True)
    if len(state.roster) < 2:
        yield Refused(Cause.TOO_FEW_PLAYERS, can_overrule=True)


def _of_score(state: Campaign, action: Action) -> Iterator[Refused]:
    """Refuses a score that no game gives, or that names the loser: it is likelier a slip."""
    result = _result_in(action)
    if result is None or result.score is None:
        return
    if max(result.score) > _MOST_SPT:
        yield Refused(Cause.UNLIKELY_SCORE, can_overrule=True)
    battle = battle_decided_by(state, action)
    if battle and battle.opponent(result.winner) == battle.winner_by(result.score):
        yield Refused(Cause.SCORE_CONFLICT, can_overrule=True)


def _result_in(action: Action) -> actions.RuleOnBattle | Result | None:
    result = action.move if isinstance(action, actions.Enter | actions.Settle) else action
    return result if isinstance(result, actions.RuleOnBattle | Result) else None


def battle_decided_by(state: Campaign, action: Action) -> Battle | None:
    """The battle whose end an action would set, whichever way the master came to it."""
    deciding = action if isinstance(action, actions.Cancel) else _result_in(action)
    found = find_battle(state, deciding.battle) if deciding else None
    return found if isinstance(found, Battle) else None


def undoable(books: Books) -> set[int]:
    """The master's actions since the last announcement, and that announcement itself.

    What a post of its own has told the club is left out.
    """
    state, journal = books.state(), books.journal()
    announced = {event.entry for event in timeline(journal) if event.published}
    announced |= told_entries(state)
    reread = {c.source.ref for c in state.corrections if correction_key(c) in state.told}
    announced |= {n for n, word in numbered(journal, actions.Settle) if word.message in reread}
    recent = range(state.since.entry, len(journal) + 1)
    own = {n for n in recent if journal[n - 1].type == "master"} - set(undone(journal))
    return own - announced
