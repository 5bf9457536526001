"""A phpBB board as pages, and what the board says on them."""

from contextlib import suppress
from dataclasses import replace

from daemon.forum import urls
from daemon.forum.common.site import BaseSite, PageView
from daemon.forum.http.web import SiteResponse, Web
from daemon.forum.http.wire import Response
from daemon.forum.phpbb.habits import LAYOUT
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Memory
from parsers.pages import Page, PageError, read_page
from parsers.pages.model import Notice
from rules.facts.text import Translatable

_FORBIDDEN = 403
_MOST_QUOTED_LETTERS = 200


class Site(BaseSite):
    """A board, which refuses with pages of its own and does not redirect."""

    def __init__(self, settings: ForumSettings, memory: Memory, clock: Clock) -> None:
        super().__init__(Web(settings, memory, clock, is_page=_is_own_refusal), lambda: LAYOUT)

    def read(self, response: SiteResponse) -> Page:
        """Reads a response. The board's own word that something is missing is a page like any."""
        page = None
        if response.status == 404:
            with suppress(PageError):
                page = read_page(response.content, charset=self.charset)
        if page is None or not announcement(page):
            page = self._parse(response, self.charset, self.settings.date_format)
        if page.engine != "phpbb":
            raise response.unreadable(Translatable("it is no page of phpBB's"))
        return page

    def get(self, url: str) -> PageView:
        """Fetches a page. A board that wants a login shows that form in its place, unredirected."""
        view = super().get(url)
        is_turned_away = view.page.kind == "login" or view.status >= 400
        return replace(view, redirected=view.redirected or is_turned_away)

    def link(self, view: PageView, address: str | None) -> str | None:
        """Returns the URL of an address on this page, without a session's id that would be kept."""
        url = super().link(view, address)
        return url and urls.without(url, "sid")


def announcement(page: Page) -> Notice | None:
    """Returns what the board says in place of a page, be it a success or a refusal."""
    return next((notice for notice in page.notices if notice.level == "info"), None)


def complaint(page: Page) -> str:
    """Returns the board's words about a form or a page, to end a sentence of ours with."""
    said = " ".join(notice.text for notice in page.notices)[:_MOST_QUOTED_LETTERS]
    return Translatable(" The forum says: {said}", said=said) if said else ""


def _is_own_refusal(response: Response) -> bool:
    """Tells the board's "not for you" from a firewall's, which is a reason to back off."""
    with suppress(PageError):
        if response.status == _FORBIDDEN:
            return read_page(response.content, charset="utf-8").engine == "phpbb"
    return False
