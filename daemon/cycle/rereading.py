"""The slow re-read of whole threads: one page of each at a time, round and round."""

import json
from datetime import datetime, timedelta

from daemon.books.campaign import Books
from daemon.books.watched import watched_threads
from daemon.cycle import alerts
from daemon.cycle.eras import forum_id
from daemon.cycle.poll_batch import PollBatch, store
from daemon.cycle.polling import Poll
from daemon.cycle.threads import KnownPosts
from daemon.cycle.whereabouts import known_posts
from daemon.forum.protocol import Forum
from rules.facts.messages import Deletion
from rules.facts.text import Translatable

INTERVAL = timedelta(minutes=30)

_LAST = "sweep.last"


def is_due(books: Books) -> bool:
    """Whether it is time for a sweep, for a daemon that cron starts afresh each time."""
    last = books.store.memory.get(_LAST)
    return last is None or abs(books.now() - datetime.fromisoformat(last)) >= INTERVAL


def reread_threads(books: Books, forum: Forum) -> Poll:
    result, known = Poll(), known_posts(books)
    batch = PollBatch(cursors={_LAST: books.clock.now().isoformat()})
    for thread in watched_threads(books):
        with alerts.noting(result.faults):
            _reread(books, forum, known, thread, batch)
    result.recorded, result.sent = store(books, forum, batch)
    # Every other fault shows in the polls too, and is theirs to report.
    if result.whole or alerts.UNREADABLE in result.faults:
        problem = Translatable(
            "An older page of a thread cannot be read, so edits there may go unnoticed. "
            "If this lasts, run `adjutantas doctor`."
        )
        alerts.report(books, "sweep", None if result.whole else problem)
    return result


def _reread(books: Books, forum: Forum, known: KnownPosts, thread: int, batch: PollBatch) -> None:
    """Read a thread's next page into the batch.

    A post is deleted once two sweeps in a row have missed it and no other watched thread has it.
    So a page that newly lacks one is read again by the next sweep.
    """
    memory = books.store.memory
    position_key, missing_key = f"thread.{thread}.sweep", f"thread.{thread}.missing"
    stretch = forum.reread(thread, int(memory.get(position_key) or 0))
    batch.posts += stretch.posts
    missing = {post for post in known.standing_in(thread) if stretch.lacks(forum_id(post))}
    missing -= {post.id for post in batch.posts}
    gone = missing.intersection(json.loads(memory.get(missing_key) or "[]"))
    missing -= gone
    for other in watched_threads(books):
        if gone and other != thread:
            posts = forum.posts_after(other, min(map(forum_id, gone)) - 1)
            batch.posts += posts
            gone -= {post.id for post in posts}
    batch.deletions += (Deletion(post=post, at=books.clock.now()) for post in sorted(gone))
    batch.cursors[missing_key] = json.dumps(sorted(missing))
    if not missing:
        batch.cursors[position_key] = str(stretch.next or 0)
