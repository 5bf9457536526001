"""Reading threads: what has changed, what is new, and what is still there."""

import math
from collections.abc import Callable, Collection, Iterable
from datetime import timedelta

from pydantic import Field

from daemon.forum.common.addresses import Numbers, Purpose
from daemon.forum.common.site import PageView
from daemon.forum.errors import (
    EndlessError,
    LockedError,
    NoAccessError,
    RefusedError,
    UnreadableError,
)
from daemon.forum.http.pacing import Pacing
from daemon.forum.http.slots import Slots
from daemon.forum.phpfusion.account import Account
from daemon.forum.phpfusion.habits import HABITS
from daemon.forum.phpfusion.offset import Offsets
from daemon.forum.phpfusion.site import Site, reply_form_of
from daemon.forum.protocol import Body, Post, Progress, Stretch
from daemon.forum.urls import with_query
from parsers.pages.address import patterns
from parsers.pages.links import edits
from parsers.pages.model import Form, Member, Page, ShownMessage, ThreadRow
from rules.facts.text import Translatable
from rules.facts.value import Value

_STOCK_PAGE_SIZE = 20
_ABOVE_EVERY_ID = 2**31 - 1
# Posts of one second may swap places across a page's edge, so the post at each edge proves
# nothing, and the ranges that are left must still touch.
_OVERLAP = 3
_LEAD_IN = 5


class _Sections(Value):
    of_thread: dict[int, int] = Field(default_factory=dict)
    page_size: int = _STOCK_PAGE_SIZE


