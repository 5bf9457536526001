"""Fetches private messages. Each is noted by its id, and opened only if it is a player's."""

from datetime import datetime

from daemon.books.campaign import Books
from daemon.cycle.fetch.batch import Batch, Incoming
from daemon.cycle.fetch.inbox_upkeep import list_inbox
from daemon.cycle.known.accounts import player_behind
from daemon.cycle.known.believable_times import believable
from daemon.cycle.known.eras import Eras
from daemon.cycle.known.unknown_accounts import note_subjects
from daemon.forum.errors import TryLaterError, UnreadableError
from daemon.forum.protocol import Forum, Listing, MailRow, Member, OpenedMail
from db.mail import Fate, MailNote
from rules.facts.messages import Message
from rules.facts.text import Translatable, joined

_MAIL_UNREADABLE = "poll:mail"
"""The key of the alert for private messages that do not open."""

_ARCHIVE_COUNT = "mail.archive_count"
_LAST_FAILED = "mail.last_failed"
_NOT_STORED: tuple[Fate, ...] = ("unopened", "opening", "personal", "wanted")


def fetch_inbox(books: Books, forum: Forum, batch: Batch, thorough: bool) -> Listing:
    """Lists the inbox, and the archive if need be, and opens what is due. Returns the inbox."""
    inbox = batch.inbox = list_inbox(books, forum, batch.faults)
    archive: tuple[MailRow, ...] | None = None
    if inbox.counts.get("archive") == 0:
        archive = ()
    elif thorough or _archive_has_news(books, inbox):
        archive = forum.mail("archive").rows
    rows = {row.id: row for row in (*inbox.rows, *(archive or ()))}
    with books.store.transaction():
        due = [(mail, row) for _, row in sorted(rows.items()) if (mail := _to_open(books, row))]
        if archive is not None:
            books.store.memory.set(_ARCHIVE_COUNT, str(len(archive)))
            _note_gone(books, rows)
        note_subjects(books, rows.values())
    _open_each(books, forum, batch, due)
    batch.all_mail_read = not inbox.held and _MAIL_UNREADABLE not in batch.faults
    return inbox


def _open_each(
    books: Books, forum: Forum, batch: Batch, due: list[tuple[MailNote, MailRow]]
) -> None:
    """Opens the messages that are due.

    One that fails stays due, and the poll is not whole, but the others are still read.
    """
    failed, unreadable = int(books.store.memory.get(_LAST_FAILED) or 0), []
    for mail, row in sorted(due, key=lambda pair: pair[0].id <= failed):
        try:
            opened = forum.open_mail(row.folder, row.id)
        except UnreadableError:
            unreadable.append(
                Translatable("{mail} from {sender}", mail=mail.id, sender=mail.sender)
            )
            batch.faults[_MAIL_UNREADABLE] = Translatable(
                "Private messages that cannot be read: {unreadable}. Nothing is sent "
                "meanwhile. If this lasts, read them on the forum, give any move to "
                "`adjutantas enter`, and delete them there.",
                unreadable=joined(*unreadable, by=", "),
            )
        except TryLaterError:
            # The client now backs off, so the next poll begins after this one.
            books.store.memory.set(_LAST_FAILED, str(mail.id))
            raise
        else:
            message = _message(opened, row, mail, books.clock.now())
            batch.opened.append(Incoming(mail, row.folder, message))


def _archive_has_news(books: Books, inbox: Listing) -> bool:
    """Whether the archive must be listed: the master may move a message there unseen by us."""
    count, known = inbox.counts.get("archive"), books.store.memory.get(_ARCHIVE_COUNT)
    if known is None or (count is not None and str(count) != known):
        return True
    listed = {row.id for row in inbox.rows}
    return any(
        mail.id not in listed if mail.folder == "inbox" else _should_open(books, mail)
        for mail in books.store.mail.having(*_NOT_STORED)
    )


def _should_open(books: Books, mail: MailNote) -> bool:
    """Whether a message is to be opened, for the first time or again."""
    if mail.fate == "unopened":
        return player_behind(books.state(), Member(mail.sender, mail.account)) is not None
    if mail.fate == "personal":
        # No backup holds a letter, so after a restore it is taken from the forum again.
        lost = mail.letter == "held" and not books.store.letters.get(f"pm:{mail.id}")
        return lost or mail.letter == "fetching"
    return mail.fate in ("opening", "wanted")


def _to_open(books: Books, row: MailRow) -> MailNote | None:
    """Notes a listed message, and returns it if it is to be opened."""
    known = mail = books.store.mail.get(row.id)
    if mail is None or mail.fate == "gone":
        fate: Fate = "stored" if f"pm:{row.id}" in books.state().messages else "unopened"
        if Eras(books, "pm").is_before_the_move(row.at):
            fate = "personal"
        mail = MailNote(id=row.id, sender="", seen=books.now(), was_unread=row.unread, fate=fate)
    sender = row.correspondent
    mail = mail.but(folder=row.folder, sender=sender.name, account=sender.id, at=mail.at or row.at)
    if mail.fate in ("unopened", "personal") and _should_open(books, mail):
        mail = mail.but(fate="opening", was_unread=row.unread)
    if mail != known:
        books.store.mail.save(mail)
    return mail if mail.fate in ("opening", "wanted") else None


def _note_gone(books: Books, listed: dict[int, MailRow]) -> None:
    """Notes the messages that have left the forum unstored, and tells of any that was due."""
    for mail in books.store.mail.having(*_NOT_STORED):
        if mail.id in listed:
            continue
        books.store.mail.save(mail.but(fate="gone"))
        if mail.fate in ("opening", "wanted"):
            text = Translatable(
                "A private message from {sender} was deleted before it could be read. "
                "If it was a move, enter it by hand.",
                sender=mail.sender,
            )
            books.notice(f"mail:{mail.id}", text)


def _message(opened: OpenedMail, row: MailRow, mail: MailNote, now: datetime) -> Message:
    return Message(
        type="pm",
        id=opened.id,
        at=believable(opened.at, now) or believable(row.at, now) or now,
        author=opened.correspondent.name,
        author_id=opened.correspondent.id,
        subject=opened.subject,
        text=opened.body.text,
        quotes=opened.body.quotes,
        pulled=mail.fate == "wanted",
    )
