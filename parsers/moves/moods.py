"""Stage 5: which clauses the author means, here and now, and why the others do not count."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from parsers.moves.clauses import Clause, Sentence
from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage

_LONGEST_TAG = 2
_FRAMING = frozenset({Cue.EXAMPLE, Cue.LATER, Cue.FALLBACK, Cue.IF, Cue.OR})


class Mood(Enum):
    MEANT = auto()
    ASKED = auto()
    SUPPOSED = auto()
    """A condition and what hangs on it, or a second choice."""
    DOUBTED = auto()
    ASIDE = auto()
    """About another time, another game or another player."""


Moods = dict[Clause, Mood]


@lru_cache(maxsize=1)
def plain_moods(message: AnalysedMessage) -> Moods:
    """Returns the mood of each clause. Several stages ask for them in turn."""
    return {
        clause: mood
        for sentence in message.sentences
        for clause, mood in zip(sentence.clauses, _judge(sentence), strict=True)
    }


def having(moods: Moods, *wanted: Mood) -> list[Clause]:
    return [clause for clause, mood in moods.items() if mood in wanted]


def _own_mood(clause: Clause) -> Mood:
    """Returns what a clause's own words say of it."""
    if clause.has(Cue.EARLIER) or clause.denying(Cue.NOW):
        return Mood.ASIDE
    wishes = clause.has(Cue.WISH) and clause.following and clause.following.opens_with(Cue.BUT)
    return Mood.DOUBTED if wishes or clause.has(Cue.MAYBE) else Mood.MEANT


def _judge(sentence: Sentence) -> Iterator[Mood]:
    """Yields the mood of each clause. A frame („if“, „next turn“) lasts until „but“."""
    asked_from = _question_start(sentence)
    frame: Mood | None = None
    for at, clause in enumerate(sentence.clauses):
        if frame and _ends_frame(frame, clause):
            frame = None
        outside = frame
        framing = not clause.cues.isdisjoint(_FRAMING)
        frame = (framing and _frame(clause)) or frame
        asks = at >= asked_from or (framing and _asks_indirectly(clause))
        yield Mood.ASKED if asks else frame or _own_mood(clause)
        is_reason = clause.opens_with(Cue.BECAUSE)
        if at and (clause.is_bracketed or (is_reason and clause.has(Cue.OWN))):
            frame = outside


def _ends_frame(frame: Mood, clause: Clause) -> bool:
    returns = frame is Mood.ASIDE and clause.has(Cue.NOW)
    return returns or clause.opens_with(Cue.BUT)


def _asks_indirectly(clause: Clause) -> bool:
    """Whether a clause reports a question: „visi klausia, ar naudosiu“."""
    first = clause.terms[0]
    asks = first.has(Cue.ASKING) and first.has(Cue.OR) and not clause.has(Cue.REQUEST)
    return asks and any(term.is_verb for term in clause.terms)


def _frame(clause: Clause) -> Mood | None:
    if clause.has(Cue.EXAMPLE) or (clause.has(Cue.LATER) and not clause.has(Cue.NOW)):
        return Mood.ASIDE
    if clause.has(Cue.FALLBACK) or _is_condition(clause):
        return Mood.SUPPOSED
    if clause.opens_with(Cue.OR) and clause.following and _is_condition(clause.following):
        return Mood.SUPPOSED
    return None


def _is_condition(clause: Clause) -> bool:
    """Whether a clause sets a real condition. „If I may“ and „if he is free“ are none."""
    courtesy = clause.saying(Cue.ALLOWED) or clause.denying(Cue.TAKEN, Cue.ATTACK, Cue.ATTACKED)
    return clause.has(Cue.IF) and not courtesy


def _question_start(sentence: Sentence) -> int:
    """The first clause that asks: „Puolu X, ar tiks?“ states one thing and asks another."""
    clauses = sentence.clauses
    if not clauses or sentence.has(Cue.REQUEST):
        return len(clauses)
    if not sentence.question:
        first = clauses[0].terms[0]
        return 0 if first.has(Cue.ASKING) and first.has(Cue.OR) else len(clauses)
    supposes = False
    for at, clause in enumerate(clauses):
        if any(term.has(Cue.ASKING) for term in clause.terms[:2]) or clause.has(Cue.MAYBE):
            return 0 if supposes else at
        supposes = supposes or clause.has(Cue.IF)
    last = clauses[-1].terms
    is_tag = len(last) <= _LONGEST_TAG and not any(term.mention or term.pair for term in last)
    return len(clauses) - 1 if is_tag else 0
