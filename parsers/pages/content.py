"""What a markup family's reader finds on a page, before its dates are read together."""

from dataclasses import dataclass, field

from parsers.pages.model import Mailbox, PageKind, Paging, ShownMessage, Thread, ThreadRow


@dataclass(frozen=True, slots=True)
class UndatedMessage:
    """A message with its time and the time of its edit still as the page wrote them."""

    message: ShownMessage
    time: str
    edited: str = ""


@dataclass(frozen=True, slots=True)
class Content:
    """The part of a `Page` that is not its frame."""

    kind: PageKind
    messages: list[UndatedMessage] = field(default_factory=list)
    paging: Paging = field(default_factory=Paging)
    thread: Thread | None = None
    mailbox: Mailbox | None = None
    rows: list[tuple[ThreadRow, str]] = field(default_factory=list)
    """The listed threads, each with the text of its last post's time."""
    queued: list[UndatedMessage] = field(default_factory=list)
    """The posts that await approval."""
