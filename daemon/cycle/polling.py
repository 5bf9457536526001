"""One poll: read everything first, then store it with its cursors in one transaction."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from daemon.books.campaign import Books
from daemon.books.watched import watched_threads
from daemon.cycle import alerts, inbox, sent_folder
from daemon.cycle.catch_up import catch_up
from daemon.cycle.inbox_room import HELD, list_inbox, report_room
from daemon.cycle.new_threads import offer_threads
from daemon.cycle.numbering import number_posts
from daemon.cycle.poll_batch import PollBatch, store
from daemon.cycle.unknown_accounts import offer_links
from daemon.cycle.whereabouts import known_posts
from daemon.drafts.refresh import POLL_FAILING, restored_at
from daemon.forum.errors import ForumError
from daemon.forum.protocol import Forum, Progress
from db.drafts import Draft

LAST_OK = "poll.last_ok"
LOG_IN = "errand.log_in"
THREADS_READ, MAIL_READ = "poll.threads_read", "poll.mail_read"
"""When all the threads, and when all the mail, were last read."""
NEXT_LOGIN = "poll.next_login"
"""When the client will log in again unasked, while it is holding back."""
_LOGIN_LOST = "poll.login_lost"

# How many of a thread's known posts are compared again: a page, or for a thorough look three.
_RECENT, _RECENT_IF_THOROUGH = 19, 60


@dataclass
class Poll:
    faults: alerts.Faults = field(default_factory=dict)
    threads_read: bool = False
    """At least one of them answered."""
    mail_read: bool = False
    """All of it."""
    recorded: int = 0
    sent: list[Draft] = field(default_factory=list)

    @property
    def whole(self) -> bool:
        """Whether everything was read. Only then does "no news" mean that there is none."""
        return not self.faults


def poll(
    books: Books,
    forum: Forum,
    *,
    thorough: bool = False,
    outbox: bool = False,
    progress: Progress | None = None,
) -> Poll:
    """Read the threads and the mail, and record what is new.

    `thorough` trusts no mark and no count. `outbox` lists the outbox whatever its count.
    """
    books.journal()
    forum.check_clock()
    # Set first, so that it also stands after a poll that never ends.
    books.store.memory.set(POLL_FAILING, "yes")
    result, batch, began = Poll(), PollBatch(last_read(books)), books.clock.now()
    # Or a page that only a thorough poll reads would seem mended at every other poll.
    thorough = thorough or any(a.key == alerts.UNREADABLE for a in books.store.alerts.lasting())
    with alerts.noting(result.faults):
        _log_in_if_asked(books, forum)
        _read_threads(books, forum, batch, result, thorough, progress)
    if result.whole:
        batch.cursors[THREADS_READ] = books.clock.now().isoformat()
    # Last, since it needs the login: a poll that lost it on the way cannot end well.
    with alerts.noting(result.faults):
        _read_mail(books, forum, batch, result, thorough, outbox)
    login = forum.login()
    alerts.add_next_login(books, result.faults, login)
    with books.store.transaction():
        books.store.memory.set(NEXT_LOGIN, login.retry_at.isoformat() if login.retry_at else "")
        if not restored_at(books):
            whole_as_of = began if result.whole else None
            result.recorded, result.sent = store(books, forum, batch, whole_as_of)
        elif result.whole:
            result.recorded, result.sent = catch_up(books, forum, batch, began)
        else:
            # Only all that was written since the backup can be put in its order.
            batch, result.mail_read = PollBatch(), False
        _note_outcome(books, forum, batch, result)
    if batch.listing:
        inbox.tidy(books, forum, batch.listing, batch.opened)
    return result


def last_read(books: Books) -> datetime | None:
    """When a poll last read everything."""
    return noted_time(books, LAST_OK)


def noted_time(books: Books, key: str) -> datetime | None:
    """The time that a cycle has noted under a key, if it has."""
    stored = books.store.memory.get(key)
    return datetime.fromisoformat(stored) if stored else None


def _log_in_if_asked(books: Books, forum: Forum) -> None:
    if books.store.memory.get(LOG_IN):
        # Once, or each poll would end his own login anew. If it fails, the client has still
        # stopped holding back, and reading the mail reports why.
        with suppress(ForumError):
            forum.log_in()
        books.store.memory.forget(LOG_IN)


def _read_threads(
    books: Books,
    forum: Forum,
    batch: PollBatch,
    result: Poll,
    thorough: bool,
    progress: Progress | None,
) -> None:
    # Also before a second try, since a cache may have hidden that the first one was stored.
    unsent = books.store.drafts.having("sending", "approved")
    awaited = {draft.thread for draft in unsent if draft.thread and draft.tried_at}
    threads = list(dict.fromkeys((*watched_threads(books), *awaited)))
    known = None
    for thread, mark in forum.marks(threads).items():
        key = f"thread.{thread}.mark"
        if mark and mark == books.store.memory.get(key) and not thorough and thread not in awaited:
            continue
        known = known or known_posts(books)
        # Until it has been read, this thread must not pass for unchanged.
        batch.cursors[key] = ""
        with alerts.noting(result.faults):
            after = known.before_last(thread, _RECENT_IF_THOROUGH if thorough else _RECENT)
            posts = forum.posts_after(thread, after, progress)
            batch.posts += posts
            batch.cursors[key], result.threads_read = mark or "", True
            if ids := known.standing_in(thread) or [post.id for post in posts]:
                batch.cursors[f"thread.{thread}.url"] = forum.post_url(thread, ids[0])
    if known:
        # A later thread may have shown that an era began before an earlier one's new posts.
        batch.posts = number_posts(books, known, batch.posts)


def _read_mail(
    books: Books, forum: Forum, batch: PollBatch, result: Poll, thorough: bool, outbox: bool
) -> None:
    batch.listing = list_inbox(books, forum, result.faults)
    for opened in inbox.open_new_mail(books, forum, batch.listing, thorough, result.faults):
        batch.opened.append(opened)
    result.mail_read = result.faults.keys().isdisjoint((inbox.UNREADABLE, HELD))
    if outbox or sent_folder.outbox_has_news(books, batch.listing):
        batch.outbox = forum.mail("outbox")
        batch.copies, cursor = sent_folder.new_copies(books, forum, batch.outbox)
        batch.cursors[sent_folder.CURSOR] = cursor.model_dump_json()


def _note_outcome(books: Books, forum: Forum, batch: PollBatch, result: Poll) -> None:
    memory = books.store.memory
    alerts.report_faults(books, result.faults)
    alerts.expire_notices(books)
    if batch.listing:
        report_room(books, forum.habits, batch.listing)
    offer_links(books)
    offer_threads(books, forum.listed_threads())
    _note_mail_read(books, result)
    if not result.whole:
        return
    if last_ok := last_read(books):
        alerts.report_downtime(books, last_ok)
    memory.set(LAST_OK, books.clock.now().isoformat())
    memory.forget(POLL_FAILING)


def _note_mail_read(books: Books, result: Poll) -> None:
    memory = books.store.memory
    if result.mail_read:
        if memory.get(_LOGIN_LOST) and (since := noted_time(books, MAIL_READ) or last_read(books)):
            alerts.report_mail_unread(books, since)
        memory.forget(_LOGIN_LOST)
        memory.set(MAIL_READ, books.clock.now().isoformat())
    elif result.faults.keys() & alerts.NO_LOGIN:
        memory.set(_LOGIN_LOST, "yes")
