"""Answers to a reported result: a confirmation or a dispute."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import FEW_WORDS, AnalysedMessage, evidence, unclear
from parsers.moves.moods import Mood, having, plain_moods
from parsers.moves.reporting.battles import battles_of
from parsers.moves.reporting.scores import is_score
from parsers.moves.terms import Term, distinct
from parsers.moves.turns import recalls_turn
from rules.facts.readings import Confirm, Dispute, Unclear

_YES = (Cue.CONFIRM, Cue.AGREE)
_NO = (Cue.DISPUTE, Cue.WRONG)
_OF_RESULTS = (*OUTCOMES, Cue.RESULT, Cue.POINTS, Cue.WROTE, Cue.PAINTED, Cue.NO_PROXY, Cue.PLAYED)
_MOST_STRAYS = 3


def read_reply(message: AnalysedMessage) -> Confirm | Dispute | Unclear | None:
    if not message.has(*_YES, *_NO):
        return None
    moods = plain_moods(message)
    stances = _stances(message, having(moods, Mood.MEANT))
    if not stances:
        unsure = _stances(message, having(moods, Mood.ASKED, Mood.DOUBTED))
        involved = message.private or any(term.person == "you" for term in message.terms)
        return unclear("undecided", unsure, [Dispute()]) if unsure and involved else None
    battle, names = _battle(message)
    objections = [term for term in stances if term.says(*_NO) or term.denies(*_YES)]
    accepts = (
        t for t in stances if t.says(Cue.CONFIRM) or (t.says(*_YES) and t.follows(Cue.RESULT))
    )
    if any(accepts) if objections else _ends_in_no(message.clauses[-1]):
        return unclear("several_moves", stances, [Dispute(battle=battle), Confirm(battle=battle)])
    reply = Dispute if objections else Confirm
    of_result = (
        names or message.has(*_OF_RESULTS) or message.answers or any(t.pair for t in message.terms)
    )
    if not of_result and message.strays > _MOST_STRAYS:
        return unclear("not_understood", stances, [reply()])  # To what, it does not say.
    return reply(battle=battle, evidence=evidence((objections or stances) + names))


def _ends_in_no(last: Clause) -> bool:
    """„Kad žaidėm, patvirtinu. Kad rezultatas toks – tikrai ne.“"""
    return last.terms[-1].has(Cue.NOT) and last.sentence.has(Cue.RESULT, Cue.POINTS, *_YES)


def _stances(message: AnalysedMessage, clauses: list[Clause]) -> list[Term]:
    return [
        term
        for clause in clauses
        for term in clause.terms
        if term.has(*_YES, *_NO) and _is_about_result(message, term, clause)
    ]


def _is_about_result(message: AnalysedMessage, term: Term, clause: Clause) -> bool:
    """People also agree on dates and quarrel about rules."""
    sentence = clause.sentence
    if _is_own_fault(term, clause) or _is_of_another_time(message, clause):
        return False
    scored = any(is_score(each, clause) and ":" in each.typed for each in sentence.terms)
    if sentence.has(Cue.RESULT):
        return True
    if not (message.in_reporting and message.scene.battles):
        return False
    if scored:
        return True
    formal = term.has(Cue.CONFIRM, Cue.DISPUTE)
    if sentence.has(Cue.ELSEWHERE):
        return False
    if term.says(Cue.AGREE) and any(each.denying(Cue.PLAYED) for each in sentence.clauses):
        return False
    if sentence.has(Cue.POINTS, Cue.WROTE):
        return formal or sentence.strays <= _MOST_STRAYS
    if sentence.has_pair or sentence.has(Cue.UNIT, Cue.DAY, Cue.FORECAST):
        return False
    if Cue.RESULT in message.answers or (
        sentence.has(Cue.PLAYED, *OUTCOMES) and sentence.strays <= FEW_WORDS
    ):
        return True
    if _has_other_object(term, clause):
        return formal and message.has(*_OF_RESULTS)
    if formal or message.has(Cue.DAY):
        return formal
    return not (sentence.strays if message.has(*_OF_RESULTS) else message.strays)


def _is_of_another_time(message: AnalysedMessage, clause: Clause) -> bool:
    """A friendly game, an earlier turn, or what he thought at first: „maniau, kad klaida, bet“."""
    sentence, lead = clause.sentence, clause.previous
    if sentence.has(Cue.FRIENDLY) and not sentence.has(Cue.RESULT):
        return True
    if lead and lead.has(Cue.SEEMED) and clause.opens_with(Cue.THAT) and sentence.has(Cue.BUT):
        return True
    return any(recalls_turn(each, message.scene.turn) for each in sentence.clauses)


def _is_own_fault(term: Term, clause: Clause) -> bool:
    """„Žaidžiau blogai“, „mano klaida“, „klaida ne rezultate“."""
    if term.has(Cue.WRONG) and term.after and term.after.has(Cue.NOT):
        return term.after.precedes(Cue.RESULT)
    if not term.has(Cue.WRONG) or clause.has(Cue.RESULT, Cue.POINTS, Cue.WROTE):
        return False
    played = any(verb.person == "me" for verb in clause.saying(Cue.PLAYED))
    return played or (term.before is not None and term.before.is_mine)


def _has_other_object(term: Term, clause: Clause) -> bool:
    """„Patvirtinu užsakymą“, „nesutinku, kad TAGai per brangūs“."""
    for that in (clause.following, clause.previous):
        if that and that.opens_with(Cue.THAT) and that.strays:
            return True
    return term.after is not None and term.after.is_unknown and clause.sentence.strays > 1


def _battle(message: AnalysedMessage) -> tuple[str | None, list[Term]]:
    """The one battle that the names single out, looking first among the author's own."""
    names = distinct(t for t in message.terms if t.is_exact and not t.cues)
    battles = battles_of(message, None) if names else []
    used = []
    for term in names:
        fitting = [
            s for s in battles if s.is_stake(term) or s.of(term) not in (None, message.author)
        ]
        if fitting and (term.names("player") or term.names("resource")):
            battles = [sides for sides in fitting if sides.own] or fitting
            used.append(term)
    return (battles[0].battle.number, used) if used and len(battles) == 1 else (None, [])
