"""Reports: whether a message gives a result, and whether its words and numbers agree."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from parsers.moves.battles import all_battles, fitting_battles
from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import MOST_CANDIDATES, Message, evidence, unclear
from parsers.moves.moods import Mood, having, is_hearsay, judge
from parsers.moves.scores import Count, find_counts, is_score
from parsers.moves.terms import Term
from parsers.moves.turns import named_turn
from parsers.moves.verdicts import OUTCOMES, Sides, Verdict, find_verdicts
from rules.readings import Doubt, Result, Score, Unclear

_SIGNS = (*OUTCOMES, Cue.HELD, Cue.TOOK, Cue.CEDED, Cue.STAYS, Cue.PASSES, Cue.PLAYED, Cue.POINTS)
_FEW_WORDS = 1


class _Outcome(NamedTuple):
    """What a message would mean if it were about this battle."""

    sides: Sides
    winner: str | None
    score: Score | None
    doubt: Doubt | None
    grounds: list[Term]


def read_result(message: Message) -> Result | Unclear | None:
    if not message.has(*_SIGNS) and not any(term.number or term.pair for term in message.terms):
        return None
    moods = judge(message, _mood, _is_told)
    clauses = having(moods, Mood.MEANT, Mood.DOUBTED)
    battles, names = fitting_battles(message, clauses)
    outcomes = [_outcome(sides, clauses) for sides in battles[:MOST_CANDIDATES]]
    signs = _signs(message, clauses, outcomes)
    if not signs:
        return None
    if not outcomes:
        if message.in_planning and not message.private and not message.has(*OUTCOMES):
            return None
        turn, _ = named_turn(message, clauses)
        if message.scene.phase == "execution" and turn not in (None, message.scene.turn):
            return None  # A memory of an earlier turn.
        own = [sides for sides in all_battles(message) if sides.own]
        guesses = [_outcome(sides, clauses) for sides in own[:MOST_CANDIDATES]]
        return unclear("no_battle", signs + names, _candidates(guesses))
    outcomes = [outcome for outcome in outcomes if not outcome.doubt] or outcomes
    first = outcomes[0]
    grounds = names + (first.grounds or signs)
    doubt = "several_battles" if len(outcomes) > 1 else first.doubt
    if not doubt and _is_hedged(message, clauses, first):
        doubt = "undecided"
    if doubt or first.winner is None:
        return unclear(doubt or "no_winner", grounds, _candidates(outcomes))
    battle = first.sides.battle
    shown = evidence(grounds, (*battle.sides, battle.resource))
    return _result(first.sides, first.winner, first.score).model_copy(update={"evidence": shown})


def _is_told(clause: Clause) -> bool:
    """It has a verb for something that has happened."""
    scored = any(term.pair for term in clause.terms) and clause.has(Cue.FAVOUR)
    return scored or any(t.has(*OUTCOMES, Cue.PLAYED) and t.person for t in clause.terms)


def result_candidates(message: Message) -> list[Result]:
    """What the message would report if every word of it were meant."""
    battles, _ = fitting_battles(message, message.clauses)
    own = [sides for sides in battles if sides.own]
    return list(_candidates([_outcome(sides, message.clauses) for sides in own[:MOST_CANDIDATES]]))


def _mood(clause: Clause) -> Mood | None:
    if clause.has(Cue.EARLIER, Cue.FRIENDLY, Cue.UNFINISHED, Cue.SEEMED) or is_hearsay(clause):
        return Mood.ASIDE
    if clause.denying(Cue.PLAYED):
        return Mood.DENIED
    told = _is_told(clause)
    if clause.saying(Cue.FORECAST) and not (told and any(term.pair for term in clause.terms)):
        return Mood.ASIDE
    earlier = clause.sentence.clauses[: clause.index - clause.sentence.clauses[0].index]
    if any(each.has(Cue.FRIENDLY, Cue.EARLIER) for each in earlier) or clause.opens_with(Cue.THAT):
        return Mood.MEANT if clause.has(Cue.CAMPAIGN) else None
    return Mood.MEANT if told or clause.has(Cue.FINAL, Cue.RESULT) else None


def _signs(message: Message, clauses: list[Clause], outcomes: list[_Outcome]) -> list[Term]:
    """The words that make the message a report, if any do."""
    scores = [term for clause in clauses for term in clause.terms if is_score(term, clause)]
    verdicts = [term for outcome in outcomes for term in outcome.grounds if not term.pair]
    stated = [
        term
        for clause in clauses
        for term in clause.terms
        if term.has(*OUTCOMES) and term.person == "me" and _is_plain(clause)
    ]
    played = [t for c in clauses for t in c.saying(Cue.PLAYED, Cue.RESULT)]
    if scores and (any(outcome.winner for outcome in outcomes) or verdicts or stated or played or any(":" in term.typed for term in scores)):
        return scores + stated
    named = any(term.is_sure_name for term in message.terms) and message.stray_words <= _FEW_WORDS
    if scores and (message.has(Cue.AGAINST) or named or not message.stray_words):
        return scores
    if any(outcome.score for outcome in outcomes):
        return verdicts
    if message.scene.phase not in ("execution", "between"):
        return []
    involved = message.by_master or any(outcome.sides.own for outcome in outcomes)
    firm = [
        term
        for clause in clauses
        for term in clause.terms
        if term in verdicts and _is_plain(clause) and term.number is None
        if term.person or not clause.sentence.strays or clause.has(Cue.CONGRATULATE) or term.mention
        if involved or (term.person == "other" and len(outcomes) == 1)
    ]
    finished = message.has(Cue.RESULT) or message.private or message.stray_words <= _FEW_WORDS
    ours = [t for t in played if t.has(Cue.PLAYED) and t.person in ("me", None) and finished and involved]
    ours = [t for t in ours if t.person or message.has(Cue.RESULT)]
    return stated or firm or ours


def _is_plain(clause: Clause, strays: int = _FEW_WORDS) -> bool:
    """With no score to go by, "I won an auction" must not pass for a report."""
    named = any((t.names("player") or t.names("resource")) and not t.is_stray for t in clause.terms)
    return named or clause.strays <= strays


def _is_hedged(message: Message, clauses: list[Clause], outcome: _Outcome) -> bool:
    """The author is not sure, offers two scores, or may be telling of a game outside the campaign."""
    for clause in clauses:
        telling = any(term in outcome.grounds for term in clause.terms)
        if (
            telling
            and clause.has(Cue.MAYBE)
            or clause.has(Cue.OR)
            and any(t.pair for t in clause.terms)
        ):
            return True
    if outcome.score is None and not any(_is_plain(c, 0) for c in clauses if any(t in outcome.grounds for t in c.terms)):
        return True
    telling = [c for c in clauses if any(term in outcome.grounds for term in c.terms)]
    if outcome.score is None and all(map(_is_embedded, telling)):
        return True
    named = [t for c in telling for t in c.sentence.terms if t.mention and not t.is_stray]
    if any(outcome.sides.is_stake(term) for term in named):
        return False
    opposed = any(outcome.sides.of(term) for term in named)
    stranger = any(t.is_unknown and t.follows(Cue.AGAINST, Cue.WITH) for c in telling for t in c.terms)
    return (stranger and not opposed) or (message.has(Cue.FRIENDLY) and not any(c.has(Cue.CAMPAIGN) for c in clauses))


def _is_embedded(clause: Clause) -> bool:
    """ "Pranešu, kad" vouches for what follows; an unknown "..., kad" may not."""
    lead = clause.previous
    return clause.opens_with(Cue.THAT) and lead is not None and not lead.has(Cue.STATE)


def _outcome(sides: Sides, clauses: list[Clause]) -> _Outcome:
    verdicts = find_verdicts(sides, clauses)
    counts = find_counts(sides, clauses)
    grounds = [verdict.term for verdict in verdicts]
    if not counts:
        winner, doubt = _agreed(verdicts)
        if not doubt and _has_unread_score(sides.message):
            doubt = "not_understood"
        return _Outcome(sides, winner, None, doubt, grounds)
    count = _final_count(counts, verdicts, sides.message.has(Cue.CORRECTION, Cue.WRONG))
    if count is None:
        grounds += counts[-1].terms
        return _Outcome(sides, _agreed(verdicts)[0], None, "score_conflict", grounds)
    earlier = counts[: counts.index(count)]
    score, verdicts = _final_score(sides, count, earlier, verdicts)
    winner, doubt = _agreed(verdicts)
    grounds += count.terms
    if score is None:
        whole = count.pair or len(count.points) == 2
        return _Outcome(
            sides, winner, None, doubt or ("score_conflict" if whole else None), grounds
        )
    by_score = sides.attacker if score[0] > score[1] else sides.defender
    drawn = any(verdict.term.has(Cue.DRAW) for verdict in verdicts)
    agrees = all(v.winner == by_score for v in verdicts) and not (drawn and score[0] != score[1])
    return _Outcome(sides, by_score, score, None if agrees else "score_conflict", grounds)


def _final_count(counts: list[Count], verdicts: list[Verdict], corrects: bool) -> Count | None:
    """Which of several scores is the result. None where nothing tells them apart."""
    last = counts[-1]
    if len({tuple(sorted(count.pair or count.points.values())) for count in counts}) == 1:
        return next((c for c in reversed(counts) if c.bonuses or c.points), last) if not any(c.bonuses for c in counts[:-1]) else last
    message_says = (Cue.CORRECTION, Cue.BONUS_INCLUDED, Cue.NOT)
    if corrects or last.clause.sentence.has(*message_says) or counts[-2].bonuses:
        return last
    judged = {verdict.clause for verdict in verdicts}
    tests: list[Callable[[Clause], bool]] = [
        lambda clause: clause.has(Cue.FINAL),
        lambda clause: not clause.has(Cue.TURN, Cue.BONUS_EXCLUDED) and not clause.in_brackets,
        lambda clause: clause is last.clause and clause.opens_with(Cue.THEN, Cue.BUT),
        lambda clause: clause in judged or clause.has(Cue.RESULT),
    ]
    for test in tests:
        counts = [count for count in counts if test(count.clause)] or counts
    if counts[-1] is not last and not any(t(counts[-1].clause) and not t(last.clause) for t in tests[:2]):
        return None
    if len(counts) == 1 or all(count.clause.has(Cue.FINAL) for count in counts):
        return counts[-1]
    return None


def _has_unread_score(message: Message) -> bool:
    """Better to ask than to drop a score that is there, in a form or a place not foreseen."""
    for clause in message.clauses:
        if any(is_score(term, clause) for term in clause.terms):
            return True
    figures = [t for t in message.terms if t.number is not None and t.key.isdigit()]
    return sum(t.number is not None and t.number < 13 and not t.precedes(Cue.UNIT, Cue.TURN) for t in figures) > 1


def _final_score(
    sides: Sides, count: Count, earlier: list[Count], verdicts: list[Verdict]
) -> tuple[Score | None, list[Verdict]]:
    """The score with its bonuses, and the verdicts that speak of it and not of an earlier one."""
    if count.bonuses_from is not None and count.bonuses:
        before = [v for v in verdicts if v.clause.index < count.bonuses_from]
        after = [v for v in verdicts if v.clause.index >= count.bonuses_from]
        return _with_bonuses(sides, count, _oriented(sides, count, before or after)), after
    if None in count.bonuses:
        return None, verdicts
    if earlier and (start := earlier[-1].bonuses_from) is not None:
        summed, after = _final_score(sides, earlier[-1], [], verdicts)
        if summed and count.pair and sorted(summed) == sorted(count.pair):
            return summed, after
        verdicts = [verdict for verdict in verdicts if verdict.clause.index >= start]
    elif len({verdict.winner for verdict in verdicts}) > 1:
        # A long report has its ups and downs; what is said with the score is the outcome.
        start = count.clause.sentence.clauses[0].index if not earlier else count.clause.index
        later = [verdict for verdict in verdicts if verdict.clause.index >= start]
        beside = [v for v in later if v.clause.sentence is count.clause.sentence]
        verdicts = beside or later or verdicts
    return _oriented(sides, count, verdicts), verdicts


def _oriented(sides: Sides, count: Count, verdicts: list[Verdict]) -> Score | None:
    """People write a score either way round, so the winner gets the larger number."""
    if count.pair is None:
        points = count.points
        return (points[sides.attacker], points[sides.defender]) if len(points) == 2 else None
    low, high = sorted(count.pair)
    winner, _ = _agreed(verdicts)
    if winner or low == high:
        return (high, low) if winner == sides.attacker else (low, high)
    named = [
        side
        for term in count.clause.sentence.terms
        if "nominative" in term.cases and (side := sides.of(term))
    ]
    if verdicts or len(set(named)) < 2:
        return None
    return count.pair if named[0] == sides.attacker else (count.pair[1], count.pair[0])


def _with_bonuses(sides: Sides, count: Count, base: Score | None) -> Score | None:
    if base is None or None in count.bonuses:
        return None
    bonuses = count.bonuses
    return base[0] + bonuses.get(sides.attacker, 0), base[1] + bonuses.get(sides.defender, 0)


def _agreed(verdicts: list[Verdict]) -> tuple[str | None, Doubt | None]:
    winners = {verdict.winner for verdict in verdicts}
    return (winners.pop(), None) if len(winners) == 1 else (None, "no_winner")


def _candidates(outcomes: list[_Outcome]) -> Iterator[Result]:
    """What each battle's words suggest, and then the other winner."""
    for outcome in outcomes:
        if outcome.winner:
            yield _result(outcome.sides, outcome.winner, outcome.score)
    for outcome in outcomes:
        sides = outcome.sides
        pair = outcome.score or next((t.pair for t in reversed(outcome.grounds) if t.pair), None)
        low, high = sorted(pair or (0, 0))
        for winner, score in ((sides.attacker, (high, low)), (sides.defender, (low, high))):
            fits = pair and (high > low or winner == sides.defender)
            yield _result(sides, winner, score if fits else None)


def _result(sides: Sides, winner: str, score: Score | None) -> Result:
    return Result(
        battle=sides.battle.number,
        attacker=sides.attacker,
        defender=sides.defender,
        winner=winner,
        score=score,
    )
