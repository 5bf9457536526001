"""Converts shown times to UTC. No page names its zone, and guests and members may differ in it.

The offset comes from a clock in the page's header. In themes without one, a member finds the time
on a reply's preview or as his profile's "last visit"; a guest compares posts read as a member.
"""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from pydantic import Field

from daemon.forum.common import failures
from daemon.forum.common.site import PageView
from daemon.forum.errors import UnknownDateOrderError
from daemon.forum.http.slots import Slot
from daemon.forum.phpfusion.account import Account
from daemon.forum.phpfusion.dial import STEP, Dial, Observation, step_of
from daemon.forum.phpfusion.seasons import Seasons
from daemon.forum.phpfusion.site import Site, reply_form_of
from parsers.pages.model import ShownMessage, ShownTime
from rules.facts.text import Translatable
from rules.facts.value import Value

_LARGEST_OFFSET = timedelta(hours=26)


class _LastOffset(Value):
    """How far ahead of UTC the forum last showed the present time, to members or to guests."""

    offset: timedelta | None = None
    step: int = 0
    """The quarter of an hour in which it was last confirmed."""
    since: datetime | None = None
    """When it was first seen. Only an earlier release stored this."""

    def observations(self) -> list[Observation]:
        """Returns the sightings of the offset that this record stands for, oldest first."""
        if self.offset is None:
            return []
        last = datetime.fromtimestamp(self.step * STEP.total_seconds(), UTC)
        return [Observation(at=at, offset=self.offset) for at in sorted({self.since or last, last})]


class _Landmarks(Value):
    """Posts whose true times are known, by which a guest's offset can be told."""

    times: dict[int, int] = Field(default_factory=dict)
    """The timestamps of a thread's posts, by id."""


class _OpenThread(Value):
    """The thread whose reply form can show a preview, and with it the forum's present time."""

    thread: int | None = None
    section: int | None = None


