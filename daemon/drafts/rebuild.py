"""Rebuilds the draft of a phase announcement from its post, when a restore has lost the draft."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from rapidfuzz import fuzz

from daemon.books.campaign import Books
from daemon.drafts.refresh import compose, make_writer
from db.drafts import Draft
from parsers import announcement
from parsers.bbcode import without_tags
from rules.due import KIND_OF_STEP, Due, next_step
from rules.facts.actions import Announce, Announced, ListedBattle
from rules.master.announced import announced
from rules.master.phases import BEGINS, deadline_for
from templates.language import Formats

_DAYS_DRAFTED_BEFORE = range(15)


def next_announcement(books: Books) -> Draft | None:
    """The unsaved draft that would end the present phase now, whether or not it is due."""
    item = _next_due(books)
    return compose(books, make_writer(books), item, None) if item else None


def _next_due(books: Books) -> Due | None:
    state = books.state()
    step = next_step(state)
    return Due(f"{step}:{state.turn}", KIND_OF_STEP[step], step=step) if step else None


def as_posted(books: Books, draft: Draft, shown: str) -> Draft:
    """The draft with the posted words as its text, and the facts that they state in its step."""
    step = draft.step
    assert step is not None
    step = step.model_copy(update={"deadline": _deadline(books, step, shown)})
    if step.do == "open_turn":
        named = tuple(name for name in step.neutral if name in shown)
        neutral = announcement.new_neutral(shown, books.state()) or named
        step = step.model_copy(update={"neutral": neutral})
    else:
        step = _telling(step, announced(books.state_after([_read_back(books, step, shown)])))
    return draft.but(step=step, generated=_written(books, step), edited=shown)


def _deadline(books: Books, step: Announce, shown: str) -> datetime | None:
    """The deadline that the post gives. It depends on the day when the text was drafted."""
    formats, calendar = Formats(books.config.campaign.language), books.state().pack.calendar
    for days in _DAYS_DRAFTED_BEFORE:
        deadline = deadline_for(BEGINS[step.do], calendar, books.now() - timedelta(days=days))
        if deadline and formats.deadline(deadline, books.config.zone) in shown:
            return deadline
    return step.deadline


def _read_back(books: Books, step: Announce, shown: str) -> Announce:
    """The step, binding the battles and points that the post lists."""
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
    """The battles, each with the end that makes the summary agree with the post.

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
        yield battle.model_copy(update={"status": "played", "winner": side})
    for status in ("cancelled", "pending"):
        yield battle.model_copy(update={"status": status, "winner": None})


def _telling(step: Announce, told: Announced) -> Announce:
    return step.model_copy(update={"announced": told})


def _written(books: Books, step: Announce) -> str:
    item = _next_due(books)
    assert item is not None
    return make_writer(books).write(item, books.state_after([step])).body
