"""Keeps the drafts in step with what is due, and voids an approval whose facts have changed."""

from collections.abc import Iterable
from datetime import datetime

from daemon.books.campaign import Books
from daemon.books.letters import information_due
from daemon.drafts.automatic import approved_if_automatic, automatic_kinds
from daemon.drafts.compose import compose, make_writer, own_templates, thread_links
from daemon.drafts.edits import with_words
from daemon.drafts.overtaken import report_overtaken, without_repeats
from daemon.drafts.standings import keeps_standings, with_standings
from db.drafts import LIVE, Draft, DraftVersion
from db.memory import POLL_FAILING
from rules.due import due
from rules.due.occasions import Due
from rules.due.replies import REPLY_LIMIT, past_reply_limit
from rules.due.schedule import next_step
from rules.facts.actions import Announce
from rules.facts.text import Translatable, joined
from rules.master.roster import without_account
from rules.state.campaign import Campaign

_VERSIONS_KEPT = 10


def refresh_drafts(books: Books) -> None:
    """Brings the drafts into line with what is due.

    It is cheap when nothing has changed: it neither replays the journal nor renders a text.
    """
    with books.store.transaction():
        now = books.clock.surely_reached().astimezone(books.config.zone)
        live = books.store.drafts.having(*LIVE)
        wanted, automatic = _wanted(books, live, now), automatic_kinds(books)
        choices = own_templates(books), automatic, keeps_standings(books)
        journal = len(books.journal()), books.store.connection.rollbacks
        facts = journal, [item.key for item in wanted], now.date(), choices, thread_links(books)
        if books.drafted_for != (facts, _outline(live)):
            _redraft(books, wanted, live, automatic)
            _report_reply_limit(books)
            books.drafted_for = facts, _outline(books.store.drafts.having(*LIVE))


def _wanted(books: Books, live: list[Draft], now: datetime) -> list[Due]:
    """Returns what should have a draft now."""
    state = books.state()
    wanted = _deliverable(books, [*information_due(books), *due(state, now)])
    if books.store.memory.get(POLL_FAILING) and not state.called:
        drafted = {draft.key for draft in live}
        wanted = [item for item in wanted if item.key in drafted or not _rests_on_silence(item)]
    return without_repeats(wanted, live)


def _redraft(
    books: Books, wanted: list[Due], live: list[Draft], automatic: tuple[str, ...]
) -> None:
    """Writes each wanted draft from the present facts, and lets the other live ones lapse."""
    writer, stored = make_writer(books), {draft.key: draft for draft in live}
    stored |= _revived(books, [item.key for item in wanted if item.key not in stored])
    for item in wanted:
        old = stored.pop(item.key, None)
        if old is None or not _is_under_way(old):
            new = _merge(old, compose(books, writer, item, old))
            new = with_standings(books, writer, new, old)
            if (new := approved_if_automatic(new, old, automatic)) != old:
                books.store.drafts.save(new)
    _lapse(books, stored.values())
    books.alert("template", joined(*writer.problems, by="\n"), about=writer.problems)


def _lapse(books: Books, undue: Iterable[Draft]) -> None:
    """Puts away the drafts that are no longer due, but for those that must be kept."""
    lapsing = [draft for draft in undue if not _outlasts_its_occasion(draft, books.state())]
    for old in lapsing:
        books.store.drafts.save(old.but(status="lapsed", turned_down=old.status == "rejected"))
    if not books.restored_at():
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
    books.alert("replies", problem if names else None, about=names)


def _revived(books: Books, keys: list[str]) -> dict[str, Draft]:
    """Brings back the lapsed drafts of these keys that he had edited or rejected.

    An occasion may pass and return, as with a dispute. His edit or rejection still holds.
    """
    drafts = books.store.drafts
    return {
        key: drafts.save(draft.but(status="rejected" if draft.turned_down else "waiting"))
        for key, draft in (drafts.lapsed(keys) if keys else {}).items()
        if draft.turned_down or draft.edited is not None
    }


def _outline(live: list[Draft]) -> list[tuple[int, bool]]:
    return [(draft.id, _is_under_way(draft)) for draft in live]


def _is_under_way(draft: Draft) -> bool:
    """Whether some of it may be on the forum, so that its text is no longer ours to change."""
    return draft.maybe_out or draft.parts_sent > 0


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
    return draft.maybe_out


def is_next(step: Announce, state: Campaign) -> bool:
    """Whether a step still ends the present phase: the master may have announced that himself."""
    return step.do == next_step(state) and (step.saw or 0) >= state.since.entry


def _rests_on_silence(item: Due) -> bool:
    """Whether it takes a player to have said nothing, which only a whole poll can show."""
    return item.step is not None or item.kind == "reminder"


def _deliverable(books: Books, items: list[Due]) -> list[Due]:
    """Leaves out what is due to a player whose account is not known, and warns of that."""
    unknown = without_account(books.state())
    deliverable = [item for item in items if item.to not in unknown]
    matters = len(deliverable) < len(items)
    problem = Translatable(
        "No forum account is known for {unknown}, so they get no private messages. Link "
        "each with `adjutantas admit NAME --account NUMBER`.",
        unknown=", ".join(unknown),
    )
    books.alert("accounts", problem if matters else None, about=unknown)
    return deliverable


def _merge(old: Draft | None, fresh: Draft) -> Draft:
    """Returns the stored draft with the fresh facts, and his own words merged onto them."""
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
