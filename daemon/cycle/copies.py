"""The account's outbox, where a private draft shows up once it has gone out."""

from dataclasses import dataclass
from datetime import datetime

from daemon.cycle.inbox import player_behind
from daemon.cycle.times import believable
from daemon.desk import Desk
from daemon.forum.protocol import Body, Forum, Listing
from db.drafts import Heading
from rules.value import Value

CURSOR = "mail.outbox"


class Cursor(Value):
    newest: int = 0
    """Copies up to this id are accounted for, so an earlier one in the same words is no proof."""
    count: int | None = None
    expected: str | None = None
    """The player whose copy of the daemon's last message has not been passed yet."""


@dataclass(frozen=True)
class Copy:
    to: str
    body: Body
    at: datetime


def _cursor(desk: Desk) -> Cursor:
    return Cursor.model_validate_json(desk.store.memory.get(CURSOR) or "{}")


def expect_copy(desk: Desk, player: str | None) -> None:
    expecting = _cursor(desk).model_copy(update={"expected": player})
    desk.store.memory.set(CURSOR, expecting.model_dump_json())


def outbox_has_news(desk: Desk, inbox: Listing) -> bool:
    drafts = _private_drafts(desk)
    if any(draft.status == "sending" for draft in drafts):
        return True
    # A full outbox drops its oldest copy, so its count hides what he has pasted.
    counted = inbox.counts.get("outbox") in (None, _cursor(desk).count)
    return bool(drafts) and (desk.config.forum.read_only or not counted)


def new_copies(desk: Desk, forum: Forum) -> tuple[list[Copy], Cursor]:
    """Only copies to players for whom a draft waits are opened, and none is stored."""
    old, rows = _cursor(desk), forum.mail("outbox").rows
    awaited, expected = {draft.to for draft in _private_drafts(desk)}, old.expected
    copies = []
    for row in rows:
        player = player_behind(desk.state(), row.correspondent)
        if row.id <= old.newest or player is None:
            continue
        if player == expected:
            expected = None
        elif player in awaited:
            letter, now = forum.open_mail("outbox", row.id), desk.clock.now()
            copies.append(Copy(player, letter.body, believable(letter.at, now) or now))
    return copies, Cursor(newest=max([old.newest, *(row.id for row in rows)]), count=len(rows))


def _private_drafts(desk: Desk) -> list[Heading]:
    drafts = desk.store.drafts.headings("waiting", "approved", "sending", "unsure")
    return [draft for draft in drafts if draft.to]
