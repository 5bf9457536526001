"""What differs between languages and is not a sentence: plurals, lists, numbers and dates.

Babel knows all this, but its data would take 6 MB. A test holds the two to the same answers.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import Literal
from unicodedata import normalize

from rules.facts.pack import Language, Note

Plural = Literal["one", "few", "other"]


def _lithuanian_plural(count: float) -> Plural:
    if 11 <= count % 100 <= 19 or count % 10 not in range(1, 10):
        return "other"
    return "one" if count % 10 == 1 else "few"


@dataclass(frozen=True)
class _Habits:
    plural: Callable[[float], Plural]
    conjunction: str
    decimal_mark: str
    quotes: tuple[str, str]
    months: str
    weekdays: str
    """In the form that follows "iki" or "by"."""
    day: str
    moment: str
    deadline: str


_HABITS: dict[Language, _Habits] = {
    "lt": _Habits(
        plural=_lithuanian_plural,
        conjunction="ir",
        decimal_mark=",",
        quotes=("„", "“"),
        months="sausio vasario kovo balandžio gegužės birželio "
        "liepos rugpjūčio rugsėjo spalio lapkričio gruodžio",
        weekdays="pirmadienio antradienio trečiadienio ketvirtadienio "
        "penktadienio šeštadienio sekmadienio",
        day="{at.year} m. {month} {at.day} d.",
        moment="{month} {at.day} d. {at:%H:%M}",
        deadline="{weekday}, {month} {at.day} d., {at:%H:%M}",
    ),
    "en": _Habits(
        plural=lambda count: "one" if count == 1 else "other",
        conjunction="and",
        decimal_mark=".",
        quotes=("“", "”"),
        months="January February March April May June "
        "July August September October November December",
        weekdays="Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        day="{at.day} {month} {at.year}",
        moment="{at.day} {month}, {at:%H:%M}",
        deadline="{weekday} {at.day} {month}, {at:%H:%M}",
    ),
}


def alphabetical(names: Iterable[str]) -> list[str]:
    """Į beside I, not after Z."""
    return sorted(names, key=lambda name: (normalize("NFD", name.casefold()), name))


def sentence(words: str) -> str:
    """Ends in a full stop, whether or not its author typed one."""
    return words if words.endswith((".", "!", "?", "…")) else f"{words}."


@dataclass(frozen=True)
class Grammar:
    language: Language

    @property
    def filters(self) -> dict[str, Callable[..., str]]:
        return {
            "plural": self.plural,
            "series": self.series,
            "quoted": self.quoted,
            "signed": self.signed,
            "sentence": sentence,
        }

    def plural(self, count: int, one: str, few: str, other: str | None = None) -> str:
        """1 taškas, 2 taškai, 10 taškų. English needs only two forms."""
        forms = {"one": one, "few": few}
        return f"{count} {forms.get(self.plural_form(count), other or few)}"

    def plural_form(self, count: float) -> Plural:
        return self._habits.plural(abs(count))

    def series(self, items: Iterable[object]) -> str:
        words = [str(item) for item in items]
        if len(words) < 2:
            return "".join(words)
        return f"{', '.join(words[:-1])} {self._habits.conjunction} {words[-1]}"

    def quoted(self, name: str) -> str:
        opening, closing = self._habits.quotes
        return f"{opening}{name}{closing}"

    def signed(self, number: float) -> str:
        digits = f"{Decimal(str(abs(number))):.3f}".rstrip("0").rstrip(".")
        digits = digits.replace(".", self._habits.decimal_mark)
        # The typographic minus is not in windows-1257.
        return f"-{digits}" if number < 0 else f"+{digits}"

    def note(self, note: Note) -> str:
        """A note in the other language says more than none."""
        return note.get(self.language) or next(iter(note.values()), "")

    def day(self, at: datetime, zone: tzinfo) -> str:
        return self._format(at, zone, self._habits.day)

    def moment(self, at: datetime, zone: tzinfo) -> str:
        return self._format(at, zone, self._habits.moment)

    def deadline(self, at: datetime, zone: tzinfo) -> str:
        """In the form that follows "iki" or "by"."""
        return self._format(at, zone, self._habits.deadline)

    @property
    def _habits(self) -> _Habits:
        return _HABITS[self.language]

    def _format(self, at: datetime, zone: tzinfo, pattern: str) -> str:
        at, habits = at.astimezone(zone), self._habits
        month, weekday = habits.months.split()[at.month - 1], habits.weekdays.split()[at.weekday()]
        return pattern.format(at=at, month=month, weekday=weekday)
