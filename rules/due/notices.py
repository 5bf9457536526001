"""The texts that answer no message: notices to the club, rulings, reminders and briefings."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from rules.due.occasions import Announcement, Due
from rules.due.schedule import owing
from rules.state.campaign import Campaign
from rules.state.records import Correction


def notices_due(state: Campaign, now: datetime) -> Iterator[Due]:
    """The posts that end no phase, such as a correction or a new deadline."""
    if state.phase == "registration":
        kind: Announcement = "deal" if state.dealt else "registration"
        yield Due(kind, kind)
    if state.extension and state.deadline and now < state.deadline:
        yield Due(extension_key(state.extension.entry), "extension")
    for correction in state.corrections:
        yield Due(correction_key(correction), "correction", correction=correction)
    for repricing in state.repricings:
        yield Due(f"amendment:{repricing.source.entry}", "amendment", repricing=repricing)
    if state.revisions:
        yield Due(f"finale:{state.revisions[-1]}", "finale")


def told_entries(state: Campaign) -> set[int]:
    """The journal entries that the club knows of from a post that ends no phase."""
    keys = (key.split(":") for key in state.told)
    told = {int(key[1]) for key in keys if key[0] in ("correction", "extension", "amendment")}
    # The deal and a revised finale each tell of all that came before them.
    whole = [entry for entry in state.revisions if f"finale:{entry}" in state.told]
    if state.dealt and "deal" in state.told:
        whole.append(state.dealt.entry)
    return told.union(range(1, max(whole, default=0) + 1))


def rulings_due(state: Campaign) -> Iterator[Due]:
    """Word to both sides of a battle that the master cancels, or decides after their reports."""
    for battle in state.current:
        ruling = battle.result.source if battle.final and battle.result else None
        is_ruled = battle.reports and ruling and ruling.channel == "entry"
        if (
            battle.defender
            and battle.closed_in is None
            and (is_ruled or battle.status == "cancelled")
        ):
            occasion = f"ruling:{battle.number}:{ruling.entry if ruling else 'cancelled'}"
            for side in battle.sides:
                if state.plays(side) and side != state.master.name:
                    yield Due(f"{occasion}:{side}", "ruling", side, battle=battle.number)


def extension_key(entry: int) -> str:
    return f"extension:{entry}"


def correction_key(correction: Correction) -> str:
    key = f"correction:{correction.source.entry}"
    return f"{key}:{correction.repeat}" if correction.repeat else key


def reminders_due(state: Campaign, now: datetime) -> Iterator[Due]:
    """One reminder, shortly before the deadline, for each player whom the phase waits for."""
    notice = timedelta(hours=state.pack.calendar.reminder_hours)
    if state.deadline is None or not timedelta(0) < state.deadline - now <= notice:
        return
    asking = {question.author for question in state.questions.values()}
    for name in owing(state):
        if name not in asking and name != state.master.name:
            yield Due(f"reminder:{state.turn}:{state.phase}:{name}", "reminder", name)


def briefings_due(state: Campaign) -> Iterator[Due]:
    """A briefing for each side of each battle that is still to be played."""
    if state.phase != "execution":
        return
    for battle in state.current:
        for side in battle.sides:
            if battle.status == "pending" and state.plays(side) and side != state.master.name:
                yield Due(
                    f"briefing:{battle.number}:{side}", "briefing", side, battle=battle.number
                )
