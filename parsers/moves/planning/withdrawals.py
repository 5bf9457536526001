"""Taking an attack back, or sitting the turn out."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage, evidence, unclear
from parsers.moves.moods import Mood, plain_moods
from parsers.moves.terms import Term
from rules.facts.readings import Unclear, Withdraw

_WORDS = (Cue.WITHDRAW, Cue.CANCEL, Cue.PASS)


def read_withdrawal(message: AnalysedMessage) -> Withdraw | Unclear | None:
    if not (message.has(*_WORDS) or any(term.negated for term in message.terms)):
        return None
    hedged: list[Term] = []
    for clause, mood in plain_moods(message).items():
        terms = _withdrawing(message, clause)
        if terms and mood is Mood.MEANT:
            return Withdraw(evidence=evidence(terms))
        if mood in (Mood.DOUBTED, Mood.SUPPOSED) or (
            mood is Mood.ASKED and clause.has(Cue.ALLOWED)
        ):
            hedged += [term for term in terms if term.person != "other"]
    return unclear("undecided", hedged, [Withdraw()]) if hedged and message.private else None


def takes_back(clause: Clause) -> bool:
    """„Atsiimu puolimą“ takes a move back, but „atsiimu Forpostą“ is one."""
    if not clause.has(*_WORDS):
        return False
    terms = [term for term in clause.saying(Cue.CANCEL, Cue.WITHDRAW) if term.person != "you"]
    of_move = clause.has(Cue.ASSAULT, Cue.TURN) or len(clause.terms) == 1
    return any(of_move or not term.has(Cue.CHOOSE) for term in terms)


def _of_own(clause: Clause) -> bool:
    """„Savo gi nepulsiu“."""
    first, *rest = clause.terms
    return first.is_mine and all(term.has(Cue.PLAIN, Cue.ATTACK) for term in rest)


def _withdrawing(message: AnalysedMessage, clause: Clause) -> list[Term]:
    if clause.has(Cue.ELSEWHERE) or (clause.has(Cue.DAY) and not clause.has(Cue.TURN, Cue.ASSAULT)):
        return []
    if any(
        rival.cases == {"genitive"} and rival.precedes(Cue.ASSAULT)
        for rival in message.rivals(clause.terms)
    ):
        return []  # Somebody else's attack.
    if message.is_rival(clause.terms[0]) and any(t.person == "other" for t in clause.terms[1:2]):
        return []  # Somebody else sits it out.
    if not (message.in_planning or clause.has(Cue.ASSAULT, Cue.ATTACK, Cue.NOW)):
        return []  # A game has rounds too, and can be broken off.
    if (terms := clause.saying(Cue.WITHDRAW)) and (message.in_planning or clause.has(Cue.TURN)):
        return terms
    last = clause.terms[-1]
    if (
        message.in_planning
        and last.says(Cue.PASS)
        and not (clause.strays or last.follows(Cue.CHOOSE))
    ):
        return [last]
    # People cancel and skip all sorts of things: it must be this turn, or nothing else.
    bare = (
        not (clause.strays if message.private else clause.sentence.strays) or len(clause.terms) == 1
    )
    concluded = clause.sentence.has(Cue.NOW) and not clause.strays
    of_turn = message.in_planning and (bare or clause.has(Cue.TURN, Cue.NOW) or concluded)
    of_target = message.in_planning and clause.names("resource") and clause.names("player")
    if takes_back(clause) and (
        of_turn or of_target or clause.has(Cue.ASSAULT, Cue.TURN, Cue.ATTACK)
    ):
        return clause.saying(Cue.CANCEL)
    has_object = clause.names("player") or clause.names("resource") or _of_own(clause)
    if not of_turn or has_object:
        return []
    refusals = clause.denying(Cue.ATTACK, Cue.JOIN)
    if clause.has(Cue.TURN):
        refusals += clause.denying(Cue.PLAY)
    # In a letter he may speak of his army: „batalionas nepuola“.
    return [term for term in refusals if term.person in ("me", None) or message.private]
