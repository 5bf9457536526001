"""One cycle: poll the forum, record what is new, draft what is due, send what is approved.

Whatever must survive a crash is in the store, and no request is made inside a transaction.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from daemon.books.campaign import Books
from daemon.cycle.moving import follow_forum
from daemon.cycle.numbering import NumberedForum
from daemon.cycle.polling import Poll, poll
from daemon.cycle.rereading import reread_threads
from daemon.cycle.send import send_approved
from daemon.cycle.times import report_clocks
from daemon.drafts.refresh import refresh_drafts, restored_at
from daemon.forum.protocol import Forum, Progress
from db.drafts import Draft

__all__ = ["CycleReport", "run_cycle", "sweep"]


@dataclass(frozen=True)
class CycleReport:
    recorded: int
    """Messages, edits and deletions, without our own."""
    sent: tuple[Draft, ...]
    """By the daemon, or by the master's own hand."""
    problems: tuple[str, ...]
    """Why the forum could not be read in full at the last try."""


def run_cycle(books: Books, forum: Forum, progress: Progress | None = None) -> CycleReport:
    """Poll the forum, send what is approved, and draft what is due.

    A fault of the forum's is never raised: it becomes an alert, and a problem in the report.
    """
    follow_forum(books)
    forum = NumberedForum(books, forum)
    polls = [poll(books, forum, progress=progress)]
    report_clocks(books)
    sent = []
    if polls[0].whole:
        sent = send_approved(books, forum, polls.append)
    refresh_drafts(books)
    return _report(polls, sent)


def sweep(books: Books, forum: Forum, progress: Progress | None = None) -> CycleReport:
    """Looks for what a poll cannot see: edits, deletions and mail that was moved. Sends nothing."""
    follow_forum(books)
    forum = NumberedForum(books, forum)
    polls = [poll(books, forum, thorough=True, progress=progress)]
    # Restored books must catch up first, or they would take posts out of their order.
    if polls[0].threads_read and not restored_at(books):
        polls.insert(0, reread_threads(books, forum))
    refresh_drafts(books)
    return _report(polls, ())


def _report(polls: list[Poll], sent: Iterable[Draft]) -> CycleReport:
    sent = [*sent, *(draft for each in polls for draft in each.sent)]
    return CycleReport(
        recorded=sum(each.recorded for each in polls),
        sent=tuple(sorted(sent, key=lambda draft: draft.tried_at or draft.created)),
        problems=tuple(polls[-1].faults.values()),
    )
