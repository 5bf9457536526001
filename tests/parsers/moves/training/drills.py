"""Spells out the patterns in drills/ as labelled messages, in the clubs of the training sets.

A heading such as `[battles win attacking 90]` gives the phase, the meaning and how many messages to
make of the lines below it. `{a|b}` is a choice and `$name` a shared phrase. `<O.g>` is a name in
the genitive: M is the author or the winner, O his opponent and R the resource; X and S are another
player and his resource, and W one that O lacks; A and D attack and defend; F is a faction; H and L
are the high and low score. `<R!>` is never shortened.
"""

import re
from pathlib import Path

from parsers.moves import load_vocabulary
from rules.state.reader_view import Utterance

FOLDER = Path(__file__).parent / "drills"
PHASES = {
    "planning": ["sealed", "open"],
    "battles": ["execution"] * 9 + ["between"],
    "any": ["sealed", "open", "execution", "between"],
}
SUBJECTS = ["", "", "", "Ėjimas", "Kampanija", "RE: ėjimas", "Turn {}", "{} ėjimas", "Labas", "hi"]
TAUGHT_SUBJECTS = ["", "Pirmas ėjimas", "Trečias ėjimas", "Šeštas ėjimas", "RE: Antras ėjimas"]
CASES = {"g": "genitive", "d": "dative", "a": "accusative", "i": "instrumental", "v": "other"}
OUTCOMES = {"win", "loss", "draw", "told", "fighting", "confirm", "dispute"}


def sections():
    """Yields (the words of a heading, its lines)."""
    for path in sorted(FOLDER.glob("*.txt")):
        _, *parts = re.split(r"^\[(.*)\]$", path.read_text(encoding="utf-8"), flags=re.M)
        for heading, lines in zip(parts[::2], parts[1::2], strict=True):
            yield heading.split(), lines.strip().split("\n")


def drills(clubs, chance):
    """Yields (expected, utterance, scene). A club gives a phase's scene, with battles or not."""
    phrases = {heading[0]: lines for heading, lines in sections() if heading[0][0] == "$"}
    for (where, *tags), lines in sections():
        left = int(tags.pop()) if tags else 0
        while left:
            pattern = _spelt(chance.choice(lines), phrases, chance)
            phase = chance.choice(PHASES.get(where, [where]))
            reports = not OUTCOMES.isdisjoint(tags) or where == "battles"
            scene = chance.choice(clubs)(phase, reports or chance.random() < 0.1)
            if cast := (_battle if reports else _plan)(scene, tags, pattern, chance):
                author, expected, slots = cast
                text = re.sub(r"<(\w)(!?)\.?(\w?)>", _filler(scene, slots, chance), pattern)
                private = chance.random() < {"sealed": 0.95}.get(
                    phase, 0.5 if where == "any" else 0.1
                )
                subjects = TAUGHT_SUBJECTS if where == "any" else SUBJECTS if private else [""]
                subjects = (
                    ["", "", "Rezultatas"] if reports and (private or where == "any") else subjects
                )
                subject = chance.choice(subjects).format(scene.turn)
                yield expected, Utterance("pm" if private else "post", author, subject, text), scene
                left -= 1


def _spelt(pattern, phrases, chance):
    def pick(found):
        return chance.choice(phrases[found[0]] if found[1] is None else found[1].split("|"))

    count = 1
    while count:
        pattern, count = re.subn(r"\{([^{}]*)\}|\$[a-z]+", pick, pattern)
    pattern = re.sub(r" +(?=[ ,.])", "", pattern).strip(" ,")
    return pattern[:1].upper() + pattern[1:]


def _filler(scene, slots, chance):
    grammar = load_vocabulary().grammar

    def fill(found):
        slot, whole, case = found.groups()
        name = str(slots[slot])
        if slot in "RSW" and not whole:
            name = _called(scene, name, slots["X" if slot == "S" else "O"], bool(case), chance)
        if not case or not name[-1].isalpha():
            return name
        *first, last = name.split()
        forms = [form for form, its in grammar.decline(last.lower()) if its == CASES[case]]
        return " ".join([*first, last[0] + forms[0][1:] if forms else last])

    return fill


