"""A PHP-Fusion site as pages: maintenance, and its version, charset and clock."""

import re
from datetime import UTC, timedelta

from daemon.forum.common.site import BaseSite, Fields, PageView, named_charset
from daemon.forum.http import headers
from daemon.forum.http.web import SiteResponse, Web
from daemon.forum.phpfusion.dial import STEP
from daemon.forum.phpfusion.habits import BEFORE_9, OF_9
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Memory
from parsers.pages import Page
from parsers.pages.model import Form
from rules.facts.value import Value

_WIDEST_ZONE = timedelta(hours=15)
_POWERED_BY = re.compile(r"PHP-?Fusion (([0-9]{1,2})\.[0-9.]{1,12})")


class Software(Value):
    """The PHP-Fusion that a site runs."""

    version: int = 0
    """The major version, or 0 until a page has told."""
    release: str = ""
    charset: str = "utf-8"
    """The codec of pages and forms. It is settled once, so a wrong header later does no harm."""

    @property
    def has_summer_time(self) -> bool:
        """Whether it shows a past time with the summer time of its day.

        8.00.100 knows no summer time, and 9 shows every time with the present offset.
        """
        release = tuple(int(part) for part in self.release.split(".") if part.isdecimal())
        return (release or (self.version,)) < (8, 0, 100)


class _TimeDisplay(Value):
    """What has been learnt of how the site shows times."""

    date_format: str | None = None
    """The format of the last thread page that left no doubt, for pages with no day above 12."""
    offset: timedelta = timedelta(0)
    """How far the clock on its pages is ahead of UTC, on a site that sends no Date header."""


class Site(BaseSite):
    """A site that learns from its pages which version it runs, and how it shows times."""

    def __init__(self, settings: ForumSettings, memory: Memory, clock: Clock) -> None:
        super().__init__(Web(settings, memory, clock), lambda: OF_9 if self.is_nine else BEFORE_9)
        self._software = self.slots("software", Software())
        self._display = self.slots("habits", _TimeDisplay())

    def software(self) -> Software:
        """Returns the site's version and charset. At the first meeting it makes a request."""
        if not self._software.get().version:
            self.greet()
        return self._software.get()

    @property
    def charset(self) -> str:
        return self.settings.charset or self._software.get().charset

    @property
    def proven_date_format(self) -> str | None:
        return self._display.get().date_format

    @property
    def is_nine(self) -> bool:
        """Whether the site ran version 9 or later when last seen. It makes no request."""
        return self._software.get().version >= 9

    def greet(self) -> PageView:
        view = super().greet()
        if not self._software.get().version:
            # Later versions name themselves, so a theme that hides every sign is taken for 7's.
            self._software.set(Software(version=7, charset=named_charset(view)))
        return view

    def submit(
        self, view: PageView, form: Form, fields: Fields, *, stores: bool = False
    ) -> SiteResponse:
        response = super().submit(view, form, fields, stores=stores)
        target = self.sent_on_to(response)
        if target and self.addresses.leads_to(target, "maintenance"):
            raise self.web.closed_for_maintenance()
        return response

    def sent_on_to(self, response: SiteResponse) -> str | None:
        """Returns the URL on this site to which a form has sent the browser, if any."""
        target = response.form_redirect
        return self.web.on_site(response.url, target) if target else None

    def read(self, response: SiteResponse) -> Page:
        is_settled = self.settings.charset or self._software.get().version
        charset = self.charset if is_settled else named_charset(response)
        page = self._parse(response, charset, self._date_format)
        if self._set_clock(response, page):
            page = self._parse(response, charset, self._date_format)
        if page.kind == "maintenance":
            self.addresses.learn("maintenance", response.url)
            raise self.web.closed_for_maintenance()
        self._learn(response, page)
        upgraded = is_settled and self.charset != charset
        return self._parse(response, self.charset, self._date_format) if upgraded else page

    @property
    def _date_format(self) -> str | None:
        return self.settings.date_format or self.proven_date_format

    def _action(self, view: PageView, form: Form) -> str:
        # The rewriting of 8 and 9 swaps the page that answers a form for a redirect, which loses
        # a refusal or a preview. It leaves an address with an unknown parameter alone.
        url = super()._action(view, form)
        return url.replace("?", "?plain=1&", 1) if self._software.get().version >= 8 else url

    def _set_clock(self, response: SiteResponse, page: Page) -> bool:
        """Takes the time from a page that came without a Date header. Tells if the clock moved.

        A page names no zone, so it corrects our clock only by more than a zone could explain.
        """
        if page.clock is None or headers.http_date(response.headers.get("Date")):
            return False
        clock = self.clock
        before, ahead = clock.now(), page.clock.at.replace(tzinfo=UTC) - clock.own.now()
        difference = ahead - self._display.get().offset
        if abs(difference) <= _WIDEST_ZONE:
            self._display.change(offset=round(ahead / STEP) * STEP)
            difference = timedelta(0)
        clock.set(difference)
        return abs(clock.now() - before) > _WIDEST_ZONE

    def _learn(self, response: SiteResponse, page: Page) -> None:
        named = _POWERED_BY.search(response.headers.get("X-Powered-By", ""))
        if page.version is None and page.kind == "other":
            return
        tells_order = any(m.time and m.time.at.day != m.time.at.month for m in page.messages)
        if page.kind == "thread" and tells_order and not page.date_ambiguous:
            self._display.change(date_format=page.date_format)
        if named:
            self._note_software(response, int(named[2]), named[1])
        elif page.version:
            self._note_software(response, page.version, page.release or "")

    def _note_software(self, response: SiteResponse, version: int, release: str) -> None:
        """Remembers the version. Only a new one may bring a new charset, as upgrades do."""
        known = self._software.get()
        charset = known.charset if version == known.version else named_charset(response)
        self._software.set(Software(version=version, release=release, charset=charset))


def reply_form_of(view: PageView) -> Form | None:
    """Returns the page's form for a reply, if it has one.

    Version 9's quick reply does not count, as it can rewrite the time of a post that it joins.
    """
    return view.page.form_with("postreply") or view.page.form_with("post_reply")
