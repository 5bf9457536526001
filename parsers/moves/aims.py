"""What an attack points at: each resource that is named, and whose copy of it is meant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from parsers.moves.clauses import Clause
from parsers.moves.cues import Cue
from parsers.moves.message import Message
from parsers.moves.terms import Term
from rules.readings import Doubt, Target

INTENT = (Cue.ATTACK, Cue.CHOOSE, Cue.ASSAULT)
_MOST_AIMS = 12
_NEAR = 16
"""Characters between an owner and a mistyped resource."""


@dataclass(frozen=True, slots=True)
class Aim:
    clause: Clause
    span: list[Term]
    """The stretch of the message that belongs to it."""
    grounds: list[Term]
    """The resource's name first, then the words that say whose it is."""
    options: list[Target]
    doubt: Doubt | None = None

    @property
    def target(self) -> Target | None:
        return None if self.doubt else self.options[0]

    @property
    def has_owner(self) -> bool:
        return len(self.grounds) > 1


def find_aims(message: Message, clauses: list[Clause], context: Sequence[Clause] = ()) -> list[Aim]:
    """One aim for each resource named. `context` may tell whose it is when `clauses` do not."""
    home = {term: clause for clause in clauses for term in clause.terms}
    anchors = _anchors(message, home)[:_MOST_AIMS]
    around = [term for clause in (*context, *clauses) for term in clause.terms]
    return [
        _resolve(message, anchor, span, home, around)
        for anchor, span in zip(anchors, _spans(anchors, home), strict=False)
    ]


def elliptical_aims(message: Message, clauses: list[Clause], earlier: list[Clause]) -> list[Aim]:
    """ "Ne Domo sferą, o Jurgio": the owner is new, and the resource is the one named before."""
    named = [term for clause in earlier for term in clause.terms if term.names("resource")]
    if len(named) != 1:
        return []
    for clause in clauses:
        for term in clause.terms:
            whose = rivals(message, [term]) and "genitive" in term.cases and term is clause.terms[-1]
            if term.start > named[0].start and (whose or term.says(Cue.NEUTRAL)):
                options = _copies(message, named[0].names("resource"), term)
                if len(options) == 1:
                    return [Aim(clause, [named[0], *clause.terms], [named[0], term], options)]
    return []


def recalled_aims(message: Message, clauses: list[Clause], earlier: list[Clause]) -> list[Aim]:
    """ "Ar galiu pulti X? Jei taip, jį ir puolu": the attack points back at the one thing named."""
    for clause in clauses:
        attacks = any(term.person == "me" for term in clause.saying(Cue.ATTACK))
        if attacks and not clause.strays and not any(term.mention for term in clause.terms):
            aims = find_aims(message, [each for each in earlier if each.index < clause.index])
            return aims if len(aims) == 1 else []
    return []


def rivals(message: Message, terms: Sequence[Term]) -> list[Term]:
    """The terms that name another player."""
    return [t for t in terms if t.names("player") and message.author not in t.names("player")]


def holdings(message: Message, terms: Sequence[Term]) -> Iterator[Target]:
    """Everything that the named players hold."""
    for term in terms:
        for player in term.names("player"):
            for resource in message.scene.hands.get(player, ()):
                yield Target(player=player, resource=resource)


def _anchors(message: Message, home: dict[Term, Clause]) -> list[Term]:
    named = [t for t in home if t.names("resource") and not _is_own(message, t, home[t])]
    firm = [term for term in named if _is_firm(message, term, home[term])]
    scenarios = [t for t in home if t.names("scenario") and t.is_sure_name and not t.cues]
    exact = [term for term in named if term.mention and term.mention.exact]
    loose = [t for t in named if t.follows(Cue.ATTACK, Cue.RESOURCE, Cue.NEUTRAL)]
    found = firm or exact or scenarios or loose
    # "Forpostas, that outpost of his" is one aim.
    repeats = {b for a, b in pairwise(found) if b.before is a and _same(message, a, b)}
    return [term for term in found if term not in repeats]


def _same(message: Message, a: Term, b: Term) -> bool:
    return not set(_resources(message, a)).isdisjoint(_resources(message, b))


