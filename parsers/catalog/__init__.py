"""The master's list of resources, as he typed it on the forum.

Every figure comes from his text. The pack only settles spellings, and says which ability a resource
that it knows has.
"""

import re
from difflib import SequenceMatcher, get_close_matches
from itertools import pairwise

from pydantic import ValidationError

from parsers import bbcode
from parsers.catalog import marks
from parsers.catalog.entries import ListedResource, find_entries, refusal
from parsers.catalog.marks import QUOTES, key, pattern, values
from parsers.pages import read_page
from parsers.text import BadFileError, decode
from rules.facts.pack import Pack, Resource
from rules.facts.text import Translatable

MOST_RESOURCES = 500
MOST_CHARACTERS = 1_000_000
"""Of text, without a page's markup. One post holds at most 65,535."""

_WEB_PAGE = re.compile(rb"<\0?(?:h\0?t\0?m\0?l|b\0?o\0?d\0?y)", re.IGNORECASE)
_INVISIBLE = pattern(
    bbcode.tag_pattern(*bbcode.FORMATTING, "big", "[uo]?list", r"\*"),
    "[\u200b\ufeff\xad]",
)
_BONUS = pattern(r"\(\s?C\s?\)", "papildom", "daugiau", "padid")
_DISCOUNT = pattern("pigiau", "piges", "nuolaid", "ma[žz]iau")
_HIRING = pattern("samd")
_HIRED_FROM = pattern(
    r"\b(?:i[šs]|priklausan\w+)\s(.{2,60}?)(?=\s(?:s[ąa]ra[šs]|kategorij|armijos|frakcij)|[,;(]|$)"
)


def read_catalog(data: bytes, pack: Pack) -> tuple[Resource, ...]:
    """Reads the resources in a saved page or copied text. Of two namesakes, the later stands."""
    entries: dict[str, ListedResource] = {}
    for entry in find_entries(_text(data)):
        entries[key(entry.name)] = entry
        if len(entries) > MOST_RESOURCES:
            raise BadFileError(
                Translatable(
                    "it lists more than the limit of {most_resources} resources",
                    most_resources=MOST_RESOURCES,
                )
            )
    if not entries:
        raise BadFileError(
            Translatable(
                "no resources found; an entry looks like: Forpostas. +2 KPT. Scenarijus: „Ataka“."
            )
        )
    return tuple(_resource(entry, pack) for entry in entries.values())


def _text(data: bytes) -> str:
    """Returns the master's own words, with no markup, and a table's cells parted by `|`."""
    if _WEB_PAGE.search(data):
        bodies = [message.body.text for message in read_page(data).messages if message.body]
        if not bodies:
            raise BadFileError(
                Translatable("this page has no posts; save the thread that lists the resources")
            )
        text = "\n\n".join(bodies)
    else:
        text = decode(data)
    if len(text) > MOST_CHARACTERS:
        raise BadFileError(
            Translatable(
                "its text is longer than the limit of {most_characters} characters; copy only "
                "the list of resources",
                most_characters=f"{MOST_CHARACTERS:,}",
            )
        )
    text = bbcode.without_pairs(text, "quote", *bbcode.STRUCK)
    lines = _INVISIBLE.sub("", text).replace("\t", " | ").split("\n")
    return "\n".join(" ".join(line.split()).strip("| ") for line in lines)


def _resource(entry: ListedResource, pack: Pack) -> Resource:
    known = next((r for r in pack.resources if key(r.name) == key(entry.name)), None)
    points = next(values(marks.POINTS, entry.rest), "")
    *_, scenario = "", *values(marks.SCENARIO, entry.rest)
    if not (points and scenario):
        raise refusal("".join(entry), Translatable("does not begin with a name and a full stop"))
    rules = " ".join(marks.SCENARIO.sub("", marks.POINTS.sub("", entry.rest)).split())
    ability = known.effects.ability if known else None
    fields = {
        "name": known.name if known else entry.name,
        "points": _number(points),
        "scenario": _settled(" ".join(scenario.split()).rstrip("."), _scenario_spellings(pack)),
        "effects": _effects(rules, pack) | {"ability": ability},
        # A new resource may have a rule that only people can apply.
        "note": {} if known else {"lt": " ".join(entry.rest.split()).lstrip(f"{QUOTES}.:;|*–- ")},
    }
    try:
        return Resource.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        raise refusal(
            "".join(entry),
            Translatable("has wrong {key}: {why}", key=first["loc"][-1], why=first["msg"]),
        ) from error


def _effects(rules: str, pack: Pack) -> dict[str, object]:
    # Points are a bonus only where the words say so: "units worth up to 30 points" are not.
    bonuses = (
        match[1]
        for match in marks.ARMY_POINTS.finditer(rules)
        if not match[1][0].isdigit()
        or _BONUS.search(rules, max(match.start() - 15, 0), match.end() + 12)
    )
    percents = values(marks.PERCENT, rules if _DISCOUNT.search(rules) else "")
    return {
        "army_points": _number(next(bonuses, "0")),
        "swc": _number(next(values(marks.SWC, rules), "0")),
        "wip": _number(next(values(marks.WIP, rules), "0")),
        "mercenaries": _mercenaries(rules, pack),
        "mercenary_discount_percent": _number(next(percents, "0")),
    }


def _mercenaries(rules: str, pack: Pack) -> str | None:
    """Finds the list named after "iš", or else a faction named near the word for hiring."""
    hirings = list(filter(None, map(_HIRING.search, re.split(r"[.!?]", rules))))
    spellings = _faction_spellings(pack) if hirings else {}
    for hiring in hirings:
        before, after = hiring.string[: hiring.start()][-40:], hiring.string[hiring.start() :]
        for source in (*values(_HIRED_FROM, after), *values(_HIRED_FROM, before)):
            name = _settled(source.strip(f"{QUOTES} "), spellings)
            if name[:1].isupper():
                return name
        words = re.findall(r"\w+", after) + re.findall(r"\w+", before)[-2:]
        for phrase in (*map(" ".join, pairwise(words)), *words):
            if (name := _settled(phrase, spellings)) in spellings.values():
                return name
    return None


def _number(text: str) -> int | float:
    value = float(re.sub("[−–]", "-", "".join(text.split())).replace(",", "."))
    return int(value) if value.is_integer() else value


def _scenario_spellings(pack: Pack) -> dict[str, str]:
    used = [r.scenario for r in pack.resources] + [v for s in pack.scenarios for v in s.variants]
    return {key(name): name for name in used} | {
        key(alias): scenario.name
        for scenario in pack.scenarios
        for alias in (scenario.name, *scenario.aliases)
    }


def _faction_spellings(pack: Pack) -> dict[str, str]:
    """Maps each spelling of a list of mercenaries to its proper name.

    An alias unlike its faction's name is a sectorial army, whose list is a different one.
    """
    hired = filter(None, (resource.effects.mercenaries for resource in pack.resources))
    return {key(name): name for name in hired} | {
        key(alias): faction.name
        for faction in pack.factions
        for alias in (faction.name, *faction.aliases)
        if SequenceMatcher(None, key(alias), key(faction.name)).ratio() > 0.55
    }


def _settled(typed: str, spellings: dict[str, str]) -> str:
    """Returns the pack's spelling of a name that is at most a slip away. "Ataka 2" is no slip."""
    is_numbered = re.search(r"\d|\s[IVX]+$", typed)
    close = get_close_matches(key(typed), spellings, n=1, cutoff=1 if is_numbered else 0.82)
    similar = close and abs(len(close[0]) - len(key(typed))) <= 2
    return spellings[close[0]] if similar else typed
