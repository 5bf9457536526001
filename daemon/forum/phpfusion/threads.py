"""Reading threads: what has changed, what is new, and what is still there."""

import math
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from pydantic import Field

from daemon.forum.common.addresses import Numbers, Purpose
from daemon.forum.common.site import Fits, PageView, any_page
from daemon.forum.common.threads import (
    ABOVE_EVERY_ID,
    OVERLAP,
    WRONG_PAGE,
    BaseThreadNotes,
    BaseThreads,
    mark_below,
    pages_before,
)
from daemon.forum.errors import EndlessError, LoginError
from daemon.forum.phpfusion.account import Account
from daemon.forum.phpfusion.habits import HABITS
from daemon.forum.phpfusion.site import Site
from daemon.forum.phpfusion.times import Times
from daemon.forum.protocol import Body, Post, Progress, Stretch
from daemon.forum.urls import with_query
from parsers.pages.address import patterns
from parsers.pages.model import Member, Page, ShownMessage, ThreadRow
from rules.facts.text import Translatable

_STOCK_PAGE_SIZE = 20
_LEAD_IN = 5


class _ThreadNotes(BaseThreadNotes, serialize_by_alias=True):
    sections: dict[int, int] = Field(default_factory=dict, alias="of_thread")
    """The section of each thread, under the name by which it is stored."""
    page_size: int = _STOCK_PAGE_SIZE


