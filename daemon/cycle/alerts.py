"""What the master is told about the forum: one alert a fault, with what to do about it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from babel.dates import format_timedelta

from daemon.books.campaign import Books
from daemon.cycle.known.believable_times import SKEW
from daemon.forum.errors import (
    DisplacedError,
    ForumError,
    LoginError,
    NoAccessError,
    TryLaterError,
)
from db.alerts import NOTICE
from rules.due.schedule import owing
from rules.facts.messages import Message
from rules.facts.text import Translatable, joined
from rules.state.campaign import Campaign

log = logging.getLogger(__name__)

Faults = dict[str, str]
"""The text of each alert, by its key."""

OUTAGE, UNREADABLE = "poll:outage", "poll:unreadable"
_DISPLACED, _LOGIN = "poll:displaced", "poll:login"
NO_LOGIN = frozenset({_DISPLACED, _LOGIN})

_SHORT_VISIT = timedelta(hours=1)
"""Outside the sealed round few moves come by mail, so a shorter time unread is no news."""
_DOWNTIME = timedelta(hours=2)
_NOTICE_LIFE = timedelta(days=7)


@contextmanager
def noting(faults: Faults) -> Iterator[None]:
    """Notes a forum's fault in `faults`. It ends the block, and not the poll."""
    try:
        yield
    except ForumError as error:
        key, advice = _advice(error)
        faults.setdefault(key, joined(str(error), advice))


def _advice(error: ForumError) -> tuple[str, str]:
    """Returns the key of an error's alert, and what the master can do about it."""
    if isinstance(error, TryLaterError):
        return OUTAGE, Translatable(
            "Adjutantas keeps trying. If this lasts, see if the forum opens for you."
        )
    if isinstance(error, DisplacedError):
        return _DISPLACED, Translatable(
            "No phase announcement is drafted meanwhile. To go on now, use `adjutantas log-in`."
        )
    if isinstance(error, LoginError):
        return _LOGIN, Translatable(
            "No mail is read and nothing is sent. Mend it, and restart Adjutantas."
        )
    if isinstance(error, NoAccessError):
        return "poll:access", Translatable(
            "Nothing is sent meanwhile. If this lasts, check [threads]."
        )
    return UNREADABLE, Translatable(
        "Nothing is sent meanwhile. If this lasts, run `adjutantas doctor`."
    )


def add_next_login(books: Books, faults: Faults, at: datetime | None) -> None:
    """Adds to the faults of the login when the client will try again, if it is holding back."""
    if at:
        for key in faults.keys() & NO_LOGIN:
            faults[key] += Translatable(
                " By itself it tries to log in again after {when}.", when=_local(books, at)
            )


def report_faults(books: Books, faults: Faults) -> None:
    """Raises an alert for each fault of a poll, and ends those of the faults that are over."""
    for key, text in faults.items():
        books.alert(key, text)
    # While the forum does not answer, nothing shows that another fault is over.
    if OUTAGE not in faults:
        books.store.alerts.end_all("poll:", books.now(), but=faults)


def expire_notices(books: Books) -> None:
    for alert in books.store.alerts.lasting(NOTICE):
        if books.now() - alert.began > _NOTICE_LIFE:
            books.alert(alert.key, None)


def yet_to_declare(state: Campaign) -> str:
    """Returns a last sentence for an alert, naming who owes a declaration, if anybody does."""
    names = owing(state) if state.in_planning else []
    return Translatable(" Yet to declare: {names}.", names=", ".join(names)) if names else ""


def report_mail_unread(books: Books, since: datetime) -> None:
    """Tells what may have been missed, once mail is read again after a time without the login."""
    state, now = books.state(), books.now()
    if state.phase != "sealed" and now - since < _SHORT_VISIT:
        return
    text = Translatable(
        "Private messages were not read from {since} to {now}. Those still on the forum "
        "now count, each at its own time. One that you deleted meanwhile, or that bounced "
        "off a full inbox, was never seen: if it was a move, enter it by hand.{yet_to_declare}",
        since=_local(books, since),
        now=_local(books, now),
        yet_to_declare=yet_to_declare(state),
    )
    books.store.alerts.end_all(f"{NOTICE}unread:", now)
    books.notice("unread", text)


def report_downtime(books: Books, last_ok: datetime) -> None:
    """Gives one digest if a deadline passed unwatched. A night with the laptop shut is no news."""
    deadline, now = books.state().deadline, books.now()
    usual = timedelta(minutes=2 * books.config.daemon.poll_minutes)
    if deadline is None or not last_ok < deadline <= now or now - last_ok < max(_DOWNTIME, usual):
        return
    missed = sum(isinstance(e, Message) and not e.ours and e.at >= last_ok for e in books.journal())
    text = Translatable(
        "The forum was not read since {last_ok}, and a deadline passed meanwhile. Messages "
        "caught up, each at its forum time: {missed}. Reminders that fell due were not "
        "sent, so extend the deadline if players counted on them.",
        last_ok=_local(books, last_ok),
        missed=missed,
    )
    books.notice("downtime", text)


def report_clocks(books: Books) -> None:
    """Keeps one alert up for as long as this computer's clock and the forum's differ."""
    difference = books.clock.difference
    if abs(difference) <= SKEW:
        books.alert("clock", None)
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


def _local(books: Books, at: datetime) -> str:
    return f"{at.astimezone(books.config.zone):%Y-%m-%d %H:%M}"
