"""From the posts that a forum shows to the facts that the journal lacks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from daemon.cycle.times import believable
from daemon.forum.protocol import Body, Member, Post
from rules.facts.journal import Journal
from rules.facts.messages import Deletion, Edit, Message


class KnownPosts:
    """What the journal holds of each post. `moved` has the present thread of those that moved."""

    def __init__(self, journal: Journal, moved: Mapping[int, int]) -> None:
        self.first: dict[int, Message] = {}
        self.latest: dict[int, Message | Edit] = {}
        self._replaced: set[tuple[int, str, tuple[str, ...]]] = set()
        self._standing: dict[int, int | None] = {}
        for entry in journal:
            if entry.type == "post":
                self.first[entry.id] = self.latest[entry.id] = entry
                self._standing[entry.id] = moved.get(entry.id, entry.thread)
            elif entry.type == "edit":
                if old := self.latest.get(entry.post):
                    self._replaced.add((entry.post, old.text, old.quotes))
                self.latest[entry.post] = entry
            elif entry.type == "delete":
                self._standing.pop(entry.post, None)

    def standing_in(self, thread: int) -> list[int]:
        """The ids of those that have not been deleted, rising."""
        return sorted(post for post, where in self._standing.items() if where == thread)

    def has_moved(self, post: Post) -> bool:
        return self._standing.get(post.id, post.thread) != post.thread

    def is_outdated(self, post: Post) -> bool:
        """Whether a post shows words that a known edit has replaced, and no newer notice."""
        if (post.id, post.body.text, post.body.quotes) not in self._replaced:
            return False
        latest = self.latest[post.id]
        noticed = post.edited_at is not None and post.edited_at > counts_from(latest)
        return not noticed and not _same_words(post.body, latest)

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
    earliest: datetime | None = None
    """When a reply that was merged into it may have been written."""

    @property
    def at(self) -> datetime:
        return self.edited or self.posted

    @property
    def addition(self) -> Body | None:
        """What the forum has merged into the version that was known."""
        return _addition(self.post, self.before.text) if self.before else None

    @property
    def opening(self) -> Body:
        """What stands before the first merge."""
        return Body("", whole=self.post.merge_marker.split(self.post.body.whole)[0])

    def fact(self, official: bool, ours: bool, maybe_ours: bool) -> Message | Edit:
        post, body = self.post, self.post.body
        other = post.editor and not is_account(post.editor, post.author)
        editor = post.editor.name if post.editor and other else None
        if self.before:
            return Edit(
                post=post.id,
                at=self.at,
                text=body.text,
                quotes=body.quotes,
                ours=ours,
                editor=editor,
                earliest=self.earliest,
            )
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
            editor=editor,
            official=official,
            ours=ours,
            maybe_ours=maybe_ours,
        )


def sightings(
    known: KnownPosts, posts: Iterable[Post], now: datetime, last_read: datetime | None
) -> list[Sighting]:
    """The posts that are new or have changed since the forum was last read, by rising id."""
    found, following = [], now
    for _, post in sorted({post.id: post for post in posts}.items(), reverse=True):
        # A post with an absurd date was there by the time of the next one.
        following = believable(post.at, now) or following
        if sighting := _sighting(post, known.latest.get(post.id), following, now, last_read):
            found.append(sighting)
    return found[::-1]


def _sighting(
    post: Post,
    before: Message | Edit | None,
    posted: datetime,
    now: datetime,
    last_read: datetime | None,
) -> Sighting | None:
    """What is new in a post, if anything.

    A change counts from its notice only if the notice can be that change's own (D5).
    """
    noticed = believable(post.edited_at, now)
    if before is None:
        # Version 9 leaves no notice of a merge.
        changed = post.edited_at or post.merge_marker.search(post.body.text)
        return Sighting(post, None, posted, max(noticed or now, posted) if changed else None)
    noticed = noticed if noticed and noticed > counts_from(before) else None
    # A new notice on the same words is kept, so that a later unmarked edit cannot borrow it.
    if _same_words(post.body, before) and not noticed:
        return None
    if (addition := _addition(post, before.text)) is None:
        return Sighting(post, before, posted, noticed or now)
    # The notice has the time of the last merge alone.
    if noticed is None or post.merge_marker.search(addition.whole):
        noticed = last_read or counts_from(before)
    return Sighting(post, before, posted, now, earliest=noticed)


def has_words_of(post: Post, version: Message | Edit) -> bool:
    """Whether a post says what a known version did, with or without replies merged into it."""
    return _same_words(post.body, version) or _addition(post, version.text) is not None


def _same_words(body: Body, version: Message | Edit) -> bool:
    return (body.text, body.quotes) == (version.text, version.quotes)


def counts_from(fact: Message | Edit | Deletion) -> datetime:
    return (fact.edited or fact.at) if isinstance(fact, Message) else fact.at


def _addition(post: Post, known: str) -> Body | None:
    body = post.body
    if not body.text.startswith(known):
        return None
    marker = post.merge_marker.match("\n\n" + body.text[len(known) :].lstrip())
    return marker and replace(body, whole=body.whole.partition(marker["line"])[2])


def is_account(author: Member, account: Member) -> bool:
    if author.id is not None and account.id is not None:
        return author.id == account.id
    return author.name.casefold() == account.name.casefold()
