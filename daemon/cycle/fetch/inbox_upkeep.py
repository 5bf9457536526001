"""Looks after the inbox: personal mail stays unread, and moves that a backup holds make room."""

from collections import defaultdict
from collections.abc import Collection

from daemon.books.backups import refresh_daily_backup
from daemon.books.campaign import Books
from daemon.cycle import alerts
from daemon.cycle.fetch.batch import Incoming
from daemon.forum.errors import ForumError, LoginError, TryLaterError
from daemon.forum.protocol import Folder, Forum, Habits, Listing
from rules.due.schedule import owing
from rules.facts.readings import Chatter, Unclear
from rules.facts.text import Translatable
from rules.state.campaign import Campaign

_KEPT_FREE = 0.75
"""The share of the inbox that is cleared for what may come between two polls."""
_MESSAGES_PER_PLAYER = 2
"""The room kept for each player, if that comes to more: a declaration and a change of mind."""
_NEARLY_FULL = 0.75


def list_inbox(books: Books, forum: Forum, faults: alerts.Faults) -> Listing:
    """Lists the inbox, making room for any mail that it holds back. What stays held is a fault."""
    inbox = forum.mail("inbox")
    if inbox.held:
        inbox = _make_room(books, forum, inbox, ())
    if inbox.held:
        faults["poll:held"] = Translatable(
            "The inbox is full ({used} of {limit}), and the forum holds back new private "
            "messages until all of them fit: {held}. None is lost, but nothing is sent "
            "meanwhile. {advice}{yet_to_declare}",
            used=inbox.used,
            limit=inbox.limit,
            held=inbox.held,
            advice=_advice(books),
            yet_to_declare=alerts.yet_to_declare(books.state()),
        )
    return inbox


def tidy_inbox(books: Books, forum: Forum, inbox: Listing, opened: list[Incoming]) -> None:
    """Marks personal mail unread again, and makes room, once the moves are stored.

    Whatever fails here is tried again at the next poll.
    """
    problem = None
    try:
        _mark_personal_unread(books, forum, opened)
        _make_room(books, forum, inbox, {item.mail.id for item in opened})
    except (TryLaterError, LoginError):
        return
    except ForumError as error:
        problem = Translatable("{error} If this lasts, tidy the inbox yourself.", error=error)
    books.alert("inbox:tidy", problem)


def _mark_personal_unread(books: Books, forum: Forum, opened: list[Incoming]) -> None:
    """Marks the mail that was opened and not stored as unread again, if it was.

    A message stays "opening" until then, so that a crash repeats all this.
    """
    folders: dict[Folder, list[Incoming]] = defaultdict(list)
    for item in opened:
        if item.message.ref not in books.state().messages:
            folders[item.folder].append(item)
    for folder, personal in folders.items():
        forum.mark_unread(folder, [item.mail.id for item in personal if item.mail.was_unread])
        with books.store.transaction():
            for item in personal:
                # The master may have asked for it meanwhile.
                if (known := books.store.mail.get(item.mail.id)) and known.fate == "opening":
                    books.store.mail.save(known.but(fate="personal", at=item.message.at))


def _make_room(books: Books, forum: Forum, inbox: Listing, just_read: Collection[int]) -> Listing:
    """Deletes the oldest definite moves, as many as are needed, once a backup holds them.

    Where reading leaves a mark, an unread message stays: the master may have marked it so to
    keep it. Returns the inbox as it then is.
    """
    if inbox.limit is None or not _may_clear(books):
        return inbox
    state = books.state()
    wanted = max(
        int(inbox.limit * _KEPT_FREE), len(state.roster) * _MESSAGES_PER_PLAYER, inbox.held
    )
    lacking = wanted - (inbox.limit - inbox.used)
    if lacking <= 0:
        return inbox
    moves = _definite_moves(state)
    marks = forum.habits.opening_marks_read
    read = (row.id for row in inbox.rows if not (marks and row.unread) or row.id in just_read)
    oldest = [mail_id for mail_id in read if f"pm:{mail_id}" in moves][:lacking]
    if oldest and refresh_daily_backup(books.config, books.store, books.now()):
        forum.delete_mail("inbox", oldest)
        inbox = forum.mail("inbox")
        report_room(books, forum.habits, inbox)
    return inbox


def _may_clear(books: Books) -> bool:
    return books.config.daemon.delete_stored_mail and not books.config.forum.read_only


def _advice(books: Books) -> str:
    advice = Translatable("Delete or archive some messages on the forum.")
    if _may_clear(books):
        advice += Translatable(" Adjutantas clears away only definite moves.")
    elif not books.config.forum.read_only:
        advice += Translatable(
            " With daemon.delete_stored_mail = true, moves are cleared away for you."
        )
    return advice


def _definite_moves(state: Campaign) -> set[str]:
    """Returns the refs of what the reader or the master took for a move, beyond question."""
    last = {outcome.source.ref: outcome.reading for outcome in state.outcomes}
    moves = (ref for ref, it in last.items() if it and not isinstance(it, Chatter | Unclear))
    return {ref for ref in moves if ref not in state.questions}


def report_room(books: Books, habits: Habits, inbox: Listing) -> None:
    """Tells the master that the inbox is nearly full, is full, or was."""
    state, full, nearly = books.state(), False, False
    if inbox.limit is not None:
        free, expected = inbox.limit - inbox.used, len(owing(state)) if state.in_planning else 0
        full = free <= 0
        nearly = inbox.used >= inbox.limit * _NEARLY_FULL or free < min(expected, inbox.used)
    holds = Translatable("({used} of {limit})", used=inbox.used, limit=inbox.limit)
    advice, owed = _advice(books), alerts.yet_to_declare(state)
    if habits.holds_mail:
        warning = Translatable(
            "The inbox is nearly full {holds}, and a full one holds new mail back. {advice}",
            holds=holds,
            advice=advice,
        )
        books.alert("inbox:nearly_full", warning if nearly and not inbox.held else None)
        return
    if full:
        text = Translatable(
            "The inbox is full {holds}, so declarations may have bounced. {advice}{owed}",
            holds=holds,
            advice=advice,
            owed=owed,
        )
        books.alert("inbox:full", text)
    elif books.store.alerts.end("inbox:full", books.now()):
        text = Translatable(
            "The inbox was full, so declarations may have bounced. Ask the players who have no "
            "receipt for their last word to write again."
        )
        books.notice("bounced", text + owed)
    warning = Translatable(
        "The inbox is nearly full {holds}, and a full one bounces declarations. {advice}",
        holds=holds,
        advice=advice,
    )
    books.alert("inbox:nearly_full", warning if nearly and not full else None)
