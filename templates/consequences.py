"""Says in sentences what one of the master's actions would change."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import tzinfo

from pydantic import BaseModel

from rules.diff import Attempt, BattleLine, Change
from rules.facts.pack import Language, Objective, Scenario
from rules.facts.readings import Target
from rules.state.outcomes import Cause
from templates.language import Formats
from templates.phrases import Phrases, differing
from templates.translations import translations

# For each topic, the sentence for something that comes and the one for something that goes.
_YES_OR_NO = {
    "claim": ("change.claim", "change.claim_gone"),
    "deflecting": ("change.deflecting", "change.deflecting_gone"),
    "withdrawn": ("change.withdrawn", "change.withdrawn_gone"),
    "prize": ("change.prize", "change.prize_gone"),
    "carry": ("change.carry", "change.carry_gone"),
    "fine": ("change.fine", "change.fine_gone"),
    "player": ("change.player", "change.player_gone"),
    "question": ("change.question", "change.question_gone"),
}
_LISTS = {
    "resources": ("change.resources", "change.resources_gone"),
    "neutral": ("change.neutral", "change.neutral_gone"),
    "spent": ("change.spent", "change.spent_gone"),
    "leave": ("change.leave", "change.leave_gone"),
    "aliases": ("change.aliases", "change.aliases_gone"),
}
_COUNTS = {"kpt": "change.kpt", "victories": "change.victories"}
_ABILITIES = {"double_attack": "change.double_attack", "deflection": "change.deflection"}
_OF_A_PLAYER = {"kpt", "place", "victories", "spent", "leave", "aliases", "account", "faction"}


class Sentences:
    """Words the changes of a preview in one language, from the "phrases" gettext files."""

    def __init__(self, language: Language, zone: tzinfo) -> None:
        self._say = translations("phrases", language)
        self._phrases, self._formats = Phrases(language, zone), Formats(language)

    def of(self, changes: Iterable[Change]) -> list[str]:
        """The sentences for these changes. Of one who leaves, they tell only what he loses."""
        changes = list(changes)
        gone = {c.subject for c in changes if c.topic == "player" and not c.after}
        worth_saying = (c for c in changes if c.subject not in gone or c.topic not in _OF_A_PLAYER)
        return [sentence for change in worth_saying for sentence in self._sentences(change)]

    def _sentences(self, change: Change) -> Iterator[str]:
        topic, before, after = change.topic, change.before, change.after
        about = self._phrases.value(change.about)
        if topic == "question":
            about = self._phrases.message(about)
        if topic in _YES_OR_NO:
            comes, goes = _YES_OR_NO[topic]
            yield self._say(comes if after else goes, subject=change.subject, about=about)
        elif topic in _LISTS:
            old, new = Counter(before), Counter(after)
            for key, items in zip(_LISTS[topic], (new - old, old - new), strict=True):
                if items:
                    named = self._formats.series(self._item(topic, i) for i in items.elements())
                    yield self._say(key, subject=change.subject, items=named)
        elif topic == "attack":
            yield self._attack(change.subject, change.about, after)
        elif topic == "battle":
            yield self._battle(change.subject, before, after)
        elif topic == "winners":
            names = self._formats.series(after or ())
            yield self._say("change.winners" if after else "change.winners_gone", names=names)
        elif topic in _COUNTS:
            yield self._say(_COUNTS[topic], subject=change.subject, old=before or 0, new=after or 0)
        elif topic in ("resource", "scenario"):
            what = self._phrases.say("topic", topic, subject=change.subject)
            yield from self._of_the_pack(what, before, after)
        else:
            yield self._other(change)

    def _item(self, topic: str, item: str) -> str:
        if topic == "spent" and item in _ABILITIES:
            return self._say(_ABILITIES[item])
        return item if topic == "leave" else self._formats.quoted(item)

    def _attack(self, player: str, target: Target | str | None, attempt: Attempt | None) -> str:
        about = self._phrases.value(target) if target else self._say("change.for_victory")
        if attempt is None:
            return self._say("change.attack_gone", subject=player, about=about)
        values = {"subject": player, "about": about, "rivals": self._formats.series(attempt.rivals)}
        if attempt.failure in (Cause.OUTRUN, Cause.TAKEN):
            return self._say("change.outrun", **values)
        if attempt.failure is Cause.UNKNOWN_PLAYER:
            return self._say("change.void", why=self._say("change.defender_quits"), **values)
        if attempt.failure:
            why = self._phrases.say("cause", attempt.failure.code)
            return self._say("change.void", why=why, **values)
        # A player's resource names its defender already.
        is_named = not attempt.rivals or attempt.rivals == (getattr(target, "player", None),)
        return self._say("change.attack" if is_named else "change.attack_against", **values)

    def _battle(self, number: str, before: BattleLine | None, after: BattleLine | None) -> str:
        old, new = (side and self._phrases.battle_line(side) for side in (before, after))
        if not (before and after):
            key = "change.battle_new" if after else "change.battle_gone"
            return self._say(key, number=number, battle=new or old)
        if (before.attacker, before.defender) == (after.attacker, after.defender):
            old = self._phrases.ending(before)
        return self._say("change.battle", number=number, old=old, new=new)

    def _of_the_pack(
        self, what: str, before: BaseModel | None, after: BaseModel | None
    ) -> Iterator[str]:
        """Describes a new part of the pack in full, or how a changed one differs."""
        phrases = self._phrases
        if after is None:
            yield self._say("change.removed", what=what)
            return
        if before is None:
            yield self._say("change.added", what=what, new=phrases.value(after))
        for key, sides in differing(before or after, after).items():
            old, new = (phrases.field_value(key, side) for side in sides)
            field = f"{what}, {phrases.pack_word(key)}"
            yield self._say("change.replaced", what=field, old=old, new=new)
        had, has = _objectives(before), _objectives(after)
        for side, name in had | has:
            whose = self._say(
                "change.objective", what=what, name=name, side=phrases.pack_word(side)
            )
            yield from self._of_the_pack(whose, had.get((side, name)), has.get((side, name)))

    def _other(self, change: Change) -> str:
        sides = change.before, change.after
        old, new = (
            self._phrases.phase(*side) if change.topic == "phase" else self._phrases.value(side)
            for side in sides
        )
        is_key = change.topic == "setting"
        subject = self._phrases.pack_word(change.subject) if is_key else change.subject
        what = self._phrases.say("topic", change.topic, subject=subject)
        if change.after is None:
            return self._say("change.unset", what=what, old=old)
        key = "change.set" if change.before is None else "change.replaced"
        return self._say(key, what=what, old=old, new=new)


def _objectives(item: BaseModel | None) -> dict[tuple[str, str], Objective]:
    return {(o.side, o.name): o for o in item.objectives} if isinstance(item, Scenario) else {}
