"""The slow re-read of whole threads: one page of each at a time, round and round."""

from datetime import datetime, timedelta

from daemon.books.campaign import Books
from daemon.cycle import alerts
from daemon.cycle.poll_batch import PollBatch, store
from daemon.cycle.polling import Poll
from daemon.cycle.threads import KnownPosts, deletions
from daemon.forum.protocol import Forum

INTERVAL = timedelta(minutes=30)

_LAST = "sweep.last"


def is_due(books: Books) -> bool:
    """Whether it is time for a sweep, for a daemon that cron starts afresh each time."""
    last = books.store.memory.get(_LAST)
    return last is None or abs(books.now() - datetime.fromisoformat(last)) >= INTERVAL


def reread_threads(books: Books, forum: Forum) -> Poll:
    result, known = Poll(), KnownPosts(books.journal())
    batch = PollBatch(cursors={_LAST: books.clock.now().isoformat()})
    for thread in books.config.threads.every:
        key = f"thread.{thread}.sweep"
        with alerts.noting(result.faults):
            stretch = forum.reread(thread, int(books.store.memory.get(key) or 0))
            batch.posts += stretch.posts
            batch.deletions += deletions(known, thread, stretch.lacks, books.clock.now())
            batch.cursors[key] = str(stretch.next or 0)
    result.recorded, result.sent = store(books, forum, batch)
    # Every other fault shows in the polls too, and is theirs to report.
    if result.whole or alerts.UNREADABLE in result.faults:
        problem = "An older page of a thread cannot be read, so edits there may go unnoticed. "
        problem += "If this lasts, run `adjutantas doctor`."
        alerts.report(books, "sweep", None if result.whole else problem)
    return result
