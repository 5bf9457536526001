"""Keeps the drafts in step with what is due, and voids an approval whose facts have changed."""

from datetime import datetime, timedelta

from daemon.desk import Desk, own_files
from db.drafts import Draft, Heading, Version
from db.memory import RESTORED
from rules.actions import Announce
from rules.announced import announced
from rules.deal import next_neutral
from rules.due import Due, due, next_step, open_questions
from rules.errors import AdjutantasError
from rules.messages import Message
from rules.phases import BEGINS, deadline_for
from rules.readings import Step
from rules.state import Campaign
from templates.writer import Links, Writer

POLL_FAILING = "poll.failing"
"""In memory from the start of a poll until one ends with everything read."""

_POSTED_BEFORE = "An earlier version is already on the forum, and this one replaces it."
_VERSIONS_KEPT = 10
_DEADLINE_SLACK = timedelta(hours=25)


def refresh_drafts(desk: Desk) -> None:
    """Cheap when nothing has changed: it neither replays the journal nor renders a text."""
    with desk.store.transaction():
        state, now = desk.state(), desk.now()
        wanted = _deliverable(desk, due(state, now))
        if desk.store.memory.get(POLL_FAILING) and not state.called:
            drafted = {draft.key for draft in _live(desk)}
            wanted = [i for i in wanted if i.key in drafted or not _rests_on_silence(i)]
        overrides = _overrides(desk)
        books = len(desk.journal()), desk.store.connection.rollbacks
        facts = books, [item.key for item in wanted], now.date(), overrides, _links(desk)
        if desk.drafted_for == (facts, _outline(desk)):
            return
        writer = Writer(desk.config.campaign.language, desk.config.zone, _links(desk), overrides)
        ids = {draft.key: draft.id for draft in _live(desk)}
        ids |= _revived(desk, [item.key for item in wanted if item.key not in ids])
        for item in wanted:
            old = desk.store.drafts.get(ids.pop(item.key)) if item.key in ids else None
            if old is None or not _is_under_way(old):
                new = _merge(old, _compose(desk, writer, item, old))
                if (new := _approved_if_routine(desk, new, old)) != old:
                    desk.store.drafts.save(new)
        for old in filter(None, map(desk.store.drafts.get, ids.values())):
            if not _outlasts_its_occasion(old, state):
                desk.store.drafts.save(
                    old.but(status="lapsed", turned_down=old.status == "rejected")
                )
        desk.store.alerts.report("template", "\n".join(writer.problems), now, writer.problems)
        desk.drafted_for = facts, _outline(desk)


def _live(desk: Desk) -> list[Heading]:
    return desk.store.drafts.headings("waiting", "approved", "sending", "unsure", "rejected")


def _revived(desk: Desk, keys: list[str]) -> dict[str, int]:
    """An occasion may pass and return, as with a dispute. His edit or rejection still holds."""
    lapsed = desk.store.drafts.lapsed(keys) if keys else {}
    return {
        key: desk.store.drafts.save(
            draft.but(status="rejected" if draft.turned_down else "waiting")
        ).id
        for key, draft in lapsed.items()
        if draft.turned_down or draft.edited is not None
    }


def _outline(desk: Desk) -> list[tuple[int, bool]]:
    return [(draft.id, _is_under_way(draft)) for draft in _live(desk)]


def _is_under_way(draft: Draft | Heading) -> bool:
    """Some of it may be on the forum, so its text is no longer ours to change."""
    return draft.status in ("sending", "unsure") or draft.parts_sent > 0


def _outlasts_its_occasion(draft: Draft, state: Campaign) -> bool:
    """An announcement binds from its first part, so news does not stop the rest of it."""
    if draft.parts_sent and draft.status == "approved":
        return draft.step is not None and is_next(draft.step, state)
    return draft.status in ("sending", "unsure")


def is_next(step: Announce, state: Campaign) -> bool:
    """Whether it still ends the present phase: the master may have announced that himself."""
    return step.do == next_step(state) and (step.saw or 0) >= state.since.entry


def _rests_on_silence(item: Due) -> bool:
    """It takes a player to have said nothing, which only a whole poll can show."""
    return item.step is not None or item.kind == "reminder"


def _deliverable(desk: Desk, items: list[Due]) -> list[Due]:
    """Warns of players whose account is not known, once that costs something."""
    state = desk.state()
    unknown = [n for n in state.roster if not state.players[n].account and n != state.master.name]
    deliverable = [item for item in items if item.to not in unknown]
    unopened = desk.store.mail.having("unopened") if unknown and state.in_planning else []
    matters = len(deliverable) < len(items) or any(m.seen >= state.since.at for m in unopened)
    problem = (
        f"No forum account is known for {', '.join(unknown)}. They get no private messages, and "
        "theirs stay unopened if the forum spells them otherwise. "
        "Link each with `adjutantas admit NAME --account NUMBER`."
    )
    desk.store.alerts.report("accounts", problem if matters else None, desk.now(), unknown)
    return deliverable


