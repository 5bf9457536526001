"""Answers to a reported result: a confirmation or a dispute."""

from parsers.moves.battles import all_battles
from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import Message, evidence, unclear
from parsers.moves.moods import Mood, having, judge, plainly
from parsers.moves.scores import is_score
from parsers.moves.terms import Term
from parsers.moves.verdicts import OUTCOMES
from rules.readings import Confirm, Dispute, Unclear

_YES = (Cue.CONFIRM, Cue.AGREE)
_NO = (Cue.DISPUTE, Cue.WRONG)
_FEW_WORDS = 1


def read_reply(message: Message) -> Confirm | Dispute | Unclear | None:
    if not message.has(*_YES, *_NO) or message.by_master:
        return None
    clauses = having(judge(message, plainly), Mood.MEANT)
    stances = [
        term
        for clause in clauses
        for term in clause.terms
        if term.has(*_YES, *_NO) and _is_about_result(message, term, clause)
    ]
    if not stances:
        return None
    battle, names = _battle(message)
    objections = [term for term in stances if term.says(*_NO) or term.denies(*_YES)]
    if objections and any(term.says(Cue.CONFIRM) for term in stances):
        return unclear("several_moves", stances, [Dispute(battle=battle), Confirm(battle=battle)])
    if objections:
        return Dispute(battle=battle, evidence=evidence(objections + names))
    return Confirm(battle=battle, evidence=evidence(stances + names))


def _is_about_result(message: Message, term: Term, clause: Clause) -> bool:
    """People also agree on dates and quarrel about rules."""
    sentence = clause.sentence
    scored = any(is_score(each, clause) and ":" in each.typed for each in sentence.terms)
    if sentence.has(Cue.RESULT) or scored:
        return True
    if not message.scene.battles or message.in_planning:
        return False
    timed = any(each.pair or each.has(Cue.UNIT, Cue.DAY, Cue.FORECAST) for each in sentence.terms)
    strays = sum(each.is_unknown for each in sentence.terms)
    if sentence.has(Cue.POINTS, Cue.WROTE):
        return strays <= 3 * _FEW_WORDS or term.has(Cue.CONFIRM, Cue.DISPUTE)
    if Cue.RESULT in message.answers and not timed:
        return True
    if timed:
        return False
    of_results = message.has(Cue.RESULT, Cue.POINTS, Cue.WROTE, Cue.PAINTED, Cue.NO_PROXY, *OUTCOMES)
    if term.has(Cue.CONFIRM, Cue.DISPUTE):
        has_object = term.after is not None and (term.after.is_unknown or term.precedes(Cue.THAT))
        return of_results or not has_object or strays <= _FEW_WORDS
    if message.has(Cue.DAY) or term.after and term.after.after and term.after.after.has(Cue.THAT) and strays:
        return False
    return message.stray_words <= _FEW_WORDS or (not strays and of_results)


def _battle(message: Message) -> tuple[str | None, list[Term]]:
    """The one battle that the names single out, looking first among the author's own."""
    names = {t.typed: t for t in message.terms if t.names("player") or t.names("resource")}.values()
    battles = all_battles(message)
    used = []
    for term in names:
        fitting = [
            sides
            for sides in battles
            if sides.is_stake(term) or sides.of(term) not in (None, message.author)
        ]
        if fitting and term.mention and term.mention.exact:
            battles = [sides for sides in fitting if sides.own] or fitting
            used.append(term)
    return (battles[0].battle.number, used) if used and len(battles) == 1 else (None, [])
