"""From the posts that a forum shows to the facts that the journal lacks."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from daemon.cycle.times import believable
from daemon.forum.protocol import Body, Member, Post
from rules.facts.journal import Journal
from rules.facts.messages import Deletion, Edit, Message

# "Merged on <date>:" in any language. Its author can forge it, so its date is never used.
MERGE_MARKER = re.compile(
    r"\n\n(?P<line>(?=.*(?:\d{4}|\d:\d\d))[^\d\n]{1,40}(?:\d{1,4}[^\d\n]{1,15}){1,6}\d{1,4}"
    r"[^\d\n]{0,5}:)$",
    re.MULTILINE,
)


class KnownPosts:
    """What the journal holds of each post."""

    def __init__(self, journal: Journal) -> None:
        self.latest: dict[int, Message | Edit] = {}
        self._standing: dict[int, int | None] = {}
        for entry in journal:
            if entry.type == "post":
                self.latest[entry.id], self._standing[entry.id] = entry, entry.thread
            elif entry.type == "edit":
                self.latest[entry.post] = entry
            elif entry.type == "delete":
                self._standing.pop(entry.post, None)

    def standing_in(self, thread: int) -> list[int]:
        """The ids of those that have not been deleted, rising."""
        return sorted(post for post, where in self._standing.items() if where == thread)

    def before_last(self, thread: int, count: int) -> int:
        """The id to read after, to see this many known posts again."""
        ids = self.standing_in(thread)
        return ids[-count - 1] if len(ids) > count else 0


@dataclass(frozen=True)
class Sighting:
    """A post that is new, or has changed."""

    post: Post
    before: Message | Edit | None
    posted: datetime
    edited: datetime | None
    """From when this version counts, if it is not the first."""

    @property
    def at(self) -> datetime:
        return self.edited or self.posted

    @property
    def addition(self) -> Body | None:
        """What the forum has merged into the version that was known."""
        return _addition(self.post.body, self.before.text) if self.before else None

    @property
    def opening(self) -> Body:
        """What stands before the first merge."""
        return Body("", whole=MERGE_MARKER.split(self.post.body.whole)[0])

    def fact(self, official: bool, ours: bool, maybe_ours: bool) -> Message | Edit:
        post, body = self.post, self.post.body
        if self.before:
            return Edit(post=post.id, at=self.at, text=body.text, quotes=body.quotes, ours=ours)
        return Message(
            type="post",
            id=post.id,
            at=self.posted,
            author=post.author.name,
            author_id=post.author.id,
            text=body.text,
            quotes=body.quotes,
            thread=post.thread,
            edited=self.edited,
            official=official,
            ours=ours,
            maybe_ours=maybe_ours,
        )


def sightings(known: KnownPosts, posts: Iterable[Post], now: datetime) -> list[Sighting]:
    """The posts that are new or have changed, by rising id."""
    found, following = [], now
    for _, post in sorted({post.id: post for post in posts}.items(), reverse=True):
        # A post with an absurd date was there by the time of the next one.
        following = believable(post.at, now) or following
        if sighting := _sighting(post, known.latest.get(post.id), following, now):
            found.append(sighting)
    return found[::-1]


def _sighting(
    post: Post, before: Message | Edit | None, posted: datetime, now: datetime
) -> Sighting | None:
    """What is new in a post, if anything.

    A change counts from its notice only if the notice can be that change's own (D5).
    """
    noticed = believable(post.edited_at, now)
    if before is None:
        # Version 9 leaves no notice of a merge.
        changed = post.edited_at or MERGE_MARKER.search(post.body.text)
        return Sighting(post, None, posted, max(noticed or now, posted) if changed else None)
    noticed = noticed if noticed and noticed > counts_from(before) else None
    # A new notice on the same words is kept, so that a later unmarked edit cannot borrow it.
    if (post.body.text, post.body.quotes) == (before.text, before.quotes) and not noticed:
        return None
    merged = _addition(post.body, before.text) is not None
    return Sighting(post, before, posted, noticed if noticed and not merged else now)


def counts_from(fact: Message | Edit | Deletion) -> datetime:
    return (fact.edited or fact.at) if isinstance(fact, Message) else fact.at


def _addition(body: Body, known: str) -> Body | None:
    if not body.text.startswith(known):
        return None
    marker = MERGE_MARKER.match("\n\n" + body.text[len(known) :].lstrip())
    return marker and replace(body, whole=body.whole.partition(marker["line"])[2])


def deletions(
    known: KnownPosts, thread: int, lacks: Callable[[int], bool], now: datetime
) -> Iterator[Deletion]:
    return (Deletion(post=post, at=now) for post in known.standing_in(thread) if lacks(post))


def is_account(author: Member, account: Member) -> bool:
    if author.id is not None and account.id is not None:
        return author.id == account.id
    return author.name.casefold() == account.name.casefold()
