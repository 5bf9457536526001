"""What the master is told about the forum: one alert a fault, with what to do about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from daemon.books.campaign import Books
from daemon.forum.errors import (
    DisplacedError,
    ForumError,
    LoginError,
    NoAccessError,
    TryLaterError,
)
from daemon.forum.protocol import Listing, Login
from rules.facts.messages import Message

Faults = dict[str, str]
"""The text of each alert, by its key."""

OUTAGE, UNREADABLE = "poll:outage", "poll:unreadable"
_DISPLACED, _LOGIN = "poll:displaced", "poll:login"

_NEARLY_FULL = 0.75
_DOWNTIME = timedelta(hours=2)
_NOTICE_LIFE = timedelta(days=7)


@contextmanager
def noting(faults: Faults) -> Iterator[None]:
    """Note a forum's fault in `faults`. It ends the block, and not the poll."""
    try:
        yield
    except ForumError as error:
        key, advice = _advice(error)
        faults.setdefault(key, f"{error} {advice}")


def _advice(error: ForumError) -> tuple[str, str]:
    if isinstance(error, TryLaterError):
        return OUTAGE, "Adjutantas keeps trying. If this lasts, see if the forum opens for you."
    if isinstance(error, DisplacedError):
        return (
            _DISPLACED,
            "No phase announcement is drafted meanwhile. To go on now, use `adjutantas log-in`.",
        )
    if isinstance(error, LoginError):
        return _LOGIN, "No mail is read and nothing is sent. Mend it, and restart Adjutantas."
    if isinstance(error, NoAccessError):
        return "poll:access", "Nothing is sent meanwhile. If this lasts, check [threads]."
    return UNREADABLE, "Nothing is sent meanwhile. If this lasts, run `adjutantas doctor`."


def add_next_login(books: Books, faults: Faults, login: Login) -> None:
    if login.retry_at:
        when = login.retry_at.astimezone(books.config.zone)
        for key in faults.keys() & {_DISPLACED, _LOGIN}:
            faults[key] += f" By itself it tries to log in again after {when:%Y-%m-%d %H:%M}."


def report_faults(books: Books, faults: Faults) -> None:
    for key, text in faults.items():
        books.store.alerts.begin(key, text, books.now())
    # While the forum does not answer, nothing shows that another fault is over.
    if OUTAGE not in faults:
        for alert in books.store.alerts.lasting():
            if alert.key.startswith("poll:") and alert.key not in faults:
                books.store.alerts.end(alert.key, books.now())


def report(books: Books, key: str, problem: str | None) -> None:
    books.store.alerts.report(key, problem, books.now())


def notice(books: Books, what: str, text: str) -> None:
    """Tell the master of something that is already over. It stays up for a week at most."""
    now = books.now()
    books.store.alerts.begin(f"notice:{what}:{now:%Y-%m-%dT%H:%M}", text, now)


def expire_notices(books: Books) -> None:
    for alert in books.store.alerts.lasting():
        if alert.key.startswith("notice:") and books.now() - alert.began > _NOTICE_LIFE:
            books.store.alerts.end(alert.key, books.now())


def report_room(books: Books, inbox: Listing) -> None:
    alerts, now = books.store.alerts, books.now()
    full = inbox.limit is not None and inbox.used >= inbox.limit
    nearly = inbox.limit is not None and inbox.used >= inbox.limit * _NEARLY_FULL
    holds = f"({inbox.used} of {inbox.limit})"
    advice = "Delete or archive some messages on the forum"
    if not books.config.daemon.delete_stored_mail:
        advice += ", or set daemon.delete_stored_mail"
    if full:
        text = f"The inbox is full {holds}, so declarations may have bounced. {advice}."
        alerts.begin("inbox:full", text, now)
    elif alerts.end("inbox:full", now):
        text = "The inbox was full, so declarations may have bounced. Ask the players who have "
        notice(books, "bounced", text + "no receipt to send theirs again.")
    warning = f"The inbox is nearly full {holds}, and a full one bounces declarations. {advice}."
    report(books, "inbox:nearly_full", warning if nearly and not full else None)


def report_downtime(books: Books, last_ok: datetime) -> None:
    """Give one digest if a deadline passed unwatched. A night with the laptop shut is no news."""
    deadline, now = books.state().deadline, books.now()
    usual = timedelta(minutes=2 * books.config.daemon.poll_minutes)
    if deadline is None or not last_ok < deadline <= now or now - last_ok < max(_DOWNTIME, usual):
        return
    missed = sum(isinstance(e, Message) and not e.ours and e.at >= last_ok for e in books.journal())
    notice(
        books,
        "downtime",
        f"The forum was not read since {last_ok.astimezone(books.config.zone):%Y-%m-%d %H:%M}, and "
        f"a deadline passed meanwhile. Messages caught up, each at its forum time: {missed}. "
        "Reminders that fell due were not sent, so extend the deadline if players counted on them.",
    )
