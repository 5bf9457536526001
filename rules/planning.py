"""The moves of the planning week: what is checked alike in both of its rounds."""

from typing import Literal

from rules import open_round, sealed_round
from rules.outcomes import Accepted, Cause, Question, Referred, Refused, Verdict
from rules.readings import Attack, Deflect, Withdraw
from rules.source import Source
from rules.state import Campaign
from rules.targets import displace, illegal, same_queue, this_turn

Authority = Literal["player", "master", "overrule"]
"""On whose word a move is made. The master's waives the form; overruling, the rights of others."""


def play(
    state: Campaign,
    player: str,
    move: Attack | Withdraw | Deflect,
    source: Source,
    authority: Authority,
) -> Verdict:
    if not state.plays(player):
        return Refused(Cause.NOT_A_PLAYER, player)
    if not state.in_planning:
        return Refused(Cause.NOT_PLANNING)
    if isinstance(move, Attack):
        return _declare(state, player, move, source, authority)
    if isinstance(move, Deflect):
        return _deflect(state, player, source, authority)
    if state.phase == "sealed":
        return sealed_round.withdraw(state, player)
    return open_round.withdraw(state, player, by_master=authority != "player")


def _declare(
    state: Campaign, player: str, attack: Attack, source: Source, authority: Authority
) -> Verdict:
    if state.on_leave(player):
        return Refused(Cause.ON_LEAVE)
    if authority == "player" and (cause := _wrong_form(state, attack, source)):
        return Referred(cause, (attack,))
    for target in attack.targets:
        if refusal := illegal(state, player, target):
            return refusal
    if len(attack.targets) == 2:
        if same_queue(*attack.targets):
            return Refused(Cause.ONE_DEFENDER)
        if not state.can_use(player, "double_attack") and authority != "overrule":
            return Refused(Cause.NO_DOUBLE_ATTACK, can_overrule=True)
    if state.phase == "sealed":
        return sealed_round.declare(state, player, attack, source)
    verdict = open_round.declare(state, player, attack, source, authority == "overrule")
    if isinstance(verdict, Accepted):
        _ask_about_tied_deflections(state, attack, source)
    return verdict


def _wrong_form(state: Campaign, attack: Attack, source: Source) -> Cause | None:
    if attack.turn not in (None, state.turn):
        return Cause.OTHER_TURN
    if state.phase == "sealed":
        return None if source.channel == "pm" else Cause.PUBLIC_IN_SEALED
    return None if source.channel == "post" else Cause.PRIVATE_IN_OPEN


def _deflect(state: Campaign, player: str, source: Source, authority: Authority) -> Verdict:
    """F2."""
    if not state.can_use(player, "deflection") and authority != "overrule":
        return Refused(Cause.NO_DEFLECTION, can_overrule=state.phase == "open")
    state.planning.deflecting[player] = source
    if state.phase == "sealed":
        return Accepted("deflection_queued")
    attacks = (b for b in this_turn(state) if b.stake and b.stake.player == player)
    battle = next((b for b in attacks if b.attacker != state.red_hand and b.undecided), None)
    if battle is None:
        return Refused(Cause.NOBODY_TO_DEFLECT)
    if authority == "player" and source.ties_with(battle.claims[battle.attacker]):
        return Referred(Cause.SAME_MINUTE, (Deflect(),))
    attacker = displace(state, battle, Cause.DEFLECTED, ((player, source),))
    state.planning.deflected[attacker] = source.at
    state.planning.shielded[player] = source
    state.players[player].spent.add("deflection")
    return Accepted("deflected")


def _ask_about_tied_deflections(state: Campaign, attack: Attack, source: Source) -> None:
    """A deflection that found no attacker may really have come after this attack (B3)."""
    for defender in (target.player for target in attack.targets if target.player):
        idle = state.planning.deflecting.get(defender)
        if idle and idle.ties_with(source) and defender not in state.planning.shielded:
            question = Question(idle, defender, Cause.SAME_MINUTE, Deflect(), (Deflect(),))
            state.questions[idle.ref] = question
