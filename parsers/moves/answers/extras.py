"""Finds what a message holds beside its one move: a second result, or a fallback target."""

import re
from collections.abc import Callable
from dataclasses import replace

from parsers.moves.answers.phrases import clauses, phrases
from rules.facts.readings import Attack, Reading, Result, Unclear, alike
from rules.state.reader_view import Scene, Utterance

Reader = Callable[[Utterance, Scene], Reading]

_BREAK = re.compile(r"[.!;]\s+|\n\s*|,\s+|\s(?=(?:o|ir|bet|and|but)\s)")
_SCORE = re.compile(r"\d ?[:-] ?\d")
_MOST_BREAKS = 12


def with_extras(reading: Reading, utterance: Utterance, scene: Scene, reader: Reader) -> Reading:
    """The reading, with whatever else the message holds."""
    if isinstance(reading, Attack):
        fallback = _fallback(reading, utterance, scene)
        return reading.but(fallback=fallback) if fallback else reading
    if isinstance(reading, Result | Unclear) and scene.phase == "execution":
        return _two_results(reading, utterance, scene, reader) or reading
    return reading


def _fallback(attack: Attack, utterance: Utterance, scene: Scene) -> tuple[str, ...]:
    """The names after "if he is taken" or "plan B", other than those of the attack itself."""
    said = phrases(clauses(utterance.text, "message", utterance.author, scene))
    roles = [phrase.role for phrase in said]
    signs = (
        n
        for n, role in enumerate(roles)
        if role == "second_choice" or (role == "if" and "taken" in roles[n:])
    )
    own = {utterance.author, *(n for t in attack.targets for n in (t.player, t.resource))}
    after = said[next(signs, len(said)) :]
    named = (p.names("player", "resource") for p in after if not p.names("master"))
    return tuple(dict.fromkeys(min(names) for names in named if len(names) == 1 and names - own))


def _may_hold_two(utterance: Utterance, scene: Scene) -> bool:
    """Whether it has two names or two scores, and neither corrects itself nor supposes."""
    said = phrases(clauses(utterance.text, "message", utterance.author, scene))
    names = {frozenset(p.names("player", "resource")) for p in said} - {frozenset()}
    is_firm = not any(phrase.role in ("correction", "musing", "if") for phrase in said)
    return is_firm and (len(names) > 1 or len(_SCORE.findall(utterance.text)) > 1)


def _two_results(
    whole: Result | Unclear, utterance: Utterance, scene: Scene, reader: Reader
) -> Reading | None:
    """Both results, if the text falls into reports of two of his battles in only one way."""
    text, author = utterance.text, utterance.author
    own = {b.number for b in scene.battles if author in (*b.sides, scene.cast.master.name)}
    if len(own) < 2 or not _may_hold_two(utterance, scene):
        return None

    def read(part: str) -> Result | None:
        found = reader(replace(utterance, subject="", text=part), scene)
        return found if isinstance(found, Result) and found.battle in own else None

    found = []
    cuts = sorted(_BREAK.finditer(text), key=lambda cut: ("\n" not in cut[0], "," in cut[0]))
    for cut in cuts[:_MOST_BREAKS]:
        first = read(text[: cut.end()])
        second = first and read(text[cut.end() :].rjust(len(text)))
        if first and second and first.battle != second.battle:
            found.append((first, second))
    if len({tuple((r.battle, r.winner) for r in pair) for pair in found}) != 1:
        return None
    first, second = max(found, key=lambda pair: sum(r.score is not None for r in pair))
    borne_out = (first.score and second.score) or alike(whole, first) or alike(whole, second)
    if isinstance(whole, Result) and not borne_out:
        return Unclear(reason="several_moves", candidates=(first, second), evidence=whole.evidence)
    return first.but(also=(second,))
