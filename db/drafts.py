"""Drafts, from waiting for the master to standing on the forum."""

import json
from typing import Literal, get_args

from pydantic import AwareDatetime

from db.record import RecordTable
from rules.due.occasions import Kind, Routine
from rules.facts.actions import Announce
from rules.facts.readings import Move
from rules.facts.text import StoredText, ValueWithTexts
from rules.facts.value import Value
from rules.state.reader_view import Phase

DraftStatus = Literal[
    "waiting",
    "approved",
    "sending",  # set before the request, so that a crash leaves a trace
    "unsure",  # it may have gone out, and the forum cannot tell
    "sent",
    "rejected",
    "lapsed",  # its occasion passed first
]
CHANGEABLE: tuple[DraftStatus, ...] = "waiting", "approved", "rejected"
"""The statuses in which the master may still approve, reject or edit a draft."""
LIVE: tuple[DraftStatus, ...] = *CHANGEABLE, "sending", "unsure"
"""The statuses of a draft that has neither gone out nor lapsed."""


class DraftVersion(Value):
    """A text that the master may have copied, with the step that it would announce."""

    text: str
    step: Announce | None


class EarlierEdit(Value):
    """A text of the master's that he has dropped or replaced, with the base that it had."""

    text: str
    base: str


class Draft(ValueWithTexts):
    """A text that is due, with the master's word on it and how far its sending has come."""

    id: int = 0
    key: str
    kind: Kind
    status: DraftStatus = "waiting"
    revision: int = 1
    """A number that rises whenever the text or its facts change. An approval is of one revision."""
    created: AwareDatetime
    phase: Phase | None = None
    """The phase that it was written for."""
    automatic: bool = False
    """Whether it was approved by automatic sending, and not by the master."""

    to: str | None = None
    account: int | None = None
    """The recipient's account, for a private message. A post has a `thread` instead."""
    thread: int | None = None
    subject: str = ""

    generated: str
    """What the template makes of the present facts."""
    edited: str | None = None
    edited_on: str | None = None
    """The generated text that `edited` is written over. Read it through `base`."""
    edits: int = 0
    """How many times he has changed the text, so that one editor cannot overwrite another."""
    earlier_edit: EarlierEdit | None = None
    outdated: str | None = None
    """What `generated` was when the master last edited or approved, if it has changed since."""
    earlier: tuple[DraftVersion, ...] = ()

    step: Announce | None = None
    """The step that it announces, which enters the journal once the post is on the forum."""
    questions: tuple[str, ...] = ()
    """The open questions that it would close a phase over."""
    standings: str | None = None
    """What the standings post will say after this announcement. They are approved together."""

    about: str | None = None
    """For a question or a receipt, the message that it replies to."""
    choices: tuple[Move, ...] = ()
    """The readings that a question offers, in the order of `generated`."""

    turned_down: bool = False
    """Whether the master had rejected it when it lapsed."""

    tried_at: AwareDatetime | None = None
    failures: int = 0
    """How many tries in a row did not deliver it."""
    stored_as: int | None = None
    """The post that the forum answered with, until it has been seen there."""
    parts: int = 1
    parts_sent: int = 0
    posts: tuple[int, ...] = ()
    sent_at: AwareDatetime | None = None
    url: str | None = None
    problem: StoredText | None = None
    """Why it is not out yet, for the master."""

    @property
    def text(self) -> str:
        """What would go out."""
        return self.generated if self.edited is None else self.edited

    @property
    def base(self) -> str:
        """The generated text whose facts `text` tells of, or "" if that is not known.

        Release 0.1.0 stored no `edited_on`, and any Save cleared `outdated`. So its edit has a
        known base only if the facts have not changed, or have changed once and it says from what.
        """
        if self.edited is None:
            return self.generated
        if self.edited_on is not None:
            return self.edited_on
        if self.outdated:
            return self.outdated if len(self.earlier) == 1 else ""
        return "" if self.earlier or self.status == "rejected" else self.generated

    @property
    def collides(self) -> bool:
        """Whether his text tells of older facts, and could not be merged onto the present ones."""
        return self.status in CHANGEABLE and self.base != self.generated

    @property
    def maybe_out(self) -> bool:
        """Whether it may be on the forum, and has not been found there."""
        return self.status in ("sending", "unsure")

    @property
    def routine(self) -> bool:
        """Whether it is of a kind that may be approved in bulk, or sent automatically."""
        return self.kind in get_args(Routine)


class DraftTable(RecordTable[Draft]):
    name, columns, model = "drafts", ("id", "status", "draft"), Draft

    def having(self, *statuses: DraftStatus) -> list[Draft]:
        """Returns the drafts that have any of these statuses, oldest first."""
        return self._select(f"status IN ({', '.join('?' * len(statuses))}) ORDER BY id", *statuses)

    def latest(self, status: DraftStatus, count: int) -> list[Draft]:
        return self._select("status = ? ORDER BY id DESC LIMIT ?", status, count)

    def sent_automatically(self, count: int) -> list[Draft]:
        """Returns the latest drafts that went out without the master's approval, newest first."""
        automatic = "status = 'sent' AND json_extract(draft, '$.automatic')"
        return self._select(f"{automatic} ORDER BY id DESC LIMIT ?", count)

    def lapsed(self, keys: list[str]) -> dict[str, Draft]:
        """Returns the latest lapsed draft for each of these keys that has one."""
        among = "json_extract(draft, '$.key') IN (SELECT value FROM json_each(?))"
        found = self._select(f"status = 'lapsed' AND {among} ORDER BY id", json.dumps(keys))
        return {draft.key: draft for draft in found}

    def save(self, record: Draft) -> Draft:
        """Stores a draft and returns it. One with no id is new, and is given one."""
        with self._connection.transaction():
            return super().save(record if record.id else record.but(id=self._next_id()))
