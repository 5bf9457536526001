"""Writes plurals, lists, numbers and dates as each language does, with Babel's locale data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from unicodedata import normalize

from babel import Locale
from babel.dates import format_datetime, format_timedelta
from babel.lists import format_list
from babel.numbers import format_decimal

from rules.facts.pack import Language, Note


@dataclass(frozen=True)
class _Style:
    """The club's choices for one language. The dates are Babel patterns."""

    locale: Locale
    quoted: str
    day: str
    moment: str
    deadline: str


_STYLES: dict[Language, _Style] = {
    "lt": _Style(
        locale=Locale("lt"),
        quoted="„{}“",
        day="y 'm'. MMMM d 'd'.",
        moment="MMMM d 'd'. HH:mm",
        deadline="EEEE, MMMM d 'd'., HH:mm",
    ),
    "en": _Style(
        locale=Locale("en", "GB"),
        quoted="“{}”",
        day="d MMMM y",
        moment="d MMMM, HH:mm",
        deadline="EEEE d MMMM, HH:mm",
    ),
}


def alphabetical(names: Iterable[str]) -> list[str]:
    """Sorts names so that Į stands beside I, and not after Z."""
    return sorted(names, key=lambda name: (normalize("NFD", name.casefold()), name))


def sentence(words: str) -> str:
    """Ends the words with a full stop, unless their author has ended them himself."""
    return words if words.endswith((".", "!", "?", "…")) else f"{words}."


@dataclass(frozen=True)
class Formats:
    """Turns counts, lists, numbers and times into text in one language."""

    language: Language

    @property
    def filters(self) -> dict[str, Callable[..., str]]:
        """The Jinja filters that templates get, by name."""
        return {
            "plural": self.plural,
            "series": self.series,
            "quoted": self.quoted,
            "signed": self.signed,
            "sentence": sentence,
        }

    def plural(self, count: int, one: str, few: str, other: str | None = None) -> str:
        """Writes a count with its noun: 1 taškas, 2 taškai, 10 taškų. English needs two forms."""
        forms = {"one": one, "few": few}
        return f"{count} {forms.get(self._style.locale.plural_form(count), other or few)}"

    def series(self, items: Iterable[object]) -> str:
        return format_list([str(item) for item in items], locale=self._style.locale)

    def quoted(self, name: str) -> str:
        return self._style.quoted.format(name)

    def signed(self, number: float) -> str:
        digits = format_decimal(abs(number), locale=self._style.locale, group_separator=False)
        # The typographic minus is not in windows-1257.
        return f"-{digits}" if number < 0 else f"+{digits}"

    def note(self, note: Note) -> str:
        """Picks a pack's note in this language, or else in the other, which is better than none."""
        return note.get(self.language) or next(iter(note.values()), "")

    def day(self, at: datetime, zone: tzinfo) -> str:
        return self._format(at, zone, self._style.day)

    def moment(self, at: datetime, zone: tzinfo) -> str:
        return self._format(at, zone, self._style.moment)

    def deadline(self, at: datetime, zone: tzinfo) -> str:
        """Writes a time with its weekday, in the form that follows "iki" or "by"."""
        # Babel lacks the genitive. Every Lithuanian weekday ends alike: pirmadienis, pirmadienio.
        return self._format(at, zone, self._style.deadline).replace("dienis", "dienio")

    def relative(self, gap: timedelta) -> str:
        """Says how far off a time is: "in 3 days", or for a negative gap "3 days ago"."""
        return format_timedelta(gap, threshold=1.5, add_direction=True, locale=self._style.locale)

    @property
    def _style(self) -> _Style:
        return _STYLES[self.language]

    def _format(self, at: datetime, zone: tzinfo, pattern: str) -> str:
        return format_datetime(at.astimezone(zone), pattern, locale=self._style.locale)
