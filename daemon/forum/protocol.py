"""What the daemon needs from a forum. Every time is aware and in UTC.

A call gives the truth or raises a `ForumError`: an empty answer always means "nothing there".
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, Protocol

from parsers.pages.model import Body as Body
from parsers.pages.model import Folder as Folder
from parsers.pages.model import Member as Member
from parsers.pages.model import ShownTime
from parsers.pages.model import ThreadRow as ThreadRow

Channel = Literal["post", "pm"]
Progress = Callable[[int, int], None]
"""Told the pages read so far, and the most that there may be."""


NO_MARKER = re.compile(r"(?!)")
"""The merge marker of a forum that merges no posts. It matches nothing."""


@dataclass(frozen=True, slots=True)
class Habits:
    """What an engine does differently from another, as far as the daemon must know it."""

    merge_marker: re.Pattern[str]
    """What the forum writes before a reply that it has merged into its author's last post: an
    empty line, and then the group `line`."""
    opening_marks_read: bool
    """Whether `open_mail` marks a message as read. If not, an unread one may well be stored."""
    holds_mail: bool
    """Whether a full inbox holds new mail back until there is room. If not, that mail bounces."""
    one_login: bool
    """Whether a new login to an account may end the last."""
    one_flood_timer: bool
    """Whether posts and sent mail share a flood timer. If not, incoming mail starts one too."""
    password_tries: int
    """How many passwords may be tried in a row with no harm to the account."""


@dataclass(frozen=True, slots=True)
class Post:
    """A post as its thread shows it now."""

    id: int
    thread: int
    author: Member
    at: datetime | None
    """When it was posted, or None for an absurd date. Keep the first value: forums rewrite it."""
    body: Body
    edited_at: datetime | None = None
    """The time of the latest edit that left a notice. Many leave none."""
    editor: Member | None = None
    """Whom that notice names."""
    merge_marker: re.Pattern[str] = field(default=NO_MARKER, repr=False)
    """As in `Habits`. Its author can forge one, so a player's is never believed."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """One page of a thread, read again."""

    posts: tuple[Post, ...]
    covers: range
    """Every post of the thread with an id in this range is in `posts`."""
    next: int | None
    """The position to ask for next, or None at the end of the thread."""

    def lacks(self, post_id: int) -> bool:
        """Whether this post, known from before the page was read, has certainly left the thread."""
        return post_id in self.covers and all(post.id != post_id for post in self.posts)


@dataclass(frozen=True, slots=True)
class MailRow:
    """A private message as its folder lists it, unopened."""

    id: int
    folder: Folder
    correspondent: Member
    """The sender, or in the outbox the recipient. Some forums list him by name alone."""
    subject: str
    unread: bool
    at: datetime | None
    """When it was sent, or None where the list alone does not tell; the opened message does."""
    shown: ShownTime | None = None
    """That time as the list shows it, in a zone that may not be known."""


@dataclass(frozen=True, slots=True)
class Listing:
    """A folder of private messages, and how full it is."""

    rows: tuple[MailRow, ...]
    """The whole folder, by rising id."""
    limit: int | None
    """How many messages fit, or None where the account has no limit."""
    counts: dict[Folder, int]
    """How many messages this folder holds, and any other that the page tells of."""
    held: int = 0
    """How many more wait, unlisted, until all of them fit. The next listing then has them."""

    @property
    def used(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, slots=True)
class OpenedMail:
    """An opened private message."""

    id: int
    correspondent: Member
    subject: str
    at: datetime | None
    body: Body


@dataclass(frozen=True, slots=True)
class Login:
    """Whether the client is logged in. It is `displaced` while it gives way to the master."""

    state: Literal["member", "guest", "displaced"]
    account: Member
    """The account that the client uses. Its id is known once a page has shown it."""
    retry_at: datetime | None = None
    """When the client will log in again unasked, if it is holding back."""


@dataclass(frozen=True, slots=True)
class Address:
    """How the site spells one kind of page."""

    name: str
    """The key of this kind of page in `[forum.addresses]`."""
    spelling: str
    is_stock: bool
    is_known: bool
    """False for a guess: neither the configuration nor a link has shown it."""


