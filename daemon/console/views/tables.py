"""The campaign as it stands: the turn, the standings, the players and the resources."""

from collections import defaultdict

from flask import Blueprint, Response, abort

from daemon.console.context import books, seen, show, words
from rules.facts.battle import Battle
from rules.facts.messages import Edit, Message
from rules.master.deal import next_neutral
from rules.moves.sealed_round import queue
from rules.moves.spoils import prize_gone
from rules.moves.targets import free_targets
from rules.state import score
from templates.chart import chart_css, kpt_chart

routes = Blueprint("tables", __name__)


@routes.get("/turn")
@routes.get("/turn/<int:number>")
def turn(number: int | None = None) -> str:
    state = seen().state
    number = state.turn if number is None else number
    if number > state.turn:
        abort(404)
    present = number == state.turn
    battles = state.current if present else [b for b in state.battles.values() if b.turn == number]
    free = defaultdict(list)
    if present and state.phase == "open":
        for target in free_targets(state):
            free[target.player].append(target.resource)
    return show(
        "turn.html",
        number=number,
        present=present,
        turns=sorted({state.turn, *(battle.turn for battle in state.battles.values())}),
        queue=queue(state) if present else [],
        battles=sorted(battles, key=lambda battle: battle.status != "disputed"),
        misses=state.misses_in(number),
        free=free,
        prize_gone=prize_gone,
        texts=_disputed_words(battles),
    )


def _disputed_words(battles: list[Battle]) -> dict[int, Message | Edit]:
    """What each side of a dispute wrote, by journal entry."""
    journal, disputed = books().journal(), (b for b in battles if b.status == "disputed")
    said = (r.source.entry for b in disputed for r in (*b.reports.values(), *b.objections.values()))
    return {n: entry for n in said if isinstance(entry := journal[n - 1], Message | Edit)}


@routes.get("/standings")
def standings() -> str:
    state = seen().state
    rows = [(row, score.explain(state, row.player)) for row in score.standings(state)]
    chart = kpt_chart(state, words().language)
    return show("standings.html", rows=rows, chart=chart)


@routes.get("/standings.css")
def chart_style() -> Response:
    return Response(chart_css(), mimetype="text/css")


@routes.get("/players")
def players() -> str:
    state = seen().state
    armies = {name: score.army(state, name) for name in state.roster}
    return show("players.html", armies=armies)


@routes.get("/resources")
def resources() -> str:
    state = seen().state
    holders = defaultdict(list)
    for name in state.roster:
        for resource in state.hands[name]:
            holders[resource].append(name)
    return show("resources.html", holders=holders, coming=next_neutral(state))
