"""Every private message that has been seen in the inbox, by id, whether or not it was kept."""

from typing import Literal

from pydantic import AwareDatetime

from db.record import RecordTable
from rules.facts.text import ValueWithTexts

Fate = Literal[
    "unopened",  # from somebody who does not play
    "opening",  # set before it is opened, so that a crash cannot leave it marked as read
    "personal",  # a player's, but no move: left unread, and not stored
    "wanted",  # the master has asked for it to be pulled in
    "stored",
    "gone",
]


class MailNote(ValueWithTexts):
    """A note of a private message and what became of it, without its subject or text."""

    id: int
    sender: str
    account: int | None = None
    folder: str = "inbox"
    seen: AwareDatetime
    was_unread: bool
    fate: Fate
    at: AwareDatetime | None = None
    """When it was sent, where that is known."""
    letter: Literal["fetching", "held", "done"] | None = None
    """Whether the master has asked for its words, has it as a letter, or has dealt with that."""


class MailTable(RecordTable[MailNote]):
    name, columns, model = "mail", ("id", "mail"), MailNote

    def having(self, *fates: Fate) -> list[MailNote]:
        """Returns the notes that have any of these fates, by rising id."""
        marks = ", ".join("?" * len(fates))
        return self._select(f"json_extract(mail, '$.fate') IN ({marks}) ORDER BY id", *fates)
