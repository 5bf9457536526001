"""What a message would mean if it were about one battle: do its words and numbers agree?"""

from collections.abc import Iterator
from typing import NamedTuple

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import FEW_WORDS, AnalysedMessage
from parsers.moves.reporting.hints import WinnerHint, agreed_winner, find_hints
from parsers.moves.reporting.scores import Count, could_be_points, find_counts, is_score
from parsers.moves.reporting.sides import Sides
from parsers.moves.terms import Term
from rules.facts.readings import Doubt, Result, Score


class BattleReport(NamedTuple):
    sides: Sides
    winner: str | None
    score: Score | None
    doubt: Doubt | None
    grounds: list[Term]
    contradicted: bool
    """The words cannot all be true of this battle."""


def find_report(sides: Sides, clauses: list[Clause]) -> BattleReport:
    hints = find_hints(sides, clauses)
    counts = find_counts(sides, clauses)
    grounds = [hint.term for hint in hints]
    count = _final_count(sides.message, counts, hints)
    score = None
    if count:
        score, hints = _settle(sides, count, counts[: counts.index(count)], hints)
    if counts:
        grounds += (count or counts[-1]).terms
    if score is None:
        winner = agreed_winner(hints)
        doubt: Doubt | None = None
        if winner is None:
            doubt = "no_winner"
        elif counts or _has_unread_score(sides.message):
            doubt = "not_understood"
        return BattleReport(sides, winner, None, doubt, grounds, bool(hints) and not winner)
    winner = sides.attacker if score[0] > score[1] else sides.defender
    false_draw = score[0] != score[1] and any(v.term.has(Cue.DRAW) for v in hints)
    conflict = false_draw or any(hint.winner != winner for hint in hints)
    return BattleReport(
        sides, winner, score, "score_conflict" if conflict else None, grounds, conflict
    )


def as_results(reports: list[BattleReport]) -> Iterator[Result]:
    """What the words suggest for each battle, and then either winner."""
    for report in reports:
        if report.winner:
            yield result(report.sides, report.winner, report.score)
    for sides, _, score, _, grounds, _ in reports:
        pair = score or next((term.pair for term in reversed(grounds) if term.pair), None)
        low, high = sorted(pair or (0, 0))
        yield result(sides, sides.attacker, (high, low) if high > low else None)
        yield result(sides, sides.defender, (low, high) if pair else None)


def result(sides: Sides, winner: str, score: Score | None) -> Result:
    return Result(
        battle=sides.battle.number,
        attacker=sides.attacker,
        defender=sides.defender,
        winner=winner,
        score=score,
    )


def _final_count(
    message: AnalysedMessage, counts: list[Count], hints: list[WinnerHint]
) -> Count | None:
    """Which of several scores is the result. None where nothing tells them apart."""
    if len(counts) <= 1:
        return counts[0] if counts else None
    last = counts[-1]
    revised = message.has(Cue.CORRECTION, Cue.WRONG) or counts[-2].bonuses
    if revised or last.clause.sentence.has(Cue.BONUS_INCLUDED, Cue.NOT):
        return last
    if len({count.numbers for count in counts}) == 1:
        return next((count for count in reversed(counts) if count.points), last)
    if final := [count for count in counts if count.clause.has(Cue.FINAL)]:
        return final[-1]
    counts = [count for count in counts if not _is_interim(count.clause)] or counts
    with_hint = {hint.clause for hint in hints}
    judged = [c for c in counts if c.clause.has(Cue.RESULT) or c.clause in with_hint]
    concludes = counts[-1].clause.opens_with(Cue.THEN, Cue.BUT)
    return counts[-1] if len(counts) == 1 or concludes or judged == counts[-1:] else None


def _is_interim(clause: Clause) -> bool:
    """After the second round, before the bonuses, or by way of explanation."""
    return clause.has(Cue.TURN, Cue.BONUS_EXCLUDED) or clause.in_brackets


def _has_unread_score(message: AnalysedMessage) -> bool:
    """Better to ask than to drop a score that is there, in a form or a place not foreseen."""
    figures = 0
    for clause in message.clauses:
        for term in clause.terms:
            after_hint = term.key[0].isdigit() and term.follows(*OUTCOMES)
            if is_score(term, clause) or (after_hint and not term.precedes(Cue.TURN)):
                return True
            is_figure = term.key.isdigit() or term.follows(Cue.EACH)
            if is_figure and could_be_points(term) and not term.follows(Cue.TURN):
                # One figure is enough, unless it plainly counts something else.
                figures += 1 if term.after and term.after.is_unknown else 2
    return figures > 1


