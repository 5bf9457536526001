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
from daemon.forum.protocol import Login
from rules.due import owing
from rules.facts.messages import Message
from rules.facts.text import Translatable, joined
from rules.state.campaign import Campaign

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
    """Note a forum's fault in `faults`. It ends the block, and not the poll."""
    try:
        yield
    except ForumError as error:
        key, advice = _advice(error)
        faults.setdefault(key, joined(str(error), advice))


def _advice(error: ForumError) -> tuple[str, str]:
    if isinstance(error, TryLaterError):
        return OUTAGE, Translatable(
            "Adjutantas keeps trying. If this lasts, see if the forum opens for you."
        )
    if isinstance(error, DisplacedError):
        return (
            _DISPLACED,
            Translatable(
                "No phase announcement is drafted meanwhile. To go on now, use `adjutantas log-in`."
            ),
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


def add_next_login(books: Books, faults: Faults, login: Login) -> None:
    if login.retry_at:
        when = login.retry_at.astimezone(books.config.zone)
        for key in faults.keys() & NO_LOGIN:
            faults[key] += Translatable(
                " By itself it tries to log in again after {when}.", when=f"{when:%Y-%m-%d %H:%M}"
            )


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


def yet_to_declare(state: Campaign) -> str:
    """A sentence to end an alert with, which names who still owes a declaration, if anybody."""
    names = owing(state) if state.in_planning else []
    return Translatable(" Yet to declare: {names}.", names=", ".join(names)) if names else ""


def report_mail_unread(books: Books, since: datetime) -> None:
    """Tell what may have been missed, once mail is read again after a time without the login."""
    state, now = books.state(), books.now()
    if state.phase != "sealed" and now - since < _SHORT_VISIT:
        return
    for earlier in books.store.alerts.lasting():
        if earlier.key.startswith("notice:unread:"):
            books.store.alerts.end(earlier.key, now)
    notice(
        books,
        "unread",
        Translatable(
            "Private messages were not read from {since} to {now}. Those still on the forum "
            "now count, each at its own time. One that you deleted meanwhile, or that bounced "
            "off a full inbox, was never seen: if it was a move, enter it by "
            "hand.{yet_to_declare}",
            since=f"{since.astimezone(books.config.zone):%Y-%m-%d %H:%M}",
            now=f"{now:%Y-%m-%d %H:%M}",
            yet_to_declare=yet_to_declare(state),
        ),
    )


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
        Translatable(
            "The forum was not read since {last_ok}, and a deadline passed meanwhile. Messages "
            "caught up, each at its forum time: {missed}. Reminders that fell due were not "
            "sent, so extend the deadline if players counted on them.",
            last_ok=f"{last_ok.astimezone(books.config.zone):%Y-%m-%d %H:%M}",
            missed=missed,
        ),
    )