def _is_own(message: Message, term: Term, clause: Clause) -> bool:
    """The author speaks of what he has or uses, not of what he wants."""
    hand = message.scene.hands.get(message.author, ())
    lead = term.before.before if term.before and term.before.has(Cue.RESOURCE) else term.before
    if lead and lead.has(Cue.USE) and not lead.has(Cue.CHOOSE):
        return True
    if (term.cases == {"instrumental"} and not clause.has(*INTENT)) or (lead and lead.is_pronoun and lead.person == "me" and message.names_ability(term, "deflection")):
        return True
    if not any(name in hand for name in term.names("resource")):
        return False
    if lead and (lead.names("player") or lead.has(Cue.NEUTRAL, Cue.TOWARDS)):
        return False
    mine = lead is not None and lead.is_pronoun and lead.person == "me" and "genitive" in lead.cases
    if mine or clause.has(Cue.USE, Cue.ABILITY):
        return not clause.has(Cue.ATTACK) or term.follows(Cue.WITH, Cue.USE)
    if lead and lead.has(Cue.WITH):
        return True
    if message.names_ability(term, "double_attack") and clause.terms[0] is term and clause.following:
        return not rivals(message, clause.sentence.terms) or clause.following.has(Cue.ATTACK)
    # Nothing in its sentence suggests anybody else's copy.
    sentence = clause.sentence
    return not (sentence.has(*INTENT, Cue.RESOURCE, Cue.NEUTRAL) or rivals(message, sentence.terms))


def _is_firm(message: Message, term: Term, clause: Clause) -> bool:
    """One word of a name ("misija") is often just a word, unless something bears it out."""
    if term.mention and term.mention.full and term.mention.exact:
        return True
    owners = rivals(message, clause.sentence.terms)
    if term.is_stray and not term.follows(Cue.RESOURCE):
        owners = [owner for owner in owners if 0 < term.start - owner.end <= _NEAR]
    if any(held.resource in term.names("resource") for held in holdings(message, owners)):
        return True
    telling = term.mention is not None and (term.mention.exact or term.mention.full)
    return telling and clause.has(Cue.ATTACK, Cue.RESOURCE, Cue.NEUTRAL)


def _spans(anchors: list[Term], home: dict[Term, Clause]) -> Iterator[list[Term]]:
    """Cuts the message between anchors, at the first of the strongest breaks."""

    def strength(at: int) -> int:
        left, right = home[terms[at - 1]], home[terms[at]]
        joins = terms[at].has(Cue.AND, Cue.OR, Cue.BUT)
        return 3 if left.sentence is not right.sentence else 2 if joins else left is not right

    terms = list(home)
    places = [terms.index(anchor) for anchor in anchors]
    cuts = [max(range(a + 1, b + 1), key=strength) for a, b in pairwise(places)]
    for start, end in pairwise([0, *cuts, len(terms)]):
        yield terms[start:end]


def _resolve(
    message: Message, anchor: Term, span: list[Term], home: dict[Term, Clause], around: list[Term]
) -> Aim:
    def aim(grounds: list[Term], options: list[Target], doubt: Doubt | None = None) -> Aim:
        doubt = doubt or ("several_targets" if len(options) > 1 else None)
        return Aim(home[anchor], span, [anchor, *grounds], options, doubt)

    resources = _resources(message, anchor)
    if owners := _stated_owners(message, anchor, span, home):
        if options := [t for owner in owners for t in _copies(message, resources, owner)]:
            return aim(owners, _narrowed(message, list(dict.fromkeys(options)), span)[0])
        guesses = [*_all_copies(message, resources), *holdings(message, owners)]
        known = all(owner.cues or (owner.mention and owner.mention.exact) for owner in owners)
        return aim(owners, guesses, "not_held" if known else "unsure_name")
    spared = {name for term in around if term.negated for name in term.names("player")}
    options = [copy for copy in _all_copies(message, resources) if copy.player not in spared]
    if not options:
        return aim([], [], "not_held")
    options, hints = _narrowed(message, options, span)
    if len(options) > 1:
        options, hints = _narrowed(message, options, around)
    if len(options) > 1 and anchor.before and anchor.before.is_pronoun:
        earlier = rivals(message, message.terms[: message.terms.index(anchor)])
        options, hints = _narrowed(message, options, earlier[-1:])  # "jo Forpostą"
    borne_out = hints or anchor.follows(Cue.ATTACK, Cue.RESOURCE)
    if not borne_out and not (anchor.mention and (anchor.mention.exact or anchor.mention.full)):
        return aim([], options, "unsure_name")
    return aim(hints, options)


