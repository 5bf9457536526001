"""What is waiting for the master. `status`, the console and notifications all show this."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from daemon.books.campaign import Books
from daemon.cycle.polling import last_read
from daemon.drafts.refresh import refresh_drafts
from db.alerts import Alert
from db.drafts import Draft
from rules.due import owing
from rules.facts.battle import Battle
from rules.state.campaign import Campaign
from rules.state.outcomes import Question

_POLLS_MISSED = 3


@dataclass(frozen=True)
class Overview:
    """All that waits for the master. From `alerts` to `replies` it is in order of urgency."""

    state: Campaign
    last_read: datetime | None
    polling: bool
    """The forum has been read lately. If not, "nothing waits" cannot be trusted."""
    owing: list[str]
    alerts: list[Alert]
    unsure: list[Draft]
    questions: list[Question]
    disputes: list[Battle]
    deal_due: bool
    announcements: list[Draft]
    replies: list[Draft]
    outgoing: list[Draft]
    """Approved, and not on the forum yet."""

    @property
    def anything_waits(self) -> bool:
        waiting = self.alerts, self.unsure, self.questions, self.disputes, self.announcements
        return any(waiting) or self.deal_due or bool(self.replies)


def is_polling(books: Books) -> bool:
    read = last_read(books)
    patience = timedelta(minutes=books.config.daemon.poll_minutes * _POLLS_MISSED)
    return read is not None and books.now() - read <= patience


def overview(books: Books) -> Overview:
    refresh_drafts(books)
    state, drafts = books.state(), books.store.drafts
    waiting = drafts.having("waiting")
    # The campaign cannot go on without these, so rejecting one does not put it out of sight.
    needed = [d for d in drafts.having("rejected") if d.step or d.kind == "deal"]
    signing_up = state.phase == "registration" and state.dealt is None
    return Overview(
        state=state,
        last_read=last_read(books),
        polling=is_polling(books),
        owing=owing(state),
        alerts=books.store.alerts.active(),
        unsure=drafts.having("unsure"),
        questions=list(state.questions.values()),
        disputes=[battle for battle in state.current if battle.status == "disputed"],
        deal_due=signing_up and (state.deadline is None or books.now() >= state.deadline),
        announcements=[draft for draft in waiting if not draft.routine] + needed,
        replies=[draft for draft in waiting if draft.routine],
        outgoing=drafts.having("approved", "sending"),
    )
