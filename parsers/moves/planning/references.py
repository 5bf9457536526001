"""Aims that are only pointed at: „puolu jį“, „ne Domo, o Jurgio“."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.planning.aims import Aim, all_copies, copies, find_aims
from parsers.moves.terms import Term


def elliptical_aims(
    message: AnalysedMessage, clauses: list[Clause], earlier: list[Clause]
) -> list[Aim]:
    """„Ne Domo sferą, o Jurgio“: the owner is new, and the resource is the one named before."""
    named = [term for clause in earlier for term in clause.terms if term.names("resource")]
    if len(named) != 1:
        return []
    for clause in clauses:
        last = clause.terms[-1]
        if clause.opens_with(Cue.BUT) and len(clause.terms) == 3 and last.is_unknown:
            last = clause.terms[1]  # „o Gabijos turimą“
        owners = [last] if message.is_rival(last) and "genitive" in last.cases else []
        for owner in owners or clause.saying(Cue.NEUTRAL):
            options = copies(message, named[0].names("resource"), owner)
            if owner.start > named[0].start and len(options) == 1:
                return [Aim(named[0], clause, clause.terms, [owner], options)]
    for clause in clauses:
        # „Vieną jau turiu, puolu antrą“, „puolu tą, kuri Ugnės“
        same = [term for term in clause.terms if term.ordinal == 2 or term.has(Cue.ANOTHER)]
        if same and clause.saying(Cue.ATTACK, Cue.CHOOSE) and not same[-1].precedes(Cue.TURN):
            span = [term for term in clause.sentence.terms if term.start >= clause.terms[0].start]
            if aim := _the_other(message, named[0], clause, span):
                return [aim]
    return []


def _the_other(
    message: AnalysedMessage, anchor: Term, clause: Clause, span: list[Term]
) -> Aim | None:
    owners = [t for t in span if not t.negated and (message.is_rival(t) or t.has(Cue.NEUTRAL))]
    options = all_copies(message, anchor.names("resource"))
    if owners:
        options = copies(message, anchor.names("resource"), owners[0])
    elif clause.strays or anchor.negated:
        return None
    grounds = owners[:1] or clause.terms[-1:]
    return Aim(anchor, clause, span, grounds, options) if len(options) == 1 else None


def recalled_aims(
    message: AnalysedMessage, clauses: list[Clause], earlier: list[Clause]
) -> list[Aim]:
    """„Ar galiu pulti X? Jei taip, jį ir puolu“: the attack points back at the one thing named."""
    for clause in clauses:
        verbs = INTENT if all(term.person for term in clause.terms) else (Cue.ATTACK,)
        attacks = any(term.person == "me" for term in clause.saying(*verbs))
        named = any(term.mention for term in clause.terms)
        if (attacks or points_back(clause)) and not clause.strays and not named:
            aims = find_aims(message, [each for each in earlier if each.index < clause.index])
            return aims if len(aims) == 1 else []
    return []


def points_back(clause: Clause) -> bool:
    """„Puolu jį“, „einu jos susigrąžinti“."""
    pronouns = (term for term in clause.terms if term.is_pronoun and term.person == "other")
    acts = clause.has(Cue.ATTACK) or any(t.person == "me" for t in clause.saying(Cue.CHOOSE))
    return acts and any(not t.cases.isdisjoint({"accusative", "genitive"}) for t in pronouns)
