"""The club's public page: one HTML file for any static host.

It reads only standings, holdings and battles. The master's reasons stay out too, since he may
have left them out of the announcement.
"""

from datetime import tzinfo

from markupsafe import Markup

from rules.facts.pack import Language
from rules.state.campaign import Campaign
from rules.state.records import Holder, Pool
from rules.state.score import Point, explain, standings
from templates.chart import chart_css, kpt_by_turn, kpt_chart
from templates.language import Formats, alphabetical
from templates.markup import page_file, render
from templates.shapes import Data, Shapes, fate, ranking


def public_page(state: Campaign, language: Language, zone: tzinfo) -> str:
    """Renders the whole page. `state` is the one just after the last announcement."""
    shapes = Shapes(state, Formats(language), zone)
    # The arrows tell what the last summary changed.
    before = state.history.get(max(state.history, default=0) - 1, ())
    scores = kpt_by_turn(state)
    players = [
        row
        | {
            "faction": state.factions[row["player"]],
            "points": [_point(shapes, row["player"], p) for p in explain(state, row["player"])],
            "by_turn": list(scores.get(row["player"], {}).values()),
        }
        for row in ranking(standings(state), before)
    ]
    turns: dict[int, list[Data]] = {}
    for battle in state.battles.values():
        turns.setdefault(battle.turn, []).append(shapes.battle(battle))
    page = render(
        "public.html",
        language,
        css=Markup(page_file("public.css") + chart_css()),
        campaign=state.pack.name,
        turn=state.turn,
        phase=state.phase,
        announced=shapes.formats.day(state.since.at, zone) if state.since.entry > 1 else None,
        players=players,
        chart=kpt_chart(state, language),
        neutral=[shapes.resource(name) for name in alphabetical(state.neutral)],
        turns=sorted(turns.items(), reverse=True),
        histories=_histories(state),
    )
    return f"{page}\n"


def _point(shapes: Shapes, player: str, point: Point) -> Data:
    state, source = shapes.state, point.source
    is_dealt = source in (state.dealt, state.players[player].joined)
    is_private = source.channel == "pm"
    return {
        "kind": point.kind,
        "kpt": point.points,
        "resource": shapes.resource(point.resource) if point.resource else None,
        "battle": point.battle,
        "channel": None if is_dealt else source.channel,
        "day": None if is_dealt or is_private else shapes.formats.day(source.at, shapes.zone),
    }


def _histories(state: Campaign) -> list[Data]:
    def player(holder: Holder) -> str | None:
        return None if isinstance(holder, Pool) else holder

    moves: dict[str, list[Data]] = {}
    for t in state.transfers:
        move = {"giver": player(t.giver), "taker": player(t.taker), "fate": fate(t)}
        moves.setdefault(t.resource, []).append(move | {"turn": t.turn, "battle": t.battle})
    return [
        {
            "name": name,
            "holders": [holder for holder in state.roster if name in state.hands[holder]],
            "neutral": name in state.neutral,
            "moves": moves[name],
        }
        for name in alphabetical(moves)
    ]
