"""Catching up after a restore: what the account has written since the backup binds the books.

The first whole poll is stored in the order in which it was written. Before each of the account's
own messages the drafts are made as they stood then, so that it is recognised as any draft is.
"""

import re
from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from daemon.books.campaign import Books
from daemon.cycle import alerts
from daemon.cycle.delivery import in_doubt
from daemon.cycle.inbox import Opened
from daemon.cycle.merging import versions_of
from daemon.cycle.poll_batch import PollBatch, store
from daemon.cycle.sent_folder import Copy
from daemon.cycle.standings_post import is_standings
from daemon.cycle.threads import is_account
from daemon.cycle.whereabouts import known_posts
from daemon.drafts.rebuild import as_posted, next_announcement
from daemon.drafts.recover import recover_notice
from daemon.drafts.refresh import POLL_FAILING, refresh_drafts
from daemon.forum.protocol import Body, Forum, Listing, Member, Post
from daemon.system.clock import ManualClock
from daemon.system.forum_clock import ForumClock
from daemon.system.memory import Forgetful
from db.drafts import Draft, DraftStatus
from db.memory import RESTORED
from parsers.bbcode import without_tags
from rules.facts.journal import times
from rules.facts.readings import Chatter
from rules.facts.source import minute
from rules.facts.text import Translatable
from rules.state.reader_view import Utterance

_HEADING_WORDS = 4
_LIVE: tuple[DraftStatus, ...] = "waiting", "approved", "rejected"


class _Written(NamedTuple):
    """A message that the restored books lack."""

    at: datetime
    item: Post | Opened | Copy
    is_own: bool


def catch_up(
    books: Books, forum: Forum, batch: PollBatch, began: datetime
) -> tuple[int, list[Draft]]:
    """Stores the first whole poll after a restore, and returns what `store` does."""
    with books.store.transaction():
        books.store.memory.forget(POLL_FAILING)
        history = _History(books, forum, batch)
        history.replay()
        recorded, sent = store(books, forum, history.rest, began)
        refresh_drafts(books)
        history.ask_about_replies(batch.outbox)
        books.store.memory.forget(RESTORED)
    return history.recorded + recorded, history.sent + sent


