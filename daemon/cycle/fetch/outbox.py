"""Fetches from the account's outbox, where a private draft shows up once it has gone out."""

from datetime import datetime, timedelta

from daemon.books.campaign import Books
from daemon.cycle.fetch.batch import Batch, OutboxCopy
from daemon.cycle.known.accounts import player_behind
from daemon.cycle.known.believable_times import believable
from daemon.forum.protocol import Forum, Listing
from db.drafts import LIVE, Draft
from rules.facts.value import Value

_CURSOR = "mail.outbox"


class _OutboxCursor(Value):
    """How far the outbox has been read."""

    newest: int = 0
    """The id of the last copy that is accounted for. No copy up to it proves a draft sent."""
    count: int | None = None
    expected: str | None = None
    """The player whose copy of the daemon's last message has not been passed yet."""
    expected_by: datetime | None = None
    """The latest time that this copy can have. It may be lost, and a later one is not it."""

    def may_expect(self, at: datetime | None) -> bool:
        return at is None or self.expected_by is None or at <= self.expected_by


def _cursor(books: Books) -> _OutboxCursor:
    return _OutboxCursor.model_validate_json(books.store.memory.get(_CURSOR) or "{}")


def expect_copy(books: Books, player: str) -> None:
    """Notes that the daemon has just written to a player, so that its copy is not opened."""
    by = books.clock.now() + timedelta(minutes=1)
    expecting = _cursor(books).but(expected=player, expected_by=by)
    books.store.memory.set(_CURSOR, expecting.model_dump_json())


def outbox_has_news(books: Books, inbox: Listing) -> bool:
    """Whether the outbox must be listed, since a draft may have turned up there."""
    drafts = _private_drafts(books)
    if books.restored_at() or any(draft.status == "sending" for draft in drafts):
        return True
    # A full outbox drops its oldest copy, so its count hides what he has pasted.
    counted = inbox.counts.get("outbox") in (None, _cursor(books).count)
    return bool(drafts) and (books.config.forum.read_only or not counted)


def fetch_outbox(books: Books, forum: Forum, batch: Batch) -> None:
    """Fetches the outbox's new copies, all or none, with the cursor that leads past them.

    Only copies to players for whom a draft waits are opened, and none is stored. After a restore
    a draft may have gone to any player.
    """
    batch.outbox = forum.mail("outbox")
    old, rows = _cursor(books), batch.outbox.rows
    awaited, expected = {draft.to for draft in _private_drafts(books)}, old.expected
    copies = []
    for row in rows:
        player = player_behind(books.state(), row.correspondent)
        if row.id <= old.newest or player is None:
            continue
        if player == expected and old.may_expect(row.at):
            expected = None
        elif player in awaited or books.restored_at():
            opened, now = forum.open_mail("outbox", row.id), books.clock.now()
            copies.append(OutboxCopy(player, opened.body, believable(opened.at, now) or now))
    cursor = _OutboxCursor(newest=max([old.newest, *(row.id for row in rows)]), count=len(rows))
    batch.copies, batch.cursors[_CURSOR] = copies, cursor.model_dump_json()


def _private_drafts(books: Books) -> list[Draft]:
    return [draft for draft in books.store.drafts.having(*LIVE) if draft.to]
