"""A PHP-Fusion site as pages: maintenance, and its version, charset and clock."""

import re
from datetime import UTC, timedelta

from daemon.forum.common import site as common
from daemon.forum.common.site import Fields, View, named_charset
from daemon.forum.errors import MissingError
from daemon.forum.http import headers
from daemon.forum.http.web import Reply, Web
from daemon.forum.phpfusion.dial import STEP
from daemon.forum.phpfusion.layout import BEFORE_9, OF_9
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Memory
from parsers.pages import Page
from parsers.pages.model import Form
from rules.facts.text import Translatable
from rules.facts.value import Value

_WIDEST_ZONE = timedelta(hours=15)
_POWERED_BY = re.compile(r"PHP-?Fusion (([0-9]{1,2})\.[0-9.]{1,12})")


class Software(Value):
    version: int = 0
    """The major version, or 0 until a page has told."""
    release: str = ""
    charset: str = "utf-8"
    """The codec of pages and forms. It is settled once, so a wrong header later does no harm."""


class _Formats(Value):
    date_format: str | None = None
    """The format of the last thread page that left no doubt, for pages with no day above 12."""
    offset: timedelta = timedelta(0)
    """How far the clock on its pages is ahead of UTC, on a site that sends no Date header."""


class Site(common.Site):
    def __init__(self, settings: ForumSettings, memory: Memory, clock: Clock) -> None:
        web = Web(settings, memory, clock)
        super().__init__(settings, web, lambda: OF_9 if self.is_nine else BEFORE_9)
        self._software = web.slots("software", Software())
        self._formats = web.slots("habits", _Formats())

    def software(self) -> Software:
        """Returns the site's version and charset. At the first meeting it makes a request."""
        if not self._software.get().version:
            self.greet()
        return self._software.get()

    @property
    def charset(self) -> str:
        return self._settings.charset or self._software.get().charset

    @property
    def proven_date_format(self) -> str | None:
        return self._formats.get().date_format

    @property
    def is_nine(self) -> bool:
        """Whether the site ran version 9 or later when last seen. It makes no request."""
        return self._software.get().version >= 9

    def greet(self) -> View:
        view = super().greet()
        if not self._software.get().version:
            # Later versions name themselves, so a theme that hides every sign is taken for 7's.
            self._software.set(Software(version=7, charset=named_charset(view.reply)))
        return view

    def submit(self, view: View, form: Form, fields: Fields, *, stores: bool = False) -> Reply:
        url = self.action(view, form)
        if self._software.get().version >= 8:
            # Their own rewriting swaps the page that answers a form for a redirect, which loses
            # a refusal or a preview. It leaves an address with an unknown parameter alone.
            url = url.replace("?", "?plain=1&", 1)
        reply = self.post(url, {**form.hidden, **fields}, stores=stores)
        target = reply.verdict and self.web.own(url, reply.verdict)
        if target and self.addresses.leads_to(target, "maintenance"):
            raise self.web.closed_for_maintenance()
        return reply

    def read(self, reply: Reply) -> Page:
        if reply.answer.status == 404:
            raise reply.unreadable(Translatable("there is no such page"), MissingError)
        is_settled = self._settings.charset or self._software.get().version
        charset = self.charset if is_settled else named_charset(reply)
        page = self._parse(reply, charset)
        if self._set_clock(reply, page):
            page = self._parse(reply, charset)
        if page.kind == "maintenance":
            self.addresses.learn("maintenance", reply.url)
            raise self.web.closed_for_maintenance()
        self._learn(reply, page)
        upgraded = is_settled and self.charset != charset
        return self._parse(reply, self.charset) if upgraded else page

    def _parse(self, reply: Reply, charset: str) -> Page:
        date_format = self._settings.date_format or self._formats.get().date_format
        return self.parse(reply, charset, date_format)

    def _set_clock(self, reply: Reply, page: Page) -> bool:
        """Takes the time from a page that came without a Date header. Tells if the clock moved.

        A page names no zone, so it corrects our clock only by more than a zone could explain.
        """
        if page.clock is None or headers.http_date(reply.answer.headers.get("Date")):
            return False
        clock = self.web.clock
        before, ahead = clock.now(), page.clock.at.replace(tzinfo=UTC) - clock.own.now()
        difference = ahead - self._formats.get().offset
        if abs(difference) <= _WIDEST_ZONE:
            self._formats.change(offset=round(ahead / STEP) * STEP)
            difference = timedelta(0)
        clock.set(difference)
        return abs(clock.now() - before) > _WIDEST_ZONE

    def _learn(self, reply: Reply, page: Page) -> None:
        named = _POWERED_BY.search(reply.answer.headers.get("X-Powered-By", ""))
        if page.version is None and page.kind == "other":
            return
        tells_order = any(m.time and m.time.at.day != m.time.at.month for m in page.messages)
        if page.kind == "thread" and tells_order and not page.date_ambiguous:
            self._formats.change(date_format=page.date_format)
        if named:
            self._note_software(reply, int(named[2]), named[1])
        elif page.version:
            self._note_software(reply, page.version, page.release or "")

    def _note_software(self, reply: Reply, version: int, release: str) -> None:
        """Remembers the version. Only a new one may bring a new charset, as upgrades do."""
        known = self._software.get()
        charset = known.charset if version == known.version else named_charset(reply)
        self._software.set(Software(version=version, release=release, charset=charset))


def reply_form_of(view: View) -> Form | None:
    """The page's form for a reply, if it has one.

    Version 9's quick reply does not count, as it can rewrite the time of a post that it joins.
    """
    return view.page.form_with("postreply") or view.page.form_with("post_reply")
