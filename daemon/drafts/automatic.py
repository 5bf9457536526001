"""Approves routine drafts for the master, where he has chosen that they go out automatically."""

from typing import get_args

from daemon.books.campaign import Books
from db.drafts import Draft
from rules.due.occasions import Routine
from rules.facts.value import Value

_SWITCH = "automatic"


class _Switch(Value):
    """The master's last use of the switch for automatic sending."""

    on: bool
    configured: tuple[str, ...]
    """`daemon.send_automatically` at the time. Once he changes that, it counts again."""


def automatic_kinds(books: Books) -> tuple[str, ...]:
    """Returns the kinds that go out unapproved, by the switch or the setting: his later choice."""
    configured = books.config.daemon.send_automatically
    stored = books.store.memory.get(_SWITCH)
    if not stored:
        return configured
    switch = _Switch.model_validate_json(stored)
    if switch.configured != configured:
        books.store.memory.forget(_SWITCH)
        return configured
    return get_args(Routine) if switch.on else ()


def switch_automatic(books: Books, on: bool) -> None:
    """Turns automatic sending on or off for every routine kind."""
    switch = _Switch(on=on, configured=books.config.daemon.send_automatically)
    books.store.memory.set(_SWITCH, switch.model_dump_json())


def approved_if_automatic(draft: Draft, old: Draft | None, kinds: tuple[str, ...]) -> Draft:
    """Approves a draft of one of these kinds, or takes back such an approval of another kind.

    It approves only a text that is new and untouched: one that he held back or edited stays his.
    """
    if draft.kind not in kinds:
        taken_back = draft.automatic and draft.status == "approved"
        return draft.but(status="waiting", automatic=False) if taken_back else draft
    untouched = old is None or (old.status == "approved" and old.edited is None)
    if untouched and draft.status == "waiting":
        return draft.but(status="approved", outdated=None, automatic=True)
    return draft
