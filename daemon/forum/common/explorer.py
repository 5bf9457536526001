"""The first visit to a site: from what a browser shows to the addresses of a configuration.

It opens only the addresses that it was given, pages that a guest may see, and links whose purpose
their place tells. A member's other links may log him out or change things.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from daemon.forum import urls
from daemon.forum.common.account import BaseAccount
from daemon.forum.common.addresses import Layout, filled
from daemon.forum.common.site import BaseSite, PageView
from daemon.forum.errors import (
    LoginFailedError,
    MissingError,
    NoAccessError,
    UnreachableError,
    UnreadableError,
)
from daemon.forum.http.web import Web
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Forgetful
from parsers.pages.address import numbers, patterns
from parsers.pages.model import Engine, ThreadRow
from rules.facts.errors import AdjutantasError

_MOST_REDIRECTS = 5
_MOST_GUEST_LINKS = 20


class NotAThreadError(AdjutantasError):
    def __init__(self, address: str) -> None:
        super().__init__(
            f"{address.strip() or 'That'} is not the address of a thread. Open the thread in a "
            "browser, and copy all that its address bar shows."
        )


def thread_url(typed: str) -> str:
    """A thread's address as a URL, if it can be one. Browsers hide the scheme, so it may lack."""
    url = typed.strip().partition("#")[0]
    url = url if "://" in url else f"//{url}"
    with suppress(ValueError):
        scheme = urlsplit(url).scheme or "https"
        ForumSettings(url=f"{scheme}://{urlsplit(url).netloc}", account="guest")
        if numbers(url):
            return url
    raise NotAThreadError(typed)


def find_site(
    threads: Sequence[str], layouts: Mapping[Engine, Sequence[Layout]], clock: Clock
) -> tuple[str, Engine]:
    """Returns the front address that the site of these threads prefers, and the site's engine.

    It asks as a guest. If any of the addresses is https, the answer is too. The first engine of
    `layouts` is the one that a page is taken for when it shows no sign of another.
    """
    given = sorted(map(thread_url, threads), key=lambda url: (url[0] == "/", "https:" not in url))
    url, unsigned = _settled(given[0], clock), next(iter(layouts))
    stock = ((each.root_of(url), name) for name in layouts for each in layouts[name])
    root, engine = next(((r, name) for r, name in stock if r), (urls.origin(url), unsigned))
    site = BaseSite(_guest_at(urls.origin(url), clock), lambda: layouts[engine][0])
    with suppress(UnreadableError):
        view = site.get(url)
        if view.page.engine != unsigned or view.page.version:
            engine = view.page.engine
        if view.page.root is not None:
            root = site.link(view, view.page.root or "./") or root
        form = site.login_form(view)
        if form and form.action.startswith("https:") and urls.same_host(form.action, root):
            root = urljoin(urls.origin(form.action), urlsplit(root).path)
    return root, engine


def _settled(url: str, clock: Clock) -> str:
    """Where the site sends a visitor between its own spellings: `www` or not, and up to https."""
    if url.startswith("//"):
        with suppress(UnreachableError):
            return _settled(f"https:{url}", clock)
        url = f"http:{url}"
    page = url
    for _ in range(_MOST_REDIRECTS):
        location = _guest_at(urls.origin(url), clock).request(url).location
        with suppress(ValueError):
            target = urljoin(url, location or url)
            downgrades = url.startswith("https:") and not target.startswith("https:")
            if target != url and urls.same_host(target, url) and not downgrades:
                url = target
                continue
        break
    return urljoin(url, urlsplit(page)._replace(scheme="", netloc="").geturl())


def _guest_at(root: str, clock: Clock) -> Web:
    return Web(ForumSettings(url=root, account="guest"), Forgetful(), clock)


class Explorer:
    """Finds what a site's stock addresses no longer lead to. `Addresses` keeps what it finds."""

    def __init__(self, site: BaseSite, account: BaseAccount) -> None:
        self._site = site
        self._account = account

    def find_login(self, thread: str) -> None:
        """Look for the login form as a guest: at its usual places, then around a thread."""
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
        """Whether the list of private messages is found: at `address`, if one is given."""
        self._account.require()
        for url in [self._url(address)] if address else self._mailbox_guesses(thread):
            with suppress(MissingError):
                # Not through the account, which asks the mailbox whether its login holds.
                view = self._site.get(url)
                if view.page.kind == "mailbox" and (mailbox := view.page.mailbox):
                    is_plain = mailbox.folder == "inbox" and not view.page.paging.rowstart
                    tab = (
                        None if is_plain else self._site.link(view, mailbox.addresses.get("inbox"))
                    )
                    self._site.addresses.learn("mailbox", tab or view.url)
                    return True
                if view.redirected and self._site.login_form(view):
                    raise LoginFailedError("The forum does not keep this login.")
        return False

    def find_threads(self, addresses: Sequence[str]) -> list[int]:
        """The id of each thread. One that cannot be read has it taken from its address alone."""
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
        typed = typed.strip()
        url = self._site.web.on_site(
            self._site.web.root, typed if "://" in typed or typed[:1] == "/" else f"//{typed}"
        )
        if url is None:
            raise AdjutantasError(f"{typed} is not on {self._site.web.root}")
        return url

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
    """How any thread may be spelt, from links to a few of them, each with its thread's id."""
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