class _History:
    def __init__(self, books: Books, forum: Forum, batch: PollBatch) -> None:
        self.recorded = 0
        self.sent: list[Draft] = []
        self.rest = replace(batch, posts=[], opened=[], copies=[])
        """What has no time of its own, and the cursors."""
        self._books, self._forum = books, forum
        self._backed_up = max(times(books.journal()), default=books.state().since.at)
        self._perhaps_reworded: set[str] = set()
        self._copies = batch.copies
        written = [
            *(_Written(opened.message.at, opened, False) for opened in batch.opened),
            *(_Written(each.at, each, True) for each in batch.copies),
            *self._posts(batch.posts),
        ]
        # Within a minute, a reply follows the mail that it answers and precedes an announcement.
        self._written = sorted(written, key=lambda each: minute(each.at))

    def _posts(self, posts: list[Post]) -> Iterator[_Written]:
        books, state = self._books, self._books.state()
        known = known_posts(books).latest
        accounts = self._forum.login().account, Member(state.master.name, state.master_account)
        for post in sorted(posts, key=lambda post: post.id):
            is_own = any(is_account(post.author, account) for account in accounts)
            before = known.get(post.id)
            versions = versions_of(post, books.config.zone) if is_own else [post]
            new = versions[_merges_known(post, before.text) + 1 :] if before else versions
            at = post.at or books.now()
            for version in new:
                if version.edited_at and (len(versions) > 1 or not is_own):
                    at = max(at, version.edited_at)
                yield _Written(min(at, books.now()), version, is_own)
            if not new:
                self.rest.posts.append(post)

    def replay(self) -> None:
        for draft in self._books.store.drafts.having(*_LIVE):
            # It may have been drafted only since the restore.
            self._books.store.drafts.save(draft.but(created=min(draft.created, self._backed_up)))
        others: list[_Written] = []
        unmatched: list[_Written] = []
        for index, written in enumerate(self._written):
            if not written.is_own or minute(written.at) < minute(self._backed_up):
                others.append(written)
                continue
            self._store(self._books, others)
            others = []
            if not self._recognise(written, self._written[index + 1 :]):
                unmatched.append(written)
            elif isinstance(written.item, Post):
                # A briefing may follow its announcement within the minute.
                for earlier in unmatched:
                    if isinstance(earlier.item, Copy) and minute(earlier.at) == minute(written.at):
                        self._recognise(earlier._replace(at=written.at), [])
        self._store(self._books, others)

    def _store(self, books: Books, written: list[_Written]) -> bool:
        """Stores some of the messages, and returns whether a draft was among them."""
        items = [each.item for each in written]
        batch = PollBatch(
            last_read=self.rest.last_read,
            posts=[item for item in items if isinstance(item, Post)],
            opened=[item for item in items if isinstance(item, Opened)],
            copies=[item for item in items if isinstance(item, Copy)],
        )
        recorded, sent = store(books, self._forum, batch)
        self.recorded += recorded
        self.sent += sent
        return bool(sent)

    def _recognise(self, written: _Written, later: list[_Written]) -> bool:
        """Stores one of the account's messages as of its own time, if need be as a new draft."""
        then, item = copy(self._books), written.item
        then.clock = ForumClock(ManualClock(written.at), Forgetful())
        refresh_drafts(then)
        if isinstance(item, Post) and item.thread == then.config.threads.rules[0]:
            if is_standings(then, _last_words(item)):
                self._store(then, [written])
                return True
            recover_notice(then, _last_words(item))
            self._expect_announcement(then, item, later)
        if self._store(then, [written]):
            return True
        place = (item.to, None) if isinstance(item, Copy) else (None, getattr(item, "thread", None))
        replies = (draft for draft in then.store.drafts.having(*_LIVE) if draft.routine)
        self._perhaps_reworded |= {d.key for d in replies if (d.to, d.thread) == place}
        return False

    def _expect_announcement(self, then: Books, post: Post, later: list[_Written]) -> None:
        """If a post ends the present phase, makes the draft by which it will be recognised."""
        shown, drafts = _last_words(post), then.store.drafts
        draft = next_announcement(then)
        if draft is None:
            return
        old = next((old for old in drafts.having(*_LIVE) if old.key == draft.key), None)
        if old and self._forum.shows(old.text, Body("", whole=shown)):
            drafts.save(old.but(status="unsure"))
            return
        following = [
            _last_words(each.item)
            for each in later
            if each.is_own and isinstance(each.item, Post) and each.item.thread == post.thread
        ]
        if not _is_announcement(then, draft, shown, following):
            return
        rebuilt = as_posted(then, draft, shown)
        drafts.save(rebuilt.but(id=old.id if old else 0, status="unsure"))
        same_words = self._forum.shows(rebuilt.generated, Body("", whole=shown))
        if not same_words or _facts(rebuilt) != _facts(draft):
            alerts.notice(
                self._books,
                f"restored:{post.id}:{draft.key}",
                Translatable(
                    "Post {post} announced what the restored books would have put otherwise "
                    "({kind}): you reworded it, or they lack a ruling or a move. The battles "
                    "and points that it lists now bind. Compare the rest before you rule "
                    "again.",
                    post=post.id,
                    kind=draft.kind,
                ),
            )

    def ask_about_replies(self, outbox: Listing | None) -> None:
        """Holds back each reply that may have gone out, though the forum does not show it."""
        rows = outbox.rows if outbox else ()
        full = outbox is not None and outbox.limit is not None and outbox.used >= outbox.limit
        # An outbox may keep no copies, and a full one drops its oldest.
        oldest = min((each.at for each in self._copies), default=self._books.now())
        has_old_copy = any(row.at and row.at < self._backed_up for row in rows)
        for draft in self._books.store.drafts.having("waiting", "approved"):
            dropped = full and not has_old_copy and draft.created < oldest + timedelta(minutes=1)
            if draft.key in self._perhaps_reworded:
                problem = Translatable(
                    "Since the backup you wrote there in other words. Was that this draft?"
                )
                in_doubt(self._books, draft, problem)
            elif draft.to and (not rows or dropped):
                problem = Translatable(
                    "It may have gone out since the backup, and the outbox cannot tell. "
                    "Ask {to} whether it came.",
                    to=draft.to,
                )
                in_doubt(self._books, draft, problem)


def _merges_known(post: Post, known: str) -> int:
    """Counts the merges that a post and its known text share. The forum may have lost others."""
    old, new = (Counter(post.merge_marker.findall(text)) for text in (known, post.body.text))
    return (old & new).total()


def _last_words(post: Post) -> str:
    """What was last merged into a post, or else all of it."""
    return post.merge_marker.split(post.body.whole)[-1].strip()


def _facts(draft: Draft) -> object:
    return draft.step and draft.step.announced


def _is_announcement(then: Books, draft: Draft, shown: str, following: list[str]) -> bool:
    """Whether the words announce the draft's step: under its heading, or in the master's own way.

    His own words count only if the thread went on from them. Otherwise he is asked, as ever.
    """
    if _has_heading(draft, shown):
        return True
    if not following or any(_has_heading(draft, text) for text in following):
        return False
    state = then.state()
    reading = then.reader(Utterance("post", state.master.name, "", shown), state.scene())
    return isinstance(reading, Chatter) and bool(draft.step and reading.announces == draft.step.do)


def _has_heading(draft: Draft, shown: str) -> bool:
    """Whether a line begins as the draft does. Without a turn's number that may be a greeting."""
    heading = re.findall(r"\w+", without_tags(draft.generated).split("\n")[0])[:_HEADING_WORDS]
    lines = (re.findall(r"\w+", line)[: len(heading)] for line in shown.splitlines())
    return any(map(str.isdigit, heading)) and heading in lines
