"""C. The sealed round: declarations queue in secret, and collide only when it closes."""

from datetime import datetime

from rules.facts.readings import Attack, Target
from rules.facts.source import Source
from rules.moves.targets import grant, illegal, obstacle, same_queue, turn_away
from rules.state.campaign import Campaign
from rules.state.outcomes import Accepted, Cause, Referred, Refused, Verdict
from rules.state.records import Claim


def declare(state: Campaign, player: str, attack: Attack, source: Source) -> Verdict:
    """Queue an attack, in place of its author's earlier one or beside it (C2, F1)."""
    standing = state.planning.claims.get(player, [])
    held = tuple(claim.target for claim in standing)
    if len(attack.targets) == 1 and attack.targets[0] in held:
        return Accepted("unchanged", held)
    wanted = _wanted(state, player, attack, held)
    if not isinstance(wanted, tuple):
        return wanted
    state.planning.claims[player] = [_claim(state, player, t, standing, source) for t in wanted]
    state.planning.withdrawn.discard(player)
    return Accepted("queued", wanted)


def _wanted(
    state: Campaign, player: str, attack: Attack, held: tuple[Target, ...]
) -> tuple[Target, ...] | Refused | Referred:
    """All the targets that the player has once this declaration is added to his earlier one."""
    if len(attack.targets) == 2 or not held:
        return attack.targets
    (target,) = attack.targets
    can_double = state.can_use(player, "double_attack")
    if attack.relation == "as_well":
        if not can_double:
            return Refused(Cause.NO_DOUBLE_ATTACK)
        if len(held) == 2:
            return Refused(Cause.THIRD_TARGET)
        return Refused(Cause.ONE_DEFENDER) if same_queue(held[0], target) else (*held, target)
    if attack.relation is None and can_double:
        return instead_or_as_well(attack)
    dropped = attack.instead_of
    if dropped and any(same_queue(dropped, old) for old in held):
        kept = (old for old in held if not (same_queue(old, dropped) or same_queue(old, target)))
        return (*kept, target)
    return (target,)


def instead_or_as_well(attack: Attack) -> Referred:
    """Ask whether a second target replaces the first or joins it (F1)."""
    choices = (attack.but(relation=r) for r in ("instead", "as_well"))
    return Referred(Cause.INSTEAD_OR_AS_WELL, tuple(choices))


def _claim(
    state: Campaign, player: str, target: Target, standing: list[Claim], source: Source
) -> Claim:
    """Put one target in the queue. Staying on the same defender keeps the place (C2)."""
    for old in standing:
        if same_queue(old.target, target):
            return Claim(player, target, old.place, source, old.since)
    state.planning.places += 1
    return Claim(player, target, state.planning.places, source, source)


def withdraw(state: Campaign, player: str) -> Verdict:
    state.planning.claims.pop(player, None)
    state.planning.withdrawn.add(player)
    return Accepted("withdrawn")


def deflect(state: Campaign, player: str, source: Source) -> Verdict:
    state.planning.deflecting[player] = source
    return Accepted("deflection_queued")


def queue(state: Campaign) -> list[Claim]:
    """The declarations, earliest first. They are sealed (C4): for the master's eyes only."""
    claims = (claim for claims in state.planning.claims.values() for claim in claims)
    return sorted(claims, key=lambda claim: claim.place)


def resolve(state: Campaign, at: datetime) -> None:
    """Close the round: grant each declaration in turn, or note why it misses (C3)."""
    planning = state.planning
    for claim in queue(state):
        player, target = claim.player, claim.target
        if len(planning.claims[player]) == 2:
            planning.doubling.add(player)
        # The master may have taken the resource, or granted leave, since it was declared.
        if refusal := illegal(state, player, target):
            turn_away(state, player, target, claim.since, refusal.cause, ())
            continue
        if _raise_shield(state, target.player):
            planning.deflected[player] = at
        if blocked := obstacle(state, target):
            cause = Cause.OUTRUN if blocked[0] is Cause.TAKEN else blocked[0]
            turn_away(state, player, target, claim.since, cause, blocked[1])
        else:
            grant(state, player, target, claim.since)
    planning.claims.clear()
    planning.deflecting.clear()


def _raise_shield(state: Campaign, defender: str | None) -> bool:
    """Spend a deflection from the sealed round on the first attack that reaches it (F2)."""
    if defender not in state.planning.deflecting or not state.can_use(defender, "deflection"):
        return False
    state.planning.shielded[defender] = state.planning.deflecting[defender]
    state.players[defender].spent.add("deflection")
    return True
