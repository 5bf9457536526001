"""The account's outbox, where a private draft shows up once it has gone out."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from daemon.books.campaign import Books
from daemon.cycle.inbox import player_behind
from daemon.cycle.times import believable
from daemon.drafts.refresh import restored_at
from daemon.forum.protocol import Body, Forum, Listing
from db.drafts import Draft
from rules.facts.value import Value

CURSOR = "mail.outbox"


class Cursor(Value):
    newest: int = 0
    """Copies up to this id are accounted for, so an earlier one in the same words is no proof."""
    count: int | None = None
    expected: str | None = None
    """The player whose copy of the daemon's last message has not been passed yet."""
    expected_by: datetime | None = None
    """A later copy is another message: the daemon's own may have been deleted or lost."""

    def may_expect(self, at: datetime | None) -> bool:
        return at is None or self.expected_by is None or at <= self.expected_by


@dataclass(frozen=True)
class Copy:
    to: str
    body: Body
    at: datetime


def _cursor(books: Books) -> Cursor:
    return Cursor.model_validate_json(books.store.memory.get(CURSOR) or "{}")


def expect_copy(books: Books, player: str | None) -> None:
    by = books.clock.now() + timedelta(minutes=1)
    expecting = _cursor(books).model_copy(update={"expected": player, "expected_by": by})
    books.store.memory.set(CURSOR, expecting.model_dump_json())


def outbox_has_news(books: Books, inbox: Listing) -> bool:
    drafts = _private_drafts(books)
    if restored_at(books) or any(draft.status == "sending" for draft in drafts):
        return True
    # A full outbox drops its oldest copy, so its count hides what he has pasted.
    counted = inbox.counts.get("outbox") in (None, _cursor(books).count)
    return bool(drafts) and (books.config.forum.read_only or not counted)


def new_copies(books: Books, forum: Forum, outbox: Listing) -> tuple[list[Copy], Cursor]:
    """The outbox's new copies, and the cursor that leads past them.

    Only copies to players for whom a draft waits are opened, and none is stored. After a restore
    a draft may have gone to any player.
    """
    old, rows = _cursor(books), outbox.rows
    awaited, expected = {draft.to for draft in _private_drafts(books)}, old.expected
    copies = []
    for row in rows:
        player = player_behind(books.state(), row.correspondent)
        if row.id <= old.newest or player is None:
            continue
        if player == expected and old.may_expect(row.at):
            expected = None
        elif player in awaited or restored_at(books):
            opened, now = forum.open_mail("outbox", row.id), books.clock.now()
            copies.append(Copy(player, opened.body, believable(opened.at, now) or now))
    return copies, Cursor(newest=max([old.newest, *(row.id for row in rows)]), count=len(rows))


def _private_drafts(books: Books) -> list[Draft]:
    drafts = books.store.drafts.having("waiting", "approved", "sending", "unsure", "rejected")
    return [draft for draft in drafts if draft.to]
