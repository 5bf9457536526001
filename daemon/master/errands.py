"""What the master asks of the forum side. These only write to the store; the next cycle acts."""

from datetime import datetime

from daemon.books.campaign import Books
from daemon.drafts.approval import DraftError, draft_in, find_draft, require_merged
from daemon.drafts.compose import after_everything
from daemon.drafts.delivery import mark_part_sent, mark_unsent
from daemon.drafts.refresh import refresh_drafts
from db.drafts import Draft
from db.memory import LOG_IN, WAKE
from rules.facts.errors import AdjutantasError
from rules.facts.text import Translatable


class ErrandError(AdjutantasError):
    """What he asks for cannot be done."""


def pull_mail(books: Books, mail_id: int) -> None:
    """Has a private message that was left alone stored, as a move or else as a question."""
    with books.store.transaction():
        mail = books.store.mail.get(mail_id)
        if mail is None:
            raise ErrandError(
                Translatable(
                    "No private message {mail_id} has been seen in the inbox.", mail_id=mail_id
                )
            )
        if mail.fate == "stored":
            raise ErrandError(
                Translatable("Private message {mail_id} is already stored.", mail_id=mail_id)
            )
        if mail.fate == "gone":
            raise ErrandError(
                Translatable(
                    "Private message {mail_id} is no longer on the forum.", mail_id=mail_id
                )
            )
        books.store.mail.save(mail.but(fate="wanted"))


def ask_to_log_in(books: Books) -> None:
    """Have the next poll log in, even if that ends his own login."""
    books.store.memory.set(LOG_IN, "yes")


def ask_for_cycle(books: Books) -> None:
    """Has a daemon that runs in another process act now, and not at its next poll."""
    books.store.memory.set(WAKE, "yes")


def settle_unsure(books: Books, draft_id: int, went_out: bool) -> Draft:
    """Take his word on a draft that may have gone out. If it did not, it is sent after all."""
    with books.store.transaction():
        draft = find_draft(books, draft_id)
        if draft.status != "unsure":
            raise DraftError(
                Translatable(
                    "Draft {draft_id} is {status}, so there is no doubt to settle.",
                    draft_id=draft_id,
                    status=draft.status,
                )
            )
        if went_out:
            _record(books, draft, draft.tried_at or after_everything(books))
        else:
            mark_unsent(books, draft, None)
    refresh_drafts(books)
    return find_draft(books, draft_id)


def mark_sent_by_hand(books: Books, draft_id: int, revision: int) -> Draft:
    """Note that he has delivered this revision some other way. An announcement counts from now."""
    with draft_in(books, draft_id, revision, "waiting", "approved", "rejected", "unsure") as draft:
        require_merged(draft)
        _record(books, draft.but(parts=draft.parts_sent + 1), after_everything(books))
    refresh_drafts(books)
    return find_draft(books, draft_id)


def _record(books: Books, draft: Draft, at: datetime) -> None:
    _, entries = mark_part_sent(books, draft, at)
    books.record(*entries)


def dismiss_alert(books: Books, alert_id: int) -> None:
    """Put an alert away for as long as its fault lasts."""
    with books.store.transaction():
        alert = books.store.alerts.get(alert_id)
        if alert is None:
            raise ErrandError(Translatable("There is no alert {alert_id}.", alert_id=alert_id))
        books.store.alerts.dismiss(alert)
