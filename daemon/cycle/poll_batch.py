"""What has been read from the forum, and storing it whole or not at all."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from daemon.books.campaign import Books
from daemon.cycle.inbox import Opened, sort_mail
from daemon.cycle.letters import note_letters
from daemon.cycle.match_drafts import DraftMatcher
from daemon.cycle.sent_folder import Copy
from daemon.cycle.threads import counts_from, is_account, sightings
from daemon.cycle.whereabouts import believed, known_posts
from daemon.drafts.refresh import restored_at
from daemon.forum.protocol import Forum, Listing, Member, Post
from db.drafts import Draft
from rules.facts.messages import Deletion, Edit, Message


@dataclass
class PollBatch:
    """All that one poll has read, and the cursors that lead past it."""

    last_read: datetime | None = None
    """When a poll before this one last read everything."""
    posts: list[Post] = field(default_factory=list)
    deletions: list[Deletion] = field(default_factory=list)
    listing: Listing | None = None
    """Of the inbox."""
    opened: list[Opened] = field(default_factory=list)
    outbox: Listing | None = None
    copies: list[Copy] = field(default_factory=list)
    cursors: dict[str, str] = field(default_factory=dict)


def store(
    books: Books, forum: Forum, batch: PollBatch, whole_as_of: datetime | None = None
) -> tuple[int, list[Draft]]:
    """Record a batch. Returns how many facts were news, and the drafts that were found to be out.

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
            matcher.copy(copy.to, copy.body, copy.at)
        if whole_as_of:
            matcher.settle_missing(whole_as_of)
        facts.sort(key=counts_from)
        personal = sort_mail(books, batch.opened, [*facts, *matcher.entries])
        facts = [fact for fact in facts if fact.ref not in personal]
        books.record(*facts, *matcher.entries)
        note_letters(books, facts, batch.opened)
        for key, value in batch.cursors.items():
            books.store.memory.set(key, value)
    return sum(isinstance(f, Deletion) or not f.ours for f in facts), matcher.sent


def _facts_of_posts(
    books: Books, forum: Forum, batch: PollBatch, matcher: DraftMatcher
) -> Iterator[Message | Edit]:
    if not batch.posts:
        return
    state, account = books.state(), forum.login().account
    master, restored = Member(state.master.name, state.master_account), restored_at(books)
    known, now = known_posts(books), books.clock.now()
    for seen in sightings(known, believed(books, known, batch.posts, now), now, batch.last_read):
        official = is_account(seen.post.author, account)
        ours = (official or is_account(seen.post.author, master)) and matcher.post(seen)
        forgotten = official and not ours and restored is not None and seen.at < restored
        yield seen.fact(official, ours, maybe_ours=forgotten)
