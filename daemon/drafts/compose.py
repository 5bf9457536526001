"""Composes the draft of something that is due: its words, its place and its step."""

from datetime import datetime, timedelta

from daemon.books.campaign import Books, own_files
from daemon.books.watched_threads import watched_threads
from db.drafts import Draft
from rules.due.occasions import Due
from rules.due.schedule import open_questions
from rules.facts.actions import Announce
from rules.facts.errors import AdjutantasError
from rules.facts.journal import times, versions
from rules.facts.messages import Message
from rules.facts.readings import Step
from rules.facts.text import Translatable
from rules.master.announced import announced
from rules.master.deal import next_neutral
from rules.master.phases import BEGINS, deadline_for
from templates.writer import Links, Writer

_POSTED_BEFORE = Translatable(
    "An earlier version is already on the forum, and this one replaces it."
)
_DEADLINE_SLACK = timedelta(hours=25)


def compose(books: Books, writer: Writer, item: Due, old: Draft | None) -> Draft:
    """Writes the draft of what is due, without saving it. `old` is the one that it replaces."""
    state = present = books.state()
    step = None
    if item.step:
        step = _step(books, item.step, old)
        state = books.state_after([step])
        if step.do != "open_turn":
            step = step.but(announced=announced(state))
    text = writer.write(item, state)
    return Draft(
        key=item.key,
        kind=item.kind,
        created=books.now(),
        phase=present.phase,
        to=item.to,
        account=present.players[item.to].account if item.to else None,
        thread=None if item.to else _thread(books, item),
        subject=text.subject,
        generated=text.body,
        step=step,
        about=item.about,
        choices=item.choices,
        problem=_POSTED_BEFORE if item.key in present.told else None,
        questions=tuple(q.source.ref for q in open_questions(present)) if step else (),
    )


def _step(books: Books, step: Step, old: Draft | None) -> Announce:
    state = books.state()
    deadline = deadline_for(BEGINS[step], state.pack.calendar, books.now())
    approved = old.step.deadline if old and old.step and old.status == "approved" else None
    if approved and deadline:
        # Midnight alone should not void an approval, nor a day that only our own clock has reached.
        holds = abs(deadline - approved) <= _DEADLINE_SLACK or books.clock.in_doubt()
        deadline = approved if holds else deadline
    return Announce(
        do=step,
        at=after_everything(books),
        neutral=next_neutral(state) if step == "open_turn" else (),
        deadline=deadline,
        saw=len(books.journal()),
    )


def after_everything(books: Books) -> datetime:
    """Returns now, or the journal's latest time if later: he acts after all that he has seen."""
    return max([books.now(), *times(books.journal())]).astimezone(books.config.zone)


def _thread(books: Books, item: Due) -> int:
    """Returns the thread for a public draft. A reply goes where the player wrote."""
    if item.outcome:
        asked = versions(books.journal(), item.outcome.source.ref)[0]
        if isinstance(asked, Message) and asked.thread in watched_threads(books):
            return asked.thread
    if item.thread in watched_threads(books):
        return item.thread
    return books.config.threads.rules[0]


def own_templates(books: Books) -> dict[str, str]:
    """Reads the master's own templates. If one cannot be read, he is told and none is used."""
    try:
        overrides = own_files(books.config.folder / "templates", "*")
    except AdjutantasError as error:
        books.alert("template:file", str(error))
        return {}
    books.alert("template:file", None)
    return overrides


def thread_links(books: Books) -> Links:
    threads = books.config.threads

    def first(ids: tuple[int, ...]) -> str | None:
        return books.store.memory.get(f"thread.{(ids or threads.rules)[0]}.url")

    return Links(
        rules=first(threads.rules),
        discussion=first(threads.discussion),
        results=first(threads.results or threads.discussion),
        standings=books.config.campaign.standings_url,
    )


def make_writer(books: Books) -> Writer:
    """Returns a writer in the campaign's language, with its links and the master's templates."""
    config = books.config
    return Writer(config.campaign.language, config.zone, thread_links(books), own_templates(books))
