"""Fetches posts: the latest of each thread at a poll, and one older page of each at a sweep."""

import json

from daemon.books.campaign import Books
from daemon.books.watched_threads import watched_threads
from daemon.cycle import alerts
from daemon.cycle.fetch.batch import Batch
from daemon.cycle.known.eras import forum_id
from daemon.cycle.known.numbered_forum import number_posts
from daemon.cycle.known.posts import KnownPosts
from daemon.forum.protocol import Forum, Progress
from rules.facts.messages import Deletion

# How many of a thread's known posts are compared again: a page, or for a thorough look three.
_RECENT, _RECENT_IF_THOROUGH = 19, 60


def fetch_new_posts(
    books: Books, forum: Forum, batch: Batch, thorough: bool, progress: Progress | None
) -> None:
    """Fetches the latest posts of each thread whose mark has changed, or if `thorough` of all."""
    # A thread that we tried to post in is read anyway, as a cache may have hidden that post.
    unsent = books.store.drafts.having("sending", "approved")
    awaited = {draft.thread for draft in unsent if draft.thread and draft.tried_at}
    threads = list(dict.fromkeys((*watched_threads(books), *awaited)))
    known = None
    for thread, mark in forum.marks(threads).items():
        key = f"thread.{thread}.mark"
        if mark and mark == books.store.memory.get(key) and not thorough and thread not in awaited:
            continue
        known = known or KnownPosts(books)
        # Until it has been read, this thread must not pass for unchanged.
        batch.cursors[key] = ""
        with alerts.noting(batch.faults):
            after = known.before_last(thread, _RECENT_IF_THOROUGH if thorough else _RECENT)
            posts = forum.posts_after(thread, after, progress)
            batch.posts += posts
            batch.cursors[key], batch.any_thread_read = mark or "", True
            if ids := known.standing_in(thread) or [post.id for post in posts]:
                batch.cursors[f"thread.{thread}.url"] = forum.post_url(thread, ids[0])
    if known:
        # A later thread may have shown that an era began before an earlier one's new posts.
        batch.posts = number_posts(books, known, batch.posts)


def fetch_older_pages(books: Books, forum: Forum, batch: Batch) -> None:
    """Fetches one page of each thread again. Each call takes the next, round and round."""
    known = KnownPosts(books)
    for thread in watched_threads(books):
        with alerts.noting(batch.faults):
            _fetch_next_page(books, forum, known, thread, batch)


def _fetch_next_page(
    books: Books, forum: Forum, known: KnownPosts, thread: int, batch: Batch
) -> None:
    """Fetches a thread's next page, and notes the posts that have left it.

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
