"""What has been read from the forum, and storing it whole or not at all."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from daemon.cycle.copies import Copy
from daemon.cycle.inbox import Opened, sort_mail
from daemon.cycle.recognition import Recognition
from daemon.cycle.threads import KnownPosts, counts_from, is_account, sightings
from daemon.desk import Desk
from daemon.drafting import restored_at
from daemon.forum.protocol import Forum, Listing, Member, Post
from db.drafts import Draft
from rules.messages import Deletion, Edit, Message


@dataclass
class Haul:
    posts: list[Post] = field(default_factory=list)
    deletions: list[Deletion] = field(default_factory=list)
    listing: Listing | None = None
    """Of the inbox."""
    opened: list[Opened] = field(default_factory=list)
    copies: list[Copy] = field(default_factory=list)
    cursors: dict[str, str] = field(default_factory=dict)


def store(
    desk: Desk, forum: Forum, haul: Haul, whole_as_of: datetime | None = None
) -> tuple[int, list[Draft]]:
    """Returns how many facts were news, and the drafts that were found to be out.

    `whole_as_of` says that the haul holds all that was on the forum by then.
    """
    with desk.store.transaction():
        recognition = Recognition(desk, forum)
        facts = [
            *_facts_of_posts(desk, forum, haul.posts, recognition),
            *(opened.message for opened in haul.opened),
            *haul.deletions,
        ]
        for copy in haul.copies:
            recognition.copy(copy.to, copy.body, copy.at)
        if whole_as_of:
            recognition.settle_missing(whole_as_of)
        facts.sort(key=counts_from)
        personal = sort_mail(desk, haul.opened, [*facts, *recognition.entries])
        facts = [fact for fact in facts if fact.ref not in personal]
        desk.record(*facts, *recognition.entries)
        for key, value in haul.cursors.items():
            desk.store.memory.set(key, value)
    return sum(isinstance(f, Deletion) or not f.ours for f in facts), recognition.sent


def _facts_of_posts(
    desk: Desk, forum: Forum, posts: list[Post], recognition: Recognition
) -> Iterator[Message | Edit]:
    if not posts:
        return
    state, account = desk.state(), forum.login().account
    master, restored = Member(state.master.name, state.master_account), restored_at(desk)
    for seen in sightings(KnownPosts(desk.journal()), posts, desk.clock.now()):
        official = is_account(seen.post.author, account)
        ours = (official or is_account(seen.post.author, master)) and recognition.post(seen)
        forgotten = official and not ours and restored is not None and seen.at < restored
        yield seen.fact(official, ours, maybe_ours=forgotten)
