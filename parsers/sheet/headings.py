"""The words with which people head the columns of a roster, in Lithuanian and English."""

import re
from difflib import get_close_matches

from parsers.sheet.table import Table, split_list
from parsers.spelling import plain
from parsers.text import BadFileError

NAMES = ("handle", "player", "name")
"""The columns that can name a player. The first is the likeliest to hold his name on the forum."""

_HEADINGS = {
    "handle": "handle, nick, nickname, username, user name, user, login, forum name, name forum, "
    "slapyvardis, slapyvardžiai, nikas, nickas, vartotojas, vartotojo vardas, naudotojas, "
    "naudotojo vardas, forumo vardas, vardas forume",
    "player": "player, players, participant, member, žaidėjas, žaidėjai, dalyvis, dalyviai, narys",
    "name": "name, names, real name, full name, vardas, vardai, vardas pavardė",
    "aliases": "aliases, alias, other names, aka, kiti vardai, pravardės, pravardė",
    "faction": "faction, factions, army, frakcija, frakcijos, armija, kariuomenė",
    "account": "account, account id, user id, forum id, paskyra, paskyros id, vartotojo id",
    "resources": "resources, resource, holdings, resursai, resursas, resursų, ištekliai",
    "victories": "victories, victory, wins, won, battles won, games won, pergalės, pergalė, "
    "pergalių, laimėta, laimėjimai, laimėti mūšiai, laimėtų mūšių, laimėtos kovos",
    "adjustment": "adjustment, adjustments, correction, bonus, pataisa, pataisos, korekcija",
    "fines": "fines, fine, penalty, penalties, penalty points, baudos, bauda, baudų, nuobaudos, "
    "baudos taškai",
    "spent": "spent, spent abilities, abilities spent, used, used abilities, abilities used, "
    "panaudota, panaudoti gebėjimai, išnaudota",
    "kpt": "kpt, victory points, pergalės taškai, kampanijos pergalės taškai",
}
_COLUMNS = {plain(word): key for key, words in _HEADINGS.items() for word in words.split(", ")}
_FILLER = re.compile(
    r"\b(?:players?|zaidejo|dalyvio|forum[oe]?|turimi|valdomi|dabartiniai|held|owned|current"
    r"|is viso|viso|total|number|no|of|count|skaicius|sk|kiekis|nr)\b"
)
_COUNTED = ("resources", "victories", "fines", "adjustment", "spent")
"""The columns without which the books would be wrong."""


def column_headed(heading: str) -> str | None:
    """Returns the column that a heading names. It may be numbered, glossed or in two languages."""
    parts = [heading, *re.split(r"[/(\n]", heading[:200])]
    found = [column for part in parts if (column := _column(part))]
    # "Name (nickname)" is a handle, and "Resources (KPT)" are resources.
    return "handle" if "handle" in found else next(iter(found), None)


def _column(heading: str) -> str | None:
    words = plain(re.sub(r"[_\d]|['’]s\b", " ", heading[:200]).replace("%", " percent"))
    if words in _COLUMNS:
        return _COLUMNS[words]
    column = _COLUMNS.get(" ".join(_FILLER.sub("", words).split()))
    is_a_count = re.search(r"\b(?:number|no|count|skaicius|sk|kiekis)\b", words)
    if is_a_count and column not in ("victories", "fines", "kpt"):
        return None
    return "player" if column == "name" and _FILLER.match(words) else column


def refuse_unread_columns(table: Table, resources: set[str]) -> None:
    """Refuses a column that is not understood, if it seems to hold what the table otherwise lacks.

    `resources` are the plain names of the pack's resources.
    """
    lacking = {
        w: c for w, c in _COLUMNS.items() if c in _COUNTED and c not in table.columns.values()
    }
    for place, heading in table.ignored.items():
        words = plain(heading)
        like = [w for word in words.split() for w in get_close_matches(word, lacking, 1, 0.8)]
        cells = (row.filled.get(place, "") for row in table.rows)
        held = {words, *(plain(item) for cell in cells for item in split_list(cell))}
        if "resources" in lacking and held & resources:
            like = ["resources"]
        if like:
            column = lacking[like[0]]
            raise BadFileError(
                f"line {table.line}: the column {heading!r} is not understood, but seems to give "
                f"the {column}. List them under the heading {column.capitalize()}, or remove it"
            )
