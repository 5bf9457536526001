"""Using the resource that sends an attacker elsewhere (F2)."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage, evidence, unclear
from parsers.moves.moods import Mood, Moods, having, plain_moods
from parsers.moves.terms import Term
from rules.facts.readings import Deflect, Unclear


def read_deflection(message: AnalysedMessage) -> Deflect | Unclear | None:
    cards = [term for term in message.terms if _is_card(message, term)]
    holds = message.author_has("deflection")
    if not holds and any(c.has(Cue.ATTACK) for c in message.clauses):
        cards = [term for term in cards if term.follows(Cue.USE)]  # Or it is what he attacks.
    if not (cards or (holds and message.has(Cue.DEFLECT, Cue.USE))):
        return None
    moods = plain_moods(message)
    uses = {term: mood for clause, mood in moods.items() for term in _uses(message, clause)}
    if any(term.negated for term in uses) or any(map(_declines, moods)):
        return None
    used = [term for term, mood in uses.items() if _is_meant(message, term, mood)]
    orders = [term for clause in having(moods, Mood.MEANT) for term in clause.saying(Cue.DEFLECT)]
    if cards and (used or orders):
        return Deflect(evidence=evidence(used + orders + cards))
    if not (holds and message.in_planning):
        return None
    if orders and (used or message.has(Cue.ABILITY)):
        return Deflect(evidence=evidence(used + orders))
    hedged = [term for term, mood in uses.items() if mood in (Mood.SUPPOSED, Mood.DOUBTED)]
    asks = Mood.ASKED in moods.values()
    if hedged and not (asks or orders or used):
        return unclear("undecided", hedged, [Deflect()])
    hints = orders or used or ([] if asks else _shown(message, moods))
    return unclear("not_understood", hints, [Deflect()]) if hints else None


def _is_card(message: AnalysedMessage, term: Term) -> bool:
    """Not another player's copy, nor one word of its name in „apgaulingą manevrą“."""
    other_noun = not term.is_sure_name and term.after is not None and term.after.is_unknown
    owner = term.before
    anothers = owner is not None and owner.cases == {"genitive"} and message.is_rival(owner)
    return message.names_ability(term, "deflection") and not (other_noun or anothers)


def _uses(message: AnalysedMessage, clause: Clause) -> list[Term]:
    """The author's verbs for using it, by name or as „my resource's ability“."""
    if clause.has(Cue.ATTACK) and not clause.has(Cue.AGAINST):
        return []
    named = any(_is_card(message, term) for term in clause.sentence.terms)
    recalled = any(
        t.is_pronoun and t.person == "other" and "accusative" in t.cases for t in clause.terms
    )
    hinted = clause.sentence.has(Cue.ATTACKER) or clause.has(Cue.CAMPAIGN)
    if not (
        named
        or hinted
        or clause.has(Cue.ABILITY, Cue.RESOURCE)
        or (recalled and clause.has(Cue.USE))
    ):
        return []
    return [term for term in clause.terms if _is_own_use(message, term, clause)]


def _is_own_use(message: AnalysedMessage, term: Term, clause: Clause) -> bool:
    if term.sounds_like_own_verb and term.after:
        return _is_card(message, term.after) and message.author_has("deflection")
    if not term.has(Cue.USE) or term.person:
        return term.has(Cue.USE) and term.person == "me"
    # An infinitive: „nesugalvok naudoti“ is said to somebody else.
    if term.before and term.before.is_unknown and not term.before.sounds_like_own_verb:
        return False
    return not any(rival.start < term.start for rival in message.rivals(clause.terms))


def _declines(clause: Clause) -> bool:
    """„Ne, nenaudosiu“, with no other resource that it could be said of."""
    refusals = clause.denying(Cue.USE)
    return any(term.person == "me" for term in refusals) and not clause.names("resource")


def _is_meant(message: AnalysedMessage, verb: Term, mood: Mood) -> bool:
    """In a sealed letter, „if anyone attacks me“ is just what the rule says."""
    sealed = message.private and message.scene.phase == "sealed"
    is_order = verb.person in ("me", None)
    return mood is Mood.MEANT or (mood is Mood.SUPPOSED and sealed and is_order)


def _shown(message: AnalysedMessage, moods: Moods) -> list[Term]:
    """The holder names it and says nothing against using it."""
    return [
        term
        for clause in having(moods, Mood.MEANT)
        if not clause.has(Cue.SPARE)
        for term in clause.terms
        if term.part == "text" and _is_card(message, term)
        if term.is_sure_name or not clause.strays
    ]
