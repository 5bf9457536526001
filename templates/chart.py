"""Draws each player's KPT by turn, as an inline SVG that `chart_css()` styles.

Across it is laid out in per cent and down in pixels, so that it fits a phone without shrinking
its text.
"""

from itertools import accumulate, count
from math import ceil

from markupsafe import Markup

from rules.facts.pack import Language
from rules.state.campaign import Campaign
from rules.state.score import tables
from templates.markup import page_file, render

_NAMED = 8
"""How many leaders get a colour and a label. More colours could not be told apart."""
_HEIGHT, _TOP, _BOTTOM = 320, 12, 272
_LABEL_GAP = 17
_LABEL_LETTERS = 13
_MOST_TICKS = 6


def chart_css() -> str:
    return page_file("chart.css")


def kpt_chart(state: Campaign, language: Language) -> Markup:
    """Draws the chart, or until a turn has closed, a paragraph that says there is none."""
    series = kpt_by_turn(state)
    by_turn = tables(state)
    turns = sorted(by_turn)
    if len(turns) < 2 or not series:
        return render("chart.html", language, lines=[])
    levels = _levels([kpt for scores in series.values() for kpt in scores.values()])
    across = {turn: f"{100 * n / (len(turns) - 1):.4g}%" for n, turn in enumerate(turns)}

    def down(kpt: int) -> float:
        share = (kpt - levels[0]) / (levels[-1] - levels[0])
        return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)

    leaders = by_turn[turns[-1]][:_NAMED]
    heights = _spread([down(row.kpt) for row in leaders])
    labels = {
        row.player: {"colour": colour, "name": _shorten(row.player), "y": y}
        for colour, (row, y) in enumerate(zip(leaders, heights, strict=True), 1)
    }
    lines = [
        {
            "player": player,
            "label": labels.get(player),
            "points": [{"x": across[t], "y": down(k), "kpt": k} for t, k in series[player].items()],
        }
        # The leader is drawn last, and so on top.
        for player in (*(name for name in series if name not in labels), *reversed(labels))
    ]
    return render(
        "chart.html",
        language,
        lines=lines,
        height=_HEIGHT,
        bottom=_BOTTOM,
        levels=[(level, down(level)) for level in levels],
        turns=[(turn, across[turn]) for turn in turns[:: -ceil(len(turns) / (_MOST_TICKS + 1))]],
    )


def kpt_by_turn(state: Campaign) -> dict[str, dict[int, int]]:
    series: dict[str, dict[int, int]] = {}
    for turn, rows in sorted(tables(state).items()):
        for row in rows:
            series.setdefault(row.player, {})[turn] = row.kpt
    return series


def _levels(scores: list[int]) -> range:
    """Picks round numbers for the grid lines, spanning the scores and zero."""
    low, high = min(0, *scores), max(1, *scores)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * _MOST_TICKS)
    return range(low // step * step, high + step, step)


def _spread(wanted: list[float]) -> list[float]:
    """Moves labels, given from the top, just far enough apart not to overlap."""
    heights = list(wanted)
    for n in range(1, len(heights)):
        heights[n] = max(heights[n], heights[n - 1] + _LABEL_GAP)
    last = len(heights) - 1
    return [round(min(y, _BOTTOM - (last - n) * _LABEL_GAP), 1) for n, y in enumerate(heights)]


def _shorten(name: str) -> str:
    widths = accumulate(2 if c in "MWmw@" else 1.3 if c.isupper() else 1 for c in name)
    fits = sum(width <= _LABEL_LETTERS for width in widths)
    return name if fits == len(name) else f"{name[: fits - 1].rstrip()}…"
