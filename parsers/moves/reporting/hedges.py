"""Reasons to ask about a report whose winner and score seem plain."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import FEW_WORDS, AnalysedMessage
from parsers.moves.reporting.claims import objects, rebutted
from parsers.moves.reporting.reports import BattleReport
from parsers.moves.reporting.signs import is_plain
from parsers.moves.turns import recalls_turn


def is_hedged(message: AnalysedMessage, clauses: list[Clause], report: BattleReport) -> bool:
    grounds = set(report.grounds)
    telling = [clause for clause in clauses if not grounds.isdisjoint(clause.terms)]
    turn = report.sides.battle.turn
    return (
        any(c.has(Cue.MAYBE) or _is_interrupted(c) or recalls_turn(c, turn) for c in telling)
        or any(clause.has(Cue.OR) and clause.has_pair for clause in clauses)
        or any(sum(c.has(Cue.IF) for c in each.sentence.clauses) > 1 for each in telling)
        or (report.score is None and _is_too_slight(message, telling))
        or _is_hollow(message, telling, report)
        or _is_denied(message, report)
        or _is_only_numbers(message, report)
        or _may_be_passed_on(message, telling, report)
        or _may_be_another_game(message, telling, report)
    )


def _is_too_slight(message: AnalysedMessage, telling: list[Clause]) -> bool:
    """With no score, the words must leave no doubt that they are about the battle."""
    if not any(map(_is_outright, telling)) or all(map(_is_other_prize, telling)):
        return True
    named = any(term.is_name for term in message.terms)
    return message.has(Cue.UNFINISHED) or (not named and message.strays > FEW_WORDS)


def _is_other_prize(clause: Clause) -> bool:
    """„Laimėjo dažymo konkursą“, „pralaimėjau lažybas“."""
    verbs = [term for term in clause.terms if term.is_verb and term.has(Cue.WON, Cue.LOST)]
    has_object = any(verb.after and verb.after.is_unknown for verb in verbs)
    return has_object or (bool(verbs) and clause.has(Cue.ELSEWHERE))


def _may_be_passed_on(
    message: AnalysedMessage, telling: list[Clause], report: BattleReport
) -> bool:
    """„Darius be interneto. Jis laimėjo“: the only player named is not in this battle."""
    terms = (term for clause in telling for term in clause.terms)
    if not any(term.is_pronoun and term.person == "other" for term in terms):
        return False
    named = [term for term in message.rivals(message.terms) if term.is_exact]
    return bool(named) and not any(map(report.sides.of, named))


def _is_interrupted(clause: Clause) -> bool:
    """„Nebaigėm, klubą uždarė esant 3:2“."""
    lead = clause.previous
    goes_on = clause.opens_with(Cue.BUT, Cue.THEN) or any(t.is_verb for t in clause.terms)
    return lead is not None and lead.has(Cue.UNFINISHED) and clause.has_pair and not goes_on


def _is_hollow(message: AnalysedMessage, telling: list[Clause], report: BattleReport) -> bool:
    """„Laimėjau tik patirties: 1:7“: a victory of some other sort, and his number is the less."""
    behind = [c for c in telling if any(t.pair and t.pair[0] < t.pair[1] for t in c.terms)]
    if report.winner != message.side or not behind:
        return False
    defeats = (term for term in behind[0].sentence.terms if term.says(Cue.LOST))
    if any(term.person != "other" and not term.has(Cue.BEATEN) for term in defeats):
        return True
    if behind[0].has(*OUTCOMES):
        return False
    return behind[0].opens_with(Cue.BUT) or any(c.strays and c.has(Cue.WON) for c in telling)


def _is_denied(message: AnalysedMessage, report: BattleReport) -> bool:
    """He objects after stating another's victory, so he may only have repeated it."""
    if report.winner == message.side or any(term.person == "me" for term in report.grounds):
        return False
    unowned = all(term.pair and not report.sides.of(term.after) for term in report.grounds)
    if unowned and rebutted(message):
        return True  # Two scores, and no word on whose favour either is in.
    end = max((term.place for term in report.grounds), default=("text", 0))
    return any(objects(term) for term in message.terms if term.place > end)


def _is_only_numbers(message: AnalysedMessage, report: BattleReport) -> bool:
    """Among unknown words, 1:1 may as well be how paint is thinned."""
    if message.strays <= FEW_WORDS or message.has(Cue.PLAYED, Cue.BATTLE, Cue.RESULT):
        return False
    named = any(term.is_name for term in message.terms)
    return not named and all(term.pair for term in report.grounds)


def _is_outright(clause: Clause) -> bool:
    """„Pranešu, kad“ vouches for what follows; an unknown „..., kad“ may not."""
    lead = clause.previous
    embedded = clause.opens_with(Cue.THAT) and lead is not None and not lead.has(Cue.STATE)
    return is_plain(clause, strays=0) and not embedded


def _may_be_another_game(
    message: AnalysedMessage, telling: list[Clause], report: BattleReport
) -> bool:
    """Nothing ties it to the stake, and it is against a stranger or there is talk of a friendly."""
    sentences = {clause.sentence for clause in telling}
    names = [t for sentence in sentences for t in sentence.terms if t.is_name]
    if any(map(report.sides.is_stake, names)):
        return False
    if message.has(Cue.FRIENDLY) and not any(sentence.has(Cue.CAMPAIGN) for sentence in sentences):
        return True
    if any(map(report.sides.of, names)):
        return False
    heads = [t for sentence in sentences for t in sentence.terms[1:2] if t.follows(Cue.WITH)]
    opponents = [t for clause in telling for t in clause.terms if t.follows(Cue.AGAINST, Cue.WITH)]
    return any(term.is_unknown for term in heads + opponents) or bool(message.rivals(heads))
