"""What an attack points at: for each resource that is named, whose copy of it is meant."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from parsers.moves.clauses import Clause
from parsers.moves.cues import INTENT, Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.planning.anchors import Homes, find_anchors, resources_of
from parsers.moves.terms import Term, distinct
from parsers.moves.words import fold
from rules.facts.readings import Attack, Doubt, Target

_STEM = 4


@dataclass(frozen=True, slots=True, eq=False)
class Aim:
    anchor: Term
    """The resource's name."""
    clause: Clause
    span: list[Term]
    owners: list[Term]
    """The words that say whose it is."""
    options: list[Target]
    fault: Doubt | None = None

    @property
    def doubt(self) -> Doubt | None:
        return self.fault or ("several_targets" if len(self.options) > 1 else None)

    @property
    def target(self) -> Target | None:
        return None if self.doubt else self.options[0]

    @property
    def grounds(self) -> list[Term]:
        return [self.anchor, *self.owners]


def find_aims(
    message: AnalysedMessage, clauses: list[Clause], context: Sequence[Clause] = ()
) -> list[Aim]:
    """One aim for each resource named. `context` may tell whose it is when `clauses` do not."""
    if not any(term.mention for clause in clauses for term in clause.terms):
        return []
    homes = {term: clause for clause in clauses for term in clause.terms}
    around = [term for clause in (*context, *clauses) for term in clause.terms]
    aims = []
    for anchor, span in find_anchors(message, homes):
        if owners := _stated_owners(message, anchor, span, homes):
            options, fault = _by_owners(message, anchor, owners, span)
        else:
            options, owners, fault = _by_elimination(message, anchor, span, around)
        fault = fault or ("unsure_name" if _is_qualified(anchor) else None)
        aims.append(Aim(anchor, homes[anchor], span, owners, options, fault))
    return aims


def as_attacks(aims: list[Aim]) -> Iterator[Attack]:
    """Each option by itself, and then both targets together if there are two."""
    yield from attacks_on(option for aim in aims for option in aim.options)
    settled = tuple(dict.fromkeys(aim.target for aim in aims if aim.target))
    if len(settled) == 2:
        yield Attack(targets=settled)


def attacks_on(targets: Iterable[Target]) -> Iterator[Attack]:
    return (Attack(targets=(target,)) for target in targets)


def _is_qualified(anchor: Term) -> bool:
    """The „factory“ of „ice cream factory“ is one word of some name, and maybe of another."""
    word = anchor.before
    if anchor.is_sure_name or anchor.is_stray or word is None or not word.is_unknown:
        return False
    if any(fold(name).startswith(anchor.key[:_STEM]) for name in anchor.names("resource")):
        return False  # The first word of a name is the one that tells it from others.
    if word.typed.isupper() and any(name[0] == word.typed[0] for name in anchor.names("resource")):
        return False  # „TV bokštas“
    return not word.sounds_like_own_verb or (word.before is not None and word.before.is_name)


def _stated_owners(
    message: AnalysedMessage, anchor: Term, span: list[Term], homes: Homes
) -> list[Term]:
    """The words that say outright whose the resource is."""
    clause = homes[anchor]
    lead = anchor.before
    while lead and (lead.is_mark or lead.has(Cue.RESOURCE, Cue.PLAIN)):
        lead = lead.before
    if lead and lead in span and _is_possessor(message, lead, anchor, clause):
        return [lead]
    aimed = distinct(term for term in span if _is_attacked(message, term, homes[term]))
    aimed = [term for term in aimed if not _is_rival_claimant(message, term, anchor)]
    if players := [term for term in aimed if term.names("player")]:
        near = [term for term in players if homes[term].sentence is clause.sentence]
        resources = resources_of(message, anchor)
        holders = [t for t in message.rivals(clause.terms) if copies(message, resources, t)]
        return near or [term for term in holders if term.is_exact and not term.negated] or players
    return aimed or [term for term in clause.saying(Cue.NEUTRAL) if term in span]


def _is_rival_claimant(message: AnalysedMessage, term: Term, anchor: Term) -> bool:
    """„Neleisiu Kirviui pozicijos pasiimti“: he wants it too, and it is neutral."""
    resources = resources_of(message, anchor)
    if term.cases != {"dative"} or term.follows(Cue.ATTACK) or copies(message, resources, term):
        return False
    return any(name in message.scene.neutral for name in resources)


def _is_possessor(message: AnalysedMessage, term: Term, anchor: Term, clause: Clause) -> bool:
    if term.names("faction") and not term.names("player"):
        return term.after is anchor and "genitive" in term.cases
    if _is_rival_claimant(message, term, anchor):
        return False
    if term.cases == {"other"} and term.after is not anchor:
        return False  # He is spoken to, which `_by_elimination` weighs.
    if message.author in term.names("player"):
        # Before the verb he is the attacker; after it he does mean himself.
        return any(t.has(Cue.ATTACK) and t.start < term.start for t in clause.sentence.terms)
    return bool(term.names("player")) or term.has(Cue.NEUTRAL)


