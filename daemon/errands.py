"""What the master asks of the forum side. These only write to the store; the next cycle acts."""

from datetime import datetime

from daemon.approval import DraftError, draft_in, find_draft
from daemon.cycle.delivery import note_out, stayed_in
from daemon.cycle.polling import LOG_IN
from daemon.desk import Desk
from daemon.drafting import after_everything, refresh_drafts
from db.drafts import Draft
from rules.errors import AdjutantasError


class ErrandError(AdjutantasError):
    pass


def pull_mail(desk: Desk, mail_id: int) -> None:
    """Has a private message opened and stored that was left alone as personal or a stranger's."""
    with desk.store.transaction():
        mail = desk.store.mail.get(mail_id)
        if mail is None:
            raise ErrandError(f"No private message {mail_id} has been seen in the inbox.")
        if mail.fate == "stored":
            raise ErrandError(f"Private message {mail_id} is already stored.")
        if mail.fate == "gone":
            raise ErrandError(f"Private message {mail_id} is no longer on the forum.")
        desk.store.mail.save(mail.but(fate="wanted"))


def ask_to_log_in(desk: Desk) -> None:
    """Even if that ends his own login."""
    desk.store.memory.set(LOG_IN, "yes")


def settle_unsure(desk: Desk, draft_id: int, went_out: bool) -> Draft:
    """His word on a draft that may have gone out. If it did not, it is sent after all."""
    with desk.store.transaction():
        draft = find_draft(desk, draft_id)
        if draft.status != "unsure":
            raise DraftError(f"Draft {draft_id} is {draft.status}, so there is no doubt to settle.")
        if went_out:
            _record(desk, draft, draft.tried_at or after_everything(desk))
        else:
            stayed_in(desk, draft, None)
    refresh_drafts(desk)
    return find_draft(desk, draft_id)


def mark_sent_by_hand(desk: Desk, draft_id: int, revision: int) -> Draft:
    """He has delivered all of this revision some other way. An announcement counts from now."""
    with draft_in(desk, draft_id, revision, "waiting", "approved", "rejected", "unsure") as draft:
        _record(desk, draft.but(parts=draft.parts_sent + 1), after_everything(desk))
    refresh_drafts(desk)
    return find_draft(desk, draft_id)


def _record(desk: Desk, draft: Draft, at: datetime) -> None:
    _, entries = note_out(desk, draft, at)
    desk.record(*entries)


def dismiss_alert(desk: Desk, alert_id: int) -> None:
    """It stays away for as long as its fault lasts."""
    with desk.store.transaction():
        alert = desk.store.alerts.get(alert_id)
        if alert is None:
            raise ErrandError(f"There is no alert {alert_id}.")
        desk.store.alerts.dismiss(alert)
