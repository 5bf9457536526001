"""Recovers a deal or an extension from the post that told of it, when a restore has lost it."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta

from daemon.books.campaign import Books
from daemon.drafts.compose import make_writer
from daemon.drafts.refresh import refresh_drafts
from parsers import announcement
from parsers.bbcode import without_tags
from rules.due.occasions import Due
from rules.facts.actions import Action, Admit, Deal, Extend
from templates.language import Formats

_DAYS_AHEAD = range(366)


def recover_actions(books: Books, shown: str) -> None:
    """Records the actions that a post tells of, and makes the draft that it is known by."""
    for kind, recover in (("deal", _deal), ("extension", _extension)):
        if actions := list(recover(books, shown)):
            books.record(*actions)
            refresh_drafts(books)
            for draft in books.store.drafts.having("waiting"):
                if draft.kind == kind:
                    posted = draft.but(edited=shown, edited_on=draft.generated)
                    books.store.drafts.save(posted.but(status="unsure"))


def _deal(books: Books, shown: str) -> Iterator[Action]:
    state, now = books.state(), books.now()
    if state.phase != "registration" or state.dealt:
        return
    seats = announcement.dealt(shown, state)
    accounts = {judged.author: judged.account for judged in state.messages.values()}
    for seat in seats:
        if seat.name not in state.players:
            account = accounts.get(seat.name)
            yield Admit(at=now, player=seat.name, faction=seat.faction, account=account)
    if seats:
        hands = {seat.name: seat.resources for seat in seats if not state.hands.get(seat.name)}
        yield Deal(at=now, seed=state.seed, hands=hands)


def _extension(books: Books, shown: str) -> Iterator[Action]:
    state, now, zone = books.state(), books.now(), books.config.zone
    written = make_writer(books).write(Due("", "extension"), state).body
    hour = re.search(r"\b([01]\d|2[0-3]):([0-5]\d)\b", shown)
    if not hour or without_tags(written).split("\n")[0] != shown.split("\n")[0]:
        return
    formats, at = Formats(books.config.campaign.language), time(int(hour[1]), int(hour[2]))
    days = (datetime.combine(now.date() + timedelta(days), at, zone) for days in _DAYS_AHEAD)
    until = next((day for day in days if formats.deadline(day, zone) in shown), None)
    if until and until != state.deadline:
        yield Extend(at=now, until=until)
