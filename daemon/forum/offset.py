"""Shown times to UTC. No page names its zone, and guests and members may see different ones.

The offset comes from a clock in the page's header. In themes without one, a member finds the time
on a reply's preview or as his profile's "last visit"; a guest compares posts read as a member.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from statistics import median_low
from zoneinfo import ZoneInfo

from pydantic import Field

from daemon.clock import Clock
from daemon.forum.account import Account
from daemon.forum.errors import UnknownOffsetError
from daemon.forum.settings import ForumSettings
from daemon.forum.site import Site, View
from daemon.forum.slots import Slot, Slots
from parsers.pages.model import Message, ShownTime
from rules.value import Value

# Every offset is a multiple of this, and clocks change only at such a time.
_STEP = timedelta(minutes=15)
_LARGEST_OFFSET = timedelta(hours=26)
_SLACK = timedelta(minutes=2)
_HOUR = timedelta(hours=1)
# Version 7's stock zone. All of the EU changes its clocks at the same moment.
_STOCK_ZONE = ZoneInfo("Europe/London")


@dataclass(frozen=True, slots=True)
class Dial:
    """How one page shows times."""

    offset: timedelta
    now: datetime
    since: datetime
    """The offset has been seen to hold from then on."""
    seasons: ZoneInfo | None
    """Version 7 shows a past time with the summer time of its day; 8 and 9 do not."""

    def utc(self, shown: ShownTime | None) -> datetime | None:
        if shown is None or shown.precision == "day" or not 1970 < shown.at.year < 9999:
            return None
        at = shown.at.replace(tzinfo=UTC) - self.offset
        if self.seasons and not self.since <= at <= self.now + _SLACK:
            at += self._season_shift(at, self.seasons)
        return at if at <= self.now + _HOUR else None

    def _season_shift(self, at: datetime, zone: ZoneInfo) -> timedelta:
        def ahead(moment: datetime) -> timedelta:
            return moment.astimezone(zone).utcoffset() or timedelta(0)

        if at > self.now + _SLACK:
            # In autumn's repeated hour: the later reading has not come yet, so it is the earlier.
            return min(ahead(self.now + 12 * _HOUR) - ahead(self.now - 12 * _HOUR), timedelta(0))
        return ahead(self.now) - ahead(at)


class _Measure(Value):
    offset: timedelta | None = None
    since: datetime = datetime.fromtimestamp(0, UTC)
    step: int = 0
    """The quarter of an hour in which it was last confirmed."""


class _Landmarks(Value):
    times: dict[int, int] = Field(default_factory=dict)
    """The timestamps of a thread's posts, by id."""


class _Preview(Value):
    """A thread that took replies."""

    thread: int | None = None
    section: int | None = None


