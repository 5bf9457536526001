"""Writes the standings as CSV, for a spreadsheet."""

import csv
import io
import re

from rules.facts.pack import Language
from rules.state.campaign import Campaign
from rules.state.score import standings
from templates.escape import one_line
from templates.language import alphabetical
from templates.translations import translations

# Where a comma is the decimal mark, Excel expects semicolons.
_DELIMITERS: dict[Language, str] = {"lt": ";", "en": ","}
# A spreadsheet that expects the other delimiter begins a new cell in the middle of ours.
_FORMULA = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[=+\-@＝＋－＠])""")
_PARTS = ("resource_points", "victory_points", "fines", "adjustments")


def standings_csv(state: Campaign, language: Language) -> bytes:
    """Returns the file in UTF-8 with a byte order mark, or Excel would garble Lithuanian."""
    t, out = translations("page", language), io.StringIO()
    table = csv.writer(out, delimiter=_DELIMITERS[language])
    who = [t("column.place"), t("column.player"), t("column.faction"), "KPT"]
    table.writerow([*who, *(t(f"column.{part}") for part in _PARTS), t("column.resources")])
    for row in standings(state):
        faction = state.factions[row.player] or ""
        parts = [getattr(row, part) for part in _PARTS]
        held = ", ".join(alphabetical(row.resources))
        table.writerow([row.place, _text(row.player), _text(faction), row.kpt, *parts, _text(held)])
    return out.getvalue().encode("utf-8-sig")


def _text(cell: str) -> str:
    return _FORMULA.sub("'", one_line(cell))
