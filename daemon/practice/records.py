"""What the practice forum keeps, and how it refuses. Times are UTC, in whole seconds."""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import accumulate
from typing import Literal
from zoneinfo import ZoneInfo

from rules.facts.errors import AdjutantasError
from rules.facts.pack import Language

CHARSET = "windows-1257"
PASSWORD = "treniruote"
PAGE_SIZE = 20
BODY_BYTES = 65_535
SUBJECT_BYTES = 100

Folder = Literal["inbox", "outbox", "archive"]
Role = Literal["member", "moderator", "admin"]
LogKind = Literal[
    "post", "merge", "edit", "delete", "mail", "bounce", "login", "rename", "flood", "ban"
]


class RefusedError(AdjutantasError):
    """The practice forum did not do what was asked."""


class FloodError(RefusedError):
    """A message came too soon after the previous one. That counts towards a ban."""


class FullError(RefusedError):
    """The folder has no room."""


class BannedError(RefusedError):
    """The member was refused too often by flood control."""


@dataclass(slots=True)
class SiteSettings:
    """What a site's admin can change, also while the forum runs."""

    zone: tzinfo = ZoneInfo("Europe/Vilnius")  # noqa: RUF009 (a zone is immutable)
    post_date: str = "%Y-%m-%d %H:%M"
    list_date: str = "%Y-%m-%d %H:%M"
    long_date: str = "%Y-%m-%d %H:%M:%S"
    """The date format of an opened private message, a merge and the header's clock."""
    flood_seconds: int = 15
    folder_limit: int = 20
    single_login: bool = True
    merge_posts: bool = False
    maintenance: bool = False
    language: Language = "lt"


@dataclass(slots=True)
class Ids:
    """Hands out a table's ids in turn. Unlike `itertools.count`, it can be copied for a backup."""

    following: int

    def __next__(self) -> int:
        self.following += 1
        return self.following - 1


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    password: str = PASSWORD
    signature: str = ""
    role: Role = "member"
    keeps_copies: bool = True
    banned: bool = False


@dataclass(frozen=True, slots=True)
class Section:
    id: int
    title: str
    members_only: bool = False


@dataclass(frozen=True, slots=True)
class Thread:
    id: int
    section_id: int
    title: str
    author_id: int
    last_at: datetime
    """The time in the section's list. A merge or a marked edit of the last post moves it."""
    locked: bool = False
    views: int = 0


@dataclass(frozen=True, slots=True)
class Post:
    id: int
    thread_id: int
    author_id: int
    at: datetime
    text: str
    smileys: bool = True
    signed: bool = True
    edited_at: datetime | None = None
    """The time in the notice of an edit. It is None with no notice, even if the text changed."""
    editor_id: int | None = None


@dataclass(frozen=True, slots=True)
class Mail:
    """One member's copy of a private message."""

    id: int
    owner_id: int
    other_id: int
    """The sender; in an outbox, the recipient."""
    at: datetime
    subject: str
    text: str
    smileys: bool = True
    folder: Folder = "inbox"
    read: bool = False


@dataclass(frozen=True, slots=True)
class LogLine:
    """A line of the log: what a member did, or was refused."""

    kind: LogKind
    at: datetime
    member_id: int
    post: Post | None = None
    """The post as it stood afterwards; for a deletion, just before."""
    mail: Mail | None = None
    """The recipient's copy of the private message."""


_ESCAPED_LENGTH = {"&": 5, '"': 6, "'": 5, "\\": 5, "<": 4, ">": 4}


def as_stored(text: str, limit: int) -> str:
    """What is left of a text once a browser has sent it and the database has taken it.

    Letters outside the charset arrive as `&#N;` and stay so. The limit counts escaped bytes.
    """
    text = text.replace("\r\n", "\n").strip(" \t\n\r\0\v")
    text = text.encode(CHARSET, "xmlcharrefreplace").decode(CHARSET)
    sizes = accumulate(_ESCAPED_LENGTH.get(character, 1) for character in text)
    return text[: sum(size <= limit for size in sizes)]
