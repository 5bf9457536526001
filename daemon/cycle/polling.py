"""One poll: read everything first, then store it with its cursors in one transaction."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from daemon.cycle import alerts, copies, inbox
from daemon.cycle.haul import Haul, store
from daemon.cycle.threads import KnownPosts
from daemon.desk import Desk
from daemon.drafting import POLL_FAILING
from daemon.forum.errors import ForumError
from daemon.forum.protocol import Forum, Progress
from db.drafts import Draft

LAST_OK = "poll.last_ok"
LOG_IN = "errand.log_in"

# How many of a thread's known posts are compared again: a page, or for a thorough look three.
_RECENT, _RECENT_IF_THOROUGH = 19, 60


@dataclass
class Poll:
    faults: alerts.Faults = field(default_factory=dict)
    threads_read: bool = False
    """At least one of them answered."""
    recorded: int = 0
    sent: list[Draft] = field(default_factory=list)

    @property
    def whole(self) -> bool:
        """Only then does "no news" mean that there is none."""
        return not self.faults


def poll(
    desk: Desk,
    forum: Forum,
    *,
    thorough: bool = False,
    outbox: bool = False,
    progress: Progress | None = None,
) -> Poll:
    """`thorough` trusts no mark and no count. `outbox` lists the outbox whatever its count."""
    desk.journal()
    # Set first, so that it also stands after a poll that never ends.
    desk.store.memory.set(POLL_FAILING, "yes")
    result, haul, began = Poll(), Haul(), desk.clock.now()
    # Or a page that only a thorough poll reads would seem mended at every other poll.
    thorough = thorough or any(a.key == alerts.UNREADABLE for a in desk.store.alerts.lasting())
    with alerts.noting(result.faults):
        _log_in_if_asked(desk, forum)
        _read_threads(desk, forum, haul, result, thorough, progress)
    # Last, since it needs the login: a poll that lost it on the way cannot end well.
    with alerts.noting(result.faults):
        _read_mail(desk, forum, haul, result, thorough, outbox)
    alerts.add_next_login(desk, result.faults, forum.login())
    with desk.store.transaction():
        result.recorded, result.sent = store(desk, forum, haul, began if result.whole else None)
        _note_outcome(desk, haul, result)
    if haul.listing:
        inbox.tidy(desk, forum, haul.listing, haul.opened)
    return result


def last_read(desk: Desk) -> datetime | None:
    """When a poll last read everything."""
    stored = desk.store.memory.get(LAST_OK)
    return datetime.fromisoformat(stored) if stored else None


def _log_in_if_asked(desk: Desk, forum: Forum) -> None:
    if desk.store.memory.get(LOG_IN):
        # Once, or each poll would end his own login anew. If it fails, the client has still
        # stopped holding back, and reading the mail reports why.
        with suppress(ForumError):
            forum.log_in()
        desk.store.memory.forget(LOG_IN)


def _read_threads(
    desk: Desk, forum: Forum, haul: Haul, result: Poll, thorough: bool, progress: Progress | None
) -> None:
    awaited = {draft.thread for draft in desk.store.drafts.having("sending") if draft.thread}
    threads = list(dict.fromkeys((*desk.config.threads.every, *awaited)))
    known = None
    for thread, mark in forum.marks(threads).items():
        key = f"thread.{thread}.mark"
        if mark and mark == desk.store.memory.get(key) and not thorough and thread not in awaited:
            continue
        known = known or KnownPosts(desk.journal())
        # Until it has been read, this thread must not pass for unchanged.
        haul.cursors[key] = ""
        with alerts.noting(result.faults):
            after = known.before_last(thread, _RECENT_IF_THOROUGH if thorough else _RECENT)
            posts = forum.posts_after(thread, after, progress)
            haul.posts += posts
            haul.cursors[key], result.threads_read = mark or "", True
            if ids := known.standing_in(thread) or [post.id for post in posts]:
                haul.cursors[f"thread.{thread}.url"] = forum.post_url(thread, ids[0])


def _read_mail(
    desk: Desk, forum: Forum, haul: Haul, result: Poll, thorough: bool, outbox: bool
) -> None:
    haul.listing = forum.mail("inbox")
    for opened in inbox.open_new_mail(desk, forum, haul.listing, thorough, result.faults):
        haul.opened.append(opened)
    if outbox or copies.outbox_has_news(desk, haul.listing):
        haul.copies, cursor = copies.new_copies(desk, forum)
        haul.cursors[copies.CURSOR] = cursor.model_dump_json()


def _note_outcome(desk: Desk, haul: Haul, result: Poll) -> None:
    memory = desk.store.memory
    alerts.report_faults(desk, result.faults)
    alerts.expire_notices(desk)
    if haul.listing:
        alerts.report_room(desk, haul.listing)
    if not result.whole:
        return
    if last_ok := last_read(desk):
        alerts.report_downtime(desk, last_ok)
    memory.set(LAST_OK, desk.clock.now().isoformat())
    memory.forget(POLL_FAILING)
