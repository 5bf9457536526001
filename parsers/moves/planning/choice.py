"""Which of several aims the author declares, and whether anything leaves that in doubt."""

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.planning.aims import Aim
from parsers.moves.planning.references import points_back
from rules.facts.readings import Doubt


def choose(message: AnalysedMessage, aims: list[Aim]) -> list[Aim]:
    """Drops what is only mentioned in passing, and what only repeats another aim."""
    kept: list[Aim] = []
    for aim in sorted(_foremost(message, aims), key=lambda aim: (not aim.target, not aim.owners)):
        repeats = aim.doubt != "not_held" and any(other.target in aim.options for other in kept)
        if not repeats or (aim.owners and aim.span[0].has(Cue.AND)):
            kept.append(aim)
    return [aim for aim in aims if aim in kept]


def doubt_about(message: AnalysedMessage, aims: list[Aim], chosen: list[Aim]) -> Doubt | None:
    if any(_leaves_target_open(c) or _wavers(message, c, chosen) for c in message.clauses):
        return "undecided"
    if doubt := next((aim.doubt for aim in chosen if aim.doubt), None):
        return doubt
    if not _is_right_number(message, chosen) or _overlooks(message, aims, chosen):
        return "several_targets"
    if _wants_neutral(message, chosen):
        return "several_targets"
    return "no_resource" if _leaves_rival_out(message, chosen) else None


def _wants_neutral(message: AnalysedMessage, chosen: list[Aim]) -> bool:
    """„Puolu laisvąją“, and yet the copy that was found is somebody's."""
    said = any(t.follows(Cue.ATTACK) for t in message.terms if t.says(Cue.NEUTRAL))
    return said and all(aim.options[0].player for aim in chosen)


def _leaves_rival_out(message: AnalysedMessage, chosen: list[Aim]) -> bool:
    """„Puolu Bonio restoraną ir Stasį“, „puolu Stasį, nes Bonio restoranas per toli“."""
    players = {aim.options[0].player for aim in chosen}
    for aim in chosen:
        for term in message.rivals(aim.span):
            if term.negated or not term.is_exact or not players.isdisjoint(term.names("player")):
                continue
            listed = term.follows(Cue.AND, Cue.OR) or term.precedes(Cue.AND, Cue.OR)
            own = term.before is not None and term.before.person == "me"
            attacked = own and term.follows(Cue.ATTACK) and aim.options[0].player is not None
            if attacked or term.precedes(Cue.OR) or (listed and term in aim.clause.terms):
                return True
    return False


def _is_right_number(message: AnalysedMessage, chosen: list[Aim]) -> bool:
    if len(chosen) == 1:
        return not _promises_two(message)
    return len(chosen) == 2 and _is_double(message, chosen[1])


def _overlooks(message: AnalysedMessage, aims: list[Aim], chosen: list[Aim]) -> bool:
    """Another target is named that may be the real one."""
    if message.has(Cue.RANKED):
        return False
    if any(_is_afterthought(aim, chosen) for aim in aims):
        return True
    # Only the author's own „I attack“ is firm enough to set an earlier target aside.
    first = chosen[0]
    if _pointed_at(message, aims) == chosen:
        return False
    if not first.anchor.is_sure_name and _has_sibling(message, first):
        return True
    firm = any(term.person == "me" or term.has(Cue.FINAL) for term in first.clause.sentence.terms)
    earlier = (aim for aim in aims[: aims.index(first)] if not aim.clause.opens_with(Cue.BECAUSE))
    passed = (aim.target for aim in earlier if aim.owners and aim.target)
    return not firm and any(target != first.target for target in passed)


def _has_sibling(message: AnalysedMessage, aim: Aim) -> bool:
    """One word of a name is weak where a word of the same player's other resource is there too."""
    target = aim.options[0]
    others = set(message.scene.hands.get(target.player or "", ())) - {target.resource}
    if aim.anchor.before in aim.owners or message.has(Cue.CORRECTION):
        return False
    slight = (t for t in message.terms if t.is_exact and not (t.negated or t.is_sure_name))
    named = (term.names("resource") for term in slight)
    return any(target.resource not in n and not others.isdisjoint(n) for n in named)


def _foremost(message: AnalysedMessage, aims: list[Aim]) -> list[Aim]:
    owned = [aim for aim in aims if aim.owners and aim.target]
    if message.has(Cue.DOUBLE):
        for pair in ([aim for aim in aims if aim.target], owned):
            if len({aim.target for aim in pair}) == 2:
                return pair
    if message.has(Cue.RANKED):
        return aims[:1]
    aims = [aim for aim in aims if aim.clause.sentence.has(Cue.FINAL)] or aims
    aims = [aim for aim in aims if aim.clause.has(Cue.FINAL)] or aims
    aims = _pointed_at(message, aims) or aims
    aims = [aim for aim in aims if not aim.clause.opens_with(Cue.BECAUSE)] or aims
    aims = [aim for aim in aims if _is_urged(aim)] or [a for a in aims if a in owned] or aims
    return [aim for aim in aims if not any(_leads_up_to(aim, other) for other in aims)]


