"""Reading threads: what has changed, what is new, and what is still there."""

import math
from collections.abc import Callable, Collection
from functools import partial
from urllib.parse import urljoin

from pydantic import Field

from daemon.forum.common.addresses import Purpose
from daemon.forum.common.site import PageView
from daemon.forum.errors import NoAccessError, UnreadableError
from daemon.forum.http.pacing import Pacing
from daemon.forum.http.slots import Slots
from daemon.forum.phpbb.account import Account
from daemon.forum.phpbb.site import Site, announcement
from daemon.forum.phpbb.times import Times
from daemon.forum.protocol import Body, Post, Progress, Stretch
from daemon.forum.urls import with_query
from parsers.pages.model import Page, ThreadRow
from rules.facts.text import Translatable
from rules.facts.value import Value

_STOCK_PAGE_SIZE = 10
_PAST_ANY_END = 10**9
_ABOVE_EVERY_ID = 2**31 - 1
# The post at each edge of a stretch proves nothing, and the ranges that are left must touch.
_OVERLAP = 3
# A profile may choose another order, or hide what is old.
_POSTS_BY_TIME, _LATEST_THREADS_FIRST = ("st=0", "sk=t", "sd=a"), ("st=0", "sk=t", "sd=d")


class _Known(Value):
    sections: dict[int, int] = Field(default_factory=dict)
    """The section of each thread."""
    page_size: int = _STOCK_PAGE_SIZE
    read_to: dict[int, int] = Field(default_factory=dict)
    """The id of each thread's last post, as of when its new posts were last read."""
    heard_of: dict[int, int] = Field(default_factory=dict)
    """The id that each thread's reply form last gave for that."""


