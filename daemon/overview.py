"""What is waiting for the master. `status`, the console and notifications all show this."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from daemon.cycle.polling import last_read
from daemon.desk import Desk
from daemon.drafting import refresh_drafts
from db.alerts import Alert
from db.drafts import Draft
from rules.battle import Battle
from rules.due import owing
from rules.outcomes import Question
from rules.state import Campaign

_POLLS_MISSED = 3


@dataclass(frozen=True)
class Overview:
    """The fields from `alerts` to `replies` are in order of urgency."""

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


def is_polling(desk: Desk) -> bool:
    read = last_read(desk)
    patience = timedelta(minutes=desk.config.daemon.poll_minutes * _POLLS_MISSED)
    return read is not None and desk.now() - read <= patience


def overview(desk: Desk) -> Overview:
    refresh_drafts(desk)
    state, drafts = desk.state(), desk.store.drafts
    waiting = drafts.having("waiting")
    # The campaign cannot go on without these, so rejecting one does not put it out of sight.
    needed = [d for d in drafts.having("rejected") if d.step or d.kind == "deal"]
    signing_up = state.phase == "registration" and state.dealt is None
    return Overview(
        state=state,
        last_read=last_read(desk),
        polling=is_polling(desk),
        owing=owing(state),
        alerts=desk.store.alerts.active(),
        unsure=drafts.having("unsure"),
        questions=list(state.questions.values()),
        disputes=[battle for battle in state.current if battle.status == "disputed"],
        deal_due=signing_up and (state.deadline is None or desk.now() >= state.deadline),
        announcements=[draft for draft in waiting if not draft.routine] + needed,
        replies=[draft for draft in waiting if draft.routine],
        outgoing=drafts.having("approved", "sending"),
    )
