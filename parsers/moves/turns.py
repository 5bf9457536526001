"""The turn that a message says it is about (B5)."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.terms import Term

_LONGEST_SUFFIX = 5


def named_turn(message: AnalysedMessage, clauses: list[Clause]) -> Term | None:
    """The term with its number. Of two, the wrong one is kept, so that the master sees it."""
    found = [term for clause in clauses for term in _numbers(clause)]
    return min(found, key=lambda term: term.count == message.scene.turn, default=None)


def _numbers(clause: Clause) -> list[Term]:
    terms = clause.terms
    in_subject = terms[0].part == "subject"
    if in_subject and len(clause.sentence.terms) == 1 and terms[0].count:
        return terms
    is_heading = in_subject or any(term.has(Cue.TURN) for term in terms[:3])
    if not (is_heading or clause.has(Cue.ATTACK, Cue.CHOOSE)):
        return []
    return [number for term in terms if term.has(Cue.TURN) and (number := _beside(term))]


def _beside(turn: Term) -> Term | None:
    """The number in „trečias ėjimas“, „3-ias ėjimas“ or „ėjimas Nr. 3“."""
    left, right = turn.before, turn.after
    while left and left.before and _is_suffix(left, left.before):
        left = left.before
    if left and left.count:
        return left
    if right and right.has(Cue.ABBREVIATION):
        right = right.after
    return right if right and right.count and not right.precedes(Cue.UNIT) else None


def _is_suffix(term: Term, before: Term) -> bool:
    return term.start == before.end and term.number is None and len(term.key) <= _LONGEST_SUFFIX
