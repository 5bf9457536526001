"""The text of the standings post, which is approved with an announcement and goes out after it."""

import re
from typing import get_args

from daemon.books.campaign import Books
from daemon.drafts.compose import make_writer
from db.drafts import CHANGEABLE, Draft
from parsers.bbcode import without_tags
from rules.due.occasions import Announcement, Due
from rules.facts.journal import numbered
from rules.facts.messages import Deletion
from rules.master.phases import BEGINS
from rules.state.reader_view import Phase
from templates.writer import Writer

_STANDINGS = Due("standings", "standings")


def keeps_standings(books: Books) -> bool:
    """Whether the standings post is wanted, and nothing is known to stand in its way."""
    if not books.config.campaign.standings_post or books.config.forum.read_only:
        return False
    obstacle = books.store.memory.get(_obstacle_key(books))
    deletions = numbered(books.journal(), Deletion)
    return not obstacle or any(deletion.post == int(obstacle) for _, deletion in deletions)


def stop_standings(books: Books, post: int) -> None:
    """Gives the standings post up for as long as this post stands in the rules thread."""
    books.store.memory.set(_obstacle_key(books), str(post))


def _obstacle_key(books: Books) -> str:
    return f"thread.{books.config.threads.rules[0]}.standings_obstacle"


def is_standings(books: Books, shown: str) -> bool:
    """Whether a post's words begin with the line that the standings post does."""
    written = make_writer(books).write(_STANDINGS, books.state()).body
    heading = _first_words(without_tags(written))
    return bool(heading) and heading == _first_words(shown)


def _first_words(text: str) -> list[str]:
    return re.findall(r"\w+", text.strip().partition("\n")[0])


def with_standings(books: Books, writer: Writer, draft: Draft, old: Draft | None) -> Draft:
    """Gives an announcement the standings as they will be after it. Changed ones need approval."""
    if draft.kind not in get_args(Announcement):
        return draft
    approved_without = draft.status == "approved" and draft.standings is None
    if approved_without or not keeps_standings(books):
        return draft.but(standings=None)
    state = books.state_after([draft.step]) if draft.step else books.state()
    text = writer.write(_STANDINGS, state).body if state.turn else None
    if old and text not in (None, old.standings) and draft.revision == old.revision:
        status = "waiting" if draft.status == "approved" else draft.status
        draft = draft.but(status=status, revision=old.revision + 1)
    return draft.but(standings=text)


def draft_standings(books: Books, announcement: Draft) -> None:
    """Drafts the standings of an announcement that has just gone out, in place of earlier ones.

    They wait for the master if he sent the announcement himself without approving it.
    """
    # What is only found on the forum after a restore has had its standings already.
    if announcement.standings is None or books.restored_at():
        return
    step = announcement.step
    is_approved = announcement.status not in ("waiting", "rejected", "lapsed")
    phase = BEGINS[step.do] if step else books.state().phase
    _replace(books, announcement.key, announcement.standings, phase, is_approved)


def offer_standings(books: Books) -> None:
    """Drafts the standings after he has announced a phase in his own words, if a post has them."""
    state = books.state()
    if keeps_standings(books) and any(key.startswith("standings:") for key in state.told):
        text = make_writer(books).write(_STANDINGS, state).body
        _replace(books, state.since.ref, text, state.phase, is_approved=False)


def _replace(books: Books, occasion: str, text: str, phase: Phase, is_approved: bool) -> None:
    drafts = books.store.drafts
    for earlier in drafts.having(*CHANGEABLE):
        if earlier.kind == "standings":
            drafts.save(earlier.but(status="lapsed"))
    drafts.save(
        Draft(
            key=f"standings:{occasion}",
            kind="standings",
            status="approved" if is_approved else "waiting",
            created=books.now(),
            phase=phase,
            thread=books.config.threads.rules[0],
            generated=text,
        )
    )
