"""Private messages: tracked by id, opened only if a player's, and kept only if perhaps a move."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from daemon.books.campaign import Books
from daemon.cycle import alerts
from daemon.cycle.eras import Eras
from daemon.cycle.inbox_room import make_room
from daemon.cycle.times import believable
from daemon.cycle.unknown_accounts import note_subjects
from daemon.forum.errors import ForumError, LoginError, TryLaterError, UnreadableError
from daemon.forum.protocol import Folder, Forum, Listing, MailRow, Member, OpenedMail
from db.mail import Fate, Mail
from rules.facts.journal import Entry
from rules.facts.messages import Message
from rules.facts.readings import Chatter
from rules.facts.text import Translatable, joined
from rules.master.roster import identify
from rules.state.campaign import Campaign

UNREADABLE = "poll:mail"
"""The key of the alert for private messages that do not open."""

_ARCHIVE_COUNT = "mail.archive_count"
_LAST_FAILED = "mail.last_failed"
_NOT_STORED: tuple[Fate, ...] = ("unopened", "opening", "personal", "wanted")


@dataclass(frozen=True)
class Opened:
    mail: Mail
    folder: Folder
    message: Message


def player_behind(state: Campaign, member: Member) -> str | None:
    """The player whom a mailbox's row names, if any.

    Some forums list a message under a name alone, which may be a player's newer one.
    """
    name = identify(state, member.name, member.id)
    if name is None and member.id is None:
        name = next((n for n, p in state.players.items() if member.name in p.aliases), None)
    return name if name and state.plays(name) else None


def open_new_mail(
    books: Books, forum: Forum, inbox: Listing, thorough: bool, faults: alerts.Faults
) -> Iterator[Opened]:
    rows = {row.id: row for row in inbox.rows}
    archive: tuple[MailRow, ...] | None = None
    if inbox.counts.get("archive") == 0:
        archive = ()
    elif thorough or _archive_has_news(books, inbox):
        archive = forum.mail("archive").rows
    rows |= {row.id: row for row in archive or ()}
    with books.store.transaction():
        due = [(mail, row) for _, row in sorted(rows.items()) if (mail := _to_open(books, row))]
        if archive is not None:
            books.store.memory.set(_ARCHIVE_COUNT, str(len(archive)))
            _note_gone(books, rows)
        note_subjects(books, rows.values())
    yield from _open_each(books, forum, due, faults)


def _open_each(
    books: Books, forum: Forum, due: list[tuple[Mail, MailRow]], faults: alerts.Faults
) -> Iterator[Opened]:
    """Open the messages that are due.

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
            faults[UNREADABLE] = Translatable(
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
            yield Opened(mail, row.folder, _message(opened, row, mail, books.clock.now()))


def _archive_has_news(books: Books, inbox: Listing) -> bool:
    """Whether the archive must be listed.

    The master may move a message there before we have seen it.
    """
    count, known = inbox.counts.get("archive"), books.store.memory.get(_ARCHIVE_COUNT)
    if known is None or (count is not None and str(count) != known):
        return True
    listed = {row.id for row in inbox.rows}
    return any(
        mail.id not in listed if mail.folder == "inbox" else _is_due(books, mail)
        for mail in books.store.mail.having(*_NOT_STORED)
    )


def _is_due(books: Books, mail: Mail) -> bool:
    if mail.fate == "unopened":
        return player_behind(books.state(), Member(mail.sender, mail.account)) is not None
    if mail.fate == "personal":
        # No backup holds a letter, so after a restore it is taken from the forum again.
        lost = mail.letter == "held" and not books.store.letters.get(f"pm:{mail.id}")
        return lost or mail.letter == "fetching"
    return mail.fate in ("opening", "wanted")


def _to_open(books: Books, row: MailRow) -> Mail | None:
    """Notes a listed message, and returns it if it is to be opened."""
    known = mail = books.store.mail.get(row.id)
    if mail is None or mail.fate == "gone":
        fate: Fate = "stored" if f"pm:{row.id}" in books.state().heard else "unopened"
        if Eras(books, "pm").is_before_the_move(row.at):
            fate = "personal"
        mail = Mail(id=row.id, sender="", seen=books.now(), was_unread=row.unread, fate=fate)
    sender = row.correspondent
    mail = mail.but(folder=row.folder, sender=sender.name, account=sender.id, at=mail.at or row.at)
    if mail.fate in ("unopened", "personal") and _is_due(books, mail):
        mail = mail.but(fate="opening", was_unread=row.unread)
    if mail != known:
        books.store.mail.save(mail)
    return mail if mail.fate in ("opening", "wanted") else None


def _note_gone(books: Books, listed: dict[int, MailRow]) -> None:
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
            alerts.notice(books, f"mail:{mail.id}", text)


def _message(opened: OpenedMail, row: MailRow, mail: Mail, now: datetime) -> Message:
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


def sort_mail(books: Books, opened: list[Opened], batch: list[Entry]) -> set[str]:
    """Note which opened mail is stored, and return the refs of that which is no move."""
    if not opened:
        return set()
    heard = books.state_after(batch).heard
    personal = set()
    for item in opened:
        reading = heard[item.message.ref].reading
        # A list that shows names alone may have led us to a namesake's message.
        player = player_behind(books.state(), Member(item.message.author, item.message.author_id))
        is_for_us = reading.answer or not isinstance(reading, Chatter)
        if (player and is_for_us) or item.mail.fate == "wanted":
            books.store.mail.save(item.mail.but(fate="stored"))
        else:
            personal.add(item.message.ref)
    return personal


def tidy(books: Books, forum: Forum, inbox: Listing, opened: list[Opened]) -> None:
    """Mark personal mail unread again, and make room, once the moves are stored.

    Whatever fails here is tried again at the next poll.
    """
    try:
        _restore_personal(books, forum, opened)
        make_room(books, forum, inbox, {item.mail.id for item in opened})
    except (TryLaterError, LoginError):
        return
    except ForumError as error:
        alerts.report(
            books,
            "inbox:tidy",
            Translatable("{error} If this lasts, tidy the inbox yourself.", error=error),
        )
    else:
        alerts.report(books, "inbox:tidy", None)


def _restore_personal(books: Books, forum: Forum, opened: list[Opened]) -> None:
    """Mark personal mail unread, as it was.

    A message stays "opening" until it is unread again, so that a crash repeats all this.
    """
    folders: dict[Folder, list[Mail]] = defaultdict(list)
    for item in opened:
        if item.message.ref not in books.state().heard:
            folders[item.folder].append(item.mail.but(at=item.message.at))
    for folder, personal in folders.items():
        forum.mark_unread(folder, [mail.id for mail in personal if mail.was_unread])
        with books.store.transaction():
            for mail in personal:
                # The master may have asked for it meanwhile.
                if (known := books.store.mail.get(mail.id)) and known.fate == "opening":
                    books.store.mail.save(known.but(fate="personal", at=mail.at))
