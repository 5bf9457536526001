"""Gathers the variables that each announcement's template gets."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import takewhile

from rules.due.occasions import Due, Kind
from rules.facts.source import Source
from rules.moves.spoils import prize_gone
from rules.moves.targets import this_turn
from rules.state.campaign import Campaign
from rules.state.outcomes import Cause, Outcome
from rules.state.records import Pool
from rules.state.score import standings, tables
from templates.shapes import Data, Shapes, ranking


def _registration(shapes: Shapes, _: Due) -> Data:
    pack = shapes.state.pack
    return {
        "factions": [faction.name for faction in pack.factions],
        "hand_size": pack.hand_size,
        "army_points": pack.army_points,
        "planning_days": pack.calendar.sealed_days + pack.calendar.open_days,
        "execution_days": pack.calendar.execution_days,
    }


def _deal(shapes: Shapes, _: Due) -> Data:
    return {"hands": [shapes.hand(name) for name in shapes.state.roster], "seed": shapes.state.seed}


def _opening(shapes: Shapes, _: Due) -> Data:
    state = shapes.state
    new = {
        t.resource for t in state.transfers if t.source == state.since and t.taker is Pool.NEUTRAL
    }
    return {
        "new": [shapes.resource(name) for name in state.neutral if name in new],
        "unclaimed": [shapes.resource(name) for name in state.neutral if name not in new],
        "hands": [shapes.hand(name) for name in state.roster],
        "on_leave": [name for name in state.roster if state.on_leave(name)],
        "carried": _carried(shapes),
    }


def _interim(shapes: Shapes, _: Due) -> Data:
    state = shapes.state
    battles = [battle for battle in this_turn(state) if battle.undecided]
    misses = state.misses_in(state.turn)
    acted = {miss.player for miss in misses}.union(*(battle.claims for battle in battles))
    entered = [(miss.player, miss.source) for miss in misses]
    entered += [claim for battle in battles for claim in battle.claims.items()]

    def missed(wanted: Callable[[Cause], bool]) -> list[str]:
        return list(dict.fromkeys(miss.player for miss in misses if wanted(miss.cause)))

    return {
        "battles": [shapes.battle(battle) for battle in battles],
        "entered": _entered(shapes, entered),
        "outrun": missed(lambda cause: cause is Cause.OUTRUN),
        "deflected": missed(lambda cause: cause is Cause.DEFLECTED),
        "void": missed(lambda cause: cause not in (Cause.OUTRUN, Cause.DEFLECTED)),
        "shielded": list(state.planning.shielded),
        # C4: one who withdrew must look just like one who never wrote.
        "idle": [name for name in state.roster if name not in acted and not state.on_leave(name)],
        "open_to_all": state.pack.options.open_round_for_all,
        "free": shapes.free(),
    }


def _entered(shapes: Shapes, claims: list[tuple[str, Source]]) -> list[Data]:
    """Lists the declarations that the master entered for players (rule B6).

    His reason is left out, since it may speak of a target that was later replaced.
    """
    by_hand = {(source.at, player) for player, source in claims if source.channel == "entry"}
    return [
        {"player": player, "time": shapes.formats.moment(at, shapes.zone)}
        for at, player in sorted(by_hand)
    ]


def _battle_list(shapes: Shapes, _: Due) -> Data:
    state = shapes.state
    return {
        "battles": [shapes.battle(battle) for battle in this_turn(state) if battle.undecided],
        "carried": _carried(shapes),
        "armies": {side: shapes.army(side) for b in state.current for side in b.sides},
        "painted_bonus": state.pack.painted_bonus,
        "no_proxy_bonus": state.pack.no_proxy_bonus,
    }


def _carried(shapes: Shapes) -> list[Data]:
    return [shapes.battle(b) for b in shapes.state.current if b.carried and b.undecided]


def _summary(shapes: Shapes, _: Due) -> Data:
    state = shapes.state
    before = state.history.get(state.turn - 1, ())
    news = [
        o
        for o in _since(state, state.turn - 1)
        if o.turn == state.turn or _is_after(o, state.turn - 1)
    ]
    entries = {outcome.source.entry for outcome in news}
    ranked = {row.player for row in before}
    late = {outcome.source.entry for outcome in news if outcome.turn > 0}
    joined = [name for name, player in state.players.items() if player.joined.entry in late]
    return {
        "battles": [shapes.battle(battle) for battle in state.current],
        "adjustments": _adjustments(state, entries),
        "corrections": [
            shapes.correction(c) for c in state.corrections if c.source.entry in entries
        ],
        "joined": [name for name in joined if state.plays(name)],
        "left": [n for n in state.players if (n in ranked or n in joined) and not state.plays(n)],
        "standings": ranking(state.history[state.turn], before),
    }


def _since(state: Campaign, turn: int) -> Iterator[Outcome]:
    """Yields the outcomes of this turn and later ones, the latest first."""
    return takewhile(lambda outcome: outcome.turn >= turn, reversed(state.outcomes))


def _is_after(outcome: Outcome, turn: int) -> bool:
    """Tells whether an outcome came in the pause after this turn, and so missed its summary."""
    return outcome.turn == turn and outcome.phase in ("registration", "between", "finished")


def _adjustments(state: Campaign, entries: set[int]) -> list[Data]:
    """Lists fines, and the points and resources that the master gave or took."""
    blank: Data = dict.fromkeys(("battle", "gained", "lost"))
    found = [
        blank | {"player": a.player, "kpt": a.points, "battle": a.battle, "reason": a.source.reason}
        for a in state.adjustments
        if a.source.entry in entries
    ]
    for t in state.transfers:
        player = t.taker if t.giver is Pool.BOX else t.giver
        if t.battle or t.source.entry not in entries or not isinstance(player, str):
            continue
        if state.plays(player) and t.source not in (state.dealt, state.players[player].joined):
            way, sign = ("gained", 1) if player == t.taker else ("lost", -1)
            kpt = sign * state.pack.catalogue[t.resource].points
            found.append(
                blank | {"player": player, "kpt": kpt, way: t.resource, "reason": t.source.reason}
            )
    return found


def _finale(shapes: Shapes, _: Due) -> Data:
    state = shapes.state
    rows = standings(state)
    played = [battle for battle in state.battles.values() if battle.status == "played"]
    entries = {o.source.entry for o in _since(state, state.turn) if _is_after(o, state.turn)}
    return {
        "revised": bool(state.revisions),
        "undecided": _carried(shapes),
        "decided": [shapes.battle(battle) for battle in played if battle.closed_in is None],
        "standings": ranking(rows),
        "adjustments": _adjustments(state, entries),
        "chronicle": [
            {
                "turn": turn,
                "battles": sum((battle.closed_in or state.turn) == turn for battle in played),
                "leaders": [row.player for row in table if row.place == 1],
                "kpt": table[0].kpt,
            }
            # The first standings are those before any turn that these books know.
            for turn, table in sorted(tables(state).items())[1:]
            if table
        ],
        "most_victories": _record(Counter({row.player: row.victories for row in rows})),
        "most_contested": _record(Counter(b.resource for b in played if b.resource)),
    }


def _record(counts: Counter[str]) -> Data | None:
    """Finds the names with the highest count. A count of one is no record."""
    most = max(counts.values(), default=0)
    names = [name for name, count in counts.items() if count == most]
    return {"names": names, "count": most} if most > 1 else None


def _correction(shapes: Shapes, due: Due) -> Data:
    assert due.correction is not None
    state = shapes.state
    resource = state.battles[due.correction.battle].resource
    running = (b for b in state.current if b.undecided and b.resource == resource)
    return {
        "correction": shapes.correction(due.correction),
        "prizeless": [shapes.battle(battle) for battle in running if prize_gone(state, battle)],
    }


def _extension(shapes: Shapes, _: Due) -> Data:
    extension = shapes.state.extension
    return {"reason": extension.reason if extension else ""}


def _amendment(shapes: Shapes, due: Due) -> Data:
    assert due.repricing is not None
    state = shapes.state
    return {
        "resources": [
            shapes.resource(name)
            | {"old_kpt": old, "holders": [p for p in state.roster if name in state.hands[p]]}
            for name, old in due.repricing.old_points
        ],
        "reason": due.repricing.source.reason,
    }


def _standings(shapes: Shapes, _: Due) -> Data:
    state = shapes.state
    return {
        "standings": ranking(standings(state)),
        "hands": [shapes.hand(name) for name in state.roster],
        "neutral": [shapes.resource(name) for name in state.neutral],
    }


VARIABLES: dict[Kind, Callable[[Shapes, Due], Data]] = {
    "registration": _registration,
    "deal": _deal,
    "opening": _opening,
    "interim": _interim,
    "battle_list": _battle_list,
    "summary": _summary,
    "finale": _finale,
    "correction": _correction,
    "extension": _extension,
    "standings": _standings,
    "amendment": _amendment,
}