class Offsets:
    def __init__(
        self, settings: ForumSettings, site: Site, account: Account, slots: Slots, clock: Clock
    ) -> None:
        self._zone = ZoneInfo(settings.time_zone) if settings.time_zone else None
        self._read_only = settings.read_only
        self._site = site
        self._account = account
        self._slots = slots
        self._clock = clock
        self._preview = slots("preview", _Preview())

    def at_hand(self, view: View, *, stale_will_do: bool = False) -> Dial | None:
        """Without a request."""
        now, slot = view.reply.date, self._slot(view.member)
        if self._zone and view.member:
            return self._settle(view, self._zone_offset(now))
        if (offset := _ahead(view.page.clock, now)) is not None:
            return self._settle(view, offset)
        known = slot.get()
        if known.offset is not None and (stale_will_do or known.step == _step(now)):
            return self._dial(known.offset, now, known.since)
        return None

    def is_fresh(self) -> bool:
        """Whether a member's page could be timed now without a request."""
        return self._slot(member=True).get().step == _step(self._clock.now())

    def note_open_thread(self, thread: int, section: int | None) -> None:
        """Remember a thread that takes replies, as only its reply form can show a preview."""
        if self._site.software().version == 8:
            self._preview.set(_Preview(thread=thread, section=section))

    def known_posts(self, thread: int) -> Collection[int]:
        """The ids read so far in a theme that has no clock, as none of version 9's has."""
        return self._landmarks(thread).get().times.keys()

    def dial(self, view: View) -> Dial:
        """It may ask for a page that shows the present time."""
        dial = self.at_hand(view)
        if dial is None and view.member:
            dial = self._settle(view, self._by_preview()) or self._settle(view, self._by_profile())
        if dial is None and not view.member:
            dial = self._settle(view, self._zone_offset(view.reply.date))
            dial = dial or self.at_hand(view, stale_will_do=True)
        if dial is None:
            raise UnknownOffsetError(
                "The forum does not tell in which time zone it shows times. Set time_zone."
            )
        return dial

    def dial_for_posts(self, view: View, thread: int, posts: Sequence[Message]) -> Dial:
        if view.page.clock:
            return self.dial(view)
        slot = self._landmarks(thread)
        known = slot.get().times
        dial = None if view.member else self._settle(view, _by_landmarks(known, posts))
        dial = dial or self.dial(view)
        times = ((post.id, dial.utc(post.time)) for post in posts)
        slot.set(_Landmarks(times={n: int(at.timestamp()) for n, at in times if at} | known))
        return dial

    def _by_profile(self) -> timedelta | None:
        if self._account.id is None:
            return None
        view = self._account.find(
            "profile", lambda view: not view.redirected, member=self._account.id
        )
        return _ahead(view.page.last_visit, view.reply.date)

    def _by_preview(self) -> timedelta | None:
        """For version 8, whose stock theme says only "just now" in a profile. It stores nothing."""
        if self._read_only or self._site.software().version != 8:
            return None
        if not (place := self._preview.get()).thread:
            return None
        view = self._account.find("reply", lambda view: bool(view.reply_form), **dict(place))
        if view.reply_form is None:
            return None
        reply = self._site.submit(view, view.reply_form, {"message": "", "previewreply": "1"})
        return None if reply.location else _ahead(self._site.read(reply).clock, reply.date)

    def _landmarks(self, thread: int) -> Slot[_Landmarks]:
        return self._slots(f"landmarks.{thread}", _Landmarks())

    def _slot(self, member: bool) -> Slot[_Measure]:
        return self._slots("offset.member" if member else "offset.guest", _Measure())

    def _zone_offset(self, now: datetime) -> timedelta | None:
        return now.astimezone(self._zone).utcoffset() if self._zone else None

    def _settle(self, view: View, offset: timedelta | None) -> Dial | None:
        if offset is None:
            return None
        now, slot = view.reply.date, self._slot(view.member)
        known = slot.get()
        since = known.since if known.offset == offset else now
        slot.set(_Measure(offset=offset, since=since, step=_step(now)))
        return self._dial(offset, now, since)

    def _dial(self, offset: timedelta, now: datetime, since: datetime) -> Dial:
        seasonal = self._site.software().version <= 7
        return Dial(offset, now, since, (self._zone or _STOCK_ZONE) if seasonal else None)


def _step(now: datetime) -> int:
    return int(now.timestamp() // _STEP.total_seconds())


def _ahead(present: ShownTime | None, now: datetime) -> timedelta | None:
    if present is None or present.precision == "day":
        return None
    offset = round((present.at.replace(tzinfo=UTC) - now) / _STEP) * _STEP
    return offset if abs(offset) <= _LARGEST_OFFSET else None


def _by_landmarks(known: dict[int, int], posts: Sequence[Message]) -> timedelta | None:
    """By the newest few, since a moderator's "renew" or a merge rewrites one post's time."""
    offsets = [
        post.time.at.replace(tzinfo=UTC) - datetime.fromtimestamp(known[post.id], UTC)
        for post in posts
        if post.time and post.id in known
    ]
    sound = [offset for offset in offsets if not offset % _STEP and abs(offset) <= _LARGEST_OFFSET]
    return median_low(sound[-3:]) if sound else None
