"""Sends what is approved: in order, clear of flood control, never stale and never twice."""

from collections import Counter
from datetime import timedelta

from daemon.books.campaign import Books
from daemon.cycle.fetch.outbox import expect_copy
from daemon.cycle.known.posts import KnownPosts
from daemon.cycle.poll import poll
from daemon.cycle.record.match_drafts import next_part
from daemon.cycle.report import CycleReport
from daemon.cycle.send.standings_post import ObstacleError, edit_standings, give_up
from daemon.drafts.delivery import (
    TRIES,
    is_put_off,
    is_stuck,
    mark_part_sent,
    mark_unsent,
    mark_unsure,
)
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
from db.memory import PAUSED_UNTIL
from rules.facts.journal import numbered, versions
from rules.facts.messages import Message, Sent
from rules.facts.text import Translatable, joined

_LONGEST_WAIT = timedelta(minutes=2)
"""How long a cycle waits for flood control. What must wait longer is left to a later one."""
_LONGEST_POLL = timedelta(minutes=15)
"""How long a poll may take. Across a laptop's sleep, what it read first goes out of date."""
_ROUNDS_PER_PART = 5
"""How often a cycle tries one part, since mail that keeps coming restarts the forum's timer."""
_BETWEEN_REPLIES = "\n\n"

_Rounds = Counter[tuple[int, int]]
"""How often this cycle has tried each part, by its draft's id and the parts sent before it."""


def send_approved(books: Books, forum: Forum, report: CycleReport) -> None:
    """Sends the approved drafts, each after a poll of its own.

    A post counts as sent only once a further poll has found it.
    """
    rounds: _Rounds = Counter()

    def polled_whole(*, thorough: bool = False, outbox: bool = False) -> bool:
        began = books.clock.now()
        batch = poll(books, forum, report, thorough=thorough, outbox=outbox)
        return batch.whole and books.clock.now() - began < _LONGEST_POLL

    while (draft := _next(books, forum, rounds)) and _wait(books, forum, draft):
        rounds[draft.id, draft.parts_sent] += 1
        if not polled_whole(thorough=draft.step is not None, outbox=draft.to is not None):
            break
        if not (claimed := _claim(books, forum, draft, rounds)):
            continue
        draft = _send(books, forum, claimed)[0]
        if draft.status == "sent":
            report.add_sent(draft)
        elif draft.stored_as and not polled_whole():
            break
    _report_stuck(books)
    ready_at = min(forum.ready_at("post"), forum.ready_at("pm"))
    is_paused = ready_at > books.clock.now() + _LONGEST_WAIT
    books.store.memory.set_time(PAUSED_UNTIL, ready_at if is_paused else None)


def _channel(draft: Draft) -> Channel:
    return "pm" if draft.to else "post"


def _next(books: Books, forum: Forum, rounds: _Rounds) -> Draft | None:
    """Returns the draft to send next, if any.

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
    """Sleeps until flood control allows it. False if the daemon's stopping cut that short."""
    ready_at = forum.ready_at(_channel(draft))
    if (wait := (ready_at - books.clock.now()).total_seconds()) > 0:
        books.clock.sleep(wait + 0.1)
    return books.clock.now() >= ready_at


def _claim(books: Books, forum: Forum, seen: Draft, rounds: _Rounds) -> list[Draft]:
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
            _check_room(books, forum, first.thread, text)
            post = forum.post(first.thread, text)
            with books.store.transaction():
                drafts = [save(draft.but(stored_as=post)) for draft in drafts]
    except ForumError as error:
        with books.store.transaction():
            return [_failed(books, draft, error) for draft in drafts]
    books.alert("flood", None)
    return drafts


def _check_room(books: Books, forum: Forum, thread: int, text: str) -> None:
    """Refuses a text that the forum would merge into a post with too little room for it.

    No page says whether a thread merges posts, so it is known only from an earlier merge.
    """
    journal, last = books.journal(), max(KnownPosts(books).standing_in(thread), default=None)
    if last is None:
        return
    written = versions(journal, f"post:{last}")
    first, shown = written[0], written[-1].text
    markers = [marker[0] for marker in forum.habits.merge_marker.finditer(shown)]
    if not (isinstance(first, Message) and first.official and markers):
        return
    # The forum also stores the tags, which only the texts that we sent still have.
    sent = [entry.text for _, entry in numbered(journal, Sent) if entry.posts == (last,)]
    held = max(shown, "\n".join([*sent, *markers]), key=len)
    if len(forum.split(f"{held}\n{text}")) > 1:
        raise RefusedError(
            Translatable(
                "The forum would merge it into post {last}, and cut it short there. Have "
                "someone post in thread {thread} from another account.",
                last=last,
                thread=thread,
            )
        )


def _failed(books: Books, draft: Draft, error: ForumError) -> Draft:
    """Notes on a draft what a failure to send it means."""
    if isinstance(error, ObstacleError):
        return give_up(books, draft, error)
    if isinstance(error, OutcomeUnknownError):
        problem = Translatable("{error} It is being looked for.", error=error)
        return books.store.drafts.save(draft.but(problem=problem))
    if isinstance(error, QueuedError):
        problem = Translatable(
            "{error} It counts as sent once it shows in the thread.", error=error
        )
        return mark_unsure(books, draft, problem)
    if isinstance(error, FloodError):
        books.alert("flood", str(error))
    if isinstance(error, RefusedError):
        return mark_unsent(books, draft, str(error), failures=TRIES)
    return mark_unsent(
        books, draft, str(error), failures=0 if isinstance(error, TooSoonError) else 1
    )


def _delivered(books: Books, draft: Draft, post: int | None = None) -> Draft:
    """Notes a private message or an edit as out, since the forum's answer has proved that."""
    with books.store.transaction():
        draft, entries = mark_part_sent(books, draft, books.clock.now(), post)
        books.record(*entries)
        if draft.to:
            expect_copy(books, draft.to)
    return draft


def _report_stuck(books: Books) -> None:
    """Raises one alert for all drafts that cannot be sent: a locked thread stops every post."""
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
    books.alert("outbox", problem, about=(f"Draft {draft.id} " for draft in stuck))
