"""What a message does once it has been read: new, edited or deleted, and settled by the master."""

from rules import planning, results
from rules.actions import Acknowledge, Declare, Enter, Settle
from rules.outcomes import DONE, Accepted, Cause, Outcome, Question, Referred, Refused, Verdict
from rules.planning import Authority
from rules.readings import (
    Chatter,
    Confirm,
    Dispute,
    Join,
    Move,
    Reading,
    Result,
    Unclear,
    meaning,
)
from rules.source import Source
from rules.stakes import decide
from rules.state import Campaign, Heard
from rules.targets import release, this_turn


def play(state: Campaign, author: str, move: Move, source: Source, authority: Authority) -> Verdict:
    if isinstance(move, Join):
        return (
            Accepted("unchanged") if author in state.players else Referred(Cause.SIGN_UP, (move,))
        )
    if isinstance(move, Result):
        return results.report(state, author, move, source, vouched=authority != "player")
    if isinstance(move, Confirm | Dispute):
        return results.answer(state, author, move, source)
    return planning.play(state, author, move, source, authority)


def hear(
    state: Campaign, heard: Heard, reading: Reading, source: Source, late: bool
) -> Verdict | None:
    """Judges one version of a message. Before its first, a message counts as chatter."""
    if meaning(reading) == meaning(heard.reading):
        return None
    heard.reading, heard.source = reading, source
    if heard.accepted:
        ask(state, heard, Cause.EDITED, candidates_in(reading))
        return None
    if isinstance(reading, Chatter):
        if reading.announces and heard.author == state.master.name:
            ask(state, heard, Cause.ANNOUNCEMENT)
        return None
    verdict: Verdict
    if isinstance(reading, Unclear):
        verdict = Referred(Cause.UNCLEAR, reading.candidates)
    elif cause := _held_back(state, heard, late):
        verdict = Referred(cause, (reading,))
    else:
        verdict = play(state, heard.author, reading, source, "player")
    heard.accepted = isinstance(verdict, Accepted)
    if isinstance(verdict, Referred):
        ask(state, heard, verdict.cause, verdict.candidates)
    record(state, source.entry, source, heard.author, reading, verdict)
    return verdict


def _held_back(state: Campaign, heard: Heard, late: bool) -> Cause | None:
    """Why any move in this message must go to the master, whatever it is."""
    if heard.role == "stranger":
        # Another account may have taken a name that a player used to have.
        return Cause.NOT_A_PLAYER if heard.author in state.players else None
    if heard.turn != state.turn:
        return Cause.OLD_POST
    return Cause.LATE if late else None


def candidates_in(reading: Reading) -> tuple[Move, ...]:
    if isinstance(reading, Unclear):
        return reading.candidates
    return () if isinstance(reading, Chatter) else (reading,)


def ask(state: Campaign, heard: Heard, cause: Cause, candidates: tuple[Move, ...] = ()) -> None:
    question = Question(heard.source, heard.author, cause, heard.reading, candidates)
    state.questions[heard.source.ref] = question


def record(
    state: Campaign,
    entry: int,
    source: Source,
    author: str | None,
    reading: Reading | None,
    verdict: Verdict,
) -> None:
    state.outcomes.append(Outcome(entry, source, state.turn, state.phase, author, reading, verdict))


def enter(state: Campaign, action: Declare | Enter, source: Source) -> None:
    """B6."""
    dated = Source(source.ref, source.entry, action.received or action.at, source.reason)
    verdict: Verdict = Refused(Cause.UNKNOWN_PLAYER, action.player)
    if state.plays(action.player):
        verdict = _on_his_word(state, action.player, action.move, dated, action.overrule)
    record(state, source.entry, dated, action.player, action.move, verdict)


def settle(state: Campaign, action: Settle, source: Source) -> None:
    """The message keeps its own time, and whatever it did under its old reading is taken back."""
    heard = state.heard.get(action.message)
    if heard is None:
        record(
            state, source.entry, source, None, None, Refused(Cause.UNKNOWN_MESSAGE, action.message)
        )
        return
    verdict: Verdict = DONE
    _retract(state, action.message)
    own = Source(heard.source.ref, heard.source.entry, heard.source.at, action.reason)
    if action.move:
        verdict = _on_his_word(state, heard.author, action.move, own, action.overrule)
    heard.accepted = action.move is not None and isinstance(verdict, Accepted)
    state.questions.pop(action.message, None)
    record(state, source.entry, own, heard.author, action.move, verdict)


def _on_his_word(
    state: Campaign, author: str, move: Move, source: Source, overrule: bool
) -> Verdict:
    verdict = play(state, author, move, source, "overrule" if overrule else "master")
    # There is nobody above the master to refer it to.
    return Refused(verdict.cause) if isinstance(verdict, Referred) else verdict


def _retract(state: Campaign, ref: str) -> None:
    """As far as it can be: what a battle list or a summary has announced stays (H3)."""
    planning = state.planning
    if state.phase == "open":
        for battle in this_turn(state):
            for claimant in [name for name, source in battle.claims.items() if source.ref == ref]:
                release(state, battle, claimant)
        for name in [name for name, source in planning.shielded.items() if source.ref == ref]:
            del planning.shielded[name]
            state.players[name].spent.discard("deflection")
    for battle in state.current:
        if battle.closed_in is not None or battle.status == "cancelled":
            continue
        if battle.final and battle.verdict and battle.verdict.source.ref == ref:
            battle.final = False
            decide(state, battle, "pending", None)
        battle.reports = {n: r for n, r in battle.reports.items() if r.source.ref != ref}
        battle.objections = {n: r for n, r in battle.objections.items() if r.source.ref != ref}
        if not battle.final:
            results.weigh(state, battle)


def acknowledge(state: Campaign, action: Acknowledge, _: Source) -> Verdict:
    if state.questions.pop(action.message, None) is None:
        return Refused(Cause.UNKNOWN_MESSAGE, action.message)
    return DONE
