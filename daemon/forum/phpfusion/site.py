"""A PHP-Fusion site as pages: redirects, maintenance, and its version and charset."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, timedelta
from urllib.parse import urlencode

from daemon.forum.errors import EndlessError, MissingError, UnreadableError
from daemon.forum.http import headers
from daemon.forum.http.slots import Slots
from daemon.forum.http.web import Reply, Web
from daemon.forum.phpfusion.addresses import Addresses, Purpose
from daemon.forum.phpfusion.dial import STEP
from daemon.forum.settings import ForumSettings
from parsers.pages import Page, PageError, read_page
from parsers.pages.encoding import served_charset
from parsers.pages.model import Form
from rules.facts.value import Value

_MOST_REDIRECTS = 5
_WIDEST_ZONE = timedelta(hours=15)
_MOVED_FOR_GOOD = (301, 308)
_POWERED_BY = re.compile(r"PHP-?Fusion (([0-9]{1,2})\.[0-9.]{1,12})")

Fields = Mapping[str, str | list[str]]


@dataclass(frozen=True, slots=True)
class View:
    reply: Reply
    page: Page = field(repr=False)
    redirected: bool
    """Whether the forum sent us to another page, and not just to a new address of this one."""
    moved: bool = False
    """Whether the address that was asked for has given way to another for good."""
    member: bool = False
    """Whether it was fetched with a login."""

    @property
    def reply_form(self) -> Form | None:
        """The page's form for a reply, if it has one.

        Version 9's quick reply does not count, as it can rewrite the time of a post that it joins.
        """
        return self.page.form_with("postreply") or self.page.form_with("post_reply")


class Software(Value):
    version: int = 0
    """The major version, or 0 until a page has told."""
    release: str = ""
    charset: str = "utf-8"
    """The codec of pages and forms. It is settled once, so a wrong header later does no harm."""


class _Habits(Value):
    date_format: str | None = None
    """The format of the last thread page that left no doubt, for pages with no day above 12."""
    offset: timedelta = timedelta(0)
    """How far the clock on its pages is ahead of UTC, on a site that sends no Date header."""


class Site:
    def __init__(self, settings: ForumSettings, web: Web, slots: Slots) -> None:
        self.web = web
        self._settings = settings
        self._software = slots("software", Software())
        self._habits = slots("habits", _Habits())
        self.addresses = Addresses(settings, slots, lambda: self.is_nine)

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
        return self._habits.get().date_format

    @property
    def is_nine(self) -> bool:
        """Whether the site ran version 9 or later when last seen. It makes no request."""
        return self._software.get().version >= 9

    def greet(self) -> View:
        """Fetch a page with the login form, and with it the cookie that a login needs."""
        view = self.find("login", _greets, self.get)
        if not _greets(view):
            raise view.reply.unreadable("it has no login form of PHP-Fusion's")
        if not self._software.get().version:
            # Later versions name themselves, so a theme that hides every sign is taken for 7's.
            self._software.set(Software(version=7, charset=_named_charset(view.reply)))
        return view

    def find(
        self,
        purpose: Purpose,
        fits: Callable[[View], bool],
        get: Callable[[str], View],
        **numbers: int | None,
    ) -> View:
        """The wanted page, by the first spelling that gives it, or else what came in its place."""
        misses: list[View | UnreadableError] = []
        for url, spelling in self.addresses.of(purpose, **numbers).items():
            try:
                view = get(url)
            except UnreadableError as error:
                misses.append(error)
                continue
            if fits(view):
                self.addresses.learn_move(url, view.reply.url if view.moved else url)
                if misses:
                    self.addresses.learn(purpose, spelling, **numbers)
                return view
            misses.append(view)
        self.addresses.learn(purpose, None, **numbers)
        # That one spelling is gone says less than any page that did come.
        miss = min(misses, key=lambda miss: isinstance(miss, MissingError))
        if isinstance(miss, UnreadableError):
            raise miss
        return miss

    def get(self, url: str) -> View:
        reply, redirected = self.web.request(url), False
        for hops in range(_MOST_REDIRECTS + 1):
            if reply.location is None:
                page = self.read(reply)
                reply = replace(reply, date=self.web.clock.now())
                return View(reply, page, redirected, moved=hops > 0 and not redirected)
            redirected |= reply.answer.status not in _MOVED_FOR_GOOD
            reply = self.web.request(self.web.target(reply, reply.location))
        raise reply.unreadable("its redirects do not end", EndlessError)

    def link(self, view: View, address: str | None) -> str | None:
        """The URL of an address on this page, unless it leads off the site."""
        base = self.web.own(view.reply.url, view.page.base or "")
        return None if base is None or address is None else self.web.own(base, address)

    def submit(self, view: View, form: Form, fields: Fields, *, stores: bool = False) -> Reply:
        """Send one of a page's forms. A redirect is not followed here, since it is the answer."""
        url = self.link(view, form.action) if form.action else view.reply.url
        if url is None:
            raise view.reply.unreadable("its form leads off the site")
        if self._software.get().version >= 8:
            # Their own rewriting swaps the page that answers a form for a redirect, which loses
            # a refusal or a preview. It leaves an address with an unknown parameter alone.
            url = url.replace("?", "?plain=1&", 1)
        data = urlencode(
            {**form.hidden, **fields}, doseq=True, encoding=self.charset, errors="xmlcharrefreplace"
        )
        reply = self.web.request(url, data.encode(), stores=stores)
        target = reply.verdict and self.web.own(url, reply.verdict)
        if target and self.addresses.leads_to(target, "maintenance"):
            raise self.web.closed_for_maintenance()
        return reply

    def read(self, reply: Reply) -> Page:
        if reply.answer.status == 404:
            raise reply.unreadable("there is no such page", MissingError)
        is_settled = self._settings.charset or self._software.get().version
        charset = self.charset if is_settled else _named_charset(reply)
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
        try:
            page = read_page(
                reply.answer.content,
                date_format=self._settings.date_format or self._habits.get().date_format,
                charset=charset,
                today=self.web.clock.now().date(),
            )
        except PageError as error:
            raise reply.unreadable(str(error)) from error
        if page.kind == "mailbox" and page.date_ambiguous:
            # The list can do without times, since each message shows its own.
            untimed = tuple(replace(message, time=None) for message in page.messages)
            return replace(page, messages=untimed, date_ambiguous=False)
        return page

    def _set_clock(self, reply: Reply, page: Page) -> bool:
        """Takes the time from a page that came without a Date header. Tells if the clock moved.

        A page names no zone, so it corrects our clock only by more than a zone could explain.
        """
        if page.clock is None or headers.http_date(reply.answer.headers.get("Date")):
            return False
        clock = self.web.clock
        before, ahead = clock.now(), page.clock.at.replace(tzinfo=UTC) - clock.own.now()
        difference = ahead - self._habits.get().offset
        if abs(difference) <= _WIDEST_ZONE:
            self._habits.change(offset=round(ahead / STEP) * STEP)
            difference = timedelta(0)
        clock.set(difference)
        return abs(clock.now() - before) > _WIDEST_ZONE

    def _learn(self, reply: Reply, page: Page) -> None:
        named = _POWERED_BY.search(reply.answer.headers.get("X-Powered-By", ""))
        if page.version is None and page.kind == "other":
            return
        tells_order = any(m.time and m.time.at.day != m.time.at.month for m in page.messages)
        if page.kind == "thread" and tells_order and not page.date_ambiguous:
            self._habits.change(date_format=page.date_format)
        if named:
            self._note_software(reply, int(named[2]), named[1])
        elif page.version:
            self._note_software(reply, page.version, page.release or "")

    def _note_software(self, reply: Reply, version: int, release: str) -> None:
        """Remembers the version. Only a new one may bring a new charset, as upgrades do."""
        known = self._software.get()
        charset = known.charset if version == known.version else _named_charset(reply)
        self._software.set(Software(version=version, release=release, charset=charset))


def _named_charset(reply: Reply) -> str:
    header = headers.charset(reply.answer.headers.get("Content-Type"))
    return served_charset(reply.answer.content, header)


def _greets(view: View) -> bool:
    return view.page.logged_in or view.page.form_with("user_pass") is not None