class Times:
    """Finds the `Dial` for each page of one site."""

    def __init__(self, site: Site, account: Account) -> None:
        self._site, self._account = site, account
        self._zone = ZoneInfo(site.settings.time_zone) if site.settings.time_zone else None
        self._seasons = Seasons(site)
        self._open_thread = site.slots("preview", _OpenThread())

    def at_hand(self, view: PageView, *, stale_will_do: bool = False) -> Dial | None:
        """Returns the dial for a page, if it can be had without a request."""
        now, clock = view.date, view.page.clock
        if view.member and (dial := self._by_setting(view)):
            return dial
        if clock and (offset := _ahead(clock, now)) is not None:
            # By the page's own clock, as the Date header may fall on the other side of a change.
            return self._settle(view, offset, clock.at.replace(tzinfo=UTC) - offset)
        known = self._last_offset(view.member).get()
        if known.offset is not None and (stale_will_do or known.step == step_of(now)):
            return self._seasons.dial(view.member, known.observations()[-1], now)
        return None

    def is_fresh(self) -> bool:
        """Whether a member's page could be timed now without a request."""
        return self._last_offset(member=True).get().step == step_of(self._site.clock.now())

    def note_open_thread(self, thread: int, section: int | None) -> None:
        """Remembers a thread that takes replies, as only its reply form can show a preview."""
        if self._site.software().version == 8:
            self._open_thread.set(_OpenThread(thread=thread, section=section))

    def known_posts(self, thread: int) -> Collection[int]:
        """Returns the ids of the posts read so far in a theme with no clock, as in version 9."""
        return self._landmarks(thread).get().times.keys()

    def dial(self, view: PageView) -> Dial:
        """Returns the dial by which a page's messages are timed."""
        _require_clear_dates(view)
        return self.find(view)

    def find(self, view: PageView) -> Dial:
        """Finds how a page shows times. It may request another page that shows the present time."""
        dial = self.at_hand(view)
        if dial is None and view.member:
            dial = self._settle(view, self._by_preview()) or self._settle(view, self._by_profile())
        if dial is None and not view.member:
            dial = self._by_setting(view) or self.at_hand(view, stale_will_do=True)
        if dial is None:
            raise failures.unknown_zone()
        return dial

    def dial_for_posts(self, view: PageView, thread: int, posts: Sequence[ShownMessage]) -> Dial:
        """Returns the dial for a thread's posts, which are given by rising id."""
        _require_clear_dates(view)
        shown = [post.time for post in posts]
        if view.page.clock:
            return self.dial(view).in_order(shown)
        slot = self._landmarks(thread)
        known = slot.get().times
        if not view.member and (landmark := _by_landmarks(known, posts)):
            # It tells nothing of the zone, since the known time may itself rest on the guess.
            dial = self._keep(view, self._seasons.dial(view.member, landmark, view.date))
        else:
            dial = self.dial(view)
        dial = dial.in_order(shown)
        times = ((post.id, dial.utc(post.time)) for post in posts)
        slot.set(_Landmarks(times={n: int(at.timestamp()) for n, at in times if at} | known))
        return dial

    def _by_profile(self) -> timedelta | None:
        """Finds the forum's offset from the account's last visit, which is this very one."""
        if self._account.id is None:
            return None
        view = self._account.find(
            "profile", lambda view: not view.redirected, member=self._account.id
        )
        return _ahead(view.page.last_visit, view.date)

    def _by_preview(self) -> timedelta | None:
        """Finds the forum's offset from the preview of a reply, which stores nothing.

        It is for version 8, whose stock theme says only "just now" in a profile.
        """
        if self._site.settings.read_only or self._site.software().version != 8:
            return None
        if not (place := self._open_thread.get()).thread:
            return None
        view = self._account.find("reply", reply_form_of, **dict(place))
        if (form := reply_form_of(view)) is None:
            return None
        response = self._site.submit(view, form, {"message": "", "previewreply": "1"})
        preview = self._site.read_answer(response)
        return _ahead(preview.clock, response.date) if preview else None

    def _landmarks(self, thread: int) -> Slot[_Landmarks]:
        return self._site.slots(f"landmarks.{thread}", _Landmarks())

    def _last_offset(self, member: bool) -> Slot[_LastOffset]:
        return self._site.slots("offset.member" if member else "offset.guest", _LastOffset())

    def _by_setting(self, view: PageView) -> Dial | None:
        """Returns the dial of the configured zone, if there is one."""
        if self._zone is None:
            return None
        dial = Dial(view.date, timedelta(0), self._zone)
        if not self._site.software().has_summer_time:
            dial = Dial(dial.now, dial.offset)
        return self._keep(view, dial)

    def _settle(
        self, view: PageView, offset: timedelta | None, at: datetime | None = None
    ) -> Dial | None:
        """Notes an offset at which the forum has shown the present time, and returns its dial."""
        if offset is None:
            return None
        seen = Observation(at=at or view.date, offset=offset)
        known = self._last_offset(view.member).get()
        for observation in [*known.observations(), seen] if known.since else [seen]:
            self._seasons.learn(view.member, observation)
        return self._keep(view, self._seasons.dial(view.member, seen, view.date))

    def _keep(self, view: PageView, dial: Dial) -> Dial:
        self._last_offset(view.member).set(_LastOffset(offset=dial.offset, step=step_of(dial.now)))
        return dial


def _require_clear_dates(view: PageView) -> None:
    if view.page.date_ambiguous:
        raise UnknownDateOrderError(
            Translatable(
                "The forum's dates fit more than one order of day and month, and its present "
                "date does not tell which. Set forum.date_format, as in %d/%m/%Y or %m/%d/%Y."
            )
        )


def _ahead(present: ShownTime | None, now: datetime) -> timedelta | None:
    """Returns how far a page shows the present time ahead of UTC, if that makes sense."""
    if present is None or present.precision == "day":
        return None
    offset = round((present.at.replace(tzinfo=UTC) - now) / STEP) * STEP
    return offset if abs(offset) <= _LARGEST_OFFSET else None


def _by_landmarks(known: dict[int, int], posts: Sequence[ShownMessage]) -> Observation | None:
    """Finds the forum's offset from how it shows a post whose time is known.

    It is the median of the newest few, since a moderator's "renew" or a merge rewrites one's time.
    """
    sound = []
    for post in posts:
        if post.time and post.id in known:
            at = datetime.fromtimestamp(known[post.id], UTC)
            offset = post.time.at.replace(tzinfo=UTC) - at
            if not offset % STEP and abs(offset) <= _LARGEST_OFFSET:
                sound.append(Observation(at=at, offset=offset))
    newest = sorted(sound[-3:], key=lambda seen: seen.offset)
    return newest[(len(newest) - 1) // 2] if newest else None
