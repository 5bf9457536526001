"""The score: a pair of numbers or each side's points, and the bonuses that are still to add."""

from dataclasses import dataclass, field

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.reporting.sides import Sides
from parsers.moves.terms import Term

_HIGHEST = 20
_HIGHEST_FOR_LOSER = 10
_BONUSES = (Cue.PAINTED, Cue.NO_PROXY)


@dataclass(slots=True, eq=False)
class Count:
    """One statement of the score."""

    clause: Clause
    terms: list[Term]
    pair: tuple[int, int] | None = None
    """As written, where the words do not say whose number is which."""
    points: dict[str, int] = field(default_factory=dict)
    bonuses: dict[str | None, int] = field(default_factory=dict)
    """Named after it and not yet in it. Under None are points that cannot be placed."""
    added: int = 0
    """All the bonus points that were read, also those that a later total has taken in."""
    bonuses_from: int = 0
    """The index of the first clause with a bonus."""

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(sorted(self.pair or self.points.values()))


def is_score(term: Term, clause: Clause) -> bool:
    """Tells 5:2 from 18:30 and 9:05, and 5-2 from „3-4 d.“ and 2011-05-14."""
    if term.pair is None or max(term.pair) > _HIGHEST or min(term.pair) > _HIGHEST_FOR_LOSER:
        return False
    if term.typed[-2:-1] == "0" or term.precedes(Cue.UNIT, Cue.TURN) or term.follows(Cue.WHEN):
        return False
    after = term.after
    if after and after.start == term.end and after.key in ("-", ":", "/"):
        return False
    told = clause.has(*OUTCOMES, Cue.RESULT, Cue.POINTS, Cue.PLAYED, Cue.AGAINST, Cue.FINAL)
    alone = not clause.has(Cue.DAY) and (after is None or not after.is_unknown)
    return ":" in term.typed or told or alone


def could_be_points(term: Term) -> bool:
    small = term.number is not None and term.number <= _HIGHEST and not term.negated
    return small and not term.precedes(Cue.UNIT, Cue.TURN) and not term.follows(Cue.WHEN)


def find_counts(sides: Sides, clauses: list[Clause]) -> list[Count]:
    """Every statement of the score, in order."""
    counts: list[Count] = []
    side: str | None = None
    for clause in clauses:
        for term in clause.terms:
            speaks = term.is_verb and term.person == "me"
            is_object = term.follows(Cue.BEAT, Cue.LOST, Cue.AGAINST, Cue.WITH)
            side = sides.own if speaks else (None if is_object else sides.of(term)) or side
            last = counts[-1] if counts else None
            if is_score(term, clause):
                # „Ne 5:2“ is taken back, and the „1 prieš 2“ of „4+1 prieš 2+1“ is no score.
                if not term.negated and not (last and term.follows(Cue.PLUS)):
                    counts.append(_from_pair(sides, term, clause))
            elif _is_tally(sides, term, clause, last):
                whose = _whose(sides, term, clause, side)
                _tally(counts, whose, term, clause)
                side = whose[0] if len(whose) == 1 else side
            elif last and (amount := _bonus(sides, term, clause, last)):
                last.terms.append(term)
                last.added += amount
                last.bonuses_from = last.bonuses_from or clause.index
                for each in _whose(sides, term, clause, side):
                    last.bonuses[each] = last.bonuses.get(each, 0) + amount
    counts = [count for count in counts if len(count.numbers) == 2] or counts
    if counts and not _accounts_for_bonuses(sides, clauses, counts[-1]):
        counts[-1].bonuses[None] = 0
    return counts


def _accounts_for_bonuses(sides: Sides, clauses: list[Clause], count: Count) -> bool:
    """Whatever is said of bonuses after the score is in it already, or has been added."""
    after = [
        clause
        for clause in clauses
        if clause.index >= count.clause.index and clause.has(Cue.BONUS, Cue.POINTS, *_BONUSES)
        if clause.terms[-1] is not count.terms[0]
        if not _is_included(sides, clause, count)
    ]
    if count.points and any(_is_unread_item(c, count) for c in clauses):
        return False
    if count.added:
        return sum(len(clause.saying(*_BONUSES)) for clause in after) <= count.added
    return not any(map(_speaks_of_adding, after))


def _is_unread_item(clause: Clause, count: Count) -> bool:
    """The „1 už ...“ of a list of what each point was for."""
    first = clause.terms[0]
    listed = first.key.isdigit() and first.precedes(Cue.PREPOSITION) and not clause.in_brackets
    return listed and clause.index > count.clause.index and first not in count.terms


def _speaks_of_adding(clause: Clause) -> bool:
    """„Bonusus pridėk pats“, „bet aš dažytas“, „ir dar 2 bonusiniai“."""
    if clause.saying(*_BONUSES) and not clause.has(Cue.WRONG):
        counted = clause.has(Cue.POINTS, Cue.BOTH, Cue.AS_WELL) or any(
            term.number for term in clause.terms
        )
        if counted or clause.opens_with(Cue.BUT) or clause.sentence.has(Cue.PLUS):
            return True
    if clause.has(Cue.BONUS):
        gained = (Cue.SCORED, Cue.TOOK, Cue.BOTH, Cue.BONUS_EXCLUDED, Cue.PLUS, Cue.AS_WELL)
        return bool(clause.saying(*gained))
    return not clause.has_pair and bool(clause.saying(Cue.BONUS_EXCLUDED))


def _from_pair(sides: Sides, term: Term, clause: Clause) -> Count:
    """„Stasys 5 - 1 Marius“ says whose each number is."""
    left, right = sides.of(term.before), sides.of(term.after)
    listed = term.after is not None and "nominative" in term.after.cases
    if term.pair and left and right and left != right and listed:
        return Count(clause, [term], points={left: term.pair[0], right: term.pair[1]})
    return Count(clause, [term], pair=term.pair)


