"""A result that the author repeats only to deny it."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.terms import Term


def rebutted(message: AnalysedMessage) -> list[Clause]:
    """The clauses that quote a claim which the author may go on to deny."""
    if not message.has(Cue.WROTE, Cue.SAID):
        return []
    last = max((clause.index for clause in message.clauses if _may_deny(clause)), default=-1)
    return [clause for clause in message.clauses[: last + 1] if _is_quoted(clause)]


def _may_deny(clause: Clause) -> bool:
    if clause.opens_with(Cue.BUT, Cue.BECAUSE) or any(map(objects, clause.terms)):
        return True
    return bool(clause.saying(Cue.WRONG) or clause.denying(Cue.PLAYED))


def is_contested(clause: Clause) -> bool:
    """„Nesutinku su 5:2 jo naudai“, „netiesa, kad pralaimėjau“."""
    if clause.previous and clause.opens_with(Cue.THAT):
        return objects(clause.previous.terms[-1])
    pairs = [term for term in clause.terms if term.pair]
    if pairs and all(term.negated for term in pairs) and clause.opens_with(Cue.NOT):
        return True  # „Ne 5:4 tavo naudai, o ...“
    states = any(term.is_verb and not objects(term) for term in clause.terms)
    return clause.has_pair and not states and any(map(objects, clause.terms))


def objects(term: Term) -> bool:
    return term.says(Cue.DISPUTE) or term.denies(Cue.CONFIRM, Cue.AGREE)


def _is_quoted(clause: Clause) -> bool:
    """„Darius paskelbė 5:2“ and „anot Dariaus, ...“ are his claim, and not the author's."""
    lead = clause.previous
    if lead and lead.opens_with(Cue.SAID) and not lead.has_pair:
        return True
    verbs = clause.saying(Cue.WROTE, Cue.SAID)
    return clause.has_pair and any(v.person in ("you", "other") or v.has(Cue.SAID) for v in verbs)
