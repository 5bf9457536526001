"""The things that a message may be about, each with the part that every word would play in it.

They are listed from public facts, lawful or not. The model sees parts and never names, which is why
it needs no training for a new roster or pack.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.terms import Term
from rules.facts.battle import Battle
from rules.facts.readings import Target

_MOST_TARGETS = 10
_MOST_BATTLES = 5
_MOST_FACTIONS = 4
_ATTACKING = (Cue.ATTACK, Cue.ATTACKED, Cue.ASSAULT, Cue.ATTACKER_WON)
_DEFENDING = (Cue.DEFENDED, Cue.HELD, Cue.DEFENDER_WON)


class Role(IntEnum):
    """The part that a term plays in one view."""

    NONE = 0
    OWNER = auto()
    OWNERS_FACTION = auto()
    NEUTRAL = auto()
    RESOURCE = auto()
    SCENARIO = auto()
    OWNERS_OTHER_RESOURCE = auto()
    FIRST_SIDE = auto()
    SECOND_SIDE = auto()
    STAKE = auto()
    STAKES_SCENARIO = auto()
    BATTLE_NUMBER = auto()
    FACTION = auto()
    FOR_FIRST_SIDE = auto()
    FOR_SECOND_SIDE = auto()
    """The last two are words such as „I“, „him“ and „the defender“."""


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """A message seen as being about one thing. A plain `View` is about nothing that has a name."""

    roles: dict[Term, Role]
    facts: list[str]
    """What else the model is told of the thing."""

    def terms(self, *roles: Role) -> list[Term]:
        return [term for term, role in self.roles.items() if role in roles]


@dataclass(frozen=True, slots=True, eq=False)
class TargetView(View):
    targets: list[Target]
    """Several where the words cannot tell them apart."""

    @property
    def owners(self) -> list[Term]:
        return self.terms(Role.OWNER, Role.OWNERS_FACTION, Role.NEUTRAL)


@dataclass(frozen=True, slots=True, eq=False)
class BattleView(View):
    battle: Battle
    sides: tuple[str, str]
    """The author's first, or else the one that is named first."""


@dataclass(frozen=True, slots=True, eq=False)
class FactionView(View):
    faction: str


def list_views(message: AnalysedMessage) -> list[View]:
    """Returns the plain view, and then one for each target, battle and faction that may fit."""
    views = [View({}, ["plain"])]
    if message.in_planning or message.has(Cue.ATTACK):
        views += list_target_views(message)
    views += list_battle_views(message)
    if message.may_join:
        for faction in message.named("faction")[-_MOST_FACTIONS:]:
            roles = {t: Role.FACTION for t in message.terms if faction in t.names("faction")}
            views.append(FactionView(roles, ["faction"], faction))
    # The plain view speaks for „unclear“, so it must know whether anything else fits.
    views[0].facts.extend(sorted({f"some {fact}" for view in views[1:] for fact in view.facts}))
    return views


def list_target_views(message: AnalysedMessage) -> list[TargetView]:
    telling = [term for term in message.terms if term.mention or term.has(Cue.NEUTRAL)]
    views = []
    for targets in _copies(message):
        roles = {t: role for t in telling if (role := _role_in_attack(message, t, targets[0]))}
        facts = ["target", "neutral" if targets[0].player is None else "held"]
        facts += ["alike"] * (len(targets) > 1) + ["own"] * (targets[0].player == message.author)
        views.append(TargetView(roles, facts + _role_facts(roles), targets))
    views.sort(key=lambda view: (not view.owners, not view.terms(Role.RESOURCE)))
    for view in views[:_MOST_TARGETS]:
        copies = [v for v in views if v.targets[0].resource == view.targets[0].resource]
        others = [other for other in copies if other is not view]
        named = any(other.owners for other in others)
        view.facts.append("other named" if named else "other copies" if others else "only copy")
        if any(other is not view and other.roles == view.roles for other in views[:_MOST_TARGETS]):
            view.facts.append("twin")
    return views[:_MOST_TARGETS]


def _copies(message: AnalysedMessage) -> Iterator[list[Target]]:
    """Yields the copies of each resource that is named. Those of unnamed players come together."""
    scene, players, factions = message.scene, message.named("player"), message.named("faction")
    scenarios = message.named("scenario")
    staged = [r.name for r in scene.cast.pack.resources if r.scenario in scenarios]
    for resource in dict.fromkeys(message.named("resource") + staged):
        if resource in scene.neutral:
            yield [Target(player=None, resource=resource)]
        alike: dict[str | None, list[Target]] = {}
        for player in (player for player, hand in scene.hands.items() if resource in hand):
            faction = scene.factions.get(player)
            word = player if player in players else faction if faction in factions else None
            if player != message.author or word == player:
                alike.setdefault(word, []).append(Target(player=player, resource=resource))
        yield from alike.values()


