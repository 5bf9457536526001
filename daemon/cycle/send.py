"""Sending what is approved: in order, clear of flood control, never stale and never twice."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta

from daemon.books.campaign import Books
from daemon.cycle import alerts, sent_folder
from daemon.cycle.delivery import TRIES, in_doubt, is_put_off, is_stuck, note_out, stayed_in
from daemon.cycle.match_drafts import next_part
from daemon.cycle.merging import check_room
from daemon.cycle.polling import Poll, poll
from daemon.cycle.standings_post import ObstacleError, edit_standings, give_up
from daemon.drafts.refresh import refresh_drafts
from daemon.forum.errors import (
    FloodError,
    ForumError,
    OutcomeUnknownError,
    QueuedError,
    RefusedError,
    TooSoonError,
)
from daemon.forum.protocol import Channel, Forum
from db.drafts import Draft
from rules.facts.text import Translatable, joined

PAUSED_UNTIL = "send.paused_until"
"""When sending may go on, while flood control stops all of it for longer than a cycle waits."""

_LONGEST_WAIT = timedelta(minutes=2)
"""For flood control. What would have to wait longer is left to a later cycle."""
_LONGEST_POLL = timedelta(minutes=15)
"""After one that took longer, as across a laptop's sleep, what it read first is out of date."""
_ROUNDS_PER_PART = 5
"""Mail that keeps coming keeps restarting the forum's timer."""
_BETWEEN_REPLIES = "\n\n"


def send_approved(books: Books, forum: Forum, polled: Callable[[Poll], object]) -> list[Draft]:
    """Send the approved drafts, each after a poll of its own.

    Returns the private messages and edits that it sent. A post is reported by a poll.
    """
    sent: list[Draft] = []
    rounds: Counter[tuple[int, int]] = Counter()

    def reads_whole(*, thorough: bool = False, outbox: bool = False) -> bool:
        began = books.clock.now()
        polled(result := poll(books, forum, thorough=thorough, outbox=outbox))
        return result.whole and books.clock.now() - began < _LONGEST_POLL

    while (draft := _next(books, forum, rounds)) and _wait(books, forum, draft):
        rounds[draft.id, draft.parts_sent] += 1
        if not reads_whole(thorough=draft.step is not None, outbox=draft.to is not None):
            break
        if not (claimed := _claim(books, forum, draft, rounds)):
            continue
        draft = _send(books, forum, claimed)[0]
        if draft.status == "sent":
            sent.append(draft)
        elif draft.stored_as and not reads_whole():
            break
    _report_stuck(books)
    ready_at = min(forum.ready_at("post"), forum.ready_at("pm"))
    is_paused = ready_at > books.clock.now() + _LONGEST_WAIT
    books.store.memory.set(PAUSED_UNTIL, ready_at.isoformat() if is_paused else "")
    return sent


def _channel(draft: Draft) -> Channel:
    return "pm" if draft.to else "post"


def _next(books: Books, forum: Forum, rounds: Counter[tuple[int, int]]) -> Draft | None:
    """The draft to send next.

    Replies go before the announcement that would outdate them, unless they cannot go now.
    """
    if books.config.forum.read_only:
        return None
    refresh_drafts(books)
    drafts, now = books.store.drafts, books.clock.now()
    # Anything sent now could be taken for it, or be outdated by it.
    if drafts.having("sending") or any(draft.step for draft in drafts.having("unsure")):
        return None
    ready = (
        draft
        for draft in drafts.having("approved")
        if rounds[draft.id, draft.parts_sent] < _ROUNDS_PER_PART
        and not is_put_off(draft, now)
        and forum.ready_at(_channel(draft)) <= now + _LONGEST_WAIT
    )
    return min(ready, key=lambda d: (not d.parts_sent, d.step is not None, d.id), default=None)


def _wait(books: Books, forum: Forum, draft: Draft) -> bool:
    """Sleep until flood control allows it. False if that was cut short by the daemon's stopping."""
    ready_at = forum.ready_at(_channel(draft))
    if (wait := (ready_at - books.clock.now()).total_seconds()) > 0:
        books.clock.sleep(wait + 0.1)
    return books.clock.now() >= ready_at


