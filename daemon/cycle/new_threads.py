"""Offers to watch a new thread that a player has written in, since it may hold a report."""

import json

from daemon.books.campaign import Books
from daemon.books.watched import watched_threads
from daemon.cycle.inbox import player_behind
from daemon.forum.protocol import ThreadRow
from db.letters import Letter
from rules.facts.journal import times

_OFFERED = "thread.offered"


def offer_threads(books: Books, rows: list[ThreadRow]) -> None:
    """Makes a letter of each such thread among a section's rows, once."""
    state, watched = books.state(), watched_threads(books)
    offered = json.loads(books.store.memory.get(_OFFERED) or "[]")
    began = next(iter(times(books.journal()[:1])), books.now()).astimezone(books.config.zone)
    for row in rows:
        if row.id in offered or row.id in watched or row.id < min(watched):
            continue
        author = row.last_author and player_behind(state, row.last_author)
        is_old = row.last_time is not None and row.last_time.at.date() < began.date()
        if not author or author == state.master.name or is_old:
            continue
        offered.append(row.id)
        books.store.memory.set(_OFFERED, json.dumps(offered))
        books.store.letters.save(
            Letter(
                ref=f"thread:{row.id}",
                author=author,
                at=books.now(),
                turn=state.turn,
                phase=state.phase,
                saw=len(books.journal()),
                topics=("thread",),
                thread=row.id,
                text=row.title,
            )
        )
