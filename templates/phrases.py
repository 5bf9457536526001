"""Words the campaign's facts for the master: in the console, commands and notifications.

These are plain text. What players read is made by `templates.writer`.
"""

from collections.abc import Iterable
from datetime import datetime, tzinfo
from typing import Any

from pydantic import BaseModel

from rules.diff import BattleLine, battle_line
from rules.facts import actions
from rules.facts.actions import Action
from rules.facts.battle import Battle
from rules.facts.pack import Language, Objective
from rules.facts.readings import Attack, Doubt, Reading, Result, Target, Unclear
from rules.facts.source import Source, message_name
from rules.facts.text import reworded
from rules.state.outcomes import Accepted, Cause, Question, Refused, Verdict
from rules.state.records import Miss
from rules.state.score import Point
from templates.translations import problem_patterns, translations

NOTHING = "–"


class Phrases:
    """Words facts and alerts in one language, from the "phrases" gettext files."""

    def __init__(self, language: Language, zone: tzinfo) -> None:
        self._texts = translations("phrases", language)
        self._problems = problem_patterns(language)
        self._zone = zone

    def say(self, table: str, key: str, /, **values: object) -> str:
        """Returns the text whose key is "table.key", with its placeholders filled."""
        return self._texts(f"{table}.{key}", **values)

    def alert(self, key: str) -> str:
        """Returns the heading for a key such as "poll:login", or else the one for all of "poll"."""
        keys = "alert." + key.replace(":", "_"), "alert." + key.partition(":")[0]
        return next(map(self._texts, filter(self._texts.has, keys)), self.say("alert", "other"))

    def problem(self, text: str) -> str:
        """Words the text of an alert, of an error, or of what holds a draft up."""
        return reworded(text, lambda pattern: self._problems.get(pattern, pattern))

    def time(self, at: datetime) -> str:
        return at.astimezone(self._zone).strftime("%Y-%m-%d %H:%M")

    def phase(self, turn: int, phase: str) -> str:
        return self.say("phase", "before" if (turn, phase) == (0, "between") else phase, turn=turn)

    def target(self, target: Target) -> str:
        return self.say("target", "held" if target.player else "neutral", **dict(target))

    def battle(self, battle: Battle) -> str:
        return f"{battle.number} {self.battle_line(battle_line(battle))}"

    def battle_line(self, battle: BattleLine) -> str:
        stake = f" ({battle.resource})" if battle.resource else ""
        return f"{battle.attacker} – {battle.defender or '?'}{stake}: {self.ending(battle)}"

    def ending(self, battle: BattleLine) -> str:
        return self.say("status", battle.status, winner=battle.winner) + _score(battle.score)

    def source(self, source: Source) -> str:
        channel, _, number = source.ref.partition(":")
        key = "setup" if source.ref == "entry:1" else channel
        said = self.say("source", key, number=number, time=self.time(source.at))
        return f"{said}: {source.reason}" if source.reason else said

    def message(self, ref: str) -> str:
        return self.problem(message_name(ref))

    def doubt(self, doubt: Doubt) -> str:
        return self.say("doubt", doubt)

    def cause(self, cause: Cause, about: str | None = None) -> str:
        return self.say("rule", "cited", why=self._why(cause, about), rule=cause.rule)

    def _why(self, cause: Cause, about: str | None) -> str:
        why = self.say("cause", cause.code)
        # A wrong phase is always the present one, and `about` has only its internal name.
        if not about or cause is Cause.WRONG_PHASE:
            return why
        word = self.message if cause is Cause.UNKNOWN_MESSAGE else self.problem
        return f"{why}: {word(about)}"

    def refusal(self, refusal: Refused) -> str:
        return self.cause(refusal.cause, refusal.about)

    def verdict(self, verdict: Verdict) -> str:
        if isinstance(verdict, Accepted):
            return "; ".join(
                (self.say("effect", verdict.effect), *map(self.refusal, verdict.missed))
            )
        return self.refusal(verdict) if isinstance(verdict, Refused) else self.cause(verdict.cause)

    def question(self, question: Question) -> str:
        if question.cause is Cause.UNCLEAR and isinstance(question.reading, Unclear):
            return self.doubt(question.reading.reason)
        if question.earliest:
            written, counted = self.time(question.earliest), self.time(question.source.at)
            times = self.say("question", "times", written=written, counted=counted)
            return self.cause(question.cause, times)
        return self.cause(question.cause)

    def reading(self, reading: Reading) -> str:
        if isinstance(reading, Attack):
            targets = " + ".join(map(self.target, reading.targets))
            return self.say("reading", reading.relation or "attack", targets=targets)
        if isinstance(reading, Unclear):
            return self.say("reading", "unclear", why=self.doubt(reading.reason))
        if isinstance(reading, Result):
            own = self.say("reading", "result", **dict(reading)) + _score(reading.score)
            return "; ".join((own, *map(self.reading, reading.also)))
        detail = getattr(reading, "battle", None) or getattr(reading, "faction", None)
        return self.say("reading", reading.kind) + (f": {detail}" if detail else "")

    def action(self, action: Action) -> str:
        """Describes one of the master's actions in a line, without its own time and reason."""
        if isinstance(action, actions.Declare | actions.Enter):
            move = self.reading(action.move)
            if action.received:
                move = self.say("action", "received", move=move, time=self.time(action.received))
            return self.say("action", "enter", player=action.player, move=move)
        if isinstance(action, actions.Settle):
            move = self.reading(action.move) if action.move else self.say("reading", "chatter")
            return self.say("action", "settle", message=self.message(action.message), move=move)
        if isinstance(action, actions.Amend):
            parts = action.amendment
            names = [r.name for r in parts.resources] + [s.name for s in parts.scenarios]
            return self.say(
                "action",
                "amend",
                what=_listed([*names, *map(self.pack_word, (*parts.calendar, *parts.options))]),
            )
        values = {name: self.value(value) for name, value in action}
        if isinstance(action, actions.Acknowledge):
            values["message"] = self.message(action.message)
        if isinstance(action, actions.RuleOnBattle):
            values["winner"] += _score(action.score)
        if isinstance(action, actions.Adjust):
            values["points"] = f"{action.points:+}"
        if isinstance(action, actions.RedHand):
            values["target"] = self.value(action.target or action.attacker)
        if isinstance(action, actions.GiveOrTake) and action.player is None:
            values["player"] = self.say("topic", "neutral")
        return self.say("action", action.do, **values)

    def point(self, point: Point) -> str:
        """Says what points were given for, without their number and their source."""
        return self.say("point", point.kind, resource=point.resource, battle=point.battle)

    def miss(self, miss: Miss) -> str:
        rivals = "; ".join(f"{name}, {self.source(source)}" for name, source in miss.rivals)
        why = self.cause(miss.cause, rivals)
        return f"{self.target(miss.target)} ({self.source(miss.source)}): {why}"

    def value(self, value: object) -> str:
        """Words any plain value, such as a time, a target or a list."""
        match value:
            case bool():
                return self.say("word", "yes" if value else "no")
            case datetime():
                return self.time(value)
            case Target():
                return self.target(value)
            case Cause():
                return self.cause(value)
            case actions.BattleRef():
                return f"{value.attacker} – {value.defender}"
            case BaseModel():
                return self.value(_fields(value, exclude_defaults=True))
            case dict():
                return _listed(
                    f"{self.pack_word(key)} = {self.field_value(key, item)}"
                    for key, item in value.items()
                )
            case tuple():
                return _listed(map(self.value, value))
        return NOTHING if value is None else str(value)

    def pack_word(self, word: str) -> str:
        """Words a key of the pack, or one of the fixed values that a key may have."""
        return self.say("pack", word) if self._texts.has(f"pack.{word}") else word

    def field_value(self, key: str, item: object) -> str:
        """Words what a key of the pack is set to."""
        is_fixed = key in ("ability", "side") and isinstance(item, str)
        return self.pack_word(str(item)) if is_fixed else self.value(item)


def differing(before: BaseModel, after: BaseModel) -> dict[str, tuple[Any, Any]]:
    """The fields in which two versions of a part of the pack differ, with both values."""
    old, new = _fields(before), _fields(after)
    return {key: (old[key], new[key]) for key in old if old[key] != new[key]}


def _score(score: tuple[int, int] | None) -> str:
    return f", {score[0]}:{score[1]}" if score else ""


def _listed(items: Iterable[str]) -> str:
    return ", ".join(items) or NOTHING


def _fields(item: BaseModel, exclude_defaults: bool = False) -> dict[str, Any]:
    """The fields of a part of the pack, with a resource's effects among them.

    A scenario's objectives are parts of their own, and their points are SPT, not KPT.
    """
    fields = item.model_dump(exclude_defaults=exclude_defaults, exclude={"name", "objectives"})
    if isinstance(item, Objective):
        del fields["points"]
        fields.pop("side", None)
        return {"SPT": item.points} | fields
    effects = fields.pop("effects", {})
    return fields | dict(effects)
