"""Records the first whole poll after a restore, so that all that went out since binds.

Its messages are recorded in the order in which they were written. Before each of the account's
own messages the drafts are made as they stood then, so that it is recognised as any draft is.
"""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from daemon.books.campaign import Books
from daemon.cycle.fetch.batch import Batch, Incoming, OutboxCopy
from daemon.cycle.known.accounts import is_masters
from daemon.cycle.known.posts import KnownPosts
from daemon.cycle.record.batch import record_batch
from daemon.cycle.report import CycleReport
from daemon.cycle.restore.lost_actions import recover_actions
from daemon.cycle.restore.lost_announcement import expect_announcement
from daemon.cycle.restore.merged_posts import last_words, merges_known, versions_of
from daemon.drafts.delivery import mark_unsure
from daemon.drafts.refresh import refresh_drafts
from daemon.drafts.standings import is_standings
from daemon.forum.protocol import Forum, Post
from daemon.system.clock import ManualClock
from daemon.system.forum_clock import ForumClock
from daemon.system.memory import Forgetful
from db.drafts import CHANGEABLE
from db.memory import POLL_FAILING, RESTORED
from rules.facts.source import minute
from rules.facts.text import Translatable


class _Written(NamedTuple):
    """A message that the restored books lack."""

    at: datetime
    item: Post | Incoming | OutboxCopy
    is_own: bool


def catch_up(
    books: Books, forum: Forum, batch: Batch, report: CycleReport, whole_as_of: datetime
) -> None:
    """Does what `record_batch` does, for the first whole poll after a restore."""
    with books.store.transaction():
        books.store.memory.forget(POLL_FAILING)
        history = _History(books, forum, batch, report)
        history.replay()
        record_batch(books, forum, history.rest, report, whole_as_of)
        refresh_drafts(books)
        history.ask_about_replies()
        books.store.memory.forget(RESTORED)


class _History:
    """The messages of a batch in the order of their writing, to be recorded as of their times."""

    def __init__(self, books: Books, forum: Forum, batch: Batch, report: CycleReport) -> None:
        self.rest = replace(batch, posts=[], opened=[], copies=[])
        """What has no time of its own, and the cursors."""
        self._books, self._forum, self._batch, self._report = books, forum, batch, report
        self._backed_up = max(books.times_before_restore(), default=books.state().since.at)
        self._perhaps_reworded: set[str] = set()
        written = [
            *(_Written(opened.message.at, opened, False) for opened in batch.opened),
            *(_Written(each.at, each, True) for each in batch.copies),
            *self._posts(batch.posts),
        ]
        # Within a minute, a reply follows the mail that it answers and precedes an announcement.
        self._written = sorted(written, key=lambda each: minute(each.at))

    def _posts(self, posts: list[Post]) -> Iterator[_Written]:
        """Yields each new version of the posts. A post that has none goes to `rest`."""
        books, login, known = self._books, self._forum.login(), KnownPosts(self._books).latest
        for post in sorted(posts, key=lambda post: post.id):
            is_own = is_masters(books.state(), login, post.author)
            before = known.get(post.id)
            versions = versions_of(post, books.config.zone) if is_own else [post]
            new = versions[merges_known(post, before.text) + 1 :] if before else versions
            at = post.at or books.now()
            for version in new:
                if version.edited_at and (len(versions) > 1 or not is_own):
                    at = max(at, version.edited_at)
                yield _Written(min(at, books.now()), version, is_own)
            if not new:
                self.rest.posts.append(post)

    def replay(self) -> None:
        """Records the messages in their order, stopping at each of the account's own."""
        for draft in self._books.store.drafts.having(*CHANGEABLE):
            # It may have been drafted only since the restore.
            self._books.store.drafts.save(draft.but(created=min(draft.created, self._backed_up)))
        others: list[_Written] = []
        unmatched_copies: list[_Written] = []
        for index, written in enumerate(self._written):
            if not written.is_own or minute(written.at) < minute(self._backed_up):
                others.append(written)
                continue
            self._record(self._books, others)
            others = []
            is_ours = self._recognise(written, self._written[index + 1 :])
            if not is_ours and isinstance(written.item, OutboxCopy):
                unmatched_copies.append(written)
            elif is_ours and isinstance(written.item, Post):
                # A briefing may follow its announcement within the minute.
                for earlier in unmatched_copies:
                    if minute(earlier.at) == minute(written.at):
                        self._recognise(earlier._replace(at=written.at), [])
        self._record(self._books, others)

    def _record(self, books: Books, written: list[_Written]) -> bool:
        """Records some of the messages, and returns whether a draft was among them."""
        items = [each.item for each in written]
        batch = Batch(
            last_read=self.rest.last_read,
            posts=[item for item in items if isinstance(item, Post)],
            opened=[item for item in items if isinstance(item, Incoming)],
            copies=[item for item in items if isinstance(item, OutboxCopy)],
        )
        sent_before = len(self._report.sent)
        record_batch(books, self._forum, batch, self._report)
        return len(self._report.sent) > sent_before

    def _recognise(self, written: _Written, later: list[_Written]) -> bool:
        """Records one of the account's messages as of its time, and returns whether it is ours."""
        then, item = copy(self._books), written.item
        then.clock = ForumClock(ManualClock(written.at), Forgetful())
        refresh_drafts(then)
        if isinstance(item, Post) and item.thread == then.config.threads.rules[0]:
            if is_standings(then, last_words(item)):
                self._record(then, [written])
                return True
            recover_actions(then, last_words(item))
            following = [
                last_words(each.item)
                for each in later
                if each.is_own and isinstance(each.item, Post) and each.item.thread == item.thread
            ]
            expect_announcement(self._books, then, self._forum, item, following)
        if self._record(then, [written]):
            return True
        to = item.to if isinstance(item, OutboxCopy) else None
        thread = item.thread if isinstance(item, Post) else None
        replies = (draft for draft in then.store.drafts.having(*CHANGEABLE) if draft.routine)
        self._perhaps_reworded |= {d.key for d in replies if (d.to, d.thread) == (to, thread)}
        return False

    def ask_about_replies(self) -> None:
        """Holds back each reply that may have gone out, though the forum does not show it."""
        outbox = self._batch.outbox
        rows = outbox.rows if outbox else ()
        full = outbox is not None and outbox.limit is not None and outbox.used >= outbox.limit
        # An outbox may keep no copies, and a full one drops its oldest.
        oldest = min((each.at for each in self._batch.copies), default=self._books.now())
        has_old_copy = any(row.at and row.at < self._backed_up for row in rows)
        for draft in self._books.store.drafts.having("waiting", "approved"):
            dropped = full and not has_old_copy and draft.created < oldest + timedelta(minutes=1)
            if draft.key in self._perhaps_reworded:
                problem = Translatable(
                    "Since the backup you wrote there in other words. Was that this draft?"
                )
                mark_unsure(self._books, draft, problem)
            elif draft.to and (not rows or dropped):
                problem = Translatable(
                    "It may have gone out since the backup, and the outbox cannot tell. "
                    "Ask {to} whether it came.",
                    to=draft.to,
                )
                mark_unsure(self._books, draft, problem)
