"""What was seen on the forum, and how it was read."""

from typing import Literal

from pydantic import PositiveInt

from rules.facts.readings import Move, Reading
from rules.facts.value import Time, Value


class Message(Value):
    """A post or a private message, as it was first seen."""

    type: Literal["pm", "post"]
    id: int
    at: Time
    author: str
    author_id: int | None = None
    subject: str = ""
    text: str
    """The author's own words."""
    quotes: tuple[str, ...] = ()
    thread: int | None = None
    edited: Time | None = None
    """Set if it had been edited before it was first seen, and then it counts from the edit."""
    editor: str | None = None
    """Who made that edit, if its notice names someone other than the author."""
    official: bool = False
    """It came from the account that Adjutantas uses, so it is the master's."""
    ours: bool = False
    """It is one of the drafts, and is never read."""
    maybe_ours: bool = False
    """It may be a draft that went out after the backup from which the journal was restored."""
    pulled: bool = False
    """The master asked for it to be read as a move, so it is never chatter."""

    @property
    def ref(self) -> str:
        return f"{self.type}:{self.id}"


class Edit(Value):
    """New words in a post that the journal already has."""

    type: Literal["edit"] = "edit"
    post: int
    at: Time
    text: str
    quotes: tuple[str, ...] = ()
    ours: bool = False
    """The new words are one of the drafts, which the forum merged into an earlier post."""
    editor: str | None = None
    """Who made the edit, if its notice names someone other than the author."""
    earliest: Time | None = None
    """For a reply that the forum merged into the post, when it may really have been written."""

    @property
    def ref(self) -> str:
        return f"post:{self.post}"


class Deletion(Value):
    """A post that the journal has is gone from the forum."""

    type: Literal["delete"] = "delete"
    post: int
    at: Time

    @property
    def ref(self) -> str:
        return f"post:{self.post}"


class ReadingEntry(Value):
    """The reading that one version of a message was given.

    It is stored so that a newer reader cannot change the past.
    """

    type: Literal["reading"] = "reading"
    entry: PositiveInt
    """The journal entry that was read: a message, or an edit."""
    message: str
    reader: int
    reading: Reading


class Sent(Value):
    """A draft that reached the forum."""

    type: Literal["sent"] = "sent"
    at: Time
    key: str
    to: str | None = None
    posts: tuple[int, ...] = ()
    subject: str = ""
    text: str
    about: str | None = None
    """For a question or a receipt, the message that it replies to (I1)."""
    choices: tuple[Move, ...] = ()
    """The readings that a question offered, in its own order."""
