"""Keeps the drafts in step with what is due, and voids an approval whose facts have changed."""

from datetime import datetime, timedelta

from daemon.books.campaign import Books, own_files
from daemon.books.letters import information_due
from daemon.books.watched import watched_threads
from daemon.drafts.automatic import approved_if_automatic, automatic_kinds
from daemon.drafts.edits import with_words
from daemon.drafts.overtaken import report_overtaken, without_repeats
from daemon.drafts.standings import keeps_standings, with_standings
from db.drafts import Draft, DraftVersion
from db.memory import RESTORED
from rules.due import REPLY_LIMIT, Due, due, next_step, open_questions, past_reply_limit
from rules.facts.actions import Announce
from rules.facts.errors import AdjutantasError
from rules.facts.journal import times, versions
from rules.facts.messages import Message
from rules.facts.readings import Step
from rules.facts.text import Translatable, joined
from rules.master.announced import announced
from rules.master.deal import next_neutral
from rules.master.phases import BEGINS, deadline_for
from rules.state.campaign import Campaign
from templates.writer import Links, Writer

POLL_FAILING = "poll.failing"
"""In memory from the start of a poll until one ends with everything read."""

_POSTED_BEFORE = Translatable(
    "An earlier version is already on the forum, and this one replaces it."
)
_VERSIONS_KEPT = 10
_DEADLINE_SLACK = timedelta(hours=25)


def refresh_drafts(books: Books) -> None:
    """Bring the drafts into line with what is due.

    Cheap when nothing has changed: it neither replays the journal nor renders a text.
    """
    with books.store.transaction():
        state, now = books.state(), books.clock.surely_reached().astimezone(books.config.zone)
        wanted = _deliverable(books, [*information_due(books), *due(state, now)])
        if books.store.memory.get(POLL_FAILING) and not state.called:
            drafted = {draft.key for draft in _live(books)}
            wanted = [i for i in wanted if i.key in drafted or not _rests_on_silence(i)]
        wanted = without_repeats(wanted, _live(books))
        automatic = automatic_kinds(books)
        choices = _overrides(books), automatic, keeps_standings(books)
        journal = len(books.journal()), books.store.connection.rollbacks
        facts = journal, [item.key for item in wanted], now.date(), choices, _links(books)
        if books.drafted_for == (facts, _outline(books)):
            return
        writer = make_writer(books)
        ids = {draft.key: draft.id for draft in _live(books)}
        ids |= _revived(books, [item.key for item in wanted if item.key not in ids])
        for item in wanted:
            old = books.store.drafts.get(ids.pop(item.key)) if item.key in ids else None
            if old is None or not _is_under_way(old):
                new = _merge(old, compose(books, writer, item, old))
                new = with_standings(books, writer, new, old)
                if (new := approved_if_automatic(new, old, automatic)) != old:
                    books.store.drafts.save(new)
        _lapse(books, [d for d in _live(books) if d.id in ids.values()])
        books.store.alerts.report(
            "template", joined(*writer.problems, by="\n"), now, writer.problems
        )
        _report_reply_limit(books)
        books.drafted_for = facts, _outline(books)


def _lapse(books: Books, undue: list[Draft]) -> None:
    """Puts away the drafts that are no longer due, but for those that must be kept."""
    lapsing = [draft for draft in undue if not _outlasts_its_occasion(draft, books.state())]
    for old in lapsing:
        books.store.drafts.save(old.but(status="lapsed", turned_down=old.status == "rejected"))
    if not restored_at(books):
        report_overtaken(books, lapsing)


def _report_reply_limit(books: Books) -> None:
    names = list(past_reply_limit(books.state()))
    problem = Translatable(
        "{names} wrote more than {reply_limit} moves or unclear messages in this phase, "
        "perhaps by an auto-responder. Further ones still count, but get no reply until "
        "the next phase.",
        names=", ".join(names),
        reply_limit=REPLY_LIMIT,
    )
    books.store.alerts.report("replies", problem if names else None, books.now(), names)


def _live(books: Books) -> list[Draft]:
    return books.store.drafts.having("waiting", "approved", "sending", "unsure", "rejected")


def _revived(books: Books, keys: list[str]) -> dict[str, int]:
    """Bring back the lapsed drafts of these keys that he had edited or rejected.

    An occasion may pass and return, as with a dispute. His edit or rejection still holds.
    """
    lapsed = books.store.drafts.lapsed(keys) if keys else {}
    return {
        key: books.store.drafts.save(
            draft.but(status="rejected" if draft.turned_down else "waiting")
        ).id
        for key, draft in lapsed.items()
        if draft.turned_down or draft.edited is not None
    }


def _outline(books: Books) -> list[tuple[int, bool]]:
    return [(draft.id, _is_under_way(draft)) for draft in _live(books)]


def _is_under_way(draft: Draft) -> bool:
    """Whether some of it may be on the forum, so that its text is no longer ours to change."""
    return draft.status in ("sending", "unsure") or draft.parts_sent > 0


