"""G2, E4 and H3: where a battle's end puts its resource, and what changing that end does."""

from rules.facts.actions import Remedy
from rules.facts.battle import Battle, Report, Status
from rules.facts.source import Source
from rules.state.campaign import Campaign
from rules.state.holdings import copies, transfer
from rules.state.outcomes import Cause, Refused
from rules.state.records import Correction, Holder, Pool, holder_of


def decide(state: Campaign, battle: Battle, status: Status, result: Report | None) -> None:
    """Sets the end of a battle that no summary has announced yet, and moves its resource."""
    changed = battle.winner != (result.winner if result else None)
    if changed and battle.stake and (earlier := battle.result):
        _take_back(state, battle, earlier.source)
    battle.status, battle.result = status, result
    if changed and battle.stake and result:
        resource, origin = battle.stake.resource, holder_of(battle.stake)
        taker = _rightful_holder(state, battle, result.winner)
        battle.won_bare = not copies(state, origin, resource)
        if taker != origin and not battle.won_bare:
            transfer(state, resource, origin, taker, result.source, battle.number)


def prize_gone(state: Campaign, battle: Battle) -> bool:
    """Whether a ruling has moved a battle's resource away, which leaves only the victory to win."""
    if battle.stake and battle.undecided:
        return not copies(state, holder_of(battle.stake), battle.stake.resource)
    return battle.status == "played" and battle.won_bare


def _take_back(state: Campaign, battle: Battle, source: Source) -> None:
    """Return a battle's resource to where it was.

    It leaves no record: a result that was never announced is not part of a resource's history.
    """
    won = next((t for t in reversed(state.transfers) if t.battle == battle.number), None)
    if won and copies(state, won.taker, won.resource):
        transfer(state, won.resource, won.taker, won.giver, source, battle.number)
        state.transfers = [t for t in state.transfers if t.battle != battle.number]


def _rightful_holder(state: Campaign, battle: Battle, winner: str | None) -> Holder:
    assert battle.stake is not None
    if winner is None:
        return holder_of(battle.stake)
    if winner != state.red_hand:
        return winner
    stays = battle.neutral and not state.pack.options.red_hand_takes_neutral
    return Pool.NEUTRAL if stays else Pool.BOX


def correct(
    state: Campaign, battle: Battle, result: Report | None, remedy: Remedy | None, source: Source
) -> Refused | None:
    """Changes an announced end from now on, and leaves later battles as they were (H3)."""
    old, new = battle.winner, result.winner if result else None
    heirs = {_rightful_holder(state, battle, winner) for winner in (old, new) if battle.stake}
    if battle.stake is None or len(heirs) == 1:
        remedy = None
    else:
        resource = battle.stake.resource
        holder, fought_over = whereabouts(state, battle)
        if not fought_over:
            remedy = remedy or "move"
        if remedy is None or (remedy == "move" and not copies(state, holder, resource)):
            return Refused(Cause.NEEDS_REMEDY, resource)
        if remedy != "none":
            giver = holder if remedy == "move" else Pool.BOX
            taker = _rightful_holder(state, battle, new)
            transfer(state, resource, giver, taker, source, battle.number)
    if result or battle.result:
        repeat = sum(earlier.source.entry == source.entry for earlier in state.corrections)
        state.corrections.append(Correction(battle.number, old, new, remedy, source, repeat))
    battle.status, battle.result = "played" if result else "cancelled", result
    return None


def whereabouts(state: Campaign, battle: Battle) -> tuple[Holder, bool]:
    """Who has this battle's copy now, and whether it has been fought over since."""
    assert battle.stake is not None
    takers = {t.battle: t.taker for t in state.transfers}
    holder, fought_over = takers.get(battle.number, holder_of(battle.stake)), False
    for later in state.battles.values():
        fought = later.turn > battle.turn and later.status != "cancelled"
        stake = later.stake
        if fought and stake and (holder_of(stake), stake.resource) == (holder, battle.resource):
            holder, fought_over = takers.get(later.number, holder), True
    return holder, fought_over
