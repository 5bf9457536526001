"""The master's word on a player's move: entering it, or saying what a message really meant."""

from dataclasses import replace

from rules.facts.actions import Acknowledge, Declare, Enter, Settle
from rules.facts.readings import Attack, Deflect, Move, Result, Withdraw, alike
from rules.facts.source import Source
from rules.moves import planning, results
from rules.moves.apply import add_outcome, play
from rules.moves.targets import release, this_turn
from rules.state.campaign import Campaign, JudgedMessage
from rules.state.outcomes import DONE, Accepted, Cause, Referred, Refused, Verdict


def enter(state: Campaign, action: Declare | Enter, source: Source) -> None:
    """Make a player's move that reached the master some other way (B6)."""
    dated = replace(source, at=action.received or action.at)
    verdict: Verdict = Refused(Cause.UNKNOWN_PLAYER, action.player)
    if state.plays(action.player):
        verdict = _on_his_word(state, action.player, action.move, dated, action)
    add_outcome(state, source.entry, dated, action.player, action.move, verdict)


def settle(state: Campaign, action: Settle, source: Source) -> None:
    """Give a message the master's reading.

    The message keeps its own time, and whatever it did under its old reading is taken back.
    """
    verdict: Verdict
    if action.message not in state.messages:
        verdict = Refused(Cause.UNKNOWN_MESSAGE, action.message)
        add_outcome(state, source.entry, source, None, None, verdict)
        return
    judged, move = state.messages[action.message], action.move
    own = replace(judged.source, reason=action.reason)
    if move and judged.move and alike(move, judged.move) and not action.overrule:
        verdict = Accepted("unchanged")
    else:
        if not judged.second_move:
            _retract(state, judged)
        verdict = _on_his_word(state, judged.author, move, own, action) if move else DONE
        if move and isinstance(verdict, Accepted):
            judged.move = move
    judged.second_move = False
    question = state.questions.pop(action.message, None)
    if question and question.cause is Cause.OBJECTION and isinstance(judged.move, Result):
        _uphold_score(state, judged.move, own)
    add_outcome(state, source.entry, own, judged.author, move, verdict)


def _uphold_score(state: Campaign, result: Result, source: Source) -> None:
    """Puts an objector's score in force. Of two reports with one winner, the first would stand."""
    battle = state.battles[result.battle]
    if battle.result and result.score not in (None, battle.result.score):
        results.rule(state, battle, result.winner, result.score, None, source)


def acknowledge(state: Campaign, action: Acknowledge, _: Source) -> Verdict:
    if state.questions.pop(action.message, None) is None:
        return Refused(Cause.UNKNOWN_MESSAGE, action.message)
    return DONE


def _on_his_word(
    state: Campaign, author: str, move: Move, source: Source, action: Declare | Enter | Settle
) -> Verdict:
    verdict = play(state, author, move, source, "overrule" if action.overrule else "master")
    remedy = None if isinstance(action, Declare) else action.remedy
    needs_remedy = isinstance(verdict, Refused) and verdict.cause is Cause.NEEDS_REMEDY
    if needs_remedy and remedy and isinstance(move, Result):
        battle = state.battles[move.battle]
        return results.rule(state, battle, move.winner, move.score, remedy, source)
    # There is nobody above the master to refer it to.
    return Refused(verdict.cause) if isinstance(verdict, Referred) else verdict


def _retract(state: Campaign, judged: JudgedMessage) -> None:
    """Take back what a message did. What a battle list or a summary has announced stays (H3)."""
    ref, author = judged.source.ref, judged.author
    move, judged.move = judged.move, None
    results.retract(state, ref)
    if not state.in_planning or judged.turn != state.turn:
        return
    if isinstance(move, Withdraw):
        state.planning.withdrawn.discard(author)
    elif isinstance(move, Deflect):
        _retract_deflection(state, author, ref)
    for battle in this_turn(state):
        if author in battle.claims and battle.claims[author].ref == ref:
            release(state, battle, author)


def _retract_deflection(state: Campaign, player: str, ref: str) -> None:
    """Take back a deflection.

    Those whom it turned away get their attack back, unless they have chosen another since.
    """
    state.planning.deflecting.pop(player, None)
    shield = state.planning.shielded.get(player)
    if shield is None or shield.ref != ref:
        return
    del state.planning.shielded[player]
    state.players[player].spent.discard("deflection")
    for miss in [
        miss for miss in state.misses_in(state.turn) if miss.rivals == ((player, shield),)
    ]:
        state.misses.remove(miss)
        state.planning.deflected.pop(miss.player, None)
        if miss.player not in state.planning.withdrawn:
            planning.play(state, miss.player, Attack(targets=(miss.target,)), miss.source, "master")
