"""Whether a clause is the author's own attack, here and now."""

from functools import partial

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.moods import Mood, Moods, is_hearsay, is_nominative, judge
from parsers.moves.planning.withdrawals import takes_back
from parsers.moves.terms import Term

_VERBS = frozenset({Cue.ATTACK, Cue.CHOOSE})
_HISTORY = (Cue.EARLIER, Cue.ATTACKED, Cue.WON, Cue.BEAT, Cue.LOST, Cue.PLAYED, Cue.OWN)


def attack_moods(message: AnalysedMessage) -> Moods:
    return judge(message, partial(_mood, message))


def intent(message: AnalysedMessage, clause: Clause) -> list[Term]:
    """The words that make a clause a move."""
    return [
        term for term in clause.saying(*INTENT) if not _serves_other_verb(message, term, clause)
    ]


def after_correction(
    message: AnalysedMessage, meant: list[Clause]
) -> tuple[list[Clause], list[Clause]]:
    """What stands after the author's last change of mind, and what he took back."""
    renamed = False
    for at in reversed(range(len(meant))):
        clause = meant[at]
        renamed = renamed or clause.names("resource")
        if _corrects(clause) and (renamed or _names_new_object(message, clause)):
            return meant[at:], meant[:at]
    return meant, []


def _corrects(clause: Clause) -> bool:
    """„Geriau X“ changes the target; „nors geriau būtų X“ and „geriau nei X“ only compare."""
    if len(clause.terms) == 1 and clause.has(Cue.NOT):
        return True
    compares = clause.opens_with(Cue.BECAUSE) or clause.has(Cue.FORECAST)
    return not compares and any(
        not term.precedes(Cue.NOT) for term in clause.saying(Cue.CORRECTION)
    )


def _names_new_object(message: AnalysedMessage, clause: Clause) -> bool:
    later = [term for term in clause.sentence.terms if term.start > clause.terms[0].start]
    return any(term.cases <= {"accusative", "genitive"} for term in message.rivals(later))


def _serves_other_verb(message: AnalysedMessage, cue: Term, clause: Clause) -> bool:
    """„Noriu paklausti“, and in public „patarčiau pulti“."""
    if cue.precedes(Cue.ELSEWHERE) and not any(term.mention for term in clause.terms):
        return True
    if cue.has(Cue.CHOOSE) and cue.after and cue.after.is_unknown:
        return not any(term.mention for term in clause.terms)
    if message.private or cue.person or cue.has(Cue.ASSAULT):
        return False
    return any(term.is_stray and term.start < cue.start for term in clause.terms)


def _mood(message: AnalysedMessage, clause: Clause) -> Mood | None:
    verbs = [term for term in clause.terms if not term.cues.isdisjoint(_VERBS)]
    own = [verb for verb in verbs if not _is_anothers(message, verb, clause)]
    if clause.has(*INTENT) and is_hearsay(clause):
        return Mood.ASIDE
    if _rejects(clause, own):
        return Mood.DENIED
    # In a letter „pulčiau“ is politeness, unless a „but“ or an „if“ goes with it.
    sentence = clause.sentence
    hedged = sentence.has(Cue.BUT) or (sentence.has(Cue.IF) and not sentence.has(Cue.ALLOWED))
    polite = message.private and not hedged
    if clause.has(Cue.WOULD) and not polite:
        return Mood.ASIDE if clause.sentence.has(Cue.ATTACKED, Cue.INSTEAD_OF) else Mood.DOUBTED
    if clause.has(Cue.MAYBE) or _only_wishes(clause, own):
        return Mood.DOUBTED
    if any(verb.person == "me" and not verb.negated for verb in own):
        return Mood.MEANT
    past = clause.has(*_HISTORY) and not clause.has(Cue.NOW)
    if past or clause.saying(Cue.TAKEN, Cue.ADVISE) or len(own) < len(verbs):
        return Mood.ASIDE
    return Mood.MEANT if own or clause.has(Cue.ASSAULT, Cue.FINAL) else None


def _only_wishes(clause: Clause, verbs: list[Term]) -> bool:
    """„Niežti rankos pulti X, bet...“: an infinitive, with an obstacle that names no target."""
    obstacle = clause.following
    if not (verbs and obstacle and obstacle.opens_with(Cue.BUT)) or obstacle.has(Cue.IF):
        return False
    return clause.strays > 0 and all(verb.person is None for verb in verbs)


def _rejects(clause: Clause, verbs: list[Term]) -> bool:
    """It names what the author does not attack, or attacks no longer."""
    if clause.opens_with(Cue.INSTEAD_OF):
        return True
    if verbs and all(verb.negated for verb in verbs):
        return True
    if not verbs and any(t.negated and (t.mention or t.has(Cue.PLAIN)) for t in clause.terms[:3]):
        return True  # „ne Bonį“, „tik ne tą“
    if clause.has(Cue.INSTEAD) and clause.following and clause.following.opens_with(Cue.TOWARDS):
        return True  # „keičiu X į Y“
    spares = clause.has(Cue.SPARE) and not any(verb.person == "me" for verb in verbs)
    return spares or takes_back(clause)


def _is_anothers(message: AnalysedMessage, verb: Term, clause: Clause) -> bool:
    """The author's own army may attack in the third person; anybody else's attack is news."""
    if verb.person in ("me", "you"):
        return verb.person == "you"
    if verb.person is None:
        doer = verb.before
        if doer is None or not ("nominative" in doer.cases or doer.cases == {"dative"}):
            return False
        return _is_other_subject(message, doer, verb)
    if any(_is_other_subject(message, term, verb) for term in clause.terms):
        return True
    if clause.has(Cue.ASSAULT, Cue.DOUBLE) and not verb.has(Cue.ATTACK):
        return False  # „Ataka keliauja į...“
    leading = [term for term in clause.sentence.terms if term.start < verb.start]
    return not (message.private or any(_is_own_army(message, term) for term in leading))


def _is_own_army(message: AnalysedMessage, term: Term) -> bool:
    named = message.author in term.names("player") or message.faction in term.names("faction")
    return named or term.is_mine or term.has(Cue.OWN)


def _is_other_subject(message: AnalysedMessage, term: Term, verb: Term) -> bool:
    if term.is_pronoun:
        if term.is_mine:  # „puola mano Forpostą“
            return term.start > verb.start and bool(term.after and term.after.names("resource"))
        return ("accusative" if term.person == "me" else "nominative") in term.cases
    if term.names("faction") and message.faction not in term.names("faction"):
        return is_nominative(term, verb)
    if message.is_rival(term) and not term.follows(Cue.WITH, Cue.TOWARDS, Cue.AGAINST):
        return term.start < verb.start or is_nominative(term, verb)
    return term.has(Cue.ASKING)
