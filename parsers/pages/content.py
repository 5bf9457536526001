"""What a markup family's reader finds on a page, before its dates are read together."""

from dataclasses import dataclass, field

from parsers.pages.model import Kind, Mailbox, Message, Paging, Thread, ThreadRow


@dataclass(frozen=True, slots=True)
class Entry:
    message: Message
    time: str
    edited: str = ""


@dataclass(frozen=True, slots=True)
class Content:
    kind: Kind
    entries: list[Entry] = field(default_factory=list)
    paging: Paging = field(default_factory=Paging)
    thread: Thread | None = None
    mailbox: Mailbox | None = None
    rows: list[tuple[ThreadRow, str]] = field(default_factory=list)
    """Each with the text of its last post's time."""