def _is_tally(sides: Sides, term: Term, clause: Clause, last: Count | None) -> bool:
    """One side's points: „Stasys – 6 SPT“, „aš 5“, „po 3“."""
    if (
        not could_be_points(term)
        or _is_added(term, clause)
        or (term.after and term.after.is_unknown)
    ):
        return False
    lead = term.before if term.before and term.follows(Cue.PLAIN) else term
    if term.precedes(Cue.POINTS) or lead.follows(Cue.SCORED):
        return True
    if (
        term.after
        and term.after.cases == {"dative"}
        and sides.of(term.after)
        and term.key.isdigit()
    ):
        return True  # „2 mums, 4 priešui“
    if term.follows(Cue.EACH):
        ends = term is clause.terms[-1] and clause.names("player")
        return ends or clause.sentence.has(Cue.DRAW, Cue.SCORED, Cue.POINTS, Cue.RESULT)
    label = term.before.before if term.before and term.before.key in (":", "-") else term.before
    label = label.before if label and label.has(Cue.ARMY) else label
    labelled = sides.of(label) is not None or bool(last and label and label.has(Cue.FINAL))
    if last and len(last.points) == 1:  # The other side's points are expected.
        return labelled or (term.key.isdigit() and term is clause.terms[-1])
    return labelled and (
        term.key.isdigit() or (len(clause.terms) <= 2 and term is clause.terms[-1])
    )


def _tally(counts: list[Count], whose: list[str | None], term: Term, clause: Clause) -> None:
    points = term.number or 0
    if counts and _explains(counts[-1], points, clause, whose):
        return
    if not counts or counts[-1].pair:
        counts.append(Count(clause, []))
    count = counts[-1]
    count.terms.append(term)
    for side in filter(None, whose):
        if side in count.points and not (clause.has(Cue.FINAL) or side in count.bonuses):
            count.bonuses[None] = points  # A second figure for one side: the master must add up.
        count.points[side] = points
        count.bonuses.pop(side, None)


def _explains(count: Count, points: int, clause: Clause, whose: list[str | None]) -> bool:
    """„5:2, 3 SPT for the mission“ only breaks the score down."""
    if (
        clause.in_brackets
        and count.clause.sentence is clause.sentence
        and not count.clause.in_brackets
    ):
        return True
    if count.pair is None:
        return False
    if clause.has(Cue.BONUS, Cue.AS_WELL, *_BONUSES):
        return True
    repeats = points in count.pair and count.clause.sentence is clause.sentence
    return not (repeats or clause.has(Cue.FINAL) or len(whose) == 2)


def _is_added(number: Term, clause: Clause) -> bool:
    for_bonus = number.number == 1 and not number.negated and clause.has(*_BONUSES)
    return for_bonus or (number.follows(Cue.PLUS) and could_be_points(number))


def _bonus(sides: Sides, term: Term, clause: Clause, count: Count) -> int:
    """What a term adds: its own figure, or the pack's where only the reason is given."""
    message, sentence = sides.message, clause.sentence
    if not (_is_added(term, clause) or term.says(*_BONUSES)) or _is_included(sides, clause, count):
        return 0
    if term.number is not None:
        return term.number
    has_figures = any(_is_added(each, clause) for each in sentence.terms)
    adds = message.says(Cue.BONUS_EXCLUDED) or sentence.has(Cue.PLUS, Cue.SCORED)
    if has_figures or not adds or count.clause.opens_with(Cue.THEN):
        return 0
    pack = message.scene.cast.pack
    return pack.painted_bonus if term.has(Cue.PAINTED) else pack.no_proxy_bonus


def _is_included(sides: Sides, clause: Clause, count: Count) -> bool:
    """The author says that the score has it, or explains the score, or has just put it right."""
    sentence = clause.sentence
    if any(term.says(Cue.BONUS_INCLUDED) for term in sentence.terms):
        return True
    corrects = (sentence.has(Cue.CORRECTION) and not sentence.has(Cue.PLUS)) or any(
        t.pair and t.negated for t in sentence.terms
    )
    if count.clause.sentence is sentence and corrects:
        return True
    if sides.message.says(Cue.BONUS_EXCLUDED):
        return False
    # „(3 + 2)“ is a sum, but „(+2)“ adds.
    explains = clause.in_brackets and not (count.points and clause.opens_with(Cue.PLUS))
    return explains or (bool(count.pair) and count.clause.has(Cue.FINAL))


def _whose(sides: Sides, term: Term, clause: Clause, last: str | None) -> list[str | None]:
    """The side named in the clause, before the term if possible; or else the last one named."""
    at = clause.terms.index(term)
    nearest = [*reversed(clause.terms[:at]), *clause.terms[at + 1 :]]
    side = next(
        filter(
            None,
            (
                sides.of(t)
                for t in nearest
                if not t.follows(Cue.WITH, Cue.AGAINST) or t.after is term
            ),
        ),
        None,
    )
    named = {sides.of(each) for each in clause.terms} - {None}
    shared = term.follows(Cue.EACH) and (len(named) == 2 or clause.has(Cue.WITH))
    if shared or clause.has(Cue.BOTH) or (clause.has(Cue.EACH) and not side):
        return [sides.attacker, sides.defender]
    speaks = any(each.is_verb and each.person == "me" for each in clause.terms)
    if term.before and term.before.is_verb and term.before.person == "me":
        return [sides.own]
    return [side or (sides.own if speaks else last)]
