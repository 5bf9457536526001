"""What is known of posts besides the journal: where they have moved, and what is not yet believed.

A cache may serve an older page, so one look proves neither a deletion nor a return to older words.
"""

from datetime import datetime, timedelta

from pydantic import Field

from daemon.books.campaign import Books
from daemon.cycle.threads import KnownPosts
from daemon.forum.protocol import Post
from rules.facts.value import Value

_KEY = "threads.whereabouts"
_NO_THREAD = 0
_CACHE_LIFE = timedelta(minutes=20)


class _Whereabouts(Value):
    moved: dict[int, int] = Field(default_factory=dict)
    """The present thread of each post that has left its first one."""
    outdated: dict[int, datetime] = Field(default_factory=dict)
    """Since when each of these posts has shown its older words again."""


def _load(books: Books) -> _Whereabouts:
    return _Whereabouts.model_validate_json(books.store.memory.get(_KEY) or "{}")


def known_posts(books: Books) -> KnownPosts:
    """What the journal holds of each post, with the thread in which it was last seen."""
    return KnownPosts(books.journal(), _load(books).moved)


def leave_posts_behind(books: Books) -> None:
    """Notes that every known post is on another forum, so that no thread of this one lacks it."""
    moved = dict.fromkeys(known_posts(books).first, _NO_THREAD)
    books.store.memory.set(_KEY, _Whereabouts(moved=moved).model_dump_json())


def believed(books: Books, known: KnownPosts, posts: list[Post], now: datetime) -> list[Post]:
    """Returns the posts without those that may be a cache's older copy, and notes which moved."""
    old, shown = _load(books), {post.id for post in posts}
    outdated = {p.id: old.outdated.get(p.id, now) for p in posts if known.is_outdated(p)}
    new = _Whereabouts(
        moved=old.moved | {post.id: post.thread for post in posts if known.has_moved(post)},
        outdated={n: since for n, since in old.outdated.items() if n not in shown} | outdated,
    )
    if new != old:
        books.store.memory.set(_KEY, new.model_dump_json())
    return [p for p in posts if p.id not in outdated or now - outdated[p.id] >= _CACHE_LIFE]