def _pointed_at(message: AnalysedMessage, aims: list[Aim]) -> list[Aim]:
    """After he has weighed several, „tai ją ir puolu“ is the last."""
    last = aims[-1].clause.sentence
    following = message.sentences[message.sentences.index(last) + 1 :][:2]
    alone = sum(aim.clause.sentence is last for aim in aims) == 1
    points = any(points_back(clause) for sentence in following for clause in sentence.clauses)
    return aims[-1:] if alone and points else []


def _is_urged(aim: Aim) -> bool:
    urged = aim.clause.sentence.has(*INTENT, Cue.RESOURCE, Cue.AS_WELL, Cue.DOUBLE)
    return urged and not aim.clause.opens_with(Cue.BECAUSE)


def _leads_up_to(aim: Aim, other: Aim) -> bool:
    """The X of „X per sunkus, renkuosi Y“: the author's verb comes between, and is Y's."""
    if aim.clause.sentence is not other.clause.sentence:
        return False
    if aim.clause is not other.clause and aim.clause.has(*INTENT):
        return False
    verbs = [verb for verb in other.clause.saying(*INTENT) if verb.person == "me"]
    return any(
        aim.anchor.start < verb.start < other.anchor.start and not verb.precedes(Cue.AND)
        for verb in verbs
    )


def _leaves_target_open(clause: Clause) -> bool:
    """Being unsure of a date or of one's army list leaves the target as it is."""
    if not clause.has(Cue.UNDECIDED):
        return False
    rest = [term for term in clause.sentence.terms if term.start >= clause.terms[0].start]
    of_playing = clause.has(Cue.DAY) or any(
        t.has(Cue.FORECAST, Cue.PLAY) and not t.has(*INTENT) for t in rest
    )
    return not of_playing and sum(term.is_unknown for term in rest) <= 1


def _wavers(message: AnalysedMessage, clause: Clause, chosen: list[Aim]) -> bool:
    """„O gal Y?“ after the attack, unless it is what to do if the attack is refused."""
    lead = clause.previous
    second_thought = clause.has(Cue.MAYBE) or bool(
        lead and lead.terms[-1].has(Cue.CORRECTION) and not clause.opens_with(Cue.NOT)
    )
    if clause.index <= chosen[-1].clause.index or not second_thought:
        return False
    if clause.sentence.has(Cue.IF, Cue.FALLBACK, Cue.LATER) or clause.opens_with(Cue.BECAUSE):
        return False
    players = {option.player for aim in chosen for option in aim.options}
    resources = {option.resource for aim in chosen for option in aim.options}
    return any(
        (term.names("resource") and resources.isdisjoint(term.names("resource")))
        or (message.is_rival(term) and players.isdisjoint(term.names("player")))
        for term in clause.terms
        if term.is_name
    )


def _promises_two(message: AnalysedMessage) -> bool:
    """He says „du taikiniai“ and does not take it back, yet only one was found."""
    held_back = any(t.negated or t.has(Cue.SPARE, Cue.LATER, Cue.AS_WELL) for t in message.terms)
    said = [clause for clause in message.clauses if clause.has(Cue.DOUBLE)]
    promised = any(clause.has(*INTENT) or message.author_has("double_attack") for clause in said)
    return promised and not held_back


def _is_double(message: AnalysedMessage, second: Aim) -> bool:
    lead = [term for term in second.span if term.start < second.anchor.start]
    if any(term.has(Cue.OR) for term in lead):
        return False
    used = any(message.names_ability(term, "double_attack") for term in message.terms)
    announced = message.has(Cue.DOUBLE) or (used and message.author_has("double_attack"))
    joins = (term for term in lead if term.has(Cue.AND) and term in second.clause.sentence.terms)
    return announced or any(joins) or any(term.has(Cue.AS_WELL) for term in lead)


def _is_afterthought(aim: Aim, chosen: list[Aim]) -> bool:
    """A later target with next to nothing said about it may be a change of mind."""
    if aim.clause.index <= chosen[-1].clause.index or aim.clause.opens_with(Cue.BECAUSE):
        return False
    is_new = all(aim.target != other.target for other in chosen)
    return (
        is_new
        and bool(aim.owners or (aim.target and aim.anchor.is_sure_name))
        and not aim.clause.sentence.strays
    )
