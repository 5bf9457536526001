"""What a message does once it has been read, whether it is new or edited."""

from datetime import datetime

from rules.facts.readings import (
    Answer,
    Chatter,
    Confirm,
    Dispute,
    Join,
    Move,
    Reading,
    Result,
    Unclear,
    alike,
    moves_in,
)
from rules.facts.source import Source
from rules.moves import answers, planning, results, same_minute
from rules.moves.planning import Authority
from rules.state.campaign import Campaign, JudgedMessage
from rules.state.outcomes import Accepted, Cause, Outcome, Question, Referred, Verdict


def play(state: Campaign, author: str, move: Move, source: Source, authority: Authority) -> Verdict:
    """Hand a move to the rules of its kind."""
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


def judge(
    state: Campaign, judged: JudgedMessage, reading: Reading, source: Source, late: bool
) -> Verdict | None:
    """Judges one version of a message. Before its first, a message counts as chatter."""
    if alike(reading, judged.reading):
        return None
    judged.reading, judged.source = reading, source
    if judged.move:
        ask(state, judged, Cause.EDITED, candidates_in(reading))
        return None
    if isinstance(reading, Chatter):
        if reading.announces and judged.author == state.master.name and judged.role != "stranger":
            ask(state, judged, Cause.ANNOUNCEMENT)
        return None
    if isinstance(reading, Unclear):
        if reading.answer and reading.answer.objects:
            return _object(state, judged, reading.answer)
        return _refer(state, judged, Referred(Cause.UNCLEAR, reading.candidates))
    if cause := _held_back(state, judged, late):
        return _refer(state, judged, Referred(cause, moves_in(reading)))
    verdicts = [_make(state, judged, move) for move in moves_in(reading)]
    if any(isinstance(verdict, Accepted) for verdict in verdicts):
        judged.move = reading
    return verdicts[0]


def _object(state: Campaign, judged: JudgedMessage, answer: Answer) -> Verdict | None:
    """Take an objection to a receipt to the master. What was accepted stands (I5)."""
    if not answers.objection_stands(state, answer, judged.source):
        return None
    return _refer(state, judged, Referred(Cause.OBJECTION, candidates_in(judged.reading)))


def _refer(state: Campaign, judged: JudgedMessage, verdict: Referred) -> Referred:
    add_outcome(state, judged.source.entry, judged.source, judged.author, judged.reading, verdict)
    ask(state, judged, verdict.cause, verdict.candidates)
    answers.keep_place(state, judged.source.ref)
    return verdict


def _make(state: Campaign, judged: JudgedMessage, move: Move) -> Verdict | None:
    """Play one move of a message, and record what came of it."""
    source = answers.dated(state, judged.author, move, judged.source)
    verdict = play(state, judged.author, move, source, answers.authority(state, move))
    if isinstance(verdict, Accepted):
        answers.close_answered(state, judged.author, move, source)
        question = state.questions.get(source.ref)
        if question and question.source.entry != source.entry:
            del state.questions[source.ref]  # An edit has made the message clear.
    elif move.answer and move.answer.objects:
        return _object(state, judged, move.answer)
    elif isinstance(verdict, Referred):
        return _refer(state, judged, verdict)
    add_outcome(state, source.entry, source, judged.author, move, verdict)
    if tie := same_minute.move_in_doubt(state):
        tied = state.messages[tie.source.ref]
        ask(state, tied, Cause.SAME_MINUTE, candidates_in(tied.reading))
    return verdict


def _held_back(state: Campaign, judged: JudgedMessage, late: bool) -> Cause | None:
    """Why any move in this message must go to the master, whatever it is."""
    if judged.role == "stranger":
        # Any account can take the name of the Red Hand, or one that its owner has given up.
        borrowed = judged.author in (*state.players, state.master.name, state.red_hand)
        return Cause.NOT_A_PLAYER if borrowed else None
    if judged.maybe_ours:
        return Cause.MAYBE_OURS
    if judged.editor:
        return Cause.EDITED_BY_ANOTHER
    if judged.turn != state.turn:
        return Cause.OLD_POST
    return Cause.LATE if late else None


def candidates_in(reading: Reading) -> tuple[Move, ...]:
    """The moves that the master may be offered for a reading."""
    if isinstance(reading, Unclear):
        return reading.candidates
    return () if isinstance(reading, Chatter) else moves_in(reading)


def ask(
    state: Campaign,
    judged: JudgedMessage,
    cause: Cause,
    candidates: tuple[Move, ...] = (),
    earliest: datetime | None = None,
) -> None:
    """Put a message among the questions that wait for the master."""
    question = Question(judged.source, judged.author, cause, judged.reading, candidates, earliest)
    state.questions[judged.source.ref] = question


def add_outcome(
    state: Campaign,
    entry: int,
    source: Source,
    author: str | None,
    reading: Reading | None,
    verdict: Verdict,
) -> None:
    state.outcomes.append(Outcome(entry, source, state.turn, state.phase, author, reading, verdict))
