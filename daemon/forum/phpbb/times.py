"""Converts a message's time to UTC: by its exact markup, or else by the page's zone."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from daemon.forum.common import failures
from daemon.forum.common.site import PageView
from daemon.forum.errors import UnknownDateOrderError
from daemon.forum.settings import ForumSettings
from parsers.pages.model import ShownTime
from rules.facts.text import Translatable

_MEND = Translatable(
    "its dates lack the day or the time of day, as with „today“ or „17 minutes ago“. In "
    "the account's board preferences, choose a date format that always shows both"
)


class Times:
    """The times of one board's messages."""

    def __init__(self, settings: ForumSettings) -> None:
        self._setting = ZoneInfo(settings.time_zone) if settings.time_zone else None

    def zone(self, view: PageView) -> tzinfo | None:
        """Returns the zone of a page's times. The setting is the account's, and not a guest's."""
        if view.member:
            return self._setting or view.page.zone
        return view.page.zone or self._setting

    def if_known(self, view: PageView, time: ShownTime | None) -> datetime | None:
        """Converts a time, or returns None where the page does not tell enough."""
        if time and time.exact:
            return time.exact
        zone = self.zone(view)
        if not time or not zone or time.precision == "day" or view.page.date_ambiguous:
            return None
        return time.at.replace(tzinfo=zone).astimezone(UTC)

    def in_order(self, view: PageView, times: Iterable[ShownTime | None]) -> Iterator[datetime]:
        """Converts the times of messages that follow one another, or raises the mend.

        The hour at the end of summer time is shown twice, and only the order tells which is meant.
        """
        last = None
        for time in times:
            at = self.if_known(view, time)
            if time is None or at is None:
                raise self._unknown(view, time)
            if last and at < last and not time.exact:
                at = time.at.replace(tzinfo=self.zone(view), fold=1).astimezone(UTC)
            yield (last := at)

    def _unknown(self, view: PageView, time: ShownTime | None) -> Exception:
        if time is None or time.precision == "day":
            return view.unreadable(_MEND)
        if view.page.date_ambiguous:
            return UnknownDateOrderError(
                Translatable(
                    "The forum's dates fit more than one order of day and month. Set "
                    "forum.date_format, as in %d/%m/%Y or %m/%d/%Y."
                )
            )
        return failures.unknown_zone()
