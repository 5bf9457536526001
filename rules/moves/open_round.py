"""D. The open round: declarations are public, and take effect at once."""

from dataclasses import replace

from rules.facts.readings import Attack, Target, Withdraw
from rules.facts.source import Source
from rules.moves.sealed_round import instead_or_as_well
from rules.moves.targets import (
    attacks_by,
    battle_over,
    displace,
    grant,
    obstacle,
    release,
    same_queue,
    this_turn,
    turn_away,
)
from rules.state.campaign import Campaign
from rules.state.outcomes import Accepted, Cause, Referred, Refused, Verdict


def declare(
    state: Campaign, player: str, attack: Attack, source: Source, overrule: bool
) -> Verdict:
    """Grant an attack at once, if its author may attack and the target is free (D2 to D4)."""
    held = _targets(state, player)
    wanted = [target for target in attack.targets if target not in held]
    if not wanted:
        return Accepted("unchanged", held)
    if stop := _beyond_his_share(state, player, attack, wanted):
        if not overrule:
            return stop
        _make_room(state, player, attack, wanted)
    if len(wanted) + len(attacks_by(state, player)) > 1:
        state.planning.doubling.add(player)
    missed = [miss for t in wanted if (miss := _attempt(state, player, t, source, overrule))]
    if len(missed) == len(wanted):
        return missed[0]
    state.planning.deflected.pop(player, None)
    return Accepted("granted", _targets(state, player), tuple(missed))


def _targets(state: Campaign, player: str) -> tuple[Target, ...]:
    return tuple(battle.stake for battle in attacks_by(state, player) if battle.stake)


def _beyond_his_share(
    state: Campaign, player: str, attack: Attack, wanted: list[Target]
) -> Refused | Referred | None:
    """B2, D2, D4 and F1: whether he may make these attacks on top of those that he has."""
    granted = len(attacks_by(state, player))
    if not granted:
        may = state.pack.options.open_round_for_all or player in state.planning.outrun
        return None if may else Refused(Cause.NOT_OUTRUN, can_overrule=True)
    final = Refused(Cause.ALREADY_ATTACKING, can_overrule=True)
    if not state.can_use(player, "double_attack") or granted + len(wanted) > 2:
        return final
    if any(same_queue(old, wanted[0]) for old in _targets(state, player)):
        return Refused(Cause.ONE_DEFENDER, can_overrule=True)
    asks_for_both = attack.relation == "as_well" or len(attack.targets) == 2
    if asks_for_both or player in state.planning.doubling:
        return None
    return final if attack.relation == "instead" else instead_or_as_well(attack)


def _make_room(state: Campaign, player: str, attack: Attack, wanted: list[Target]) -> None:
    """Drop a player's old targets for his new ones, where the master overrules D4."""
    for battle in attacks_by(state, player):
        collides = battle.stake and any(same_queue(battle.stake, target) for target in wanted)
        if collides or (attack.relation != "as_well" and battle.stake not in attack.targets):
            release(state, battle, player)


def _attempt(
    state: Campaign, player: str, target: Target, source: Source, overrule: bool
) -> Refused | None:
    if blocked := obstacle(state, target):
        cause, rivals = blocked
        if not overrule:
            turn_away(state, player, target, source, cause, rivals)
            return Refused(cause, target.player or target.resource, can_overrule=True)
        if battle := battle_over(state, target):
            displace(state, battle, Cause.OUTRUN, ((player, source),))
    grant(state, player, target, source)
    return None


def withdraw(state: Campaign, player: str, by_master: bool) -> Verdict:
    granted = attacks_by(state, player)
    if granted and not by_master:
        return Referred(Cause.WITHDRAWING_GRANTED, (Withdraw(),))
    for battle in granted:
        release(state, battle, player)
    state.planning.withdrawn.add(player)
    state.planning.deflected.pop(player, None)
    return Accepted("withdrawn")


def deflect(state: Campaign, player: str, source: Source) -> Verdict:
    """Turn away the attack on a player who uses his deflection (F2)."""
    attacks = (b for b in this_turn(state) if b.stake and b.stake.player == player)
    battle = next((b for b in attacks if b.attacker != state.red_hand and b.undecided), None)
    if battle is None:
        return Refused(Cause.NOBODY_TO_DEFLECT)
    attacker = displace(state, battle, Cause.DEFLECTED, ((player, source),))
    state.planning.deflected[attacker] = source.at
    state.planning.shielded[player] = source
    state.players[player].spent.add("deflection")
    return Accepted("deflected")


def close(state: Campaign) -> None:
    """End the round: lone claimants meet the Red Hand (E2), and double attacks are spent (F1)."""
    for battle in this_turn(state):
        battle.defender = battle.defender or state.red_hand
    for name in state.planning.doubling:
        if len(attacks_by(state, name)) > 1:
            state.players[name].spent.add("double_attack")


def add_to_battle_list(state: Campaign, player: str, attack: Attack, source: Source) -> Verdict:
    """Add an attack after the list is out, where the master overrules B4.

    Battles that are already listed give way to nobody (H3).
    """
    verdict = declare(state, player, attack, source, overrule=False)
    close(state)
    return replace(verdict, can_overrule=False) if isinstance(verdict, Refused) else verdict
