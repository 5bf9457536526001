"""What a phase announcement does to the replies that have not gone out before it."""

from collections.abc import Iterable

from daemon.books.campaign import Books
from db.alerts import NOTICE
from db.drafts import Draft
from rules.due.occasions import Due
from rules.facts.text import Translatable, joined
from rules.state.outcomes import Accepted

_LISTED_IN = {"receipt": "battle_list", "result": "summary"}
_ONLY_FOR_THIS_PHASE = "question", "reminder", "briefing"


def without_repeats(items: list[Due], live: list[Draft]) -> list[Due]:
    """Leaves out each public reply that a waiting announcement makes needless by saying the same.

    One that the master has approved or edited stays, and so does every private one.
    """
    rejected = {draft.key for draft in live if draft.status == "rejected"}
    waiting = {item.kind for item in items if item.step and item.key not in rejected}
    his = {draft.key for draft in live if draft.status != "waiting" or draft.edited is not None}
    return [item for item in items if item.key in his or _said_by(item) not in waiting]


def _said_by(item: Due) -> str | None:
    """Returns the kind of announcement that tells all that a public reply would."""
    verdict = item.outcome and item.outcome.verdict
    if item.to or not isinstance(verdict, Accepted) or verdict.missed:
        return None
    is_listed = verdict.battle is not None or verdict.effect in ("granted", "unchanged")
    return _LISTED_IN.get(item.kind) if is_listed else None


def replies_before(books: Books, announcement: Draft) -> list[Draft]:
    """Returns the waiting replies that would lapse if this draft went out without them."""
    waiting = books.store.drafts.having("waiting") if announcement.step else []
    return [draft for draft in waiting if _is_owed(draft) and not draft.collides]


def report_overtaken(books: Books, lapsing: Iterable[Draft]) -> None:
    """Tells the master of the replies that lapse unsent because their phase has ended."""
    state = books.state()
    lost = [
        _named(draft)
        for draft in lapsing
        if _is_owed(draft) and draft.status != "rejected" and draft.phase not in (None, state.phase)
    ]
    if lost:
        text = Translatable(
            "The phase ended before these replies went out, so they are not sent: {lost}. "
            "What the players wrote still counted.",
            lost=joined(*lost, by=", "),
        )
        books.alert(f"{NOTICE}overtaken:{state.since.entry}", text)


def _named(draft: Draft) -> str:
    if draft.to:
        return Translatable(
            "{draft} ({kind} to {to})", draft=draft.id, kind=draft.kind, to=draft.to
        )
    return Translatable("{draft} ({kind} in public)", draft=draft.id, kind=draft.kind)


def _is_owed(draft: Draft) -> bool:
    return draft.routine and draft.kind not in _ONLY_FOR_THIS_PHASE
