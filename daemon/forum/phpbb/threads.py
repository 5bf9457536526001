"""Reading threads: what has changed, what is new, and what is still there."""

from functools import partial
from urllib.parse import urljoin

from pydantic import Field

from daemon.forum.common.addresses import Purpose
from daemon.forum.common.site import PageView
from daemon.forum.common.threads import (
    ABOVE_EVERY_ID,
    OVERLAP,
    WRONG_PAGE,
    BaseThreadNotes,
    BaseThreads,
    mark_below,
    pages_before,
)
from daemon.forum.phpbb.account import Account
from daemon.forum.phpbb.site import Site, announcement
from daemon.forum.phpbb.times import Times
from daemon.forum.protocol import Body, Post, Progress, Stretch
from parsers.pages.model import Page

_STOCK_PAGE_SIZE = 10
_PAST_ANY_END = 10**9
# A profile may choose another order, or hide what is old.
_POSTS_BY_TIME, _LATEST_THREADS_FIRST = ("st=0", "sk=t", "sd=a"), ("st=0", "sk=t", "sd=d")


class _ThreadNotes(BaseThreadNotes):
    page_size: int = _STOCK_PAGE_SIZE
    read_to: dict[int, int] = Field(default_factory=dict)
    """The id of each thread's last post, as of when its new posts were last read."""
    heard_of: dict[int, int] = Field(default_factory=dict)
    """The id that each thread's reply form last gave for that."""


class Threads(BaseThreads[_ThreadNotes]):
    """A board's threads, as `ReadsThreads` describes them."""

    _section_order = _LATEST_THREADS_FIRST

    def __init__(self, site: Site, account: Account, times: Times) -> None:
        super().__init__(site, account, site.slots("phpbb.threads", _ThreadNotes()))
        self._times = times

    def posts_after(self, thread: int, after: int, progress: Progress | None = None) -> list[Post]:
        views = [self.tail(thread)]
        paging = views[0].page.paging
        # The links on the second of two pages do not tell the size, but its offset does.
        size = paging.size or paging.rowstart or _STOCK_PAGE_SIZE
        for position in pages_before(paging.rowstart, size, progress):
            if any(message.id <= after for message in views[-1].page.messages):
                break
            views.append(self._page(thread, position))
        posts = {p.id: p for view in views[::-1] for p in self._posts(view, thread, after)}
        heard_of = self._notes.get().heard_of.get(thread, 0)
        self.note_read(thread, max([heard_of, *(m.id for m in views[0].page.messages)]))
        return [posts[post_id] for post_id in sorted(posts)]

    def reread(self, thread: int, position: int = 0) -> Stretch:
        """Reads one stretch of a thread again. Each overlaps the next by a few posts."""
        view = self._page(thread, position)
        paging, shown = view.page.paging, _count(view.page)
        if position >= paging.rowstart + shown:
            return Stretch((), range(0), None)
        posts = sorted(self._posts(view, thread, 0), key=lambda post: post.id)
        inner, is_last = posts[1:-1] or posts, paging.rowstart >= paging.last_rowstart
        covers = range(0)
        if inner:
            high = ABOVE_EVERY_ID if is_last else inner[-1].id
            covers = range(inner[0].id if paging.rowstart else 0, high + 1)
        step = shown if self._site.addresses.counts_pages(thread) else max(shown - OVERLAP, 1)
        return Stretch(tuple(posts), covers, None if is_last else position + step)

    def post_url(self, thread: int, post_id: int) -> str:
        return urljoin(self._site.web.root, f"viewtopic.php?p={post_id}#p{post_id}")

    def tail(self, thread: int) -> PageView:
        """Fetches the last page, which the board shows for any offset past the end."""
        view = self._page(thread, _PAST_ANY_END)
        paging = view.page.paging
        # Rewriting may answer such an offset with the first page.
        if paging.rowstart < paging.last_rowstart:
            return self._page(thread, paging.last_rowstart)
        return view

    def note_read(self, thread: int, last_post: int) -> None:
        """Notes that the caller knows a thread up to this post."""
        notes = self._notes.get()
        heard_of = {other: post for other, post in notes.heard_of.items() if other != thread}
        self._notes.change(read_to=notes.read_to | {thread: last_post}, heard_of=heard_of)

    def is_news(self, thread: int, last_post: int) -> bool:
        """Tells whether a thread's last post, as its reply form names it, is yet to be read."""
        notes = self._notes.get()
        if last_post <= notes.read_to.get(thread, last_post):
            return False
        self._notes.change(heard_of=notes.heard_of | {thread: last_post})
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

        page = position // self._notes.get().page_size + 1
        purpose: Purpose = "page" if position else "thread"
        view = self._find(purpose, fits, *_POSTS_BY_TIME, thread=thread, offset=position, page=page)
        if not view.is_thread(thread) and not view.redirected and announcement(view.page):
            raise self._site.web.closed_for_maintenance()
        self._require_thread(view, thread)
        if not is_there(view):
            raise view.unreadable(WRONG_PAGE)
        self._learn(thread, view)
        self._notice_own_posts(view)
        return view

    def _mark(self, section: PageView, thread: int) -> str | None:
        rows = section.page.threads
        row = next((row for row in rows if row.id == thread), rows[-1])
        if not row.last_post_id:
            return None
        mark = f"{row.id} {row.replies} {row.last_post_id}"
        return mark if row.id == thread else mark_below(section, mark)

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