class Threads(BaseThreads[_ThreadNotes]):
    """A site's threads, as `ReadsThreads` describes them."""

    _site: Site
    _account: Account

    def __init__(self, site: Site, account: Account, times: Times) -> None:
        super().__init__(site, account, site.slots("sections", _ThreadNotes()))
        self._times = times

    def posts_after(self, thread: int, after: int, progress: Progress | None = None) -> list[Post]:
        view = self.tail(thread)
        size = _page_size(view.page)
        start, found = _start_of_tail(view.page, size)
        for position in pages_before(start, size, progress):
            if min(found, default=math.inf) <= after:
                break
            earlier = self._page(thread, position)
            if earlier.member != view.member:
                # The login ended meanwhile, and a guest's times do not mix with a member's.
                return self.posts_after(thread, after, progress)
            if not _is_past_end(earlier.page, position):
                _require_reach(_at(earlier, position), position, start)
                found = {message.id: message for message in earlier.page.messages} | found
            start = position
        if max(found, default=0) <= after:
            return []
        return [post for post in self._posts(view, thread, found.values()) if post.id > after]

    def reread(self, thread: int, position: int = 0) -> Stretch:
        """Reads one stretch of a thread again. Each overlaps the next by a few posts."""
        size, ahead = self._notes.get().page_size, None
        if self._site.addresses.counts_pages(thread):
            # Such pages cannot overlap, so the start of the next one is added. It is read first:
            # a deletion in between then repeats a post and does not hide one.
            ahead = self._page(thread, position + size)
        view = self._page(thread, position)
        page = view.page
        if position and _is_past_end(page, position):
            return Stretch((), range(0), None)
        messages = {m.id: m for m in _at(_with_posts(view), position).page.messages}
        has_room = len(messages) < (page.paging.size or _STOCK_PAGE_SIZE)
        is_last = has_room and bool(page.paging.size or position >= page.paging.last_rowstart)
        if ahead and ahead.member == view.member:
            following = () if _is_past_end(ahead.page, position + size) else ahead.page.messages
            messages = {m.id: m for m in following[:OVERLAP]} | messages
            is_last = len(following) < OVERLAP and position + size >= page.paging.last_rowstart
        posts = self._posts(view, thread, messages.values())
        inner = posts[1:-1] if len(posts) > 2 else posts
        low = inner[0].id if position else 0
        high = ABOVE_EVERY_ID if is_last else inner[-1].id
        step = size if ahead else max(len(posts) - OVERLAP, 1)
        return Stretch(tuple(posts), range(low, high + 1), None if is_last else position + step)

    def post_url(self, thread: int, post_id: int) -> str:
        # Version 9 ignores `pid`. The page starts a few posts early, in case some were deleted.
        start = sum(known < post_id for known in self._times.known_posts(thread)) - _LEAD_IN
        purpose, numbers = self._place(thread, max(start, 0) if self._site.is_nine else 0)
        page = next(iter(self._site.addresses.of(purpose, thread=thread, **numbers)))
        return f"{with_query(page, f'pid={post_id}')}#post_{post_id}"

    def tail(self, thread: int) -> PageView:
        """Fetches the page of the newest posts, or the first where the site drops that wish."""
        self._greet()
        view = self._open(thread, "newest", any_page)
        if view.moved:
            # The thread's own new address is the start of all its others.
            self._page(thread, 0)
        return _with_posts(view)

    def find_post(self, thread: int, post_id: int) -> tuple[PageView, ShownMessage | None]:
        """Returns the page where a post belongs, and the post unless it has left the thread."""
        view = self.tail(thread)
        size = _page_size(view.page)
        for position in range(0, view.page.paging.last_rowstart + 1, size):
            if any(message.id == post_id for message in view.page.messages):
                break
            view = self._page(thread, position)
            if any(message.id > post_id for message in view.page.messages):
                break
        return view, next((m for m in view.page.messages if m.id == post_id), None)

    def _greet(self) -> None:
        """Makes sure that the site's version is known.

        The stock addresses depend on the version. Logging in tells it, which saves a request.
        """
        with suppress(LoginError):
            self._account.require()
        self._site.software()

    def _place(self, thread: int, position: int) -> tuple[Purpose, Numbers]:
        """Says which page to ask for to reach a position in a thread.

        A site that counts pages has only the start of the page to offer.
        """
        size = self._notes.get().page_size
        if self._site.addresses.counts_pages(thread):
            position -= position % size
        numbers: Numbers = {"offset": position, "page": position // size + 1}
        return "page" if position else "thread", numbers

    def _page(self, thread: int, position: int) -> PageView:
        self._greet()
        purpose, numbers = self._place(thread, position)

        def fits(view: PageView) -> bool:
            # A broken link shows the first page whichever is asked for.
            turned = purpose == "thread" or view.page.paging.rowstart > 0
            return (turned and _is_at(view, position)) or _is_past_end(view.page, position)

        return self._open(thread, purpose, fits, **numbers)

    def _open(self, thread: int, purpose: Purpose, fits: Fits, **numbers: int | None) -> PageView:
        """Fetches one of a thread's pages, and learns from it."""
        try:
            view = self._find(
                purpose,
                lambda view: view.is_thread(thread) and fits(view),
                thread=thread,
                **numbers,
            )
        except EndlessError:
            # With search-friendly addresses, the way from a missing thread to the index is a loop.
            raise self._no_access(thread) from None
        self._require_thread(view, thread)
        self._learn(thread, view)
        if self._notice_own_posts(view):
            self._account.note_activity()
        return view

    def _learn(self, thread: int, view: PageView) -> None:
        super()._learn(thread, view)
        about, profiles = view.page.thread, (_profile(m.author) for m in view.page.messages)
        assert about
        self._site.notice(view, "index", about.index_address)
        self._site.notice(view, "profile", next(filter(None, profiles), None))
        if about.can_reply:
            self._times.note_open_thread(thread, self.section_of(thread))

    def _posts(self, view: PageView, thread: int, messages: Iterable[ShownMessage]) -> list[Post]:
        ordered = sorted(messages, key=lambda message: message.id)
        dial = self._times.dial_for_posts(view, thread, ordered)
        return [
            Post(
                m.id,
                thread,
                m.author,
                dial.utc(m.time),
                m.body or Body(""),
                dial.utc(m.edited),
                m.editor,
                HABITS.merge_marker,
            )
            for m in ordered
        ]

    def _section(self, section: int) -> PageView | None:
        self._greet()
        return super()._section(section)

    def _mark(self, section: PageView, thread: int) -> str | None:
        rows = section.page.threads
        row = next((row for row in rows if row.id == thread), None)
        if row is None:
            return mark_below(section, _describe(rows[-1]))
        if row.last_post_id:
            return _describe(row)
        if row.last_time is None or row.last_time.precision == "day":
            return None
        # A post deleted and written anew within its minute changes nothing in the row, so the
        # mark changes once more when that minute is over.
        dial = self._times.at_hand(section, stale_will_do=True)
        at = dial.utc(row.last_time) if dial else None
        unsettled = at is not None and section.date - at < timedelta(minutes=1)
        return _describe(row) + (" unsettled" if unsettled else "")


def _profile(member: Member) -> str | None:
    """Returns how any profile is spelt, if this member's id stands once in the link to his."""
    found = patterns(member.address, member.id, "member") if member.address and member.id else []
    return found[0] if len(found) == 1 else None


def _describe(row: ThreadRow) -> str:
    time = row.last_time and row.last_time.isoformat()
    author = row.last_author and (row.last_author.id or row.last_author.name)
    return f"{row.id} {row.replies} {row.last_post_id or time} {author}"


def _with_posts(view: PageView) -> PageView:
    if not view.page.messages:
        raise view.unreadable(Translatable("it shows no posts, though every thread has one"))
    return view


def _page_size(page: Page) -> int:
    """Returns how many posts a full page holds.

    Only the second of two pages has links that do not tell, and then its offset does.
    """
    return page.paging.size or page.paging.last_rowstart or _STOCK_PAGE_SIZE


def _start_of_tail(page: Page, size: int) -> tuple[int, dict[int, ShownMessage]]:
    """Returns the offset from which on the thread is in hand, and those posts."""
    paging, messages = page.paging, page.messages
    newest_first = page.version == 9 and messages[0].id > messages[-1].id
    if newest_first or paging.rowstart >= paging.last_rowstart:
        return paging.last_rowstart, {message.id: message for message in messages}
    # A redirect to a search-friendly address has dropped the wish for the end.
    return paging.last_rowstart + size, {}


def _is_past_end(page: Page, position: int) -> bool:
    """Tells whether a position is past the thread's end, where 9 may show the first page again."""
    wrapped = page.paging.rowstart == 0 and position > page.paging.last_rowstart
    return wrapped or not page.messages


def _is_at(view: PageView, position: int) -> bool:
    return 0 <= position - view.page.paging.rowstart < _page_size(view.page)


def _at(view: PageView, position: int) -> PageView:
    if not _is_at(view, position):
        raise view.unreadable(WRONG_PAGE)
    return view


def _require_reach(view: PageView, position: int, start: int) -> None:
    paging = view.page.paging
    if position < paging.last_rowstart and position + len(view.page.messages) < start:
        raise view.unreadable(Translatable("it shows fewer posts than its page links promise"))