class Threads:
    def __init__(
        self, site: Site, account: Account, times: Times, pacing: Pacing, slots: Slots
    ) -> None:
        self._site = site
        self._account = account
        self._times = times
        self._pacing = pacing
        self._known = slots("phpbb.threads", _Known())
        self.listed: list[ThreadRow] = []

    def marks(self, threads: Collection[int]) -> dict[int, str | None]:
        sections = self._known.get().sections
        marks: dict[int, str | None] = dict.fromkeys(threads)
        self.listed = []
        for section in sorted({sections[thread] for thread in threads if thread in sections}):
            try:
                view = self._find(
                    "section", PageView.lists_threads, _LATEST_THREADS_FIRST, section=section
                )
            except UnreadableError:
                # The threads themselves then tell what is wrong.
                continue
            if view.lists_threads():
                self.listed += view.page.threads
                marks |= {t: _mark(view, t) for t in threads if sections.get(t) == section}
        return marks

    def posts_after(self, thread: int, after: int, progress: Progress | None) -> list[Post]:
        """Returns the posts of a thread that come after a known one.

        It reads backwards, so that a deletion meanwhile repeats a post and does not hide one.
        """
        views = [self.tail(thread)]
        paging = views[0].page.paging
        # The links on the second of two pages do not tell the size, but its offset does.
        start, size = paging.rowstart, paging.size or paging.rowstart or _STOCK_PAGE_SIZE
        total = 1 + math.ceil(start / size)
        for done in range(1, total + 1):
            if progress:
                progress(done, total)
            if start == 0 or any(message.id <= after for message in views[-1].page.messages):
                break
            start = max(start - size, 0)
            views.append(self._page(thread, start))
        posts = {p.id: p for view in views[::-1] for p in self._posts(view, thread, after)}
        known = self._known.get()
        ids = [known.heard_of.get(thread, 0), *(m.id for m in views[0].page.messages)]
        self.note_read(thread, max(ids))
        return [posts[post_id] for post_id in sorted(posts)]

    def reread(self, thread: int, position: int) -> Stretch:
        """Reads one stretch of a thread again. Each overlaps the next by a few posts."""
        view = self._page(thread, position)
        paging, shown = view.page.paging, _count(view.page)
        if position >= paging.rowstart + shown:
            return Stretch((), range(0), None)
        posts = sorted(self._posts(view, thread, 0), key=lambda post: post.id)
        inner, is_last = posts[1:-1] or posts, paging.rowstart >= paging.last_rowstart
        covers = range(0)
        if inner:
            high = _ABOVE_EVERY_ID if is_last else inner[-1].id
            covers = range(inner[0].id if paging.rowstart else 0, high + 1)
        step = shown if self._site.addresses.counts_pages(thread) else max(shown - _OVERLAP, 1)
        return Stretch(tuple(posts), covers, None if is_last else position + step)

    def url(self, post_id: int) -> str:
        return urljoin(self._site.web.root, f"viewtopic.php?p={post_id}#p{post_id}")

    def tail(self, thread: int) -> PageView:
        """Fetches the last page, which the board shows for any offset past the end."""
        view = self._page(thread, _PAST_ANY_END)
        paging = view.page.paging
        # Rewriting may answer such an offset with the first page.
        return (
            view
            if paging.rowstart >= paging.last_rowstart
            else self._page(thread, paging.last_rowstart)
        )

    def section_of(self, thread: int) -> int | None:
        return self._known.get().sections.get(thread)

    def note_read(self, thread: int, last_post: int) -> None:
        """Notes that the caller knows a thread up to this post."""
        known = self._known.get()
        heard_of = {other: post for other, post in known.heard_of.items() if other != thread}
        self._known.change(read_to=known.read_to | {thread: last_post}, heard_of=heard_of)

    def is_news(self, thread: int, last_post: int) -> bool:
        """Tells whether a thread's last post, as its reply form names it, is yet to be read."""
        known = self._known.get()
        if last_post <= known.read_to.get(thread, last_post):
            return False
        self._known.change(heard_of=known.heard_of | {thread: last_post})
        return True

    def _page(self, thread: int, position: int) -> PageView:
        """Fetches the posts from a position on, or the last page if the thread ends before it."""

        def is_there(view: PageView) -> bool:
            paging = view.page.paging
            if paging.rowstart >= paging.last_rowstart:
                return paging.rowstart <= position
            # From an offset within a page, the thread may end before a whole page is shown.
            reach = paging.last_rowstart + 1 - paging.rowstart
            is_full = _count(view.page) >= min(paging.size or 0, reach)
            is_at = 0 <= position - paging.rowstart < _count(view.page)
            return is_full and (is_at or position == _PAST_ANY_END)

        def fits(view: PageView) -> bool:
            return is_there(view) if view.is_thread(thread) else view.redirected

        page = position // self._known.get().page_size + 1
        purpose: Purpose = "page" if position else "thread"
        view = self._find(purpose, fits, _POSTS_BY_TIME, thread=thread, offset=position, page=page)
        if not view.is_thread(thread):
            raise self._not_shown(thread, view)
        if not is_there(view):
            raise view.unreadable(
                Translatable("it is another page of the thread than was asked for")
            )
        self._learn(thread, view)
        own = {m.id: m.time for m in view.page.messages if m.author.id == self._account.id}
        if self._account.id:
            self._pacing.notice("post", own)
        return view

    def _find(
        self,
        purpose: Purpose,
        fits: Callable[[PageView], bool],
        order: tuple[str, ...],
        **numbers: int | None,
    ) -> PageView:
        get = partial(self._account.get, guest_will_do=True)
        return self._site.find(purpose, fits, lambda url: get(with_query(url, *order)), **numbers)

    def _not_shown(self, thread: int, view: PageView) -> Exception:
        """Returns the error for a thread that did not open, or raises the lack of a login."""
        if view.redirected:
            self._account.require()
            return NoAccessError(
                Translatable(
                    "Thread {thread} does not exist, or this account may not read it.",
                    thread=thread,
                )
            )
        if announcement(view.page):
            return self._site.web.closed_for_maintenance()
        return view.unreadable(Translatable("it is not the thread that was asked for"))

    def _learn(self, thread: int, view: PageView) -> None:
        """Notes where the page's links lead."""
        page, about, known = view.page, view.page.thread, self._known.get()
        assert about
        section = about.forum_id or known.sections.get(thread)
        self._known.change(
            sections=known.sections | ({thread: section} if section else {}),
            page_size=page.paging.size or known.page_size,
        )
        links: dict[Purpose, str | None] = {
            "page": page.paging.address,
            "section": about.section_address,
            "reply": about.reply_address,
        }
        for purpose, address in links.items():
            link = self._site.link(view, address)
            self._site.addresses.notice(purpose, link, thread=thread, section=section)

    def _posts(self, view: PageView, thread: int, after: int) -> list[Post]:
        messages = view.page.messages
        if all(message.id <= after for message in messages):
            return []
        times = self._times.in_order(view, (message.time for message in messages))
        edited = partial(self._times.if_known, view)
        return [
            Post(m.id, thread, m.author, at, m.body or Body(""), edited(m.edited), m.editor)
            for m, at in zip(messages, times, strict=True)
            if m.id > after
        ]


def _count(page: Page) -> int:
    """Counts the posts that take a place on a page, with those that only a moderator is shown."""
    return len(page.messages) + (page.thread.withheld if page.thread else 0)


def _mark(view: PageView, thread: int) -> str | None:
    rows = view.page.threads
    row = next((row for row in rows if row.id == thread), None)
    if not (row or rows[-1]).last_post_id:
        return None
    # A post would lift it onto this page, or others would push the bottom row off. The hour is
    # there in case the thread was moved to another section.
    return _describe(row) if row else f"below {_describe(rows[-1])} {view.date:%Y-%m-%dT%H}"


def _describe(row: ThreadRow) -> str:
    return f"{row.id} {row.replies} {row.last_post_id}"