def _is_attacked(message: AnalysedMessage, term: Term, clause: Clause) -> bool:
    """A player, a faction or an unknown name that is the object of the attack."""
    if term.negated or term.follows(Cue.PREPOSITION) or not clause.has(*INTENT):
        return False
    if term.follows(Cue.ATTACK, Cue.AGAINST):
        return bool(term.names("player") or term.names("faction")) or _is_stranger(term)
    declined = not term.cases <= {"nominative", "other", "instrumental"}
    return declined and term.is_exact and message.is_rival(term)


def _is_stranger(term: Term) -> bool:
    """An unknown word in a name's place, with no known player after it."""
    if not term.is_unknown or (term.after and term.after.names("player")):
        return False
    before_label = (
        term.after is not None and term.after.is_mark and term.after.precedes(Cue.RESOURCE)
    )
    before_resource = term.after is not None and bool(term.after.names("resource"))
    return term.looks_like_a_name or before_label or before_resource


def _by_owners(
    message: AnalysedMessage, anchor: Term, owners: list[Term], span: list[Term]
) -> tuple[list[Target], Doubt | None]:
    """An owner who is named must fit. He is never swapped for one who does."""
    resources = resources_of(message, anchor)
    if options := [copy for owner in owners for copy in copies(message, resources, owner)]:
        return _narrowed(message, list(dict.fromkeys(options)), span)[0], None
    guesses = [*all_copies(message, resources), *message.holdings(owners)]
    return guesses, "unsure_name" if any(owner.is_stray for owner in owners) else "not_held"


def _by_elimination(
    message: AnalysedMessage, anchor: Term, span: list[Term], around: list[Term]
) -> tuple[list[Target], list[Term], Doubt | None]:
    """Every copy, less those that ever wider circles of words speak against."""
    spared = {name for term in around if _is_spared(term, anchor) for name in term.names("player")}
    found = all_copies(message, resources_of(message, anchor))
    options = [copy for copy in found if copy.player not in spared]
    if not options:
        return found, [], "not_held"
    circles = [span, around]
    if any(term.is_pronoun for term in span if term.person != "me"):  # "jo Forpostą"
        circles.append(message.rivals(message.terms[: message.terms.index(anchor)])[-1:])
    for terms in circles:
        options, hints = _narrowed(message, options, terms)
        if len(options) == 1:
            break
    if not hints and _is_anothers(message, options, anchor, span):
        return options, [], "not_held"
    borne_out = hints or not anchor.is_stray or anchor.follows(Cue.ATTACK, Cue.RESOURCE)
    return options, hints, None if borne_out else "unsure_name"


def _is_spared(term: Term, anchor: Term) -> bool:
    """„Ne Šarūno liniją, o jo palankumą“ spares the line and not the man."""
    owned = term.after.names("resource") if term.after else ()
    return term.negated and (not owned or not set(owned).isdisjoint(anchor.names("resource")))


def _is_anothers(
    message: AnalysedMessage, options: list[Target], anchor: Term, span: list[Term]
) -> bool:
    """„Stasy, puolu tavo kioską“, when the only kiosk is somebody else's."""
    lead = anchor.before
    yours = lead is not None and lead.person == "you" and "genitive" in lead.cases
    addressed = any(term.is_exact and "other" in term.cases for term in message.rivals(span))
    return addressed and (yours or all(option.player for option in options))


def _narrowed(
    message: AnalysedMessage, options: list[Target], terms: list[Term]
) -> tuple[list[Target], list[Term]]:
    """The options that the most telling words describe, and those words."""
    said = distinct(t for t in terms if (t.mention or t.has(Cue.NEUTRAL)) and not t.negated)
    neutral = [term for term in said if term.has(Cue.NEUTRAL)]
    players = [term for term in said if term.names("player")]
    others = [term for term in said if term.names("faction") or term.names("scenario")]
    hints: list[Term] = []
    for group in (neutral, players, others):
        fits = [(term, o) for term in group for o in options if _describes(message, term, o)]
        if fits and (len(options) > 1 or group is not others):
            options = list(dict.fromkeys(option for _, option in fits))
            hints += [term for term, _ in fits]
    return options, hints


def _describes(message: AnalysedMessage, term: Term, target: Target) -> bool:
    scenario = message.scene.cast.pack.catalogue[target.resource].scenario
    if scenario in term.names("scenario") and not (term.names("resource") or term.cues):
        return True
    if target.player is None:
        return _means_neutral(message, term)
    faction = message.scene.factions.get(target.player)
    return target.player in term.names("player") or faction in term.names("faction")


def _means_neutral(message: AnalysedMessage, term: Term) -> bool:
    return term.has(Cue.NEUTRAL) or message.red_hand in term.names("player")


def copies(message: AnalysedMessage, resources: Sequence[str], owner: Term) -> list[Target]:
    scene = message.scene
    if _means_neutral(message, owner):
        return [Target(player=None, resource=name) for name in resources if name in scene.neutral]
    if not owner.names("player"):
        return [t for t in all_copies(message, resources) if _describes(message, owner, t)]
    held = [target for target in message.holdings([owner]) if target.resource in resources]
    return [target for target in held if target.player != message.author] or held


def all_copies(message: AnalysedMessage, resources: Sequence[str]) -> list[Target]:
    """Every copy but the author's own."""
    scene = message.scene
    return [Target(player=None, resource=name) for name in resources if name in scene.neutral] + [
        Target(player=player, resource=resource)
        for resource in resources
        for player, hand in scene.hands.items()
        if resource in hand and player != message.author
    ]
