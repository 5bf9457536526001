"""G2, E4 and H3: where a battle's end puts its resource, and what changing that end does."""

from rules.facts.actions import Remedy
from rules.facts.battle import Battle, Report, Status
from rules.facts.source import Source
from rules.state.campaign import Campaign
from rules.state.holdings import copies, move
from rules.state.outcomes import Cause, Refused
from rules.state.records import Correction, Place, Pool, place_of


def decide(state: Campaign, battle: Battle, status: Status, verdict: Report | None) -> None:
    """Sets the end of a battle that no summary has announced yet, and moves its resource."""
    changed = battle.winner != (verdict.winner if verdict else None)
    if changed and battle.stake and (earlier := battle.verdict):
        _take_back(state, battle, earlier.source)
    battle.status, battle.verdict = status, verdict
    if changed and battle.stake and verdict:
        resource, origin = battle.stake.resource, place_of(battle.stake)
        taker = _rightful_place(state, battle, verdict.winner)
        battle.won_bare = not copies(state, origin, resource)
        if taker != origin and not battle.won_bare:
            move(state, resource, origin, taker, verdict.source, battle.number)


def prize_gone(state: Campaign, battle: Battle) -> bool:
    """Whether a ruling has moved a battle's resource away, which leaves only the victory to win."""
    if battle.stake and battle.undecided:
        return not copies(state, place_of(battle.stake), battle.stake.resource)
    return battle.status == "played" and battle.won_bare


def _take_back(state: Campaign, battle: Battle, source: Source) -> None:
    """Return a battle's resource to where it was.

    It leaves no record: a result that was never announced is not part of a resource's history.
    """
    won = next((t for t in reversed(state.transfers) if t.battle == battle.number), None)
    if won and copies(state, won.taker, won.resource):
        move(state, won.resource, won.taker, won.giver, source, battle.number)
        state.transfers = [t for t in state.transfers if t.battle != battle.number]


def _rightful_place(state: Campaign, battle: Battle, winner: str | None) -> Place:
    assert battle.stake is not None
    if winner is None:
        return place_of(battle.stake)
    if winner != state.red_hand:
        return winner
    stays = battle.neutral and not state.pack.options.red_hand_takes_neutral
    return Pool.NEUTRAL if stays else Pool.BOX


def correct(
    state: Campaign, battle: Battle, verdict: Report | None, remedy: Remedy | None, source: Source
) -> Refused | None:
    """Changes an announced end from now on, and leaves later battles as they were (H3)."""
    old, new = battle.winner, verdict.winner if verdict else None
    heirs = {_rightful_place(state, battle, winner) for winner in (old, new) if battle.stake}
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
            move(state, resource, giver, _rightful_place(state, battle, new), source, battle.number)
    if verdict or battle.verdict:
        repeat = sum(earlier.source.entry == source.entry for earlier in state.corrections)
        state.corrections.append(Correction(battle.number, old, new, remedy, source, repeat))
    battle.status, battle.verdict = "played" if verdict else "cancelled", verdict
    return None


def whereabouts(state: Campaign, battle: Battle) -> tuple[Place, bool]:
    """Who has this battle's copy now, and whether it has been fought over since."""
    assert battle.stake is not None
    takers = {t.battle: t.taker for t in state.transfers}
    holder, fought_over = takers.get(battle.number, place_of(battle.stake)), False
    for later in state.battles.values():
        fought = later.turn > battle.turn and later.status != "cancelled"
        stake = later.stake
        if fought and stake and (place_of(stake), stake.resource) == (holder, battle.resource):
            holder, fought_over = takers.get(later.number, holder), True
    return holder, fought_over
