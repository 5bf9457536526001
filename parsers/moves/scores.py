"""The score: a pair of numbers or each side's points, and the bonuses that are still to add."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.terms import Term
from parsers.moves.verdicts import OUTCOMES, Sides

_HIGHEST = 20
_FIRST_HOUR = 10


@dataclass(slots=True)
class Count:
    """One statement of the score."""

    clause: Clause
    terms: list[Term]
    pair: tuple[int, int] | None = None
    """As written, where the words do not say whose number is which."""
    points: dict[str, int] = field(default_factory=dict)
    bonuses: dict[str | None, int] = field(default_factory=dict)
    """Named after it and not yet in it. Under None where it is not clear whose they are."""
    bonuses_from: int | None = None
    """The index of the first clause with a bonus."""


def is_score(term: Term, clause: Clause) -> bool:
    """Tells 5:2 from 18:30, and 5-2 from "3-4 d."."""
    if term.pair is None or max(term.pair) > _HIGHEST or min(term.pair) > _FIRST_HOUR:
        return False
    if term.typed[-2:-1] == "0" or term.precedes(Cue.UNIT, Cue.TURN) or term.follows(Cue.WHEN):
        return False
    if term.after and term.after.start == term.end and term.after.key in "-:/":
        return False
    if ":" in term.typed:
        return True
    telling = (*OUTCOMES, Cue.RESULT, Cue.POINTS, Cue.PLAYED, Cue.AGAINST, Cue.FINAL)
    alone = term.after is None or not term.after.is_unknown
    return (alone and not clause.has(Cue.DAY)) or clause.has(*telling)


def find_counts(sides: Sides, clauses: list[Clause]) -> list[Count]:
    """Every statement of the score, in order."""
    counts: list[Count] = []
    side: str | None = None
    for clause in clauses:
        for term in clause.terms:
            side = sides.of(term) or side
            if is_score(term, clause) and not term.negated:
                if term.follows(Cue.PLUS) and counts:
                    continue  # Inside a sum: "4+1 prieš 2+1".
                counts.append(_from_pair(sides, term, clause))
            elif _is_tally(sides, term, clause, counts):
                _tally(counts, _whose(sides, term, clause, side), term, clause)
            elif counts and (amount := _bonus(sides, term, clause, counts[-1])):
                count = counts[-1]
                count.terms.append(term)
                count.bonuses_from = count.bonuses_from or clause.index
                for each in _whose(sides, term, clause, side):
                    count.bonuses[each] = count.bonuses.get(each, 0) + amount
    return [count for count in counts if count.pair or len(count.points) == 2] or counts


def _from_pair(sides: Sides, term: Term, clause: Clause) -> Count:
    assert term.pair
    left, right = sides.of(term.before), sides.of(term.after)
    if left and right and left != right and term.after and "nominative" in term.after.cases:
        return Count(clause, [term], points={left: term.pair[0], right: term.pair[1]})
    return Count(clause, [term], pair=term.pair)


def _is_tally(sides: Sides, term: Term, clause: Clause, counts: list[Count]) -> bool:
    """One side's points: "Stasys – 6 SPT", "aš 5", "po 3"."""
    if term.number is None or term.number > _HIGHEST or _is_added(term, clause):
        return False
    if term.precedes(Cue.UNIT, Cue.TURN) or (term.after and term.after.is_unknown):
        return False
    if term.precedes(Cue.POINTS) or term.follows(Cue.SCORED):
        return True
    if term.follows(Cue.EACH):
        return clause.sentence.has(Cue.DRAW, Cue.SCORED, Cue.POINTS, Cue.RESULT)
    before = term.before.before if term.before and term.before.key in ":-" else term.before
    totals = before is not None and before.has(Cue.FINAL) and bool(counts)
    begun = bool(counts) and len(counts[-1].points) == 1
    if begun and term is clause.terms[-1] and term.key.isdigit():
        return True
    return (term.key.isdigit() or begun) and (totals or sides.of(before) is not None)


def _tally(counts: list[Count], whose: list[str | None], term: Term, clause: Clause) -> None:
    assert term.number is not None
    last = counts[-1] if counts else None
    if last and last.pair and clause.in_brackets:
        return
    if last and last.pair and not clause.has(Cue.FINAL) and len(whose) == 1:
        explains = term.number not in last.pair or last.clause.sentence is not clause.sentence
        if explains:
            return  # "5:2, 3 SPT for the mission" only breaks the score down.
    if last is None or last.pair:
        counts.append(last := Count(clause, []))
    last.terms.append(term)
    for side in filter(None, whose):
        if side in last.points and not (clause.has(Cue.FINAL) or side in last.bonuses):
            last.bonuses[None] = term.number  # Parts of a score, or a second one: the master adds.
        last.points[side] = term.number
        last.bonuses.pop(side, None)


def _is_added(number: Term, clause: Clause) -> bool:
    for_bonus = number.number == 1 and clause.has(Cue.PAINTED, Cue.NO_PROXY)
    return for_bonus or (number.follows(Cue.PLUS) and not number.precedes(Cue.UNIT))


def _bonus(sides: Sides, term: Term, clause: Clause, count: Count) -> int:
    """What a term adds: its own figure, or the pack's where only the reason is given."""
    message, sentence = sides.message, clause.sentence
    if term.number is None and not term.has(Cue.PAINTED, Cue.NO_PROXY):
        return 0
    corrects = count.clause.sentence is sentence and any(t.pair and t.negated for t in sentence.terms)
    if corrects or any(each.says(Cue.BONUS_INCLUDED) for each in sentence.terms):
        return 0
    if clause.in_brackets and count.pair and not message.has(Cue.BONUS_EXCLUDED):
        return 0  # It only explains the score.
    if term.number is not None:
        return term.number if _is_added(term, clause) else 0
    if not term.says(Cue.PAINTED, Cue.NO_PROXY):
        return 0
    if any(t.number is not None and _is_added(t, clause) for t in sentence.terms):
        return 0
    if not (message.has(Cue.BONUS_EXCLUDED) or sentence.has(Cue.PLUS, Cue.SCORED)):
        return 0
    pack = message.scene.cast.pack
    return pack.painted_bonus if term.has(Cue.PAINTED) else pack.no_proxy_bonus


def _whose(sides: Sides, term: Term, clause: Clause, last: str | None) -> list[str | None]:
    """The side named in the clause, or else the last one named."""
    if clause.has(Cue.BOTH) or (clause.has(Cue.EACH) and not any(_named(sides, clause.terms))):
        return [sides.attacker, sides.defender]
    at = clause.terms.index(term)
    before, after = clause.terms[:at][::-1], clause.terms[at + 1 :]
    side = next(_named(sides, before), None) or next(_named(sides, after), None)
    speaks = any(t.is_verb and t.person == "me" for t in clause.terms)
    return [side or (sides.own if speaks else last)]


def _named(sides: Sides, terms: list[Term]) -> Iterator[str]:
    return filter(None, (sides.of(term) for term in terms if not term.follows(Cue.WITH)))