@dataclass(frozen=True, slots=True)
class Survey:
    """What one thread tells of its forum, for setting up and checking."""

    software: str
    charset: str
    date_format: str | None
    date_ambiguous: bool
    proven_date_format: str | None
    """The format of the forum's posts, if a page has shown which number is the day."""
    shows_time_of_day: bool
    offset: timedelta | None
    """How far the forum's shown times are ahead of UTC now, or None if it does not tell."""
    summer_time_zone: str | None
    """The zone whose summer time is assumed for past times, if any."""
    skew: timedelta
    """How far the server's clock is ahead of ours."""
    title: str
    can_reply: bool
    """Whether the reply form itself opens."""
    login: Login


class ReadsThreads(Protocol):
    """The part of a `Forum` that reads threads."""

    def marks(self, threads: Collection[int]) -> dict[int, str | None]:
        """Returns for each thread a text that changes when it gets a post, by a request a section.

        None means "cannot tell, read it". Keep a mark only once the posts read after it are stored.
        """

    def listed_threads(self) -> list[ThreadRow]:
        """Returns the threads on the section pages that `marks` last read, with no request."""

    def posts_after(self, thread: int, after: int, progress: Progress | None = None) -> list[Post]:
        """Returns each post with an id above `after` (0 for all), once, by rising id."""

    def reread(self, thread: int, position: int = 0) -> Stretch:
        """Reads one page again, to notice edits and deletions. Start at 0 and follow `next`."""

    def post_url(self, thread: int, post_id: int) -> str: ...

    def addresses(self, thread: int) -> list[Address]:
        """Lists the addresses in use for a thread, as far as they are known, with no request."""


class ReadsMail(Protocol):
    """The part of a `Forum` that reads and tidies private messages."""

    def mail(self, folder: Folder) -> Listing:
        """Lists a folder, which marks nothing as read."""

    def open_mail(self, folder: Folder, mail_id: int) -> OpenedMail:
        """Opens a private message. `NoAccessError` means that it has gone.

        Where the engine's `habits` say so, this marks it as read, perhaps even if it fails.
        """

    def mark_unread(self, folder: Folder, mail_ids: Collection[int]) -> None:
        """Takes back the mark that `open_mail` left, if any. A read-only client may do this too."""

    def delete_mail(self, folder: Folder, mail_ids: Collection[int]) -> None: ...

    def mail_hazard(self) -> tuple[str, str] | None:
        """Returns a setting of the account that can lose mail unread, and its mend, if any."""

    def try_mail_form(self) -> None:
        """Opens the form for a new private message, and sends nothing."""


class Sends(Protocol):
    """The part of a `Forum` that writes posts and private messages."""

    def split(self, text: str) -> list[str]:
        """Cuts a text at line ends into parts that each fit a post or a private message."""

    def post(self, thread: int, text: str) -> int:
        """Replies in a thread. Returns the post's id, an old one if the forum merged the two.

        Nothing was stored after any `ForumError` but `OutcomeUnknownError` and `QueuedError`.
        """

    def edit(self, thread: int, post_id: int, text: str) -> None:
        """Replaces the whole text of one of the account's own posts. It is paced as a post is.

        `RefusedError` means that the post is gone, is another's, or may no longer be edited.
        Otherwise it fails as `post` does, but is always safe to repeat.
        """

    def send_mail(self, recipient: int, subject: str, text: str) -> None:
        """Sends a private message to an account id, and fails as `post`. A long subject is cut."""


class Forum(ReadsThreads, ReadsMail, Sends, Protocol):
    """One account on one forum, used by one thread at a time.

    It logs in when it needs to and may. Without a login, threads are read as a guest, and
    everything else raises a `LoginError`.
    """

    habits: Habits

    def check_clock(self) -> None:
        """Asks the forum for its time if ours is in doubt. If it does not answer, that stays so."""

    def login(self) -> Login:
        """Returns the state of the login as of the last page seen. It makes no request."""

    def log_in(self) -> Login:
        """Logs in now because the master asks, even if that ends his own login."""

    def survey(self, thread: int) -> Survey:
        """Looks at a thread and reports on the forum. It writes nothing."""

    def ready_at(self, channel: Channel) -> datetime:
        """Returns the earliest safe time to send, which may be past. It makes no request.

        Newly seen mail moves it. Sending never waits: before this time it raises `TooSoonError`.
        """

    def shows(
        self, text: str, body: Body, *, just_sent: bool = False, exactly: bool = False
    ) -> bool:
        """Whether a body is how the forum displays this sent text, alone or merged with others.

        A censor's mask, such as `####` or `[cenzūra]`, may stand for words. With `just_sent`, so
        may any one replacement, or none; a text that differs in a name may then pass too, so it is
        for a text that is expected there. `exactly` allows for no censor at all.
        """
