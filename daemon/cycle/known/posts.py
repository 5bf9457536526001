"""What is known of each post: its versions, its present thread, and what is not yet believed.

A cache may serve an older page, so one look proves neither a deletion nor a return to older words.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from pydantic import Field

from daemon.books.campaign import Books
from daemon.forum.protocol import Body, Post
from rules.facts.messages import Deletion, Edit, Message
from rules.facts.value import Value

_KEY = "threads.whereabouts"
_NO_THREAD = 0
_CACHE_LIFE = timedelta(minutes=20)


class _PostNotes(Value):
    """What the journal does not say of its posts."""

    moved: dict[int, int] = Field(default_factory=dict)
    """The present thread of each post that has left its first one."""
    outdated: dict[int, datetime] = Field(default_factory=dict)
    """Since when each of these posts has shown its older words again."""


class KnownPosts:
    """The first and the latest version of each post in the journal, and where it now stands."""

    def __init__(self, books: Books) -> None:
        self.first: dict[int, Message] = {}
        self.latest: dict[int, Message | Edit] = {}
        self._memory = books.store.memory
        self._notes = _PostNotes.model_validate_json(self._memory.get(_KEY) or "{}")
        self._replaced: set[tuple[int, str, tuple[str, ...]]] = set()
        self._standing: dict[int, int | None] = {}
        for entry in books.journal():
            if entry.type == "post":
                self.first[entry.id] = self.latest[entry.id] = entry
                self._standing[entry.id] = self._notes.moved.get(entry.id, entry.thread)
            elif entry.type == "edit":
                if old := self.latest.get(entry.post):
                    self._replaced.add((entry.post, old.text, old.quotes))
                self.latest[entry.post] = entry
            elif entry.type == "delete":
                self._standing.pop(entry.post, None)

    def standing_in(self, thread: int) -> list[int]:
        """Returns the ids of a thread's posts that have not been deleted, rising."""
        return sorted(post for post, where in self._standing.items() if where == thread)

    def before_last(self, thread: int, count: int) -> int:
        """Returns the id to read after, to see this many known posts again."""
        ids = self.standing_in(thread)
        return ids[-count - 1] if len(ids) > count else 0

    def believed(self, posts: list[Post], now: datetime) -> list[Post]:
        """Returns the posts but for any that may be a cache's older copy, and notes which moved."""
        old, shown = self._notes, {post.id for post in posts}
        moved = {p.id: p.thread for p in posts if self._standing.get(p.id, p.thread) != p.thread}
        outdated = {p.id: old.outdated.get(p.id, now) for p in posts if self._is_outdated(p)}
        unseen = {number: since for number, since in old.outdated.items() if number not in shown}
        if (new := _PostNotes(moved=old.moved | moved, outdated=unseen | outdated)) != old:
            self._memory.set(_KEY, new.model_dump_json())
        return [p for p in posts if p.id not in outdated or now - outdated[p.id] >= _CACHE_LIFE]

    def leave_behind(self) -> None:
        """Notes that they are all on another forum, so that no thread of this one lacks them."""
        notes = _PostNotes(moved=dict.fromkeys(self.first, _NO_THREAD))
        self._memory.set(_KEY, notes.model_dump_json())

    def _is_outdated(self, post: Post) -> bool:
        """Whether a post shows words that a known edit has replaced, and no newer notice."""
        if (post.id, post.body.text, post.body.quotes) not in self._replaced:
            return False
        latest = self.latest[post.id]
        noticed = post.edited_at is not None and post.edited_at > counts_from(latest)
        return not noticed and not same_words(post, latest)


def counts_from(fact: Message | Edit | Deletion) -> datetime:
    """Returns when a fact counts from. A post that was first seen edited counts from the edit."""
    return (fact.edited or fact.at) if isinstance(fact, Message) else fact.at


def same_words(post: Post, version: Message | Edit) -> bool:
    return (post.body.text, post.body.quotes) == (version.text, version.quotes)


def merged_since(post: Post, version: Message | Edit) -> Body | None:
    """Returns what the forum has merged into a post since a known version, if that is all."""
    body = post.body
    if not body.text.startswith(version.text):
        return None
    marker = post.merge_marker.match("\n\n" + body.text[len(version.text) :].lstrip())
    return marker and replace(body, whole=body.whole.partition(marker["line"])[2])