class Threads:
    def __init__(
        self, site: Site, account: Account, offsets: Offsets, pacing: Pacing, slots: Slots
    ) -> None:
        self._site = site
        self._account = account
        self._offsets = offsets
        self._pacing = pacing
        self._sections = slots("sections", _Sections())
        self.listed: list[ThreadRow] = []

    def marks(self, threads: Collection[int]) -> dict[int, str | None]:
        sections = self._sections.get().of_thread
        marks: dict[int, str | None] = dict.fromkeys(threads)
        self.listed = []
        for section in sorted({sections[thread] for thread in threads if thread in sections}):
            if view := self._section(section):
                self.listed += view.page.threads
                marks |= {t: self._mark(view, t) for t in threads if sections.get(t) == section}
        return marks

    def posts_after(self, thread: int, after: int, progress: Progress | None) -> list[Post]:
        """Returns the posts of a thread that come after a known one.

        It reads backwards, so that a deletion meanwhile repeats a post and does not hide one.
        """
        view = self.tail(thread)
        size = _page_size(view.page)
        start, found = _start_of_tail(view.page, size)
        total = 1 + math.ceil(start / size)
        for done in range(1, total + 1):
            if progress:
                progress(done, total)
            if start == 0 or min(found, default=math.inf) <= after:
                break
            position = max(start - size, 0)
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

    def reread(self, thread: int, position: int) -> Stretch:
        """Reads one stretch of a thread again. Each overlaps the next by a few posts."""
        size, ahead = self._sections.get().page_size, None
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
            messages = {m.id: m for m in following[:_OVERLAP]} | messages
            is_last = len(following) < _OVERLAP and position + size >= page.paging.last_rowstart
        posts = self._posts(view, thread, messages.values())
        inner = posts[1:-1] if len(posts) > 2 else posts
        low = inner[0].id if position else 0
        high = _ABOVE_EVERY_ID if is_last else inner[-1].id
        step = size if ahead else max(len(posts) - _OVERLAP, 1)
        return Stretch(tuple(posts), range(low, high + 1), None if is_last else position + step)

    def url(self, thread: int, post_id: int) -> str:
        # Version 9 ignores `pid`. The page starts a few posts early, in case some were deleted.
        start = sum(known < post_id for known in self._offsets.known_posts(thread)) - _LEAD_IN
        purpose, numbers = self._place(thread, max(start, 0) if self._site.is_nine else 0)
        page = next(iter(self._site.addresses.of(purpose, **numbers)))
        return f"{with_query(page, f'pid={post_id}')}#post_{post_id}"

    def tail(self, thread: int) -> PageView:
        """The page with the newest posts, or the first page where the site drops that wish."""
        self._greet()
        view = self._open("newest", {"thread": thread}, lambda view: True)
        if view.moved:
            # The thread's own new address is the start of all its others.
            self._page(thread, 0)
        return _with_posts(view)

    def section_of(self, thread: int) -> int | None:
        return self._sections.get().of_thread.get(thread)

    def reply_form(self, thread: int, page: PageView) -> tuple[PageView, Form]:
        """The form that answers in a thread, from one of its pages or behind its reply button."""
        self._account.require()
        if form := reply_form_of(page):
            return page, form
        about = page.page.thread
        if (about and about.can_reply) or self._site.addresses.is_given("reply"):
            numbers = {"thread": thread, "section": self.section_of(thread)}
            view = self._account.find("reply", lambda view: bool(reply_form_of(view)), **numbers)
            if form := reply_form_of(view):
                return view, form
            # On 9 a moderator has the button in a locked thread too, and is then sent away.
            if not view.redirected:
                raise view.unreadable(Translatable("it has no form to write in"))
        raise LockedError(
            Translatable(
                "Thread {thread} is locked, or this account may not reply in it.", thread=thread
            )
        )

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

    def edit_form(self, thread: int, post_id: int) -> tuple[PageView, Form]:
        """Opens the form behind the edit button of one of the account's own posts."""
        page, post = self.find_post(thread, post_id)
        self._account.require()
        if post is None or post.author.id != self._account.id:
            raise RefusedError(
                Translatable(
                    "Thread {thread} has no post {post_id} of this account's.",
                    thread=thread,
                    post_id=post_id,
                )
            )
        if link := self._site.link(page, post.edit_address):
            view = self._account.get(link)
            form = view.page.form_with("savechanges") or view.page.form_with("post_edit")
            if form and edits(form.action or link, post_id):
                return view, form
        raise RefusedError(
            Translatable(
                "The forum does not let this account edit post {post_id}.", post_id=post_id
            )
        )

    def _greet(self) -> None:
        """Makes sure that the site's version is known.

        The stock addresses depend on the version. Logging in tells it, which saves a request.
        """
        self._account.try_for_login()
        self._site.software()

    def _place(self, thread: int, position: int) -> tuple[Purpose, Numbers]:
        """Says which page to ask for to reach a position in a thread.

        A site that counts pages has only the start of the page to offer.
        """
        size = self._sections.get().page_size
        if self._site.addresses.counts_pages(thread):
            position -= position % size
        numbers: Numbers = {"thread": thread, "offset": position, "page": position // size + 1}
        return "page" if position else "thread", numbers

    def _page(self, thread: int, position: int) -> PageView:
        self._greet()
        purpose, numbers = self._place(thread, position)

        def fits(view: PageView) -> bool:
            # A broken link shows the first page whichever is asked for.
            turned = purpose == "thread" or view.page.paging.rowstart > 0
            return (turned and _is_at(view, position)) or _is_past_end(view.page, position)

        return self._open(purpose, numbers, fits)

    def _open(
        self, purpose: Purpose, numbers: Numbers, fits: Callable[[PageView], bool]
    ) -> PageView:
        thread = numbers["thread"]
        assert thread
        try:
            view = self._account.find_public(
                purpose, lambda view: view.is_thread(thread) and fits(view), **numbers
            )
        except EndlessError:
            # With search-friendly addresses, the way from a missing thread to the index is a loop.
            raise self._no_access(thread) from None
        if not view.is_thread(thread):
            if view.redirected:
                raise self._no_access(thread)
            raise view.unreadable(Translatable("it is not the thread that was asked for"))
        self._learn(thread, view)
        me = self._account.id
        if me and self._pacing.notice(
            "post", {m.id: m.time for m in view.page.messages if m.author.id == me}
        ):
            self._account.note_activity()
        return view

    def _no_access(self, thread: int) -> NoAccessError:
        """Returns the error for a thread that did not open, or raises the lack of a login."""
        self._account.require()
        return NoAccessError(
            Translatable(
                "Thread {thread} does not exist, or this account may not read it.", thread=thread
            )
        )

    def _learn(self, thread: int, view: PageView) -> None:
        """Note where the page's links lead."""
        page, about, known = view.page, view.page.thread, self._sections.get()
        assert about
        section = about.forum_id or known.of_thread.get(thread)
        self._sections.change(
            of_thread=known.of_thread | ({thread: section} if section else {}),
            page_size=page.paging.size or known.page_size,
        )
        links: dict[Purpose, str | None] = {
            "page": page.paging.address,
            "section": about.section_address,
            "index": about.index_address,
            "reply": about.reply_address,
            "profile": next(filter(None, (_profile(m.author) for m in page.messages)), None),
        }
        for purpose, address in links.items():
            link = self._site.link(view, address)
            self._site.addresses.notice(purpose, link, thread=thread, section=section)
        if about.can_reply:
            self._offsets.note_open_thread(thread, section)

    def _posts(self, view: PageView, thread: int, messages: Iterable[ShownMessage]) -> list[Post]:
        ordered = sorted(messages, key=lambda message: message.id)
        dial = self._offsets.dial_for_posts(view, thread, ordered)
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
        """Fetches a section's list of threads, or returns None if it cannot be read.

        None sends the caller to the threads themselves, which tell what is wrong.
        """
        self._greet()
        try:
            view = self._account.find_public("section", PageView.lists_threads, section=section)
        except UnreadableError:
            return None
        return view if view.lists_threads() else None

    def _mark(self, view: PageView, thread: int) -> str | None:
        rows = view.page.threads
        row = next((row for row in rows if row.id == thread), None)
        if row is None:
            # A post would lift it onto this page, or others would push the bottom row off.
            # The hour is there in case the thread was moved to another section.
            return f"below {_describe(rows[-1])} {view.date:%Y-%m-%dT%H}"
        if row.last_post_id:
            return _describe(row)
        if row.last_time is None or row.last_time.precision == "day":
            return None
        # A post deleted and written anew within its minute changes nothing in the row, so the
        # mark changes once more when that minute is over.
        dial = self._offsets.at_hand(view, stale_will_do=True)
        at = dial.utc(row.last_time) if dial else None
        unsettled = at is not None and view.date - at < timedelta(minutes=1)
        return _describe(row) + (" unsettled" if unsettled else "")


def _profile(member: Member) -> str | None:
    """How any profile is spelt, if this member's id stands once in the link to his."""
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
    """The offset from which on the thread is in hand, and those posts."""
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
        raise view.unreadable(Translatable("it is another page of the thread than was asked for"))
    return view


def _require_reach(view: PageView, position: int, start: int) -> None:
    paging = view.page.paging
    if position < paging.last_rowstart and position + len(view.page.messages) < start:
        raise view.unreadable(Translatable("it shows fewer posts than its page links promise"))
