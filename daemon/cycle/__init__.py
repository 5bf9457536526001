"""One cycle: poll the forum, record what is new, send what is approved, draft what is due.

A message passes through `fetch`, then `record`, and its reply leaves through `send`. `poll` runs
the first two. The first poll after a restore is recorded through `restore`. All rest on `known`.

Whatever must survive a crash is in the store, and no request is made inside a transaction.
"""

from daemon.books.campaign import Books
from daemon.cycle.alerts import report_clocks
from daemon.cycle.known.forum_change import follow_forum
from daemon.cycle.known.numbered_forum import NumberedForum
from daemon.cycle.poll import poll, reread
from daemon.cycle.report import CycleReport
from daemon.cycle.send.approved import send_approved
from daemon.drafts.refresh import refresh_drafts
from daemon.forum.protocol import Forum, Progress


def run_cycle(books: Books, forum: Forum, progress: Progress | None = None) -> CycleReport:
    """Polls the forum, sends what was approved since the last cycle, and drafts what is now due.

    A fault of the forum's is never raised: it becomes an alert, and a problem in the report.
    """
    follow_forum(books)
    forum, report = NumberedForum(books, forum), CycleReport()
    batch = poll(books, forum, report, progress=progress)
    report_clocks(books)
    if batch.whole:
        send_approved(books, forum, report)
    refresh_drafts(books)
    return report


def sweep(books: Books, forum: Forum, progress: Progress | None = None) -> CycleReport:
    """Looks for what a poll cannot see: edits, deletions and mail that was moved. Sends nothing."""
    follow_forum(books)
    forum, report = NumberedForum(books, forum), CycleReport()
    batch = poll(books, forum, report, thorough=True, progress=progress)
    # Restored books must catch up first, or they would take posts out of their order.
    if batch.any_thread_read and not books.restored_at():
        reread(books, forum, report)
    refresh_drafts(books)
    return report
