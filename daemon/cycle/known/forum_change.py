"""Carries a campaign on at another forum, where messages and accounts have other ids."""

from datetime import datetime

from daemon.books.campaign import Books
from daemon.cycle.known.eras import Eras
from daemon.cycle.known.posts import KnownPosts
from daemon.drafts.delivery import mark_unsure
from daemon.forum.settings import ForumSettings
from rules.facts.actions import ChangeForum
from rules.facts.journal import times
from rules.facts.text import Translatable

_ENGINE = "campaign.engine"
"""The key that holds the engine of the forum that the journal's latest ids are from."""


def follow_forum(books: Books, *, moved: bool = False) -> str | None:
    """Moves the campaign if the configured forum is of another engine, or if it is said to have.

    Returns what the master must know and do after a move, and otherwise None.
    """
    memory, engine = books.store.memory, books.config.forum.engine
    noted = memory.get(_ENGINE)
    if noted == engine and not moved:
        return None
    # Books that have read a forum and do not say which had a configuration that did not either.
    default = ForumSettings.model_fields["engine"].default
    former = noted or (default if books.last_read() else engine)
    with books.store.transaction():
        memory.set(_ENGINE, engine)
        last = max(times(books.journal()), default=None)
        return _move(books, last) if last and (moved or former != engine) else None


def _move(books: Books, last: datetime) -> str:
    """Leaves the old forum behind as of the journal's last fact."""
    last = last.astimezone(books.config.zone)
    books.record(ChangeForum(at=last))
    KnownPosts(books).leave_behind()
    books.store.memory.forget_all("thread.")
    for channel in ("post", "pm"):
        Eras(books, channel).change_forum(last)
    for draft in books.store.drafts.having("sending"):
        problem = Translatable("It was on its way to the old forum.")
        mark_unsure(books, draft.but(stored_as=None), problem)
    text = Translatable(
        "The campaign has moved to {url}. What that forum holds from {last} or earlier is "
        "not read. The old accounts are forgotten: a player is known again once he writes "
        "under his name in the roster, or link him with `adjutantas admit NAME --account "
        "NUMBER`.",
        url=books.config.forum.url,
        last=f"{last:%Y-%m-%d %H:%M}",
    )
    books.notice("moved", text)
    return text
