"""Learning whose summer time a site follows, from the offsets that it is seen to show.

No page names the zone. A guess stands until an observation contradicts it. Guests and members have
offset settings of their own but share the zone, so what either sees counts for both.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from pydantic import Field

from daemon.forum.phpfusion.dial import NO_SUMMER_TIME, Dial, Observation, shift_in, step_of
from daemon.forum.phpfusion.site import Site
from rules.facts.value import Value

# The stock zone, and the two others that change their clocks at the same moment.
_LIKELY = ("Europe/London", "Europe/Berlin", "Europe/Vilnius")
_MOST_OBSERVATIONS = 60


class _ZoneGuess(Value):
    """The likeliest zone, and the observations that it explains."""

    zone: str | None = None
    seen: dict[bool, tuple[Observation, ...]] = Field(default_factory=dict)
    """By whether a member saw them, oldest first."""


class Seasons:
    """The zone of one site, as far as it is known."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._configured = site.settings.time_zone
        self._guess = site.slots("seasons", _ZoneGuess())

    def learn(self, member: bool, new: Observation) -> None:
        """Notes how the present time is shown, and chooses a zone that explains all it saw."""
        guess = self._guess.get()
        old = guess.seen.get(member, ())
        if not self._site.software().has_summer_time or (old and _says_the_same(old[-1], new)):
            return
        # What no zone explains is a changed offset setting, which outdates what was seen before.
        for seen in (
            guess.seen | {member: _thinned([*old, new])},
            guess.seen | {member: (new,)},
            {member: (new,)},
        ):
            for zone in _zones(new, self._configured, guess.zone):
                if all(shift_in(zone, series) is not None for series in seen.values()):
                    self._guess.set(_ZoneGuess(zone=zone.key, seen=seen))
                    return

    def dial(self, member: bool, seen: Observation, now: datetime) -> Dial:
        """Returns the dial of a page that shows this, in the likeliest zone that can."""
        guess = self._guess.get()
        if not self._site.software().has_summer_time:
            return Dial(now, seen.offset)
        for zone in _zones(seen, guess.zone, self._configured):
            # One observation in the repeated hour leaves two shifts, and earlier ones tell which.
            for series in ([*guess.seen.get(member, ()), seen], [seen]):
                if (shift := shift_in(zone, series)) is not None:
                    return Dial(now, shift, zone)
        return Dial(now, seen.offset)


def _zones(seen: Observation, *first: str | None) -> Iterator[ZoneInfo]:
    """Yields every zone, the likeliest first. The database is read only if it comes to that."""

    def needs_a_shift(zone: ZoneInfo) -> bool:
        return seen.at.astimezone(zone).utcoffset() != seen.offset

    for name in filter(None, first):
        with suppress(ZoneInfoNotFoundError):
            yield ZoneInfo(name)
    yield from sorted(map(ZoneInfo, _LIKELY), key=needs_a_shift)
    yield NO_SUMMER_TIME
    yield from sorted(map(ZoneInfo, sorted(available_timezones())), key=needs_a_shift)


def _says_the_same(one: Observation, other: Observation) -> bool:
    return (one.offset, step_of(one.at)) == (other.offset, step_of(other.at))


def _thinned(series: Sequence[Observation]) -> tuple[Observation, ...]:
    """Keeps only the first and last sighting of each offset in each month.

    A year's ends alone would hide a summer.
    """
    kept: list[Observation] = []
    for _, run in groupby(series, lambda seen: (seen.offset, seen.at.year, seen.at.month)):
        first, *rest = run
        kept += [first, *rest[-1:]]
    return tuple(kept[-_MOST_OBSERVATIONS:])
