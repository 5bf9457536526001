"""What has been fetched from the forum, and is yet to be recorded."""

from dataclasses import dataclass, field
from datetime import datetime

from daemon.cycle.alerts import Faults
from daemon.forum.protocol import Body, Folder, Listing, Post
from db.mail import MailNote
from rules.facts.messages import Deletion, Message


@dataclass(frozen=True)
class Incoming:
    """A private message that has been opened, with our note of it."""

    mail: MailNote
    folder: Folder
    message: Message


@dataclass(frozen=True)
class OutboxCopy:
    """The outbox's copy of a private message to a player."""

    to: str
    body: Body
    at: datetime


@dataclass
class Batch:
    """All that one poll has fetched, what it could not, and the cursors that lead past it."""

    last_read: datetime | None = None
    """When a poll before this one last read everything."""
    posts: list[Post] = field(default_factory=list)
    deletions: list[Deletion] = field(default_factory=list)
    inbox: Listing | None = None
    opened: list[Incoming] = field(default_factory=list)
    outbox: Listing | None = None
    copies: list[OutboxCopy] = field(default_factory=list)
    cursors: dict[str, str] = field(default_factory=dict)
    """What the memory is to hold, by key, once all this is recorded."""
    faults: Faults = field(default_factory=dict)
    any_thread_read: bool = False
    all_mail_read: bool = False

    @property
    def whole(self) -> bool:
        """Whether everything was read. Only then does "no news" mean that there is none."""
        return not self.faults
