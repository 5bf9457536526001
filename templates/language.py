"""What differs between languages and is not a sentence: plurals, lists, numbers and dates."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, tzinfo
from unicodedata import normalize

from babel import Locale
from babel.dates import format_datetime
from babel.lists import format_list
from babel.numbers import format_decimal

from rules.pack import Language, Note


@dataclass(frozen=True)
class _Habits:
    locale: Locale
    quotes: tuple[str, str]
    day: str
    moment: str
    deadline: str


_HABITS: dict[Language, _Habits] = {
    "lt": _Habits(
        Locale("lt"),
        ("„", "“"),
        "y 'm'. MMMM d 'd'.",
        "MMMM d 'd'. HH:mm",
        "EEEE, MMMM d 'd'., HH:mm",
    ),
    "en": _Habits(
        Locale("en", "GB"), ("“", "”"), "d MMMM y", "d MMMM, HH:mm", "EEEE d MMMM, HH:mm"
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
        return f"{count} {forms.get(self._habits.locale.plural_form(count), other or few)}"

    def series(self, items: Iterable[object]) -> str:
        return format_list([str(item) for item in items], locale=self._habits.locale)

    def quoted(self, name: str) -> str:
        opening, closing = self._habits.quotes
        return f"{opening}{name}{closing}"

    def signed(self, number: float) -> str:
        # The typographic minus is not in windows-1257.
        digits = format_decimal(abs(number), locale=self._habits.locale, group_separator=False)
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
        # Babel has Lithuanian weekdays only in the nominative, and all seven decline alike.
        return self._format(at, zone, self._habits.deadline).replace("dienis,", "dienio,")

    @property
    def _habits(self) -> _Habits:
        return _HABITS[self.language]

    def _format(self, at: datetime, zone: tzinfo, pattern: str) -> str:
        return format_datetime(at.astimezone(zone), pattern, locale=self._habits.locale)