def _claim(
    books: Books, forum: Forum, seen: Draft, rounds: Counter[tuple[int, int]]
) -> list[Draft]:
    """Marks it as sending, if the last poll has left it as it was and first in line.

    Returns the drafts that make up the message, this one first, or none.
    """
    with books.store.transaction():
        refresh_drafts(books)
        draft = books.store.drafts.get(seen.id)
        if draft is None or (draft.status, draft.revision) != ("approved", seen.revision):
            return []
        first = _next(books, forum, rounds)
        if (first and first.id != draft.id) or forum.ready_at(_channel(draft)) > books.clock.now():
            return []
        now, save = books.now(), books.store.drafts.save
        return [
            save(each.but(status="sending", tried_at=now, parts=len(forum.split(each.text))))
            for each in _together(books, forum, draft)
        ]


def _together(books: Books, forum: Forum, draft: Draft) -> list[Draft]:
    """Returns a draft with the other approved replies for its thread that fit in one post."""
    group, now = [draft], books.clock.now()
    if draft.thread and draft.routine:
        for other in books.store.drafts.having("approved"):
            # The same words would be found in the post only once.
            is_new = all(other.text != each.text for each in group)
            is_ready = other.routine and other.thread == draft.thread and not is_put_off(other, now)
            whole = _BETWEEN_REPLIES.join(each.text for each in (*group, other))
            if is_new and is_ready and len(forum.split(whole)) == 1:
                group.append(other)
    return group


def _send(books: Books, forum: Forum, drafts: list[Draft]) -> list[Draft]:
    """Sends the drafts as one message, and notes on each what came of it."""
    first, save = drafts[0], books.store.drafts.save
    text = _BETWEEN_REPLIES.join(next_part(forum, draft) for draft in drafts)
    try:
        if not first.thread:
            assert first.account is not None
            number = f"({first.parts_sent + 1}/{first.parts}) " if first.parts > 1 else ""
            forum.send_mail(first.account, number + first.subject, text)
            drafts = [_delivered(books, first)]
        elif first.kind == "standings" and (
            own := edit_standings(books, forum, first.thread, text)
        ):
            drafts = [_delivered(books, first.but(url=forum.post_url(first.thread, own)), own)]
        else:
            check_room(books, forum, first.thread, text)
            post = forum.post(first.thread, text)
            with books.store.transaction():
                drafts = [save(draft.but(stored_as=post)) for draft in drafts]
    except ForumError as error:
        with books.store.transaction():
            return [_failed(books, draft, error) for draft in drafts]
    alerts.report(books, "flood", None)
    return drafts


def _failed(books: Books, draft: Draft, error: ForumError) -> Draft:
    if isinstance(error, ObstacleError):
        return give_up(books, draft, error)
    if isinstance(error, OutcomeUnknownError):
        return books.store.drafts.save(
            draft.but(problem=Translatable("{error} It is being looked for.", error=error))
        )
    if isinstance(error, QueuedError):
        problem = Translatable(
            "{error} It counts as sent once it shows in the thread.", error=error
        )
        return in_doubt(books, draft, problem)
    if isinstance(error, FloodError):
        alerts.report(books, "flood", str(error))
    failures = TRIES if isinstance(error, RefusedError) else not isinstance(error, TooSoonError)
    return stayed_in(books, draft, str(error), failures)


def _delivered(books: Books, draft: Draft, post: int | None = None) -> Draft:
    """Notes a private message or an edit as out, since the forum's answer has proved that."""
    with books.store.transaction():
        draft, entries = note_out(books, draft, books.clock.now(), post)
        books.record(*entries)
        if draft.to:
            sent_folder.expect_copy(books, draft.to)
    return draft


def _report_stuck(books: Books) -> None:
    """Raise one alert for all drafts that cannot be sent: a locked thread stops every post."""
    stuck = [draft for draft in books.store.drafts.having("approved", "sending") if is_stuck(draft)]
    lines = [
        Translatable(
            "Draft {draft}{recipient} cannot be sent: {problem}",
            draft=draft.id,
            recipient=Translatable(" for {name}", name=draft.to) if draft.to else "",
            problem=draft.problem,
        )
        for draft in stuck
    ]
    advice = Translatable(
        "It is tried again every half hour. Or deliver it yourself: `adjutantas sent`."
    )
    problem = joined(*lines, advice) if stuck else None
    books.store.alerts.report("outbox", problem, books.now(), (f"Draft {d.id} " for d in stuck))
