"""What a message does once it has been read, whether it is new or edited."""

from datetime import datetime

from rules.facts.readings import (
    Chatter,
    Confirm,
    Dispute,
    Join,
    Move,
    Reading,
    Result,
    Unclear,
    alike,
)
from rules.facts.source import Source
from rules.moves import planning, results, same_minute
from rules.moves.planning import Authority
from rules.state.campaign import Campaign, Heard
from rules.state.outcomes import Accepted, Cause, Outcome, Question, Referred, Verdict


def play(state: Campaign, author: str, move: Move, source: Source, authority: Authority) -> Verdict:
    if isinstance(move, Join):
        return _join(state, author, move, authority)
    if isinstance(move, Result):
        return results.report(state, author, move, source, vouched=authority != "player")
    if isinstance(move, Confirm | Dispute):
        return results.answer(state, author, move, source)
    return planning.play(state, author, move, source, authority)


def _join(state: Campaign, author: str, join: Join, authority: Authority) -> Verdict:
    """Take a sign-up (A1). A player keeps his faction, unless the master has it wrong."""
    if author not in state.players:
        return Referred(Cause.SIGN_UP, (join,))
    if authority != "player" and join.faction:
        state.factions[author] = join.faction
    return Accepted("unchanged")


def hear(
    state: Campaign, heard: Heard, reading: Reading, source: Source, late: bool
) -> Verdict | None:
    """Judges one version of a message. Before its first, a message counts as chatter."""
    if alike(reading, heard.reading):
        return None
    heard.reading, heard.source = reading, source
    if heard.move:
        ask(state, heard, Cause.EDITED, candidates_in(reading))
        return None
    if isinstance(reading, Chatter):
        if reading.announces and heard.author == state.master.name and heard.role != "stranger":
            ask(state, heard, Cause.ANNOUNCEMENT)
        return None
    verdict: Verdict
    if isinstance(reading, Unclear):
        verdict = Referred(Cause.UNCLEAR, reading.candidates)
    elif cause := _held_back(state, heard, late):
        verdict = Referred(cause, (reading,))
    else:
        verdict = play(state, heard.author, reading, source, "player")
        heard.move = reading if isinstance(verdict, Accepted) else None
    record(state, source.entry, source, heard.author, reading, verdict)
    if isinstance(verdict, Referred):
        ask(state, heard, verdict.cause, verdict.candidates)
        return verdict
    if heard.move:
        # An edit has made the message clear.
        state.questions.pop(source.ref, None)
    if tie := same_minute.move_in_doubt(state):
        tied = state.heard[tie.source.ref]
        ask(state, tied, Cause.SAME_MINUTE, candidates_in(tied.reading))
    return verdict


def _held_back(state: Campaign, heard: Heard, late: bool) -> Cause | None:
    """Why any move in this message must go to the master, whatever it is."""
    if heard.role == "stranger":
        # Any account can take the name of the Red Hand, or one that its owner has given up.
        borrowed = heard.author in (*state.players, state.master.name, state.red_hand)
        return Cause.NOT_A_PLAYER if borrowed else None
    if heard.maybe_ours:
        return Cause.MAYBE_OURS
    if heard.editor:
        return Cause.EDITED_BY_ANOTHER
    if heard.turn != state.turn:
        return Cause.OLD_POST
    return Cause.LATE if late else None


def candidates_in(reading: Reading) -> tuple[Move, ...]:
    if isinstance(reading, Unclear):
        return reading.candidates
    return () if isinstance(reading, Chatter) else (reading,)


def ask(
    state: Campaign,
    heard: Heard,
    cause: Cause,
    candidates: tuple[Move, ...] = (),
    earliest: datetime | None = None,
) -> None:
    question = Question(heard.source, heard.author, cause, heard.reading, candidates, earliest)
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
