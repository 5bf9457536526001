"""The words with which people head the columns of a roster, in Lithuanian and English."""

import re
from difflib import get_close_matches

from parsers.spelling import plain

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


def column_like(heading: str, columns: set[str]) -> str | None:
    """Returns the one of these columns whose heading is nearly a word of this one."""
    spellings = [word for word, column in _COLUMNS.items() if column in columns]
    close = (get_close_matches(word, spellings, 1, 0.8) for word in plain(heading).split())
    return next((_COLUMNS[words[0]] for words in close if words), None)
