"""Rebuilds the draft of a phase announcement from its post, when a restore has lost the draft."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from rapidfuzz import fuzz

from daemon.books.campaign import Books
from daemon.cycle.restore.merged_posts import last_words
from daemon.drafts.compose import compose, make_writer
from daemon.forum.protocol import Body, Forum, Post
from db.drafts import CHANGEABLE, Draft
from parsers import announcement
from parsers.bbcode import without_tags
from rules.due.occasions import KIND_OF_STEP, Due
from rules.due.schedule import next_step
from rules.facts.actions import Announce, Announced, ListedBattle
from rules.facts.readings import Chatter
from rules.facts.text import Translatable
from rules.master.announced import announced
from rules.master.phases import BEGINS, deadline_for
from rules.state.reader_view import Utterance
from templates.language import Formats

_DAYS_DRAFTED_BEFORE = range(15)
_HEADING_WORDS = 4


def expect_announcement(
    books: Books, then: Books, forum: Forum, post: Post, following: list[str]
) -> None:
    """If a post ends the present phase, makes the draft by which it will be recognised.

    `then` is the books with their clock at the post's time, and `following` has the words of the
    account's later posts in that thread.
    """
    shown, drafts, item = last_words(post), books.store.drafts, _next_due(then)
    if item is None:
        return
    draft = compose(then, make_writer(then), item, None)
    old = next((old for old in drafts.having(*CHANGEABLE) if old.key == draft.key), None)
    if old and forum.shows(old.text, Body("", whole=shown)):
        drafts.save(old.but(status="unsure"))
        return
    if draft.step is None or not _is_announcement(then, draft, shown, following):
        return
    step = _as_posted(then, draft.step, shown)
    generated = _written(then, step)
    rebuilt = draft.but(step=step, generated=generated, edited=shown)
    drafts.save(rebuilt.but(id=old.id if old else 0, status="unsure"))
    if not forum.shows(generated, Body("", whole=shown)) or step.announced != draft.step.announced:
        text = Translatable(
            "Post {post} announced what the restored books would have put otherwise ({kind}): you "
            "reworded it, or they lack a ruling or a move. The battles and points that it lists "
            "now bind. Compare the rest before you rule again.",
            post=post.id,
            kind=draft.kind,
        )
        books.notice(f"restored:{post.id}:{draft.key}", text)


def _is_announcement(books: Books, draft: Draft, shown: str, following: list[str]) -> bool:
    """Whether the words announce the draft's step: under its heading, or in the master's own way.

    His own words count only if the thread went on from them. Otherwise he is asked, as ever.
    """
    if _has_heading(draft, shown):
        return True
    if not following or any(_has_heading(draft, text) for text in following):
        return False
    state = books.state()
    reading = books.reader(Utterance("post", state.master.name, "", shown), state.scene())
    return isinstance(reading, Chatter) and bool(draft.step and reading.announces == draft.step.do)


def _has_heading(draft: Draft, shown: str) -> bool:
    """Whether a line begins as the draft does. Without a turn's number that may be a greeting."""
    heading = re.findall(r"\w+", without_tags(draft.generated).split("\n")[0])[:_HEADING_WORDS]
    lines = (re.findall(r"\w+", line)[: len(heading)] for line in shown.splitlines())
    return any(map(str.isdigit, heading)) and heading in lines


def _next_due(books: Books) -> Due | None:
    """Returns the announcement that would end the present phase, whether or not it is due."""
    state = books.state()
    step = next_step(state)
    return Due(f"{step}:{state.turn}", KIND_OF_STEP[step], step=step) if step else None


def _as_posted(books: Books, step: Announce, shown: str) -> Announce:
    """Returns the step with the facts that the posted words state."""
    step = step.but(deadline=_deadline(books, step, shown))
    if step.do == "open_turn":
        named = tuple(name for name in step.neutral if name in shown)
        neutral = announcement.new_neutral(shown, books.state()) or named
        return step.but(neutral=neutral)
    return _telling(step, announced(books.state_after([_read_back(books, step, shown)])))


def _deadline(books: Books, step: Announce, shown: str) -> datetime | None:
    """Returns the deadline that the post gives, which depends on the day of its drafting."""
    formats, calendar = Formats(books.config.campaign.language), books.state().pack.calendar
    for days in _DAYS_DRAFTED_BEFORE:
        deadline = deadline_for(BEGINS[step.do], calendar, books.now() - timedelta(days=days))
        if deadline and formats.deadline(deadline, books.config.zone) in shown:
            return deadline
    return step.deadline


def _read_back(books: Books, step: Announce, shown: str) -> Announce:
    """Returns the step, binding the battles and points that the post lists."""
    after = books.state_after([step])
    battles = announced(after).battles
    if step.do == "close_turn":
        battles = _likeliest_ends(books, step, battles, shown)
    elif listed := announcement.line_ups(shown, after):
        # Not every announcement lists the battles that are carried over.
        carried = {battle.number for battle in after.current if battle.carried}
        battles = (
            *(b for b in battles if b.number in carried),
            *(b for b in listed if b.number not in carried),
        )
    kpt = announcement.points(shown, after)
    return _telling(step, Announced(battles=battles, hands={}, kpt=kpt))


def _likeliest_ends(
    books: Books, step: Announce, battles: tuple[ListedBattle, ...], shown: str
) -> tuple[ListedBattle, ...]:
    """Returns the battles, each with the end that makes the summary agree with the post.

    A summary tells a winner only by bold type and headings, so each end is written out in turn.
    """

    def summary(trial: tuple[ListedBattle, ...]) -> str:
        return _written(books, _telling(step, Announced(battles=trial, hands={}, kpt={})))

    for battle in battles:
        heading = announcement.heading_over(battle.number, shown)
        if not heading or heading == announcement.heading_over(battle.number, summary(battles)):
            continue
        trials = (tuple(end if b is battle else b for b in battles) for end in _ends(battle))
        texts = {trial: summary(trial) for trial in trials}
        fitting = [
            t
            for t, text in texts.items()
            if announcement.heading_over(battle.number, text) == heading
        ]
        likeness = {trial: fuzz.ratio(without_tags(texts[trial]), shown) for trial in fitting}
        battles = max(likeness, key=likeness.__getitem__, default=battles)
    return battles


def _ends(battle: ListedBattle) -> Iterator[ListedBattle]:
    for side in (battle.attacker, battle.defender):
        yield battle.but(status="played", winner=side)
    for status in ("cancelled", "pending"):
        yield battle.but(status=status, winner=None)


def _telling(step: Announce, told: Announced) -> Announce:
    return step.but(announced=told)


def _written(books: Books, step: Announce) -> str:
    item = _next_due(books)
    assert item is not None
    return make_writer(books).write(item, books.state_after([step])).body
