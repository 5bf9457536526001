"""The master's own hand in the game: the Red Hand, battles, points and resources."""

from dataclasses import replace

from rules.facts.actions import Adjust, BattleRef, Cancel, Carry, GiveOrTake, RedHand, RuleOnBattle
from rules.facts.battle import Battle
from rules.facts.readings import Target
from rules.facts.source import Source
from rules.master.roster import unknown_resource
from rules.moves import results
from rules.moves.spoils import correct, decide
from rules.moves.targets import attacks_by, battle_over, displace, grant, illegal
from rules.state.campaign import Campaign
from rules.state.holdings import copies, transfer
from rules.state.outcomes import DONE, Accepted, Cause, Outcome, Refused, Verdict
from rules.state.records import Adjustment, Pool, holder_of


def send_red_hand(state: Campaign, action: RedHand, source: Source) -> Verdict:
    """Add a battle of the Red Hand's (E3)."""
    if state.phase != "open":
        return Refused(Cause.WRONG_PHASE, state.phase)
    if action.attacker is not None and action.target is None:
        return _spar(state, action.attacker, action.overrule, source)
    target = action.target
    if target is None or target.player is None or action.attacker is not None:
        return Refused(Cause.NO_TARGET)
    if refusal := illegal(state, state.red_hand, target):
        return refusal
    if battle := battle_over(state, target):
        if not action.overrule:
            return Refused(Cause.TAKEN, target.player, can_overrule=True)
        displace(state, battle, Cause.TAKEN, ((state.red_hand, source),))
    grant(state, state.red_hand, target, source)
    return DONE


def _spar(state: Campaign, player: str, overrule: bool, source: Source) -> Verdict:
    if not state.plays(player):
        return Refused(Cause.UNKNOWN_PLAYER, player)
    if state.on_leave(player):
        return Refused(Cause.ON_LEAVE, player)
    if attacks_by(state, player) and not overrule:
        return Refused(Cause.ALREADY_ATTACKING, player, can_overrule=True)
    grant(state, player, None, source)
    state.planning.deflected.pop(player, None)
    return DONE


def find_battle(state: Campaign, ref: str | BattleRef) -> Battle | Refused:
    if isinstance(ref, str):
        return state.battles.get(ref) or Refused(Cause.NO_BATTLE, ref)
    fits = [
        battle
        for battle in state.current
        if (battle.attacker, battle.defender) == (ref.attacker, ref.defender)
        and battle.resource == ref.resource
        and ref.neutral in (None, battle.neutral)
    ]
    if len(fits) > 1:
        fits = [battle for battle in fits if not battle.carried]
    if len(fits) == 1:
        return fits[0]
    return Refused(
        Cause.WHICH_BATTLE if fits else Cause.NO_BATTLE, f"{ref.attacker} - {ref.defender}"
    )


def rule_on(state: Campaign, action: RuleOnBattle, source: Source) -> Verdict:
    battle = find_battle(state, action.battle)
    if isinstance(battle, Refused):
        return battle
    return results.rule(state, battle, action.winner, action.score, action.remedy, source)


def lift_fines(state: Campaign, outcome: Outcome) -> None:
    """Take back the fines for not playing the battle that this outcome has decided (G5)."""
    number = outcome.verdict.battle if isinstance(outcome.verdict, Accepted) else None
    if number is None or state.battles[number].status != "played":
        return
    pardoned = tuple(dict.fromkeys(a.player for a in state.adjustments if a.battle == number))
    state.adjustments = [a for a in state.adjustments if a.battle != number]
    state.corrections = [
        replace(c, pardoned=pardoned) if pardoned and c.source == outcome.source else c
        for c in state.corrections
    ]


def cancel(state: Campaign, action: Cancel, source: Source) -> Verdict:
    """Call a battle off, and fine those whom the master names (G5)."""
    battle = find_battle(state, action.battle)
    if isinstance(battle, Refused):
        return battle
    for name in action.fine:
        if name not in battle.sides or name == state.red_hand:
            return Refused(Cause.NOT_IN_BATTLE, name)
    if battle.closed_in is None:
        decide(state, battle, "cancelled", None)
    elif refusal := correct(state, battle, None, action.remedy, source):
        return refusal
    state.adjustments += [
        Adjustment(state.turn, name, -state.pack.fine_points, "fine", source, battle.number)
        for name in dict.fromkeys(action.fine)
    ]
    return DONE


def carry(state: Campaign, action: Carry, _: Source) -> Verdict:
    """Let an unplayed battle go on into the next turn (G5)."""
    battle = find_battle(state, action.battle)
    if isinstance(battle, Refused):
        return battle
    if not battle.undecided:
        return Refused(Cause.BATTLE_OVER, battle.number)
    battle.carry = True
    return DONE


def adjust(state: Campaign, action: Adjust, source: Source) -> Verdict:
    if not state.plays(action.player):
        return Refused(Cause.UNKNOWN_PLAYER, action.player)
    state.adjustments.append(
        Adjustment(state.turn, action.player, action.points, "adjustment", source)
    )
    return DONE


def give_or_take(state: Campaign, action: GiveOrTake, source: Source) -> Verdict:
    if action.player is not None and not state.plays(action.player):
        return Refused(Cause.UNKNOWN_PLAYER, action.player)
    if refusal := unknown_resource(state, [action.resource]):
        return refusal
    target = Target(player=action.player, resource=action.resource)
    holder = holder_of(target)
    held = copies(state, holder, action.resource)
    if action.do == "give":
        if holder is Pool.NEUTRAL and held:
            return Refused(Cause.ALREADY_NEUTRAL, action.resource)
        transfer(state, action.resource, Pool.BOX, holder, source)
        return DONE
    if not held:
        return Refused(Cause.NOT_THERE, action.resource)
    staked = sum(battle.undecided and battle.stake == target for battle in state.current)
    if held <= staked and not action.overrule:
        return Refused(Cause.AT_STAKE, action.resource, can_overrule=True)
    transfer(state, action.resource, holder, Pool.BOX, source)
    return DONE
