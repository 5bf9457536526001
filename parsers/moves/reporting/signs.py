"""Whether a message is a report at all, and not talk of dates, rules or other games."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.reporting.reports import BattleReport
from parsers.moves.reporting.scores import could_be_points, is_score
from parsers.moves.terms import Term

_TELLING = (*OUTCOMES, Cue.HELD, Cue.TOOK, Cue.CEDED, Cue.STAYS, Cue.PASSES, Cue.PLAYED, Cue.POINTS)


def may_report(clause: Clause) -> bool:
    """A quick test that most clauses fail."""
    if clause.has(*_TELLING) or clause.has_pair:
        return True
    if clause.terms[-1].is_mine and clause.names("resource") and not clause.following:
        return True  # „Kioskas jau mano“
    return any(could_be_points(term) and not term.follows(Cue.TURN) for term in clause.terms)


def find_signs(
    message: AnalysedMessage, clauses: list[Clause], reports: list[BattleReport]
) -> list[Term]:
    """The terms that make it a report, if any do."""
    return _scores(message, clauses, reports) or _words(message, clauses, reports)


def is_plain(clause: Clause, strays: int) -> bool:
    """With no score to go by, „I won an auction“ must not pass for a report."""
    names = (term for term in clause.terms if term.names("player") or term.names("resource"))
    return clause.strays <= strays or any(term.is_name for term in names)


def _scores(
    message: AnalysedMessage, clauses: list[Clause], reports: list[BattleReport]
) -> list[Term]:
    """5-2 needs more company than 5:2."""
    scores = [term for clause in clauses for term in clause.terms if is_score(term, clause)]
    if any(report.score or (scores and report.winner) for report in reports):
        return scores or [term for report in reports for term in report.grounds]
    named = any(term.is_name for term in message.terms)
    if not named and any(map(_has_strange_subject, clauses)):
        return []
    colon = any(":" in term.typed for term in scores)
    told = any(clause.has(*OUTCOMES, Cue.PLAYED, Cue.RESULT, Cue.AGAINST) for clause in clauses)
    bare = message.strays <= 1 and not message.has(Cue.DAY, Cue.UNIT)
    return scores if colon or told or bare else []


def _has_strange_subject(clause: Clause) -> bool:
    """„Lietuva laimėjo 3:1“."""
    verbs = [term for term in clause.saying(*OUTCOMES) if term.person == "other"]
    has_pronoun = any(term.is_pronoun for term in clause.terms)
    return bool(verbs) and clause.terms[0].is_unknown and not has_pronoun


def _words(
    message: AnalysedMessage, clauses: list[Clause], reports: list[BattleReport]
) -> list[Term]:
    """Without a score: „I won“, „we have played“, or a winner named by someone who would know."""
    if not message.in_reporting or any(clause.denying(Cue.PLAYED) for clause in message.clauses):
        return []
    involved = message.by_master or any(report.sides.own for report in reports)
    hints = {term for report in reports for term in report.grounds}

    def is_sign(term: Term, clause: Clause) -> bool:
        if term.has(Cue.PLAYED):
            return involved and _announces_game(message, term)
        if term.person == "me" and term.has(*OUTCOMES):
            return is_plain(clause, strays=1)
        witnessed = term.person == "other" and len(reports) == 1
        return term in hints and (involved or witnessed) and _states(message, term, clause)

    return [term for clause in clauses for term in clause.terms if is_sign(term, clause)]


def _announces_game(message: AnalysedMessage, played: Term) -> bool:
    if message.has(Cue.RESULT):
        return played.person in ("me", None)
    return played.person == "me" and (message.private or message.strays <= 1)


def _states(message: AnalysedMessage, hint: Term, clause: Clause) -> bool:
    """A noun such as „lygiosios“ is also used to talk of rules, and of other people's news."""
    if hint.number is not None or not is_plain(clause, strays=1):
        return False
    if clause.has(Cue.CONGRATULATE):
        return not message.by_master
    if hint.person or hint.mention:
        return True
    has_owner = any(term.is_pronoun or term.names("player") for term in clause.terms)
    return not (clause.strays if has_owner else clause.sentence.strays)
