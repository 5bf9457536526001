"""The moves of the planning week: what is checked alike in both of its rounds."""

from typing import Literal

from rules.facts.readings import Attack, Deflect, Withdraw
from rules.facts.source import Source
from rules.moves import open_round, sealed_round
from rules.moves.targets import illegal, same_queue
from rules.state.campaign import Campaign
from rules.state.outcomes import Cause, Referred, Refused, Verdict

Authority = Literal["player", "master", "overrule"]
"""On whose word a move is made.

The master's word skips the checks of channel and turn number. If he overrules, neither a leave, a
missing ability nor another player's attack stands in the way.
"""


def play(
    state: Campaign,
    player: str,
    move: Attack | Withdraw | Deflect,
    source: Source,
    authority: Authority,
) -> Verdict:
    """Check a move of the planning week, and have the present round make it."""
    if not state.plays(player):
        return Refused(Cause.NOT_A_PLAYER, player)
    can_add = state.phase == "execution" and isinstance(move, Attack)
    if not state.in_planning and not (can_add and authority == "overrule"):
        return Refused(Cause.NOT_PLANNING, can_overrule=can_add)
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
    if authority == "overrule":
        for name in filter(state.plays, (player, *(t.player or "" for t in attack.targets))):
            state.players[name].leave.discard(state.turn)
    if state.on_leave(player):
        return Refused(Cause.ON_LEAVE, can_overrule=True)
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
    if state.phase == "open":
        return open_round.declare(state, player, attack, source, authority == "overrule")
    return open_round.add_to_battle_list(state, player, attack, source)


def _wrong_form(state: Campaign, attack: Attack, source: Source) -> Cause | None:
    if attack.turn not in (None, state.turn):
        return Cause.OTHER_TURN
    if state.phase == "sealed":
        return None if source.channel == "pm" else Cause.PUBLIC_IN_SEALED
    return None if source.channel == "post" else Cause.PRIVATE_IN_OPEN


def _deflect(state: Campaign, player: str, source: Source, authority: Authority) -> Verdict:
    """Check that a player may deflect, and have the present round do it (F2)."""
    if not state.can_use(player, "deflection") and authority != "overrule":
        return Refused(Cause.NO_DEFLECTION, can_overrule=state.phase == "open")
    if state.phase == "sealed":
        return sealed_round.deflect(state, player, source)
    return open_round.deflect(state, player, source)
