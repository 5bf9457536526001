"""Converts a time as a page shows it to UTC.

Before 8.00.100, PHP-Fusion adds the reader's offset setting to a moment, and writes the sum in the
site's zone. So a past time has the summer time of its own day, and a setting of two hours also
makes the clocks change two hours early.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from parsers.pages.model import ShownTime
from rules.facts.value import Value

NO_SUMMER_TIME = ZoneInfo("UTC")
STEP = timedelta(minutes=15)
"""Every offset is a multiple of this, and clocks change only at such a time."""
_SLACK = timedelta(minutes=2)
_HOUR = timedelta(hours=1)


class Observation(Value):
    """A sighting of the forum's offset: it showed the moment `at` this far ahead of UTC."""

    at: datetime
    offset: timedelta


@dataclass(frozen=True, slots=True)
class Dial:
    """How one page shows times: in a zone, and shifted by its reader's offset setting."""

    now: datetime
    shift: timedelta
    """What the forum adds to a moment before it writes it in the zone."""
    zone: ZoneInfo = NO_SUMMER_TIME
    first_pass: frozenset[datetime] = frozenset()
    """Shown times of autumn's repeated hour that are known to be from before the change."""

    @property
    def offset(self) -> timedelta:
        """How far the present time is shown ahead of UTC."""
        return _offset(self.zone, self.shift, self.now)

    @property
    def summer_time_zone(self) -> str | None:
        """The name of the zone whose summer time is assumed, or None if none is."""
        year = (self.now + timedelta(days=days) for days in range(0, 365, 14))
        changes = any(_offset(self.zone, self.shift, at) != self.offset for at in year)
        return self.zone.key if changes else None

    def utc(self, shown: ShownTime | None) -> datetime | None:
        """Returns the moment that a shown time means, or None for a bare date or an absurd one.

        A time that occurs twice is taken for the later moment, once that has come.
        """
        if not (moments := self._moments(shown)):
            return None
        earlier, later = moments
        is_first = later > self.now + _SLACK or (shown and shown.at in self.first_pass)
        at = earlier if is_first else later
        return at if at <= self.now + _HOUR else None

    def in_order(self, times: Sequence[ShownTime | None]) -> "Dial":
        """Returns a dial that also knows that these times came one after another.

        Where they go back within the repeated hour, the clocks changed in between.
        """
        twice = [t.at for t in times if t and len(set(self._moments(t))) == 2]
        steps = enumerate(pairwise(twice), 1)
        turn = next((place for place, (one, other) in steps if one - _HOUR < other < one), 0)
        return replace(self, first_pass=frozenset(twice[:turn]) - set(twice[turn:]))

    def _moments(self, shown: ShownTime | None) -> list[datetime]:
        if shown is None or shown.precision == "day" or not 1970 < shown.at.year < 9999:
            return []
        return [moment - self.shift for moment in _in_zone(self.zone, shown.at)]


def step_of(at: datetime) -> int:
    """Returns the number of the quarter of an hour in which a moment lies."""
    return int(at.timestamp() // STEP.total_seconds())


def shift_in(zone: ZoneInfo, observations: Sequence[Observation]) -> timedelta | None:
    """Returns the smallest shift, if any, with which this zone shows what was observed."""
    last = observations[-1]
    shifts = (moment - last.at for moment in _in_zone(zone, last.at.astimezone(UTC) + last.offset))
    for shift in sorted(shifts, key=abs):
        if all(_offset(zone, shift, seen.at) == seen.offset for seen in observations):
            return shift
    return None


def _offset(zone: ZoneInfo, shift: timedelta, at: datetime) -> timedelta:
    return shift + ((at + shift).astimezone(zone).utcoffset() or timedelta(0))


def _in_zone(zone: ZoneInfo, wall: datetime) -> list[datetime]:
    """Returns the earlier and the later moment that a local time may mean, mostly the same."""
    return sorted(wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
