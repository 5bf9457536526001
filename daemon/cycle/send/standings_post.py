"""Finds the standings post in the rules thread, and edits it if that is safe."""

from daemon.books.campaign import Books
from daemon.cycle.known.posts import KnownPosts
from daemon.drafts.standings import is_standings, stop_standings
from daemon.forum.errors import RefusedError
from daemon.forum.protocol import Forum
from db.drafts import Draft
from rules.facts.journal import numbered
from rules.facts.messages import Sent
from rules.facts.text import Translatable, joined


class ObstacleError(RefusedError):
    """A post keeps the standings from being kept in its thread."""

    def __init__(self, message: str, post: int) -> None:
        super().__init__(message)
        self.post = post


def edit_standings(books: Books, forum: Forum, thread: int, text: str) -> int | None:
    """Puts a text in the standings post and returns its number, or None if it is yet to be posted.

    A post that the forum has merged holds other words too, and a new one would be merged in its
    turn. That, and a forum that refuses the edit, raise `ObstacleError`.
    """
    known = KnownPosts(books)
    own = [post for post in known.standing_in(thread) if known.first[post].official]
    written = _written(books)
    # A restore may have lost the note of its sending.
    ours = (post for post in reversed(own) if known.first[post].ours)
    number = next((n for n in ours if n in written or is_standings(books, known.first[n].text)), 0)
    # It is read again, since a poll looks only at a thread's latest posts.
    posts = forum.posts_after(thread, number - 1) if number else []
    present = {post.id: post.body.text for post in posts if post.id == number}
    for post, shown in (present or {post: known.latest[post].text for post in own}).items():
        if forum.habits.merge_marker.search(shown):
            raise ObstacleError(
                Translatable("The forum merges your posts, as it did in post {post}.", post=post),
                post,
            )
    if not present:
        return None
    try:
        forum.edit(thread, number, text)
    except RefusedError as error:
        advice = Translatable("Delete that post, and a new one follows a later announcement.")
        raise ObstacleError(joined(str(error), advice), number) from error
    return number


def _written(books: Books) -> set[int]:
    """Returns the posts that the journal says were given the standings."""
    sent = (entry for _, entry in numbered(books.journal(), Sent))
    return {post for entry in sent if entry.key.startswith("standings:") for post in entry.posts}


def give_up(books: Books, draft: Draft, obstacle: ObstacleError) -> Draft:
    """Lets a standings draft lapse, stops drafting more, and tells the master why."""
    text = Translatable("The standings post is not kept up to date. {obstacle}", obstacle=obstacle)
    with books.store.transaction():
        stop_standings(books, obstacle.post)
        books.notice("standings", text)
        return books.store.drafts.save(draft.but(status="lapsed", problem=str(obstacle)))