def _role_in_attack(message: AnalysedMessage, term: Term, target: Target) -> Role:
    scene, owner = message.scene, target.player
    if (owner or message.red_hand) in term.names("player"):
        return Role.OWNER if owner else Role.NEUTRAL
    if target.resource in term.names("resource"):
        return Role.RESOURCE
    if scene.cast.pack.catalogue[target.resource].scenario in term.names("scenario"):
        return Role.SCENARIO
    if owner is None:
        return Role.NEUTRAL if term.has(Cue.NEUTRAL) else Role.NONE
    if scene.factions.get(owner) in term.names("faction"):
        return Role.OWNERS_FACTION
    held = any(name in scene.hands[owner] for name in term.names("resource"))
    return Role.OWNERS_OTHER_RESOURCE if held else Role.NONE


def list_battle_views(message: AnalysedMessage) -> list[BattleView]:
    telling = [term for term in message.terms if term.mention or "." in term.key[1:-1]]
    telling += [term for term in message.terms if term.has(Cue.MASTER) and not term.mention]
    views = [_battle_view(message, battle, telling) for battle in _battles(message)]
    fits = {view: _fit(message, view) for view in views}
    views.sort(key=lambda view: -fits[view])
    best = [view for view in views if fits[view] == fits[views[0]]]
    for view in views:
        view.facts.append("worse" if view not in best else "best" if len(best) == 1 else "tied")
    for view in views[:_MOST_BATTLES]:
        view.roles.update(_stand_ins(message, view))
        view.facts.extend(sorted(set(_verb_facts(message, view))))
    return views[:_MOST_BATTLES]


def _stand_ins(message: AnalysedMessage, view: BattleView) -> Iterator[tuple[Term, Role]]:
    """Yields the words that stand for a side without naming it."""
    attacks, fights = view.sides[0] == view.battle.attacker, message.side in view.sides
    for term in (term for term in message.terms if not term.mention):
        if term.has(Cue.ATTACKER, Cue.DEFENDER):
            is_first = term.has(Cue.ATTACKER) == attacks
        elif fights and (term.is_pronoun or term.person == "me"):
            is_first = term.person == "me"
        else:
            continue
        yield term, Role.FOR_FIRST_SIDE if is_first else Role.FOR_SECOND_SIDE


def _verb_facts(message: AnalysedMessage, view: BattleView) -> Iterator[str]:
    """Yields whether each „I attacked“ or „he held“ fits the author's part in his battle."""
    attacks = view.sides[0] == view.battle.attacker
    for term in message.terms if message.side in view.sides else ():
        if term.is_verb and term.has(*_ATTACKING) != term.has(*_DEFENDING):
            fits = (term.has(*_ATTACKING) == (term.person == "me")) == attacks
            yield "verb fits" if fits else "verb does not fit"


def _battles(message: AnalysedMessage) -> list[Battle]:
    """Returns the author's battles, and those of which a side, the stake or the number is named."""
    people = {message.side, *message.named("player")}
    resources, keys = message.named("resource"), {term.key for term in message.terms}
    return [
        battle
        for battle in message.scene.battles
        if battle.attacker in people
        or battle.defender in people
        or battle.resource in resources
        or battle.number in keys
        if battle.defender is not None
    ]


def _battle_view(message: AnalysedMessage, battle: Battle, telling: list[Term]) -> BattleView:
    own = message.side in battle.sides
    named = (name for term in telling for name in term.names("player") if name in battle.sides)
    first = message.side if own else next(named, battle.attacker)
    sides = first, battle.opponent(first) or first
    roles = {t: role for t in telling if (role := _role_in_battle(message, t, battle, sides))}
    facts = ["battle", "fights" if own else "watches"]
    facts.append("first attacks" if first == battle.attacker else "first defends")
    facts += ["neutral"] * battle.neutral + ["red hand"] * (sides[1] == message.red_hand)
    return BattleView(roles, facts + _role_facts(roles), battle, sides)


def _role_in_battle(
    message: AnalysedMessage, term: Term, battle: Battle, sides: tuple[str, str]
) -> Role:
    roles = dict(zip(sides, (Role.FIRST_SIDE, Role.SECOND_SIDE), strict=False))
    named = [side for side in sides if side in term.names("player")]
    if len(named) == 1:
        return roles[named[0]]
    if battle.resource in term.names("resource"):
        return Role.STAKE
    if term.names("master") or term.has(Cue.MASTER):
        return roles.get(message.red_hand, Role.NONE)
    fielded = [side for side in sides if message.scene.factions.get(side) in term.names("faction")]
    if len(fielded) == 1:
        return roles[fielded[0]]
    stake = message.scene.cast.pack.catalogue.get(battle.resource or "")
    if stake and stake.scenario in term.names("scenario"):
        return Role.STAKES_SCENARIO
    return Role.BATTLE_NUMBER if term.key == battle.number else Role.NONE


def _fit(message: AnalysedMessage, view: BattleView) -> int:
    """Counts how much of the battle is named. A resource's name outweighs a scenario's."""
    found = {role for term, role in view.roles.items() if not term.is_stray}
    if message.side in view.sides:
        found.add(Role.FIRST_SIDE)
    if Role.STAKE in found:
        found.discard(Role.STAKES_SCENARIO)
    return sum({Role.STAKES_SCENARIO: 1, Role.BATTLE_NUMBER: 4}.get(role, 2) for role in found)


def _role_facts(roles: dict[Term, Role]) -> list[str]:
    return sorted({f"has {role.name}" for role in roles.values()})
