"""A site as pages: finding each by its addresses, following redirects, and sending forms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from daemon.forum.common.addresses import Addresses, Layout, Purpose
from daemon.forum.errors import EndlessError, MissingError, UnreadableError
from daemon.forum.http import headers
from daemon.forum.http.web import SiteResponse, Web
from parsers.pages import Page, PageError, read_page
from parsers.pages.encoding import served_charset
from parsers.pages.model import Folder, Form
from rules.facts.text import Translatable

MOST_REDIRECTS = 5
_MOVED_FOR_GOOD = (301, 308)

Fields = Mapping[str, str | list[str]]


@dataclass(frozen=True)
class PageView(SiteResponse):
    """A response together with the page that was read from it."""

    page: Page = field(repr=False)
    redirected: bool = False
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

    def lists_folder(self, folder: Folder) -> bool:
        mailbox = self.page.mailbox
        return self.page.kind == "mailbox" and mailbox is not None and mailbox.folder == folder


Fits = Callable[[PageView], object]
"""Returns something true if a page is the one that was wanted."""


def any_page(_: PageView) -> bool:
    """The `Fits` that takes the first page to come."""
    return True


class BaseSite:
    """The pages of one site. An engine adds to `read` what its own pages tell."""

    def __init__(self, web: Web, layout: Callable[[], Layout]) -> None:
        self.web = web
        self.settings, self.slots, self.clock = web.settings, web.slots, web.clock
        self.addresses = Addresses(web.settings, web.slots, layout)

    @property
    def charset(self) -> str:
        """The codec of the site's pages and forms."""
        return self.settings.charset or "utf-8"

    def login_form(self, view: PageView) -> Form | None:
        return view.page.form_with(self.addresses.layout().password_field)

    def greet(self) -> PageView:
        """Fetches a page with the login form, and with it the cookie that a login needs."""

        def greets(view: PageView) -> bool:
            return view.page.logged_in or self.login_form(view) is not None

        view = self.find("login", greets, self.get)
        if not greets(view):
            raise view.unreadable(Translatable("it has no login form"))
        return view

    def find(
        self,
        purpose: Purpose,
        fits: Fits,
        get: Callable[[str], PageView],
        **numbers: int | None,
    ) -> PageView:
        """Fetches a page by the first spelling that gives it, or else what came in its place."""
        misses: list[PageView | UnreadableError] = []
        for url, spelling in self.addresses.of(purpose, **numbers).items():
            try:
                view = get(url)
            except UnreadableError as error:
                misses.append(error)
                continue
            if fits(view):
                self.addresses.learn_move(url, view.url if view.moved else url)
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

    def get(self, url: str) -> PageView:
        """Fetches a page, following redirects within the site."""
        response, redirected = self.web.request(url), False
        for hops in range(MOST_REDIRECTS + 1):
            if response.location is None:
                moved = hops > 0 and not redirected
                return replace(self.view(response), redirected=redirected, moved=moved)
            redirected |= response.status not in _MOVED_FOR_GOOD
            response = self.web.request(self.web.redirect_target(response, response.location))
        raise response.unreadable(Translatable("its redirects do not end"), EndlessError)

    def view(self, response: SiteResponse) -> PageView:
        """Reads a response. Its date is taken anew, since the page may have set the clock."""
        page = self.read(response)
        return PageView(**vars(replace(response, date=self.clock.now())), page=page)

    def link(self, view: PageView, address: str | None) -> str | None:
        """Returns the URL of an address on this page, unless it leads off the site."""
        base = self.web.on_site(view.url, view.page.base or "")
        return None if base is None or address is None else self.web.on_site(base, address)

    def notice(
        self, view: PageView, purpose: Purpose, address: str | None, **numbers: int | None
    ) -> None:
        """Learns a spelling from a link, unless one is known: a site's own links can be broken."""
        if not self.addresses.is_learnt(purpose, **numbers) and (link := self.link(view, address)):
            self.addresses.learn(purpose, link, **numbers)

    def submit(
        self, view: PageView, form: Form, fields: Fields, *, stores: bool = False
    ) -> SiteResponse:
        """Sends one of a page's forms. A redirect is not followed here, since it is the answer."""
        fields = {**form.hidden, **fields}
        data = urlencode(fields, doseq=True, encoding=self.charset, errors="xmlcharrefreplace")
        return self.web.request(self._action(view, form), data.encode(), stores=stores)

    def read_answer(self, response: SiteResponse) -> Page | None:
        """Reads the page that answers a form, or returns None if a redirect has come instead."""
        return None if response.location else self.read(response)

    def read(self, response: SiteResponse) -> Page:
        """Reads the page in a response, or raises the reason why it cannot be read."""
        return self._parse(response, named_charset(response), self.settings.date_format)

    def _action(self, view: PageView, form: Form) -> str:
        """Returns the URL to which one of a page's forms is sent."""
        url = self.link(view, form.action) if form.action else view.url
        if url is None:
            raise view.unreadable(Translatable("its form leads off the site"))
        return url

    def _parse(self, response: SiteResponse, charset: str, date_format: str | None) -> Page:
        if response.status == 404:
            raise response.unreadable(Translatable("there is no such page"), MissingError)
        today = self.clock.now().date()
        try:
            page = read_page(
                response.content, date_format=date_format, charset=charset, today=today
            )
        except PageError as error:
            raise response.unreadable(str(error)) from error
        if page.kind == "mailbox" and page.date_ambiguous:
            # The list can do without times, since each message shows its own.
            untimed = tuple(replace(message, time=None) for message in page.messages)
            return replace(page, messages=untimed, date_ambiguous=False)
        return page


def named_charset(response: SiteResponse) -> str:
    """Returns the codec that a response names for its page."""
    header = headers.charset(response.headers.get("Content-Type"))
    return served_charset(response.content, header)
