"""Which of a forum's times can be believed, and what the master is told of its clock."""

import logging
from datetime import UTC, datetime, timedelta

from babel.dates import format_timedelta

from daemon.books.campaign import Books
from rules.facts.text import Translatable

log = logging.getLogger(__name__)

SKEW = timedelta(minutes=15)
"""How far a time that the forum shows may honestly be from the one that its answers told."""

_BEFORE_ANY_FORUM = datetime(2000, 1, 1, tzinfo=UTC)


def believable(at: datetime | None, now: datetime) -> datetime | None:
    """Returns a message's time unless it is absurd. `now` is by the forum's clock."""
    return at if at is not None and _BEFORE_ANY_FORUM < at <= now + SKEW else None


def report_clocks(books: Books) -> None:
    """Keeps one alert up for as long as this computer's clock and the forum's differ."""
    difference = books.clock.difference
    if abs(difference) <= SKEW:
        books.store.alerts.end("clock", books.now())
        return
    hours, minutes = divmod(abs(difference) // timedelta(minutes=1), 60)
    span = format_timedelta(difference, threshold=1.5, locale="en")
    text = Translatable(
        "This computer's clock is {span} {side} the forum's. Moves, deadlines and sending go by "
        "the forum's. Set this computer's clock, or if it is right, tell the forum's "
        "administrator.",
        span=span,
        hours=hours,
        minutes=minutes,
        side=Translatable("behind") if difference > timedelta(0) else Translatable("ahead of"),
    )
    if books.store.alerts.begin("clock", text, books.now()):
        log.warning("%s", text)
