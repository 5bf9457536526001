"""Records what has been fetched, whole or not at all."""

from collections.abc import Iterator
from datetime import datetime

from daemon.books.campaign import Books
from daemon.cycle.fetch.batch import Batch, Incoming
from daemon.cycle.known.accounts import is_account, is_masters, player_behind
from daemon.cycle.known.posts import KnownPosts, counts_from
from daemon.cycle.record.letters import note_letters
from daemon.cycle.record.match_drafts import DraftMatcher
from daemon.cycle.record.posts import sightings
from daemon.cycle.report import CycleReport
from daemon.forum.protocol import Forum, Member
from rules.facts.journal import Entry
from rules.facts.messages import Deletion, Edit, Message
from rules.facts.readings import Chatter


def record_batch(
    books: Books,
    forum: Forum,
    batch: Batch,
    report: CycleReport,
    whole_as_of: datetime | None = None,
) -> None:
    """Puts a batch's news in the journal, notes the drafts that it shows, and stores its cursors.

    `whole_as_of` says that the batch holds all that was on the forum by then.
    """
    with books.store.transaction():
        matcher = DraftMatcher(books, forum)
        facts = [
            *_facts_of_posts(books, forum, batch, matcher),
            *(opened.message for opened in batch.opened),
            *batch.deletions,
        ]
        for copy in batch.copies:
            matcher.match_copy(copy)
        if whole_as_of:
            matcher.settle_missing(whole_as_of)
        facts.sort(key=counts_from)
        personal = _sort_mail(books, batch.opened, [*facts, *matcher.entries])
        facts = [fact for fact in facts if fact.ref not in personal]
        books.record(*facts, *matcher.entries)
        note_letters(books, facts, batch.opened)
        for key, value in batch.cursors.items():
            books.store.memory.set(key, value)
    report.recorded += sum(isinstance(fact, Deletion) or not fact.ours for fact in facts)
    report.add_sent(*matcher.sent)


def _facts_of_posts(
    books: Books, forum: Forum, batch: Batch, matcher: DraftMatcher
) -> Iterator[Message | Edit]:
    """Yields the new posts and edits, and has the matcher look for drafts in the master's."""
    if not batch.posts:
        return
    state, login, restored = books.state(), forum.login(), books.restored_at()
    known, now = KnownPosts(books), books.clock.now()
    for seen in sightings(known, known.believed(batch.posts, now), now, batch.last_read):
        official = is_account(seen.post.author, login.account)
        ours = is_masters(state, login, seen.post.author) and matcher.match_post(seen)
        forgotten = official and not ours and restored is not None and seen.at < restored
        yield seen.fact(official, ours, maybe_ours=forgotten)


def _sort_mail(books: Books, opened: list[Incoming], entries: list[Entry]) -> set[str]:
    """Notes which opened mail is to be stored, and returns the refs of the rest, which is personal.

    It goes by how each message would be read if all the entries were recorded.
    """
    if not opened:
        return set()
    messages = books.state_after(entries).messages
    personal = set()
    for item in opened:
        reading = messages[item.message.ref].reading
        # A list that shows names alone may have led us to a namesake's message.
        player = player_behind(books.state(), Member(item.message.author, item.message.author_id))
        is_for_us = reading.answer or not isinstance(reading, Chatter)
        if (player and is_for_us) or item.mail.fate == "wanted":
            books.store.mail.save(item.mail.but(fate="stored"))
        else:
            personal.add(item.message.ref)
    return personal