def _resources(message: Message, anchor: Term) -> Sequence[str]:
    scenarios = anchor.names("scenario")
    pack = message.scene.cast.pack
    return anchor.names("resource") or [r.name for r in pack.resources if r.scenario in scenarios]


def _stated_owners(
    message: Message, anchor: Term, span: list[Term], home: dict[Term, Clause]
) -> list[Term]:
    """The words that say outright whose the resource is. They must fit, or the master is asked."""
    lead = anchor.before
    while lead and (lead.is_mark or lead.has(Cue.RESOURCE, Cue.PLAIN)):
        lead = lead.before
    if lead in span and lead and (lead.has(Cue.NEUTRAL) or _is_possessor(message, lead, anchor)):
        return [lead]
    aimed = [t for t in span if _is_attacked(message, t, home[t])]
    if players := [term for term in aimed if term.names("player")]:
        return [t for t in players if home[t].sentence is home[anchor].sentence] or players
    return aimed or [t for t in home[anchor].terms if t.says(Cue.NEUTRAL) and t in span]


def _is_possessor(message: Message, term: Term, anchor: Term) -> bool:
    if term.names("player"):
        return message.author not in term.names("player") or term.follows(Cue.ATTACK, Cue.AND)
    return bool(term.names("faction")) and term.after is anchor and "genitive" in term.cases


def _is_attacked(message: Message, term: Term, clause: Clause) -> bool:
    """A player, a faction or an unknown name that is the object of the attack."""
    pointed_at = term.follows(Cue.ATTACK, Cue.AGAINST) and clause.has(*INTENT)
    if term.is_unknown:
        named = term.after is not None and term.after.mention is not None
        before_label = term.after is not None and term.after.precedes(Cue.RESOURCE)
        return (
            pointed_at
            and (term.looks_like_a_name or before_label)
            and not named
            or (
                pointed_at
                and term.looks_like_a_name
                and bool(term.after and term.after.names("resource"))
            )
        )
    if pointed_at:
        return bool(term.names("player") or term.names("faction"))
    exact = term.mention is not None and term.mention.exact
    declined = not term.cases <= {"nominative", "other", "instrumental"}
    return exact and declined and clause.has(*INTENT) and bool(rivals(message, [term]))


def _copies(message: Message, resources: Sequence[str], owner: Term) -> list[Target]:
    scene = message.scene
    if owner.has(Cue.NEUTRAL) or message.red_hand in owner.names("player"):
        return [Target(player=None, resource=r) for r in resources if r in scene.neutral]
    if players := owner.names("player"):
        if len(players) > 1:
            players = [player for player in players if player != message.author]
        held = ((p, r) for p in players for r in resources if r in scene.hands.get(p, ()))
        return [Target(player=player, resource=resource) for player, resource in held]
    return [t for t in _all_copies(message, resources) if _describes(message, owner, t)]


def _all_copies(message: Message, resources: Sequence[str]) -> list[Target]:
    """Every copy but the author's own."""
    scene = message.scene
    return [Target(player=None, resource=r) for r in resources if r in scene.neutral] + [
        Target(player=player, resource=resource)
        for resource in resources
        for player, hand in scene.hands.items()
        if resource in hand and player != message.author
    ]


def _narrowed(
    message: Message, options: list[Target], terms: list[Term]
) -> tuple[list[Target], list[Term]]:
    """Keeps the options that other words describe: names first, since they say most."""
    hints: list[Term] = []
    telling = {t.typed: t for t in terms if (t.mention or t.has(Cue.NEUTRAL)) and not t.negated}.values()
    if any(o.player is None for o in options) and (said := [t for t in telling if t.has(Cue.NEUTRAL)]):
        return [option for option in options if option.player is None], said
    for of_players in (True, False):
        group = [term for term in telling if bool(term.names("player")) == of_players]
        fits = [(t, o) for t in group for o in options if _describes(message, t, o)]
        if fits and (of_players or len(options) > 1):
            options = list(dict.fromkeys(option for _, option in fits))
            hints += [term for term, _ in fits]
    return options, hints


def _describes(message: Message, term: Term, target: Target) -> bool:
    scenario = message.scene.cast.pack.catalogue[target.resource].scenario
    if scenario in term.names("scenario") and not (term.names("resource") or term.cues):
        return True
    if target.player is None:
        return term.says(Cue.NEUTRAL) or message.red_hand in term.names("player")
    faction = message.scene.factions.get(target.player)
    return target.player in term.names("player") or faction in term.names("faction")
