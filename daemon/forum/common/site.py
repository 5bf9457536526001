"""A site as pages: finding each by its addresses, following redirects, and sending forms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from daemon.forum.common.addresses import Addresses, Layout, Purpose
from daemon.forum.errors import EndlessError, MissingError, UnreadableError
from daemon.forum.http import headers
from daemon.forum.http.web import Reply, Web
from daemon.forum.settings import ForumSettings
from parsers.pages import Page, PageError, read_page
from parsers.pages.encoding import served_charset
from parsers.pages.model import Form
from rules.facts.text import Translatable

_MOST_REDIRECTS = 5
_MOVED_FOR_GOOD = (301, 308)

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

    def is_thread(self, thread: int) -> bool:
        """Tells whether the page is of this thread, as far as it says which it is of."""
        about = self.page.thread
        return self.page.kind == "thread" and about is not None and about.id in (None, thread)

    def lists_threads(self) -> bool:
        return self.page.kind == "section" and bool(self.page.threads)


class Site:
    """The pages of one site. An engine adds to `read` what its own pages tell."""

    def __init__(self, settings: ForumSettings, web: Web, layout: Callable[[], Layout]) -> None:
        self.web = web
        self.addresses = Addresses(settings, web.slots, layout)
        self._settings = settings

    @property
    def charset(self) -> str:
        """The codec in which forms are sent."""
        return self._settings.charset or "utf-8"

    def login_form(self, view: View) -> Form | None:
        return view.page.form_with(self.addresses.layout().password_field)

    def greet(self) -> View:
        """Fetches a page with the login form, and with it the cookie that a login needs."""

        def greets(view: View) -> bool:
            return view.page.logged_in or self.login_form(view) is not None

        view = self.find("login", greets, self.get)
        if not greets(view):
            raise view.reply.unreadable(Translatable("it has no login form"))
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
        raise reply.unreadable(Translatable("its redirects do not end"), EndlessError)

    def link(self, view: View, address: str | None) -> str | None:
        """The URL of an address on this page, unless it leads off the site."""
        base = self.web.own(view.reply.url, view.page.base or "")
        return None if base is None or address is None else self.web.own(base, address)

    def submit(self, view: View, form: Form, fields: Fields, *, stores: bool = False) -> Reply:
        """Sends one of a page's forms. A redirect is not followed here, since it is the answer."""
        return self.post(self.action(view, form), {**form.hidden, **fields}, stores=stores)

    def action(self, view: View, form: Form) -> str:
        """Returns the URL to which one of a page's forms is sent."""
        url = self.link(view, form.action) if form.action else view.reply.url
        if url is None:
            raise view.reply.unreadable(Translatable("its form leads off the site"))
        return url

    def post(self, url: str, fields: Fields, *, stores: bool) -> Reply:
        data = urlencode(fields, doseq=True, encoding=self.charset, errors="xmlcharrefreplace")
        return self.web.request(url, data.encode(), stores=stores)

    def read(self, reply: Reply) -> Page:
        """Reads the page in an answer, or raises the reason why it cannot be read."""
        if reply.answer.status == 404:
            raise reply.unreadable(Translatable("there is no such page"), MissingError)
        return self.parse(reply, named_charset(reply), self._settings.date_format)

    def parse(self, reply: Reply, charset: str, date_format: str | None) -> Page:
        today = self.web.clock.now().date()
        try:
            content = reply.answer.content
            page = read_page(content, date_format=date_format, charset=charset, today=today)
        except PageError as error:
            raise reply.unreadable(str(error)) from error
        if page.kind == "mailbox" and page.date_ambiguous:
            # The list can do without times, since each message shows its own.
            untimed = tuple(replace(message, time=None) for message in page.messages)
            return replace(page, messages=untimed, date_ambiguous=False)
        return page


def named_charset(reply: Reply) -> str:
    """Returns the codec that an answer names for its page."""
    header = headers.charset(reply.answer.headers.get("Content-Type"))
    return served_charset(reply.answer.content, header)