def _outlasts_its_occasion(draft: Draft, state: Campaign) -> bool:
    """Whether a draft that is no longer due must be kept.

    An announcement binds from its first part, so news does not stop the rest of it. The
    standings that follow one hold until the phase ends.
    """
    if draft.kind == "own":
        return draft.status != "rejected"
    if draft.kind == "standings" and draft.phase == state.phase:
        return True
    if draft.parts_sent and draft.status == "approved":
        return draft.step is not None and is_next(draft.step, state)
    return draft.status in ("sending", "unsure")


def is_next(step: Announce, state: Campaign) -> bool:
    """Whether it still ends the present phase: the master may have announced that himself."""
    return step.do == next_step(state) and (step.saw or 0) >= state.since.entry


def _rests_on_silence(item: Due) -> bool:
    """Whether it takes a player to have said nothing, which only a whole poll can show."""
    return item.step is not None or item.kind == "reminder"


def _deliverable(books: Books, items: list[Due]) -> list[Due]:
    """What is due to someone who can be reached. It warns of accounts that are not known."""
    state = books.state()
    unknown = [n for n in state.roster if not state.players[n].account and n != state.master.name]
    deliverable = [item for item in items if item.to not in unknown]
    matters = len(deliverable) < len(items)
    problem = Translatable(
        "No forum account is known for {unknown}, so they get no private messages. Link "
        "each with `adjutantas admit NAME --account NUMBER`.",
        unknown=", ".join(unknown),
    )
    books.store.alerts.report("accounts", problem if matters else None, books.now(), unknown)
    return deliverable


def _overrides(books: Books) -> dict[str, str]:
    try:
        overrides = own_files(books.config.folder / "templates", "*")
    except AdjutantasError as error:
        books.store.alerts.begin("template:file", str(error), books.now())
        return {}
    books.store.alerts.end("template:file", books.now())
    return overrides


def _links(books: Books) -> Links:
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
    config = books.config
    return Writer(config.campaign.language, config.zone, _links(books), _overrides(books))


def compose(books: Books, writer: Writer, item: Due, old: Draft | None) -> Draft:
    """Writes the draft of what is due, without saving it. `old` is the one that it replaces."""
    state = present = books.state()
    step = None
    if item.step:
        step = _step(books, item.step, old)
        state = books.state_after([step])
        if step.do != "open_turn":
            step = step.model_copy(update={"announced": announced(state)})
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
    # Midnight alone should not void an approval, nor a day that only our own clock has reached.
    if (
        approved
        and deadline
        and (abs(deadline - approved) <= _DEADLINE_SLACK or books.clock.in_doubt())
    ):
        deadline = approved
    return Announce(
        do=step,
        at=after_everything(books),
        neutral=next_neutral(state) if step == "open_turn" else (),
        deadline=deadline,
        saw=len(books.journal()),
    )


def after_everything(books: Books) -> datetime:
    """Now, unless the forum's clock runs ahead: the master acts after all that he has seen."""
    return max([books.now(), *times(books.journal())]).astimezone(books.config.zone)


def _thread(books: Books, item: Due) -> int:
    """The thread for a public draft. A reply goes where the player wrote."""
    if item.outcome:
        asked = versions(books.journal(), item.outcome.source.ref)[0]
        if isinstance(asked, Message) and asked.thread in watched_threads(books):
            return asked.thread
    if item.thread in watched_threads(books):
        return item.thread
    return books.config.threads.rules[0]


def _merge(old: Draft | None, fresh: Draft) -> Draft:
    """The stored draft with the fresh facts, and with the master's own words merged onto them."""
    if old is None:
        return fresh
    new = old.but(
        generated=fresh.generated,
        subject=fresh.subject,
        account=fresh.account,
        thread=fresh.thread,
        step=fresh.step,
        about=fresh.about,
        choices=fresh.choices,
        questions=fresh.questions,
    )
    new = with_words(new, old.edited, old.base)
    if new.collides and new.status == "approved":
        new = new.but(status="waiting")
    if _facts(new) == _facts(old) and set(new.questions) <= set(old.questions):
        return new
    # A routine message that he turned down stays down; an announcement is needed sooner or later.
    if old.status == "rejected" and old.step is None:
        return new.but(revision=old.revision + 1)
    he_relied_on_it = old.edited is not None or old.status == "approved"
    outdated = old.outdated or (old.generated if he_relied_on_it else None)
    # A text that collides does not tell of the step that is stored beside it.
    copied = () if old.collides else (DraftVersion(text=old.text, step=old.step),)
    return new.but(
        status="waiting",
        revision=old.revision + 1,
        outdated=None if outdated == new.generated else outdated,
        earlier=(*old.earlier, *copied)[-_VERSIONS_KEPT:],
    )


def _facts(draft: Draft) -> object:
    step = draft.step
    told = step and (step.neutral, step.deadline, step.announced and step.announced.battles)
    return draft.subject, draft.generated, draft.text, draft.account, draft.thread, told


def restored_at(books: Books) -> datetime | None:
    stored = books.store.memory.get(RESTORED)
    return datetime.fromisoformat(stored) if stored else None
