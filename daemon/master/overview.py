"""What is waiting for the master. `status`, the console and notifications all show this."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from daemon.books.campaign import Books
from daemon.books.letters import held_letters
from daemon.cycle.alerts import NO_LOGIN
from daemon.cycle.known.unknown_accounts import LinkOffer, offer_links
from daemon.drafts.refresh import refresh_drafts
from db.alerts import Alert
from db.drafts import Draft
from db.letters import Letter
from db.memory import MAIL_READ, NEXT_LOGIN, PAUSED_UNTIL, THREADS_READ
from rules.due.schedule import owing
from rules.facts.battle import Battle
from rules.state.campaign import Campaign
from rules.state.outcomes import Question

_POLLS_MISSED = 3


@dataclass(frozen=True)
class Hold:
    """The forum cannot be read in full, so nothing is sent, and no phase's end is drafted."""

    threads_read: datetime | None
    mail_read: datetime | None
    no_login: bool
    """The login is lost, and the master can have it taken back at once."""
    until: datetime | None
    """When the daemon will log in again by itself."""


@dataclass(frozen=True)
class Overview:
    """All that waits for the master. From `alerts` to `replies` it is in order of urgency."""

    state: Campaign
    last_read: datetime | None
    polling: bool
    """The forum has been read lately. If not, "nothing waits" cannot be trusted."""
    hold: Hold | None
    """Why nothing is sent. It lasts as long as its fault, even if the alert was put away."""
    paused_until: datetime | None
    """When sending goes on, if it pauses to keep clear of flood control."""
    put_away: list[Alert]
    """The faults that he has dismissed, and that are not over."""
    links: dict[str, LinkOffer]
    """The strangers who may be players, by the key of the alert about each."""
    owing: list[str]
    """The players who have yet to act in this phase."""
    alerts: list[Alert]
    unsure: list[Draft]
    questions: list[Question]
    letters: list[Letter]
    disputes: list[Battle]
    deal_due: bool
    announcements: list[Draft]
    replies: list[Draft]
    outgoing: list[Draft]
    """Approved, and not on the forum yet."""
    queries: dict[str, Letter]
    """What players have asked the daemon, by the key of the draft that answers each."""

    @property
    def reading(self) -> bool:
        """Whether the whole forum is being read, without which nothing goes out."""
        return self.polling and self.hold is None

    @property
    def anything_waits(self) -> bool:
        waiting = self.alerts, self.unsure, self.questions, self.disputes, self.announcements
        return any(waiting) or self.deal_due or bool(self.replies or self.letters)

    def letters_before(self, draft: Draft) -> list[Letter]:
        """The letters that he should know of before he approves a draft that ends the phase."""
        return self.letters if draft.step and draft.status != "sent" else []


def is_polling(books: Books) -> bool:
    read = books.last_read()
    patience = timedelta(minutes=books.config.daemon.poll_minutes * _POLLS_MISSED)
    return read is not None and books.now() - read <= patience


def _hold(books: Books, lasting: list[Alert]) -> Hold | None:
    faults = {alert.key for alert in lasting if alert.key.startswith("poll:")}
    if not faults:
        return None
    return Hold(
        threads_read=books.store.memory.get_time(THREADS_READ) or books.last_read(),
        mail_read=books.store.memory.get_time(MAIL_READ) or books.last_read(),
        no_login=bool(faults & NO_LOGIN),
        until=books.store.memory.get_time(NEXT_LOGIN),
    )


def _is_deal_due(state: Campaign, now: datetime) -> bool:
    signing_up = state.phase == "registration" and state.dealt is None
    return signing_up and (state.deadline is None or now >= state.deadline)


def overview(books: Books) -> Overview:
    refresh_drafts(books)
    state, drafts = books.state(), books.store.drafts
    waiting = drafts.having("waiting")
    # The campaign cannot go on without these, so rejecting one does not put it out of sight.
    needed = [d for d in drafts.having("rejected") if d.step or d.kind == "deal"]
    links, lasting = offer_links(books), books.store.alerts.lasting()
    held, pause = held_letters(books), books.store.memory.get_time(PAUSED_UNTIL)
    return Overview(
        state=state,
        last_read=books.last_read(),
        polling=is_polling(books),
        hold=_hold(books, lasting),
        paused_until=pause if pause and pause > books.now() else None,
        put_away=[alert for alert in lasting if alert.dismissed and alert.is_fault],
        links=links,
        owing=owing(state),
        alerts=books.store.alerts.active(),
        unsure=drafts.having("unsure"),
        questions=list(state.questions.values()),
        letters=[letter for letter in held if letter.topics],
        disputes=[battle for battle in state.current if battle.status == "disputed"],
        deal_due=_is_deal_due(state, books.now()),
        announcements=[draft for draft in waiting if not draft.routine] + needed,
        replies=[draft for draft in waiting if draft.routine],
        outgoing=drafts.having("approved", "sending"),
        queries={letter.reply_key: letter for letter in held if letter.queries},
    )
