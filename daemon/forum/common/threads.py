"""What reading threads takes on any engine: their sections, their links, and going backwards."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import Generic, TypeVar

from pydantic import Field

from daemon.forum.common.account import BaseAccount
from daemon.forum.common.addresses import Purpose
from daemon.forum.common.site import BaseSite, Fits, PageView
from daemon.forum.errors import NoAccessError, UnreadableError
from daemon.forum.http.slots import Slot
from daemon.forum.protocol import Address, Progress, ThreadRow
from daemon.forum.urls import with_query
from rules.facts.text import Translatable
from rules.facts.value import Value

ABOVE_EVERY_ID = 2**31 - 1
# Posts of one second may swap places across a page's edge, so the post at each edge of a stretch
# proves nothing, and the ranges that are left must still touch.
OVERLAP = 3
WRONG_PAGE = Translatable("it is another page of the thread than was asked for")


class BaseThreadNotes(Value):
    """What the pages of threads have shown."""

    sections: dict[int, int] = Field(default_factory=dict)
    """The section of each thread."""
    page_size: int


Notes = TypeVar("Notes", bound=BaseThreadNotes)


class BaseThreads(ABC, Generic[Notes]):
    """The threads of one site. An engine adds how its pages of posts are reached and read."""

    _section_order: tuple[str, ...] = ()
    """The parameters that have a section list its latest threads first."""

    def __init__(self, site: BaseSite, account: BaseAccount, notes: Slot[Notes]) -> None:
        self._site, self._account, self._notes = site, account, notes
        self._listed: list[ThreadRow] = []

    @abstractmethod
    def _mark(self, section: PageView, thread: int) -> str | None:
        """Returns a thread's mark by its section's page, which may or may not list it."""

    def marks(self, threads: Collection[int]) -> dict[int, str | None]:
        sections = self._notes.get().sections
        marks: dict[int, str | None] = dict.fromkeys(threads)
        self._listed = []
        for section in sorted({sections[thread] for thread in threads if thread in sections}):
            if view := self._section(section):
                self._listed += view.page.threads
                marks |= {t: self._mark(view, t) for t in threads if sections.get(t) == section}
        return marks

    def listed_threads(self) -> list[ThreadRow]:
        return self._listed

    def addresses(self, thread: int) -> list[Address]:
        return self._site.addresses.described(thread=thread, section=self.section_of(thread))

    def section_of(self, thread: int) -> int | None:
        return self._notes.get().sections.get(thread)

    def _find(
        self, purpose: Purpose, fits: Fits, *parameters: str, **numbers: int | None
    ) -> PageView:
        """Finds a page that is read as a guest where there is no login."""

        def get(url: str) -> PageView:
            return self._account.get(with_query(url, *parameters), guest_will_do=True)

        return self._site.find(purpose, fits, get, **numbers)

    def _section(self, section: int) -> PageView | None:
        """Fetches a section's list of threads, or returns None if it cannot be read.

        None sends the caller to the threads themselves, which tell what is wrong.
        """
        fits = PageView.lists_threads
        try:
            view = self._find("section", fits, *self._section_order, section=section)
        except UnreadableError:
            return None
        return view if fits(view) else None

    def _require_thread(self, view: PageView, thread: int) -> None:
        if view.is_thread(thread):
            return
        if view.redirected:
            raise self._no_access(thread)
        raise view.unreadable(Translatable("it is not the thread that was asked for"))

    def _no_access(self, thread: int) -> NoAccessError:
        """Returns the error for a thread that did not open, or raises the lack of a login."""
        self._account.require()
        return NoAccessError(
            Translatable(
                "Thread {thread} does not exist, or this account may not read it.", thread=thread
            )
        )

    def _learn(self, thread: int, view: PageView) -> None:
        """Notes a thread's section and page size, and where the links on its page lead."""
        page, about, notes = view.page, view.page.thread, self._notes.get()
        assert about
        section = about.forum_id or notes.sections.get(thread)
        self._notes.change(
            sections=notes.sections | ({thread: section} if section else {}),
            page_size=page.paging.size or notes.page_size,
        )
        self._site.notice(view, "page", page.paging.address, thread=thread)
        self._site.notice(view, "section", about.section_address, section=section)
        self._site.notice(view, "reply", about.reply_address, thread=thread, section=section)

    def _notice_own_posts(self, view: PageView) -> bool:
        """Starts the flood timer if the account has a new post here, and tells whether it has."""
        if not (account := self._account.id):
            return False
        own = {m.id: m.time for m in view.page.messages if m.author.id == account}
        return self._account.pacing.notice("post", own)


def pages_before(start: int, size: int, progress: Progress | None) -> Iterator[int]:
    """Yields the offsets of the pages before `start`, last first, and reports each page read.

    A thread is read backwards, so that a deletion meanwhile repeats a post and does not hide one.
    """
    total = 1 + math.ceil(start / size)
    for done in range(1, total + 1):
        if progress:
            progress(done, total)
        if done < total:
            yield max(start - done * size, 0)


def mark_below(section: PageView, bottom_row: str) -> str:
    """Returns the mark of a thread that is not on its section's first page.

    A post would lift it onto this page, or others would push the bottom row off. The hour is there
    in case the thread was moved to another section.
    """
    return f"below {bottom_row} {section.date:%Y-%m-%dT%H}"