def _settle(
    sides: Sides, count: Count, earlier: list[Count], hints: list[WinnerHint]
) -> tuple[Score | None, list[WinnerHint]]:
    """The score with its bonuses, and the hints that speak of it and not of an earlier one."""
    if count.bonuses:
        return _with_bonuses(sides, count, hints)
    if count.points:
        # Each side's own figure outweighs what is taken and lost somewhere in the story.
        hints = [v for v in hints if _is_beside(v, count) or _is_plainly_said(v)]
    if earlier and len(set(count.numbers)) == 1:
        # The bonuses have made it a draw, whoever led without them.
        hints = [hint for hint in hints if not hint.clause.has(Cue.BONUS_EXCLUDED)]
    elif earlier and len(set(earlier[-1].numbers)) == 1:
        hints = [hint for hint in hints if not _is_first_draw(hint, count)]
    if earlier and earlier[-1].bonuses:
        summed, hints = _with_bonuses(sides, earlier[-1], hints)
        if summed and count.pair and tuple(sorted(summed)) == count.numbers:
            return summed, hints
    elif hints and not agreed_winner(hints):
        # A long report has its ups and downs; what is said with the score is the result.
        sentence = count.clause.sentence
        start = count.clause.index if earlier else sentence.clauses[0].index
        later = [hint for hint in hints if hint.clause.index >= start]
        beside = [hint for hint in later if hint.clause.sentence is sentence]
        hints = (
            [v for v in beside if not v.clause.strays or v.clause is count.clause]
            or beside
            or later
            or hints
        )
    return _oriented(sides, count, hints), hints


def _is_first_draw(hint: WinnerHint, count: Count) -> bool:
    return hint.term.has(Cue.DRAW) and hint.clause.index < count.clause.index


def _is_beside(hint: WinnerHint, count: Count) -> bool:
    return hint.clause.sentence is count.clause.sentence


def _is_plainly_said(hint: WinnerHint) -> bool:
    return hint.term.has(*OUTCOMES) and hint.clause.sentence.strays <= FEW_WORDS


def _with_bonuses(
    sides: Sides, count: Count, hints: list[WinnerHint]
) -> tuple[Score | None, list[WinnerHint]]:
    """Hints before the bonuses say who led on the table; later ones say who won."""
    before = [hint for hint in hints if hint.clause.index < count.bonuses_from]
    after = hints[len(before) :]
    base = _oriented(sides, count, before or after)
    if base is None or None in count.bonuses:
        return None, hints
    attacker, defender = (count.bonuses.get(side, 0) for side in (sides.attacker, sides.defender))
    return (base[0] + attacker, base[1] + defender), after


def _oriented(sides: Sides, count: Count, hints: list[WinnerHint]) -> Score | None:
    """People write a score either way round, so the winner gets the larger number."""
    if count.pair is None:
        points = count.points
        return (points[sides.attacker], points[sides.defender]) if len(points) == 2 else None
    low, high = sorted(count.pair)
    winner = agreed_winner(hints)
    if winner or low == high:
        return (high, low) if winner == sides.attacker else (low, high)
    if hints or not (first := _first_named(sides, count.pair, count.clause)):
        return None
    return count.pair if first == sides.attacker else (count.pair[1], count.pair[0])


def _first_named(sides: Sides, pair: tuple[int, int], clause: Clause) -> str | None:
    """With no word of who won, „A – B 5:2“ and „5:2 prieš B“ give the first number to A."""
    terms = [term for term in clause.sentence.terms if not term.negated]
    listed = [side for term in terms if "nominative" in term.cases and (side := sides.of(term))]
    if len(set(listed)) == 2:
        return listed[0]
    opposed = next(filter(None, (sides.of(t) for t in terms if t.follows(Cue.AGAINST))), None)
    if listed and listed[0] == sides.other(opposed) and not clause.strays:
        return listed[0]
    message = sides.message
    if message.has(Cue.ASKING, Cue.UNDECIDED):
        return None
    # People put their own number first, or the attacker's, or the winner's. From the attacker,
    # a smaller first number is a defeat by all three.
    if sides.own == sides.attacker and pair[0] < pair[1] and set(listed) <= {sides.own}:
        return sides.own
    if sides.own and pair[0] < pair[1] and clause.sentence.has(Cue.FAILED) and not listed:
        return sides.own
    if message.strays or message.has(Cue.PLAYED, Cue.BATTLE):
        return None
    return sides.other(opposed)
