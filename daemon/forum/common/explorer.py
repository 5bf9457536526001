"""The first visit to a site: from what a browser shows to the addresses of a configuration.

It opens only the addresses that it was given, pages that a guest may see, and links whose purpose
their place tells. A member's other links may log him out or change things.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from daemon.forum import urls
from daemon.forum.common.account import BaseAccount
from daemon.forum.common.addresses import Layout, filled
from daemon.forum.common.site import BaseSite, PageView
from daemon.forum.errors import LoginFailedError, MissingError, NoAccessError, UnreadableError
from daemon.forum.settings import ForumSettings
from parsers.pages.address import numbers, patterns
from parsers.pages.model import ThreadRow
from rules.facts.errors import AdjutantasError

_MOST_GUEST_LINKS = 20


class NotAThreadError(AdjutantasError):
    """What the master typed does not lead to a thread."""

    def __init__(self, address: str) -> None:
        super().__init__(
            f"{address.strip() or 'That'} is not the address of a thread. Open the thread in a "
            "browser, and copy all that its address bar shows."
        )


def thread_url(typed: str) -> str:
    """Returns a typed address of a thread as a URL. Browsers hide the scheme, so it may lack."""
    url = typed.strip().partition("#")[0]
    url = url if "://" in url else f"//{url}"
    with suppress(ValueError):
        scheme = urlsplit(url).scheme or "https"
        ForumSettings(url=f"{scheme}://{urlsplit(url).netloc}", account="guest")
        if numbers(url):
            return url
    raise NotAThreadError(typed)


class Explorer:
    """Finds what a site's stock addresses no longer lead to. `Addresses` keeps what it finds."""

    def __init__(self, site: BaseSite, account: BaseAccount) -> None:
        self._site = site
        self._account = account

    def find_login(self, thread: str) -> None:
        """Looks for the login form as a guest: at its usual places, then around a thread."""
        with suppress(UnreadableError):
            self._site.addresses.learn("login", self._site.greet().url)
            return
        start = self._site.get(self._url(thread))
        links = (self._site.link(start, link) for link in start.page.links)
        plain = dict.fromkeys(link for link in links if link and not numbers(link))
        for url in [*list(plain)[:_MOST_GUEST_LINKS], start.url]:
            with suppress(UnreadableError):
                if self._site.login_form(view := self._site.get(url)):
                    self._site.addresses.learn("login", view.url)
                    return

    def find_mailbox(self, thread: str, address: str | None) -> bool:
        """Looks for the mailbox, at `address` if one is given, and tells whether it was found."""
        self._account.require()
        for url in [self._url(address)] if address else self._mailbox_guesses(thread):
            with suppress(MissingError):
                # Not through the account, which asks the mailbox whether its login holds.
                view = self._site.get(url)
                if view.page.kind == "mailbox" and (mailbox := view.page.mailbox):
                    is_plain = mailbox.folder == "inbox" and not view.page.paging.rowstart
                    tab = None if is_plain else mailbox.addresses.get("inbox")
                    self._site.addresses.learn("mailbox", self._site.link(view, tab) or view.url)
                    return True
                if view.redirected and self._site.login_form(view):
                    raise LoginFailedError("The forum does not keep this login.")
        return False

    def find_threads(self, addresses: Sequence[str]) -> list[int]:
        """Returns each thread's id, and learns how the site spells a thread's address.

        The id of one that cannot be read is taken from its address alone.
        """
        ids, titles, spellings = [], {}, list[str]()
        layout = self._site.addresses.layout()
        for address in addresses:
            url = self._url(address)
            view = self._thread_at(url)
            rows = self._neighbours(view) if view else {}
            ids.append(thread := _thread_id(address, url, view, list(rows.values()), layout))
            if view and view.page.thread:
                titles[thread] = view.page.thread.title
                first = self._site.link(view, view.page.paging.address)
                first = filled(first or url, {"offset": 0, "page": 1})
                spellings += _spellings([(first, thread)], layout)
                url = view.url
            links = [(url, thread), *((link, row.id) for link, row in rows.items())]
            spellings += _spellings(links, layout)
        ranked = sorted(dict.fromkeys(spellings), key=lambda spelling: len(numbers(spelling)))
        working = (spelling for spelling in ranked if self._opens_all(spelling, titles))
        self._site.addresses.learn("thread", next(working, None))
        return ids

    def _url(self, typed: str) -> str:
        """Returns a typed address as a URL of the site, or raises if it is on another."""
        typed = typed.strip()
        address = typed if "://" in typed or typed[:1] == "/" else f"//{typed}"
        if url := self._site.web.on_site(self._site.web.root, address):
            return url
        raise AdjutantasError(f"{typed} is not on {self._site.web.root}")

    def _mailbox_guesses(self, thread: str) -> Iterator[str]:
        """Yields where the mailbox may be: the stock address, then a post's mail button."""
        yield from self._site.addresses.of("mailbox")
        with suppress(UnreadableError):
            view = self._site.get(self._url(thread))
            named = filter(None, (post.mailbox_address for post in view.page.messages))
            if url := self._site.link(view, next(named, None)):
                yield url

    def _thread_at(self, url: str) -> PageView | None:
        with suppress(UnreadableError):
            view = self._account.get(url, guest_will_do=True)
            if view.page.kind == "thread":
                return view
            if not view.redirected:
                raise NotAThreadError(url)
        return None

    def _neighbours(self, thread: PageView) -> dict[str, ThreadRow]:
        """Returns the threads that a thread's section lists, by their URLs."""
        about = thread.page.thread
        with suppress(UnreadableError):
            if url := self._site.link(thread, about.section_address if about else None):
                view = self._account.get(url, guest_will_do=True)
                rows = view.page.threads if view.lists_threads() else ()
                return {link: row for row in rows if (link := self._site.link(view, row.address))}
        return {}

    def _opens_all(self, spelling: str, titles: dict[int, str]) -> bool:
        """Tells whether a spelling of addresses gives the first page of each thread."""
        for thread, title in titles.items():
            with suppress(UnreadableError, NoAccessError):
                view = self._account.get(filled(spelling, {"thread": thread}), guest_will_do=True)
                about = view.page.thread if view.is_thread(thread) else None
                if about and title in ("", about.title) and not view.page.paging.rowstart:
                    continue
            return False
        return True


def _spellings(links: list[tuple[str, int]], layout: Layout) -> list[str]:
    """Returns how any thread may be spelt, from links to a few, each with its thread's id."""
    return [
        spelling
        for url, thread in links[:4]
        for spelling in patterns(urls.without(url, *layout.display_parameters), thread, "thread")
    ]


def _thread_id(
    typed: str, url: str, view: PageView | None, rows: list[ThreadRow], layout: Layout
) -> int:
    """Returns a thread's id: from its page, or else the one unexplained number in its address."""
    about = view.page.thread if view else None
    if about and about.id:
        return about.id
    stated = urls.query(url).get(layout.thread_parameter)
    candidates = numbers(stated or urls.without(url, *layout.display_parameters))
    if view and about:
        named = {row.id for row in rows if row.title == about.title}.intersection(candidates)
        if len(named) == 1:
            return named.pop()
        posts = (message.id for message in view.page.messages)
        for other in (about.forum_id, view.page.paging.rowstart, *numbers(about.title), *posts):
            if other in candidates and len(candidates) > 1:
                candidates.remove(other)
    if len(set(candidates) - {0}) != 1:
        raise AdjutantasError(
            f"Which number in {typed.strip()} is the thread's cannot be told. "
            "Give the address of its first page."
        )
    return max(candidates)
