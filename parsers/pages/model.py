"""What a forum page says, whatever its version, theme or language.

Times are naive, as they are shown. Addresses are as the page wrote them, often relative.
Each is known by its place on the page and not by its spelling, and none is from a member's text.
"""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Literal

from rules.facts.errors import AdjutantasError

Engine = Literal["phpfusion", "phpbb"]
PageKind = Literal["thread", "mailbox", "message", "section", "login", "maintenance", "other"]
Folder = Literal["inbox", "archive", "outbox"]
Precision = Literal["day", "minute", "second"]
ForumVersion = Literal[6, 7, 8, 9]


class PageError(AdjutantasError):
    """The page seems to hold messages, but they cannot be read."""


@dataclass(frozen=True, slots=True)
class ShownTime:
    at: datetime
    precision: Precision
    exact: datetime | None = None
    """The same moment with its zone, where the markup gives that beside the shown text."""

    def isoformat(self) -> str:
        """Writes the time in ISO form, with no more digits than the page showed."""
        return self.at.isoformat()[: {"day": 10, "minute": 16, "second": 19}[self.precision]]


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    id: int | None = None
    """His account's number, or None with no profile link: if he is banned, or in 9's mailbox."""
    address: str | None = field(default=None, compare=False, repr=False)
    """The link to his profile."""


@dataclass(frozen=True, slots=True)
class Body:
    text: str
    """The author's own words: no quotes, struck-out text, signature, notices, smileys or images."""
    quotes: tuple[str, ...] = ()
    """The words of each quote, nested ones apart, without the "X wrote:" heading."""
    whole: str = ""
    """All that the author typed, as shown: quoted and struck-out words and unrendered tags too."""


@dataclass(frozen=True, slots=True)
class ShownMessage:
    """A post, a row of a mailbox, or an opened private message."""

    id: int
    author: Member
    """Who wrote it or, in an outbox, the recipient."""
    time: ShownTime | None = None
    """When it was written, or None where this one date makes no sense."""
    body: Body | None = None
    """Its text, or None in a mailbox's list."""
    subject: str | None = None
    unread: bool | None = None
    edited: ShownTime | None = None
    address: str | None = None
    """In a mailbox's list, the link that opens it."""
    editor: Member | None = None
    """Whom the notice of the edit names."""
    edit_address: str | None = field(default=None, compare=False)
    """The link of a post's edit button, where the reader may use one."""
    mailbox_address: str | None = field(default=None, compare=False)
    """Where a post's button for writing to its author leads, without the recipient."""
    time_text: str = field(default="", compare=False)
    edited_text: str = field(default="", compare=False)
    """The two times as the page wrote them. All of a page's are read together, in one format."""


@dataclass(frozen=True, slots=True)
class Paging:
    rowstart: int = 0
    """The offset of this page, as its page links give it."""
    last_rowstart: int = 0
    """The offset of the last page."""
    size: int | None = None
    """Items on a full page, where the page links tell."""
    address: str | None = field(default=None, compare=False)
    """A page link, with `{offset}` in place of its offset, or `{page}` of its number from 1."""


@dataclass(frozen=True, slots=True)
class Thread:
    id: int | None
    forum_id: int | None
    title: str
    can_reply: bool
    """Whether it has a reply button or form. A guest has none, and mostly a locked thread."""
    reply_address: str | None = field(default=None, compare=False)
    """The link to the page with the full reply form."""
    section_address: str | None = field(default=None, compare=False)
    index_address: str | None = field(default=None, compare=False)
    """The link to the list of all sections."""
    withheld: int = 0
    """How many of the page's posts are left out because they are deleted or await approval."""


@dataclass(frozen=True, slots=True)
class Usage:
    used: int
    limit: int | None
    """How many messages fit, or None where the account has no limit."""


@dataclass(frozen=True, slots=True)
class Mailbox:
    folder: Folder
    usage: dict[Folder, Usage] = field(default_factory=dict)
    """How full each folder is whose count the page shows."""
    addresses: dict[Folder, str] = field(default_factory=dict, compare=False)
    """The link to each folder that has a tab."""
    compose_address: str | None = field(default=None, compare=False)
    """The link to the form for a new message."""
    held: int = 0
    """How many messages wait, unlisted, for room in the folder."""


@dataclass(frozen=True, slots=True)
class ThreadRow:
    """A thread in a forum section's list. It compares unequal once the thread has a new post."""

    id: int
    title: str
    replies: int | None
    last_time: ShownTime | None = None
    last_author: Member | None = None
    last_post_id: int | None = None
    address: str | None = field(default=None, compare=False)
    last_time_text: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Form:
    name: str
    """The form's name, or else its id."""
    action: str
    hidden: dict[str, str]
    """The hidden fields, to be sent back as they are. Version 9's empty honeypot is among them."""
    controls: frozenset[str]
    """The names of all its fields and buttons."""
    values: dict[str, str] = field(default_factory=dict, compare=False)
    """What its one-line fields hold, what its buttons say, and which boxes are ticked."""


@dataclass(frozen=True, slots=True)
class Notice:
    level: Literal["success", "info", "warning", "danger"]
    text: str
    timed: bool = False
    """Whether it counts down, as only a refusal by flood control does."""
    links: tuple[str, ...] = ()
    """Where it offers to go on to."""


@dataclass(frozen=True, slots=True)
class Page:
    kind: PageKind
    """A thread past its end is a "thread" with no messages; an outbox is a "mailbox"."""
    engine: Engine = "phpfusion"
    version: ForumVersion | None = None
    """The major version of PHP-Fusion, or None where the page has no telling markup."""
    release: str | None = None
    """The exact release, such as "7.00", where the markup tells more than the version."""
    base: str | None = None
    """What the page's relative addresses start from, if not from its own."""
    root: str | None = None
    """The site's top folder, by the files that every theme loads from it. May be empty."""
    links: tuple[str, ...] = ()
    """The forum's own, outside posts and subjects. Some of them log out or change things."""
    logged_in: bool = False
    account: Member | None = None
    """Who is logged in, where the page tells (8 and 9). The name may be empty."""
    messages: tuple[ShownMessage, ...] = ()
    review: tuple[ShownMessage, ...] = ()
    """The earlier private messages that a form repeats for whoever writes an answer."""
    queued: tuple[ShownMessage, ...] = ()
    """The posts of a thread that await approval, which only their authors and moderators see."""
    paging: Paging = Paging()
    thread: Thread | None = None
    mailbox: Mailbox | None = None
    """The folder and its tabs, for a "mailbox" and a "message"."""
    threads: tuple[ThreadRow, ...] = ()
    """The listed threads, for a "section"."""
    forms: tuple[Form, ...] = ()
    notices: tuple[Notice, ...] = ()
    """What the forum says about an action. Before version 9 a refusal shows only in the address."""
    redirect: str | None = None
    """Where a script or a meta tag sends the browser."""
    clock: ShownTime | None = None
    """The forum's own time, where the theme's header or the preview of a reply shows it."""
    last_visit: ShownTime | None = None
    """When a member was last here, on his profile. On one's own it is the forum's present time."""
    zone: tzinfo | None = None
    """The zone of the shown times, where the page names it, or else gives its present offset."""
    date_format: str | None = None
    """The strftime format in which the messages' times were read."""
    date_ambiguous: bool = False
    """True where day, month and year would also fit in another order."""

    def form_with(self, control: str) -> Form | None:
        """The first form that has a field or button of this name."""
        return next((form for form in self.forms if control in form.controls), None)
