"""The turn that a declaration says it is for (B5)."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import Message
from parsers.moves.terms import Term

_LONGEST_SUFFIX = 5


def named_turn(message: Message, meant: list[Clause]) -> tuple[int | None, list[Term]]:
    """Where subject and text differ, the wrong one is kept, so that the master sees it."""
    found = [term for clause in meant for term in _numbers(clause)]
    found.sort(key=lambda term: _value(term) == message.scene.turn)
    return (_value(found[0]), found[:1]) if found else (None, [])


def _numbers(clause: Clause) -> list[Term]:
    terms = clause.terms
    if len(clause.sentence.terms) == 1 and terms[0].part == "subject" and _value(terms[0]):
        return terms
    is_heading = terms[0].part == "subject" or any(term.has(Cue.TURN) for term in terms[:3])
    if not (is_heading or clause.has(Cue.ATTACK, Cue.CHOOSE)):
        return []
    return [number for term in terms if term.has(Cue.TURN) and (number := _beside(term))]


def _beside(turn: Term) -> Term | None:
    """The number in "trečias ėjimas", "3-ias ėjimas" or "ėjimas Nr. 3"."""
    left, right = turn.before, turn.after
    while left and left.before and _is_suffix(left, left.before):
        left = left.before
    if right and right.has(Cue.ABBREVIATION):
        right = right.after
    if left and _value(left):
        return left
    return right if right and _value(right) and not right.precedes(Cue.UNIT) else None


def _is_suffix(term: Term, before: Term) -> bool:
    return term.start == before.end and term.number is None and len(term.key) <= _LONGEST_SUFFIX


def _value(term: Term) -> int | None:
    return term.ordinal or (term.number if term.key.isdigit() else None)