def _called(scene, name, owner, declined, chance):
    """Returns the name, an alias, or a last word that none of its owner's other resources has."""
    short = name.split()[-1].lower() if len(name.split()) == 2 else name
    others = " ".join({*scene.hands.get(owner, ()), *scene.neutral} - {name}).lower()
    aliases = () if declined else scene.cast.pack.catalogue[name].aliases
    return chance.choice([name, name.lower(), *aliases[:2], *[short] * (short[:5] not in others)])


def _plan(scene, tags, pattern, chance):
    """Returns the author, what he means and the names, or None if this draw of them will not do."""
    author, owner, other = chance.sample([name for name, hand in scene.hands.items() if hand], 3)
    faction = chance.choice(scene.cast.pack.factions)
    slots = {
        "M": author,
        "O": owner,
        "X": other,
        "H": chance.randint(4, 9),
        "L": chance.randint(0, 3),
    }
    slots |= {"R": chance.choice(scene.hands[owner]), "S": chance.choice(scene.hands[other])}
    slots |= {"W": slots["S"], "F": chance.choice([faction.name, *faction.aliases])}
    if not {"neutral", "neutrals"}.isdisjoint(tags):
        if len(scene.neutral) < 2:
            return None
        slots["R"], second = chance.sample(list(scene.neutral), 2)
        owner = None
        if "neutrals" in tags:
            other, slots["S"] = None, second
    copies = sum(slots["R"] in hand for hand in (*scene.hands.values(), scene.neutral))
    if ("unique" in tags and copies > 1) or ("<W" in pattern and slots["W"] in scene.hands[owner]):
        return None
    targets = [{"player": owner, "resource": slots["R"]}, {"player": other, "resource": slots["S"]}]
    if tags[0] in ("attack", "neutral", "unique", "double"):
        return author, {"kind": "attack", "targets": targets[: 1 + ("double" in tags)]}, slots
    if scene.phase == "registration":
        author = chance.choice([author, "Naujokas"])
    return author, {"kind": tags[0], "faction": faction.name if "faction" in tags else None}, slots


def _battle(scene, tags, pattern, chance):
    """As `_plan`. A report that fits two of the author's battles is unclear."""
    battle = chance.choice(scene.battles)
    me, opponent = chance.sample(battle.sides, 2)
    own = [each for each in scene.battles if me in each.sides]
    others = _bystanders(scene, own)
    role = {"attacking": battle.attacker, "defending": battle.defender}.get(tags[-1])
    if not others or (role or me) != me or ("<R" in pattern and not battle.resource):
        return None
    if len(own) == 1 and chance.random() < 0.7 * bool(role):
        return None  # The role matters most to one who has two battles.
    author = chance.choice([*others, "Praeivis", scene.cast.master.name]) if "told" in tags else me
    low = chance.randint(0, 5)
    high = chance.randint(low + 1 + 2 * (tags[-1][0] == "+"), 10)
    slots = {"M": me, "O": opponent, "X": chance.choice(others), "R": battle.resource}
    slots |= {"A": battle.attacker, "D": battle.defender, "H": high, "L": low}
    if "told" not in tags and me not in scene.hands:
        return None
    if tags[0] not in ("win", "loss", "draw", "told"):
        return author, {"kind": tags[0]}, slots
    if sum(_fits(each, battle, me, pattern, role) for each in own) > 1:
        return (author, {"kind": "unclear"}, slots) if chance.random() < 0.4 else None
    return author, _result(battle, me, tags, low, high), slots


def _bystanders(scene, battles):
    return [name for name in scene.hands if all(name not in each.sides for each in battles)]


def _fits(other, battle, me, pattern, role):
    """Tells whether what the pattern says of a battle is also true of the other."""
    return (
        (not re.search("<[OAD]", pattern) or battle.opponent(me) in other.sides)
        and ("<R" not in pattern or other.resource == battle.resource)
        and (not (role or "<A" in pattern) or (other.attacker == me) == (battle.attacker == me))
    )


def _result(battle, me, tags, low, high):
    points = (low, low) if "draw" in tags else (low, high) if "loss" in tags else (high, low)
    bonuses = [int(tag) for tag in tags if tag[0] == "+"] or [0, 0]
    score = [sum(both) for both in zip(points, bonuses, strict=True)]
    score = score if me == battle.attacker else score[::-1]
    expected = {"kind": "result", "attacker": battle.attacker, "defender": battle.defender}
    return expected | {
        "winner": battle.winner_by(score),
        "score": None if "unscored" in tags else score,
    }
