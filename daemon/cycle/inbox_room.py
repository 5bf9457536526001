"""Keeps room in the inbox by clearing away moves that a backup holds, and tells when it cannot."""

from collections.abc import Collection

from daemon.books.backups import refresh_daily_backup
from daemon.books.campaign import Books
from daemon.cycle import alerts
from daemon.forum.protocol import Forum, Listing
from rules.due import owing
from rules.facts.readings import Chatter, Unclear
from rules.state.campaign import Campaign

_KEPT_FREE = 0.75
"""The share of the inbox that is cleared for what may come between two polls."""
_MESSAGES_PER_PLAYER = 2
"""A declaration and a change of mind, for which a large club needs more than that share."""
_NEARLY_FULL = 0.75


def make_room(books: Books, forum: Forum, inbox: Listing, just_read: Collection[int]) -> None:
    """Delete the oldest definite moves, as many as are needed, once a backup holds them.

    An unread message stays: the master may have marked it so to keep it.
    """
    if inbox.limit is None or not _may_clear(books):
        return
    state = books.state()
    wanted = max(int(inbox.limit * _KEPT_FREE), len(state.roster) * _MESSAGES_PER_PLAYER)
    lacking = wanted - (inbox.limit - inbox.used)
    if lacking <= 0:
        return
    moves = _definite_moves(state)
    read = (row.id for row in inbox.rows if not row.unread or row.id in just_read)
    oldest = [mail_id for mail_id in read if f"pm:{mail_id}" in moves][:lacking]
    if oldest and refresh_daily_backup(books.config, books.store, books.now()):
        forum.delete_mail("inbox", oldest)
        report_room(books, forum.mail("inbox"))


def _may_clear(books: Books) -> bool:
    return books.config.daemon.delete_stored_mail and not books.config.forum.read_only


def _definite_moves(state: Campaign) -> set[str]:
    """The refs of the messages that the reader or the master took for a move, beyond question."""
    last = {outcome.source.ref: outcome.reading for outcome in state.outcomes}
    moves = (ref for ref, it in last.items() if it and not isinstance(it, Chatter | Unclear))
    return {ref for ref in moves if ref not in state.questions}


def report_room(books: Books, inbox: Listing) -> None:
    """Tell the master that the inbox is nearly full, is full, or was."""
    state, full, nearly = books.state(), False, False
    if inbox.limit is not None:
        free, expected = inbox.limit - inbox.used, len(owing(state)) if state.in_planning else 0
        full = free <= 0
        nearly = inbox.used >= inbox.limit * _NEARLY_FULL or free < min(expected, inbox.used)
    holds, owed = f"({inbox.used} of {inbox.limit})", alerts.yet_to_declare(state)
    advice = "Delete or archive some messages on the forum."
    if _may_clear(books):
        advice += " Adjutantas clears away only definite moves."
    elif not books.config.forum.read_only:
        advice += " With daemon.delete_stored_mail = true, moves are cleared away for you."
    if full:
        text = f"The inbox is full {holds}, so declarations may have bounced. {advice}{owed}"
        alerts.report(books, "inbox:full", text)
    elif books.store.alerts.end("inbox:full", books.now()):
        text = "The inbox was full, so declarations may have bounced. Ask the players who have no "
        alerts.notice(books, "bounced", f"{text}receipt for their last word to write again.{owed}")
    warning = f"The inbox is nearly full {holds}, and a full one bounces declarations. {advice}"
    alerts.report(books, "inbox:nearly_full", warning if nearly and not full else None)
