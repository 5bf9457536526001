"""One poll: fetch everything first, then record it with its cursors in one transaction."""

from contextlib import suppress
from datetime import timedelta

from daemon.books.campaign import Books
from daemon.cycle import alerts
from daemon.cycle.fetch.batch import Batch
from daemon.cycle.fetch.inbox import fetch_inbox
from daemon.cycle.fetch.inbox_upkeep import report_room, tidy_inbox
from daemon.cycle.fetch.outbox import fetch_outbox, outbox_has_news
from daemon.cycle.fetch.threads import fetch_new_posts, fetch_older_pages
from daemon.cycle.known.unknown_accounts import offer_links
from daemon.cycle.record.batch import record_batch
from daemon.cycle.record.letters import offer_threads
from daemon.cycle.report import CycleReport
from daemon.cycle.restore.catch_up import catch_up
from daemon.forum.errors import ForumError
from daemon.forum.protocol import Forum, Progress
from db.memory import ALL_READ, LOG_IN, MAIL_READ, NEXT_LOGIN, POLL_FAILING, THREADS_READ
from rules.facts.text import Translatable

SWEEP_INTERVAL = timedelta(minutes=30)

_LAST_SWEEP = "sweep.last"
_LOGIN_LOST = "poll.login_lost"


def poll(
    books: Books,
    forum: Forum,
    report: CycleReport,
    *,
    thorough: bool = False,
    outbox: bool = False,
    progress: Progress | None = None,
) -> Batch:
    """Fetches the threads and the mail, records what is new, and returns what was fetched.

    `thorough` trusts no mark and no count. `outbox` lists the outbox whatever its count.
    """
    memory = books.store.memory
    books.journal()  # Raises if there is no campaign, before anything is asked of the forum.
    forum.check_clock()
    # Set first, so that it also stands after a poll that never ends.
    memory.set(POLL_FAILING, "yes")
    batch, began = Batch(last_read=books.last_read()), books.clock.now()
    # Or a page that only a thorough poll reads would seem mended at every other poll.
    thorough = thorough or bool(books.store.alerts.lasting(alerts.UNREADABLE))

    with alerts.noting(batch.faults):
        _log_in_if_asked(books, forum)
        fetch_new_posts(books, forum, batch, thorough, progress)
    if batch.whole:
        batch.cursors[THREADS_READ] = books.clock.now().isoformat()
    # Mail is last, since it needs the login: a poll that lost it on the way cannot end well.
    with alerts.noting(batch.faults):
        inbox = fetch_inbox(books, forum, batch, thorough)
        if outbox or outbox_has_news(books, inbox):
            fetch_outbox(books, forum, batch)
    next_login = forum.login().retry_at
    alerts.add_next_login(books, batch.faults, next_login)

    with books.store.transaction():
        memory.set_time(NEXT_LOGIN, next_login)
        if not books.restored_at():
            record_batch(books, forum, batch, report, whole_as_of=began if batch.whole else None)
        elif batch.whole:
            catch_up(books, forum, batch, report, whole_as_of=began)
        else:
            # Only all that was written since the backup can be put in its order.
            batch = Batch(faults=batch.faults)
        _tell_the_master(books, forum, batch)
        _note_what_was_read(books, batch)
    if batch.inbox:
        tidy_inbox(books, forum, batch.inbox, batch.opened)
    report.problems = tuple(batch.faults.values())
    return batch


def _log_in_if_asked(books: Books, forum: Forum) -> None:
    if books.store.memory.get(LOG_IN):
        # Once, or each poll would end his own login anew. If it fails, the client has still
        # stopped holding back, and reading the mail reports why.
        with suppress(ForumError):
            forum.log_in()
        books.store.memory.forget(LOG_IN)


def _tell_the_master(books: Books, forum: Forum, batch: Batch) -> None:
    alerts.report_faults(books, batch.faults)
    alerts.expire_notices(books)
    if batch.inbox:
        report_room(books, forum.habits, batch.inbox)
    offer_links(books)
    offer_threads(books, forum.listed_threads())


def _note_what_was_read(books: Books, batch: Batch) -> None:
    """Notes the time of reading, and tells the master of a gap before it that matters."""
    memory = books.store.memory
    if batch.all_mail_read:
        if memory.get(_LOGIN_LOST) and (since := memory.get_time(MAIL_READ) or batch.last_read):
            alerts.report_mail_unread(books, since)
        memory.forget(_LOGIN_LOST)
        memory.set_time(MAIL_READ, books.clock.now())
    elif batch.faults.keys() & alerts.NO_LOGIN:
        memory.set(_LOGIN_LOST, "yes")
    if batch.whole:
        if batch.last_read:
            alerts.report_downtime(books, batch.last_read)
        memory.set_time(ALL_READ, books.clock.now())
        memory.forget(POLL_FAILING)


def reread(books: Books, forum: Forum, report: CycleReport) -> None:
    """Fetches one more page of each thread again, and records its edits and deletions."""
    batch = Batch(cursors={_LAST_SWEEP: books.clock.now().isoformat()})
    fetch_older_pages(books, forum, batch)
    record_batch(books, forum, batch, report)
    # Every other fault shows in the polls too, and is theirs to report.
    if batch.whole or alerts.UNREADABLE in batch.faults:
        problem = Translatable(
            "An older page of a thread cannot be read, so edits there may go unnoticed. "
            "If this lasts, run `adjutantas doctor`."
        )
        books.alert("sweep", None if batch.whole else problem)


def is_sweep_due(books: Books) -> bool:
    """Whether it is time for a sweep, for a daemon that cron starts afresh each time."""
    last = books.store.memory.get_time(_LAST_SWEEP)
    return last is None or abs(books.now() - last) >= SWEEP_INTERVAL
