"""Decides what the console folds away in the sealed round, since the master plays too (C4)."""

from collections.abc import Iterable

from db.drafts import Draft
from rules.diff import Change
from rules.facts.actions import Alias, Declare, Enter, Settle
from rules.facts.journal import Entry
from rules.facts.messages import Edit, Message, Sent
from rules.state.campaign import Campaign

_MAY_NAME_A_TARGET = Message | Edit | Sent | Declare | Enter | Settle | Alias
_SEALED_TOPICS = {"claim", "deflecting", "withdrawn", "attack", "battle"}


def covers_entry(state: Campaign, number: int, entry: Entry) -> bool:
    """Whether a journal entry is folded: anything said in this round may name a target."""
    if not isinstance(entry, _MAY_NAME_A_TARGET):
        return False
    is_announced = isinstance(entry, Sent) and entry.to is None
    of_this_round = number > state.since.entry or entry.at > state.since.at
    return state.phase == "sealed" and of_this_round and not is_announced


def covers_draft(state: Campaign, draft: Draft) -> bool:
    of_this_round = draft.sent_at is None or draft.sent_at >= state.since.at
    may_tell = draft.kind == "interim" or (draft.routine and draft.kind != "reminder")
    return state.phase == "sealed" and of_this_round and may_tell


def covers_preview(state: Campaign, changes: Iterable[Change], undone: Entry | None) -> bool:
    """Whether the preview of an action is folded.

    What the master has just picked himself is no secret from him, but what it replaces or
    collides with may be.
    """
    tells = any(change.at_close or change.topic in _SEALED_TOPICS for change in changes)
    return state.phase == "sealed" and (tells or isinstance(undone, _MAY_NAME_A_TARGET))
