"""Which words name a resource that may be a target, and which stretch of text goes with each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.terms import Term

Homes = Mapping[Term, Clause]
"""Terms in reading order, each with its clause."""

_MOST_ANCHORS = 12
_NEAR = 16
"""Characters between an owner and a mistyped resource."""


def find_anchors(message: AnalysedMessage, homes: Homes) -> list[tuple[Term, list[Term]]]:
    """The best-attested mentions, each with its span."""
    named = [t for t in homes if t.names("resource") and not _is_own(message, t, homes[t])]
    found = (
        [term for term in named if _is_firm(message, term, homes[term])]
        or [term for term in named if term.is_exact and homes[term].has(*INTENT)]
        or [term for term in named if term.is_exact]
        or [
            term for term in homes if term.names("scenario") and term.is_sure_name and not term.cues
        ]
        or [term for term in named if term.follows(Cue.ATTACK, Cue.RESOURCE, Cue.NEUTRAL)]
    )[:_MOST_ANCHORS]
    # „Pretenzijas teisėtas“ is one name with its words the other way round.
    repeats = {b for a, b in pairwise(found) if b.before is a and _overlap(message, a, b)}
    anchors = [term for term in found if term not in repeats]
    return list(zip(anchors, _spans(anchors, homes), strict=False))


def resources_of(message: AnalysedMessage, anchor: Term) -> Sequence[str]:
    """A scenario stands for the resources that are fought over in it."""
    scenarios = anchor.names("scenario")
    pack = message.scene.cast.pack
    return anchor.names("resource") or [r.name for r in pack.resources if r.scenario in scenarios]


def _overlap(message: AnalysedMessage, a: Term, b: Term) -> bool:
    return not set(resources_of(message, a)).isdisjoint(resources_of(message, b))


def _is_own(message: AnalysedMessage, term: Term, clause: Clause) -> bool:
    """The author speaks of something that is used or that he has, not of what he wants."""
    lead = term.before.before if term.before and term.follows(Cue.RESOURCE) else term.before
    usable = any(
        message.names_ability(term, ability) for ability in ("double_attack", "deflection")
    )
    if usable and lead and lead.has(Cue.USE) and not lead.has(Cue.CHOOSE):
        return True
    if usable and term.cases == {"instrumental"} and not term.follows(Cue.WITH):
        return True
    if not any(name in message.hand for name in term.names("resource")):
        return False
    if lead and (lead.names("player") or lead.has(Cue.NEUTRAL, Cue.TOWARDS, Cue.ATTACK)):
        return False
    if lead and (lead.has(Cue.WITH) or (usable and lead.has(Cue.PREPOSITION))):
        return True
    if usable and clause.has(Cue.ALLOWED):
        return True  # „Politinis užnugaris leidžia“
    if lead and lead.is_mine:
        return not any(verb.person == "me" for verb in clause.saying(Cue.ATTACK))
    if clause.has(Cue.USE, Cue.ABILITY):
        return not clause.has(Cue.ATTACK)
    if message.names_ability(term, "double_attack") and clause.following:
        return clause.following.has(Cue.ATTACK, Cue.DOUBLE)
    sentence = clause.sentence
    if len(sentence.terms) == 1 and message.has(Cue.ATTACK):
        return False  # „Kęstutį puolu. Forpostą.“
    return not (sentence.has(*INTENT, Cue.RESOURCE, Cue.NEUTRAL) or message.rivals(sentence.terms))


def _is_firm(message: AnalysedMessage, term: Term, clause: Clause) -> bool:
    """One word of a name („misija“) is often just a word, unless something bears it out."""
    if term.is_sure_name:
        return True
    owners = message.rivals(clause.sentence.terms)
    if term.is_stray and not term.follows(Cue.RESOURCE):
        owners = [owner for owner in owners if 0 < term.start - owner.end <= _NEAR]
    if any(held.resource in term.names("resource") for held in message.holdings(owners)):
        return True
    after_owner = term.before is not None and message.is_rival(term.before)
    labelled = term.follows(*INTENT, Cue.RESOURCE, Cue.NEUTRAL)
    listed = clause.has(Cue.ATTACK) and (after_owner or term.follows(Cue.AND, Cue.OR, Cue.TOWARDS))
    return (labelled or listed) and not term.is_stray


def _spans(anchors: list[Term], homes: Homes) -> Iterator[list[Term]]:
    """Cuts the text between anchors, at the first of the strongest breaks."""

    def strength(at: int) -> tuple[bool, bool, bool]:
        left, right = homes[terms[at - 1]], homes[terms[at]]
        new_sentence = left.sentence is not right.sentence
        joins = terms[at].has(Cue.AND, Cue.OR, Cue.BUT)
        return new_sentence, new_sentence or joins, new_sentence or joins or left is not right

    terms = list(homes)
    places = [terms.index(anchor) for anchor in anchors]
    cuts = [max(range(a + 1, b + 1), key=strength) for a, b in pairwise(places)]
    for start, end in pairwise([0, *cuts, len(terms)]):
        yield terms[start:end]