def _overrides(desk: Desk) -> dict[str, str]:
    try:
        overrides = own_files(desk.config.folder / "templates", "*")
    except AdjutantasError as error:
        desk.store.alerts.begin("template:file", str(error), desk.now())
        return {}
    desk.store.alerts.end("template:file", desk.now())
    return overrides


def _links(desk: Desk) -> Links:
    threads = desk.config.threads

    def first(ids: tuple[int, ...]) -> str | None:
        return desk.store.memory.get(f"thread.{(ids or threads.rules)[0]}.url")

    return Links(
        rules=first(threads.rules),
        discussion=first(threads.discussion),
        results=first(threads.results or threads.discussion),
        standings=desk.config.campaign.standings_url,
    )


def _compose(desk: Desk, writer: Writer, item: Due, old: Draft | None) -> Draft:
    state = present = desk.state()
    step = None
    if item.step:
        step = _step(desk, item.step, old)
        state = desk.state_after([step])
        if step.do != "open_turn":
            step = step.model_copy(update={"announced": announced(state)})
    text = writer.write(item, state)
    return Draft(
        key=item.key,
        kind=item.kind,
        created=desk.now(),
        to=item.to,
        account=present.players[item.to].account if item.to else None,
        thread=None if item.to else _thread(desk, item),
        subject=text.subject,
        generated=text.body,
        step=step,
        problem=_POSTED_BEFORE if item.key in present.told else None,
        questions=tuple(q.source.ref for q in open_questions(present)) if step else (),
    )


def _step(desk: Desk, step: Step, old: Draft | None) -> Announce:
    state = desk.state()
    deadline = deadline_for(BEGINS[step], state.pack.calendar, desk.now())
    approved = old.step.deadline if old and old.step and old.status == "approved" else None
    # Midnight alone should not void an approval.
    if approved and deadline and abs(deadline - approved) <= _DEADLINE_SLACK:
        deadline = approved
    return Announce(
        do=step,
        at=after_everything(desk),
        neutral=next_neutral(state) if step == "open_turn" else (),
        deadline=deadline,
        saw=len(desk.journal()),
    )


def after_everything(desk: Desk) -> datetime:
    """Now, unless the forum's clock runs ahead: the master acts after all that he has seen."""
    now = desk.now()
    return max(now, desk.journal().lookup.latest or now).astimezone(desk.config.zone)


def _thread(desk: Desk, item: Due) -> int:
    """A reply goes where the player wrote."""
    if item.outcome:
        journal = desk.journal()
        versions = journal.pick(journal.lookup.versions(item.outcome.source.ref))
        asked = next(entry for _, entry in versions if isinstance(entry, Message))
        if asked.thread in desk.config.threads.every:
            return asked.thread
    return desk.config.threads.rules[0]


def _merge(old: Draft | None, fresh: Draft) -> Draft:
    """The stored draft with the fresh facts. The master's own words are never thrown away."""
    if old is None:
        return fresh
    new = old.but(
        generated=fresh.generated,
        subject=fresh.subject,
        account=fresh.account,
        thread=fresh.thread,
        step=fresh.step,
        questions=fresh.questions,
    )
    if _facts(new) == _facts(old) and set(new.questions) <= set(old.questions):
        return new
    # A routine message that he turned down stays down; an announcement is needed sooner or later.
    if old.status == "rejected" and old.step is None:
        return new.but(revision=old.revision + 1)
    he_relied_on_it = old.edited is not None or old.status == "approved"
    outdated = old.outdated or (old.generated if he_relied_on_it else None)
    return new.but(
        status="waiting",
        revision=old.revision + 1,
        outdated=None if outdated == new.generated else outdated,
        earlier=(*old.earlier, Version(text=old.text, step=old.step))[-_VERSIONS_KEPT:],
    )


def _facts(draft: Draft) -> object:
    step = draft.step
    told = step and (step.neutral, step.deadline, step.announced and step.announced.battles)
    return draft.subject, draft.generated, draft.account, draft.thread, told


def _approved_if_routine(desk: Desk, draft: Draft, old: Draft | None) -> Draft:
    """Only a text that is new and untouched: one that he has held back or edited stays his."""
    automatic = draft.kind in desk.config.daemon.send_automatically
    untouched = old is None or (old.status == "approved" and old.edited is None)
    if automatic and untouched and draft.status == "waiting" and not _was_restored(desk):
        return draft.but(status="approved", outdated=None)
    return draft


def _was_restored(desk: Desk) -> bool:
    """In this phase. A backup does not know what went out after it was made."""
    restored = restored_at(desk)
    return restored is not None and desk.state().since.at < restored


def restored_at(desk: Desk) -> datetime | None:
    stored = desk.store.memory.get(RESTORED)
    return datetime.fromisoformat(stored) if stored else None
