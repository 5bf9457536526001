"""Finds the posts that are new or have changed, and makes the journal's facts of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from daemon.cycle.known.accounts import is_account
from daemon.cycle.known.believable_times import believable
from daemon.cycle.known.posts import KnownPosts, counts_from, merged_since, same_words
from daemon.forum.protocol import Body, Post
from rules.facts.messages import Edit, Message


@dataclass(frozen=True)
class Sighting:
    """A post that is new, or has changed."""

    post: Post
    before: Message | Edit | None
    """The latest version that the journal has of it."""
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
        return merged_since(self.post, self.before) if self.before else None

    @property
    def opening(self) -> Body:
        """What stands before the first merge."""
        return Body("", whole=self.post.merge_marker.split(self.post.body.whole)[0])

    def fact(self, official: bool, ours: bool, maybe_ours: bool) -> Message | Edit:
        post, body = self.post, self.post.body
        editor = None
        if post.editor and not is_account(post.editor, post.author):
            editor = post.editor.name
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
    """Returns the posts that are new or have changed since `last_read`, by rising id."""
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
    """Returns what is new in a post, if anything.

    A change counts from its notice only if the notice can be that change's own (D5).
    """
    noticed = believable(post.edited_at, now)
    if before is None:
        # Version 9 leaves no notice of a merge.
        changed = post.edited_at or post.merge_marker.search(post.body.text)
        return Sighting(post, None, posted, max(noticed or now, posted) if changed else None)
    noticed = noticed if noticed and noticed > counts_from(before) else None
    # A new notice on the same words is kept, so that a later unmarked edit cannot borrow it.
    if same_words(post, before) and not noticed:
        return None
    if (addition := merged_since(post, before)) is None:
        return Sighting(post, before, posted, noticed or now)
    # The notice has the time of the last merge alone.
    if noticed is None or post.merge_marker.search(addition.whole):
        noticed = last_read or counts_from(before)
    return Sighting(post, before, posted, now, earliest=noticed)
