"""A4: what is announced binds, even if a later engine would have worked it out otherwise."""

from collections import Counter

from rules.facts.actions import Announced, ListedBattle
from rules.facts.battle import Battle, Report
from rules.facts.source import Source
from rules.moves.spoils import decide
from rules.state.campaign import Campaign
from rules.state.holdings import transfer
from rules.state.records import Adjustment, Pool
from rules.state.score import standings


def announced(state: Campaign) -> Announced:
    """What an announcement tells, given the state just after it."""
    rows = standings(state)
    return Announced(
        battles=tuple(_listed(battle) for battle in state.current),
        hands={row.player: row.resources for row in rows},
        kpt={row.player: row.kpt for row in rows},
    )


def _listed(b: Battle) -> ListedBattle:
    return ListedBattle(
        number=b.number,
        attacker=b.attacker,
        defender=b.defender,
        stake=b.stake,
        status=b.status,
        winner=b.winner,
    )


def bind(state: Campaign, told: Announced, source: Source) -> None:
    """Make the state agree with what was announced, with the announcement as the source."""
    _bind_battles(state, [b for b in told.battles if _can_be_bound(state, b)], source)
    for player in filter(state.plays, told.hands):
        held = Counter(state.hands[player])
        due = Counter(name for name in told.hands[player] if name in state.pack.catalogue)
        for resource in (held - due).elements():
            transfer(state, resource, player, Pool.BOX, source)
        for resource in (due - held).elements():
            transfer(state, resource, Pool.BOX, player, source)
    for row in standings(state):
        if gap := told.kpt.get(row.player, row.kpt) - row.kpt:
            state.adjustments.append(Adjustment(state.turn, row.player, gap, "adjustment", source))


def _can_be_bound(state: Campaign, listed: ListedBattle) -> bool:
    """Whether an announced battle can be put into the state.

    A transcript that was edited by hand may list a stranger, or reuse an old number.
    """
    names = (listed.attacker, listed.defender, listed.winner, listed.stake and listed.stake.player)
    known = all(name in state.players or name in (None, state.red_hand) for name in names)
    holds = listed.stake is None or listed.stake.player != state.red_hand
    battle = state.battles.get(listed.number)
    return known and holds and (battle is None or battle in state.current)


def _bind_battles(state: Campaign, told: list[ListedBattle], source: Source) -> None:
    line_ups = {(b.number, b.attacker, b.defender, b.stake) for b in told}
    for battle in state.current:
        if (battle.number, battle.attacker, battle.defender, battle.stake) not in line_ups:
            decide(state, battle, "cancelled", None)
            del state.battles[battle.number]
    state.current = []
    for listed in {listed.number: listed for listed in told}.values():
        battle = state.battles.get(listed.number) or _restore(state, listed, source)
        if _listed(battle) != listed:
            result = Report(listed.winner, None, source) if listed.winner else None
            decide(state, battle, listed.status, result)
        state.current.append(battle)


def _restore(state: Campaign, listed: ListedBattle, source: Source) -> Battle:
    battle = Battle(state.turn, listed.number, listed.attacker, listed.defender, listed.stake)
    claimants = battle.sides if battle.neutral else (battle.attacker,)
    battle.claims = dict.fromkeys(claimants, source)
    state.battles[battle.number] = battle
    state.planning.numbers = max(state.planning.numbers, int(battle.number.partition(".")[2]))
    return battle
