"""A PHP-Fusion site as pages: redirects, maintenance, and its version and charset."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from daemon.forum import headers
from daemon.forum.settings import ForumSettings
from daemon.forum.slots import Slots
from daemon.forum.web import Reply, Web, script
from parsers.pages import Page, PageError, read_page
from rules.value import Value

_MOST_REDIRECTS = 5
_POWERED_BY = re.compile(r"PHP-?Fusion (([0-9]{1,2})\.[0-9.]{1,12})")

Fields = Mapping[str, str | list[str]]


@dataclass(frozen=True, slots=True)
class View:
    reply: Reply
    page: Page = field(repr=False)
    redirected: bool
    member: bool = False
    """Whether it was fetched with a login."""


class Software(Value):
    version: int = 0
    """0 until a page has told."""
    release: str = ""
    charset: str = "utf-8"


class _Habits(Value):
    rewrites_addresses: bool = False
    date_format: str | None = None
    """Of the last thread page that left no doubt, for those on which every day is below 13."""


class Site:
    def __init__(self, settings: ForumSettings, web: Web, slots: Slots) -> None:
        self.web = web
        self._settings = settings
        self._software = slots("software", Software())
        self._habits = slots("habits", _Habits())

    def software(self) -> Software:
        """It makes a request if this is the first meeting."""
        if not self._software.get().version:
            self.greet()
        return self._software.get()

    @property
    def charset(self) -> str:
        return self._settings.charset or self._software.get().charset

    @property
    def is_nine(self) -> bool:
        """As last seen, without a request."""
        return self._software.get().version >= 9

    @property
    def forum_folder(self) -> str:
        return "infusions/forum/" if self.is_nine else "forum/"

    def reply_path(self, section: int, thread: int) -> str:
        page = "viewthread.php" if self.is_nine else "post.php"
        return f"{self.forum_folder}{page}?action=reply&forum_id={section}&thread_id={thread}"

    def greet(self) -> None:
        """Fetch the one page that every version has, and with it the cookie that a login needs."""
        view = self.get("login.php")
        if not self._software.get().version:
            if view.page.kind != "login" and not view.page.logged_in:
                raise view.reply.unreadable("it does not look like PHP-Fusion's login page")
            # Later versions name themselves, so a theme that hides every sign is taken for 7's.
            self._software.set(Software(version=7, charset=view.page.charset))

    def get(self, path: str) -> View:
        reply = self.web.request(self._url(path))
        if reply.answer.status == 301 and "?" in path and not self._habits.get().rewrites_addresses:
            self._habits.change(rewrites_addresses=True)
            reply = self.web.request(self._url(path))
        for hops in range(_MOST_REDIRECTS + 1):
            if reply.location is None:
                return View(reply, self.read(reply), redirected=hops > 0)
            self._notice_maintenance(reply)
            reply = self.web.request(self.web.target(reply, reply.location))
        raise reply.unreadable("its redirects do not end")

    def submit(self, path: str, fields: Fields, *, stores: bool = False) -> Reply:
        """The redirect is not followed: it is the answer, and its target may have side effects."""
        form = urlencode(fields, doseq=True, encoding=self.charset, errors="xmlcharrefreplace")
        reply = self.web.request(self._url(path), form.encode(), stores=stores)
        self._notice_maintenance(reply)
        return reply

    def read(self, reply: Reply) -> Page:
        if reply.answer.status == 404:
            # An upgrade moves the forum to another folder.
            self._software.change(version=0)
            raise reply.unreadable("there is no such page. Check the forum's url")
        charset = self._settings.charset or headers.charset(
            reply.answer.headers.get("Content-Type")
        )
        try:
            page = read_page(
                reply.answer.content,
                date_format=self._settings.date_format or self._habits.get().date_format,
                charset=charset,
                today=reply.date.date(),
            )
        except PageError as error:
            raise reply.unreadable(str(error)) from error
        if page.kind == "maintenance":
            raise self.web.closed_for_maintenance()
        self._learn(reply, page)
        return page

    def _url(self, path: str) -> str:
        """A site with search-friendly addresses redirects plain ones there, even a refused POST,
        and can lose the page number on the way. An unknown first parameter prevents that.
        """
        keep_plain = self._habits.get().rewrites_addresses
        return self.web.root + (path.replace("?", "?plain=1&", 1) if keep_plain else path)

    def _notice_maintenance(self, reply: Reply) -> None:
        if reply.location and script(reply.location) in ("maintenance.php", "maintenance"):
            raise self.web.closed_for_maintenance()

    def _learn(self, reply: Reply, page: Page) -> None:
        named = _POWERED_BY.search(reply.answer.headers.get("X-Powered-By", ""))
        if page.version is None and page.kind == "other":
            return
        if page.kind == "thread" and page.date_format and not page.date_ambiguous:
            self._habits.change(date_format=page.date_format)
        if named:
            self._software.set(
                Software(version=int(named[2]), release=named[1], charset=page.charset)
            )
        elif page.version:
            self._software.set(Software(version=page.version, charset=page.charset))
