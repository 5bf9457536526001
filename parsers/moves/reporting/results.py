"""Reports: which battle ended how, and how surely the message says so."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import MOST_CANDIDATES, AnalysedMessage, evidence, unclear
from parsers.moves.moods import Mood, having, is_hearsay, judge
from parsers.moves.reporting.battles import fitting_battles, own_battles
from parsers.moves.reporting.claims import is_contested, rebutted
from parsers.moves.reporting.hedges import is_hedged
from parsers.moves.reporting.reports import as_results, find_report, result
from parsers.moves.reporting.signs import find_signs, may_report
from parsers.moves.terms import Term
from parsers.moves.turns import named_turn
from rules.facts.readings import Result, Unclear


def read_result(message: AnalysedMessage) -> Result | Unclear | None:
    if not any(map(may_report, message.clauses)):
        return None
    clauses = having(judge(message, _mood, _is_fact), Mood.MEANT, Mood.DOUBTED)
    quoted = set(rebutted(message))
    clauses = [clause for clause in clauses if clause not in quoted]
    if not any(map(may_report, clauses)):
        return None
    battles, names = fitting_battles(message, clauses)
    reports = [find_report(sides, clauses) for sides in battles[:MOST_CANDIDATES]]
    signs = find_signs(message, clauses, reports)
    if not signs:
        return None
    if not reports:
        return _no_battle(message, clauses, signs + names)
    # Words may rule a battle out by contradicting it, but not by saying too little of it.
    reports = [report for report in reports if not report.contradicted] or reports
    sides, winner, score, doubt, grounds, _ = reports[0]
    if len(reports) > 1:
        doubt = "several_battles"
    elif not doubt and is_hedged(message, clauses, reports[0]):
        doubt = "undecided"
    grounds = names + (grounds or signs)
    if doubt or winner is None:
        return unclear(doubt or "no_winner", grounds, as_results(reports))
    shown = evidence(grounds, (*sides.battle.sides, sides.battle.resource))
    return result(sides, winner, score).model_copy(update={"evidence": shown})


def _is_told(clause: Clause) -> bool:
    """It has a verb for something that has happened, or a score in somebody's favour."""
    if clause.has(Cue.FAVOUR) and clause.has_pair:
        return True
    return any(term.person and term.has(*OUTCOMES, Cue.PLAYED) for term in clause.terms)


def _is_fact(clause: Clause) -> bool:
    return _is_told(clause) and not clause.opens_with(Cue.THAT, Cue.AND)


def _mood(clause: Clause) -> Mood | None:
    if clause.has(Cue.EARLIER, Cue.FRIENDLY, Cue.UNFINISHED, Cue.SEEMED) or is_hearsay(clause):
        return Mood.ASIDE
    lead = clause.previous
    if lead and lead.has(Cue.WISH) and clause.opens_with(Cue.THAT):
        # „Norėčiau pranešti, kad“ is polite; „norėčiau parašyti, kad“ is wistful.
        return None if lead.has(Cue.STATE) and not clause.sentence.has(Cue.BUT) else Mood.ASIDE
    if clause.denying(Cue.PLAYED) or is_contested(clause):
        return Mood.DENIED
    told = _is_told(clause)
    if clause.saying(Cue.FORECAST) and not (told and clause.has_pair):
        return Mood.ASIDE
    is_ahead = clause.has(Cue.ATTACK) or (clause.has(Cue.BATTLE) and clause.has(Cue.DAY, Cue.STAYS))
    if is_ahead and not (told or clause.has_pair or clause.has(Cue.PLAYED) or clause.following):
        return Mood.ASIDE
    earlier = [each for each in clause.sentence.clauses if each.index < clause.index]
    if clause.opens_with(Cue.THAT) or any(each.has(Cue.FRIENDLY, Cue.EARLIER) for each in earlier):
        return Mood.MEANT if clause.has(Cue.CAMPAIGN) else None
    return Mood.MEANT if told or clause.has(Cue.FINAL, Cue.RESULT) else None


def _no_battle(
    message: AnalysedMessage, clauses: list[Clause], signs: list[Term]
) -> Unclear | None:
    if message.in_planning and not (message.private or message.has(*OUTCOMES)):
        return None
    turn = named_turn(message, clauses)
    if message.scene.phase == "execution" and turn and turn.count != message.scene.turn:
        return None  # A memory of an earlier turn.
    guesses = [find_report(sides, clauses) for sides in own_battles(message)]
    return unclear("no_battle", signs, as_results(guesses))
