"""Shows the cycle a forum whose ids are never used twice: the journal's numbers, from `eras`."""

import zlib
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from daemon.books.campaign import Books
from daemon.cycle.known.accounts import is_account
from daemon.cycle.known.believable_times import believable
from daemon.cycle.known.eras import Eras, Newest, forum_id, is_lost
from daemon.cycle.known.posts import KnownPosts, counts_from, merged_since, same_words
from daemon.forum.errors import RefusedError
from daemon.forum.protocol import (
    Folder,
    Forum,
    Listing,
    MailRow,
    Member,
    OpenedMail,
    Post,
    Progress,
    Stretch,
)
from rules.facts.text import Translatable
from rules.facts.value import Value

_NEWEST_MAIL = "mail.newest"
_SUMMER_TIME = timedelta(hours=1)
_ZONE_STEP = timedelta(minutes=15)


class NumberedForum:
    """A forum client whose messages have the journal's numbers in place of their ids.

    The answer of `post` and the range that a stretch `covers` are still the forum's own ids.
    """

    def __init__(self, books: Books, forum: Forum) -> None:
        self._books, self._forum = books, forum

    def __getattr__(self, name: str) -> Any:
        return getattr(self._forum, name)

    def posts_after(self, thread: int, after: int, progress: Progress | None = None) -> list[Post]:
        """Returns the posts after a number, or all if the first of them is not a known one.

        A forum that has lost the posts that we knew may have put new ones before that number.
        """
        known = KnownPosts(self._books)
        posts = self._forum.posts_after(thread, forum_id(after), progress)
        first = number_posts(self._books, known, posts[:1])
        if after and not (first and first[0].id in known.first):
            posts = self._forum.posts_after(thread, 0, progress)
        return number_posts(self._books, known, posts)

    def reread(self, thread: int, position: int = 0) -> Stretch:
        stretch = self._forum.reread(thread, position)
        posts = number_posts(self._books, KnownPosts(self._books), stretch.posts)
        return replace(stretch, posts=tuple(posts))

    def post_url(self, thread: int, post_id: int) -> str:
        return self._forum.post_url(thread, forum_id(post_id))

    def edit(self, thread: int, post_id: int, text: str) -> None:
        if Eras(self._books, "post").is_left_behind(post_id):
            raise RefusedError(Translatable("The post is on the forum that the campaign has left."))
        self._forum.edit(thread, forum_id(post_id), text)

    def mail(self, folder: Folder) -> Listing:
        listing = self._forum.mail(folder)
        with self._books.store.transaction():
            eras = Eras(self._books, "pm")
            rows = [replace(row, id=_number_mail(self._books, eras, row)) for row in listing.rows]
        return replace(listing, rows=tuple(sorted(rows, key=lambda row: row.id)))

    def open_mail(self, folder: Folder, mail_id: int) -> OpenedMail:
        return replace(self._forum.open_mail(folder, forum_id(mail_id)), id=mail_id)

    def mark_unread(self, folder: Folder, mail_ids: Collection[int]) -> None:
        self._forum.mark_unread(folder, [forum_id(number) for number in mail_ids])

    def delete_mail(self, folder: Folder, mail_ids: Collection[int]) -> None:
        self._forum.delete_mail(folder, [forum_id(number) for number in mail_ids])


def number_posts(books: Books, known: KnownPosts, posts: Iterable[Post]) -> list[Post]:
    """Gives posts their numbers, or brings those that they have up to date with the eras.

    What a forum held before the campaign moved to it is left out.
    """
    eras, now = Eras(books, "post"), books.clock.now()
    times = [message.at for message in known.first.values()]
    newest = (max(known.first), max(times)) if times else None
    numbered = []
    for post in posts:
        at = believable(post.at, now)
        if eras.is_before_the_move(at):
            continue
        number = eras.number(forum_id(post.id), at, partial(_is_post, known, post, at), newest)
        numbered.append(replace(post, id=number))
    return numbered


def _is_post(known: KnownPosts, post: Post, at: datetime | None, number: int) -> bool | None:
    """Whether this is the post that is known by a number, or None if none is.

    Words, time and author can each change, so it takes two of them to tell another post.
    """
    if number not in known.first:
        return None
    first, latest = known.first[number], known.latest[number]
    has_its_words = same_words(post, latest) or merged_since(post, latest) is not None
    if not is_account(post.author, Member(first.author, first.author_id)):
        return has_its_words and at in (None, first.at)
    if at is None or at <= counts_from(latest) or at == first.at + _SUMMER_TIME:
        return True
    # A forum may give a post a later time, but a player may also repeat one that it has lost.
    return has_its_words and not is_lost(number, known.first)


class _Envelope(Value):
    """What tells a listed private message from another with its id, without its words."""

    account: int | None
    subject: int
    """A checksum, too short to give the subject away."""
    shown: datetime | None
    """The time in the list, taken for UTC."""


def _number_mail(books: Books, eras: Eras, row: MailRow) -> int:
    """Returns a listed message's number, and notes its envelope under it."""
    envelope = _Envelope(
        account=row.correspondent.id,
        subject=zlib.crc32(row.subject.encode()) % 2**16,
        shown=row.shown and row.shown.at.replace(second=0, tzinfo=UTC),
    )
    newest, memory = _newest_mail(books), books.store.memory
    number = eras.number(row.id, envelope.shown, partial(_is_mail, books, row, envelope), newest)
    memory.set(f"mail.envelope.{number}", envelope.model_dump_json())
    if envelope.shown and (newest is None or number > newest[0]):
        memory.set(_NEWEST_MAIL, str(number))
    return number


def _envelope(books: Books, number: int) -> _Envelope | None:
    stored = books.store.memory.get(f"mail.envelope.{number}")
    return _Envelope.model_validate_json(stored) if stored else None


def _newest_mail(books: Books) -> Newest | None:
    number = int(books.store.memory.get(_NEWEST_MAIL) or 0)
    envelope = _envelope(books, number)
    return (number, envelope.shown) if envelope and envelope.shown else None


def _is_mail(books: Books, row: MailRow, new: _Envelope, number: int) -> bool | None:
    """Whether this is the private message that is known by a number, or None if none is."""
    old = _envelope(books, number)
    if old is None:
        # One that was recorded before envelopes were kept has none.
        return True if books.store.mail.get(number) else None
    if old.account and new.account and old.account != new.account:
        return False
    if old.shown is None or new.shown is None:
        return old.subject == new.subject
    has_time = row.shown is not None and row.shown.precision != "day"
    if old.shown == new.shown:
        return has_time or old.subject == new.subject
    # Another zone or date format changes every time in the list, but makes nothing unread.
    dates_only = not has_time or not (old.shown.hour or old.shown.minute)
    respelt = dates_only or not (new.shown - old.shown) % _ZONE_STEP
    unread_again = row.unread and f"pm:{number}" in books.state().messages
    return respelt and old.subject == new.subject and not unread_again
