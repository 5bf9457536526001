"""Who may attack what this turn (B1, B2, B4, E1), and the battles that come of it."""

from rules.facts.battle import Battle
from rules.facts.readings import Target
from rules.facts.source import Source
from rules.state.campaign import Campaign
from rules.state.holdings import copies
from rules.state.outcomes import Cause, Refused
from rules.state.records import Miss, holder_of

Rivals = tuple[tuple[str, Source], ...]


def same_queue(one: Target, other: Target) -> bool:
    """Whether two attacks collide. Those on one player do, whatever they name (B2)."""
    return one.player == other.player and (one.player is not None or one == other)


def this_turn(state: Campaign) -> list[Battle]:
    """The battles that were declared in this turn, without those carried into it."""
    return [battle for battle in state.current if not battle.carried]


def attacks_by(state: Campaign, player: str) -> list[Battle]:
    return [b for b in state.current if player in b.claims and not b.carried]


def battle_over(state: Campaign, target: Target) -> Battle | None:
    """The battle that uses this defender's defence, or that is fought over this neutral."""
    for battle in state.current:
        if battle.stake and not battle.carried and same_queue(battle.stake, target):
            return battle
    return None


def illegal(state: Campaign, attacker: str, target: Target) -> Refused | None:
    """What is wrong with a target whoever else wants it, so that telling it leaks nothing (C4)."""
    defender = target.player
    if defender == attacker:
        return Refused(Cause.ONESELF)
    if defender is not None and not state.plays(defender):
        return Refused(Cause.UNKNOWN_PLAYER, defender)
    if not copies(state, holder_of(target), target.resource):
        return Refused(Cause.NOT_THERE, target.resource)
    if defender is not None and state.on_leave(defender):
        return Refused(Cause.TARGET_ON_LEAVE, defender, can_overrule=attacker != state.red_hand)
    if any(b.carried and b.undecided and b.stake == target for b in state.current):
        return Refused(Cause.CARRIED_OVER, target.resource)
    return None


def obstacle(state: Campaign, target: Target) -> tuple[Cause, Rivals] | None:
    """Who has already made a legal target unavailable to players."""
    if target.player is not None and (shield := state.planning.shielded.get(target.player)):
        return Cause.DEFLECTED, ((target.player, shield),)
    battle = battle_over(state, target)
    if battle is None or (battle.defender is None and battle.undecided):
        return None
    return Cause.TAKEN, tuple(battle.claims.items())


def grant(state: Campaign, attacker: str, target: Target | None, source: Source) -> Battle:
    """Makes a battle, or adds the second claimant to one (E1)."""
    state.planning.withdrawn.discard(attacker)
    battle = battle_over(state, target) if target and target.player is None else None
    if battle and battle.defender is None:
        battle.defender = attacker
    else:
        state.planning.numbers += 1
        number = f"{state.turn}.{state.planning.numbers}"
        defender = target.player if target else state.red_hand
        battle = Battle(state.turn, number, attacker, defender, target)
        state.battles[number] = battle
        state.current.append(battle)
    battle.claims[attacker] = source
    return battle


def release(state: Campaign, battle: Battle, claimant: str) -> None:
    """Takes a claimant out of a battle during planning, leaving his rival as the lone one."""
    del battle.claims[claimant]
    if battle.claims:
        (battle.attacker,) = battle.claims
        battle.defender = None
    else:
        state.current.remove(battle)
        del state.battles[battle.number]


def turn_away(
    state: Campaign, player: str, target: Target, source: Source, cause: Cause, rivals: Rivals
) -> None:
    """Record that a legal attack got no battle, which lets its author declare again."""
    state.misses.append(Miss(state.turn, player, target, source, cause, rivals))
    state.planning.outrun.add(player)


def displace(state: Campaign, battle: Battle, cause: Cause, rivals: Rivals) -> str:
    """Takes a granted attack from the last who claimed it, and returns his name."""
    claimant, source = list(battle.claims.items())[-1]
    assert battle.stake is not None
    release(state, battle, claimant)
    turn_away(state, claimant, battle.stake, source, cause, rivals)
    return claimant


def without_target(state: Campaign) -> list[str]:
    """The players who may still want a target in the open round."""
    if state.phase != "open":
        return []
    done = state.planning.withdrawn.union(*(battle.claims for battle in this_turn(state)))
    return [name for name in state.roster if name not in done and not state.on_leave(name)]


def free_targets(state: Campaign) -> list[Target]:
    """The targets that are still open to attack.

    In the sealed round this is every legal target, since nothing is granted yet (C4).
    """
    held = [Target(player=p, resource=r) for p in state.roster for r in sorted(set(state.hands[p]))]
    neutral = [Target(player=None, resource=resource) for resource in state.neutral]
    return [
        target
        for target in (*held, *neutral)
        if not obstacle(state, target) and not illegal(state, state.red_hand, target)
    ]
