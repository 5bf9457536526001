"""Keeps the forms that the master has lately sent, so that each preview has an address.

A page with an address survives Back and a reload, and can tell that it has been confirmed. What he
typed stays out of that address, since it may name a sealed target.
"""

import hashlib
import secrets

from pydantic import BaseModel, TypeAdapter
from werkzeug.datastructures import MultiDict

from daemon.console.context import books

_KEY = "console.proposals"
_KEPT = 30


class Proposal(BaseModel):
    """A form as it was last sent."""

    name: str
    fields: list[tuple[str, str]]
    entry: int | None = None
    """Its action's number in the journal, once it has been carried out."""


_ALL = TypeAdapter(dict[str, Proposal])


def new_id(fields: MultiDict[str, str]) -> str:
    """The id for a form that has none. One tap on a question has the same id if it is repeated."""
    if "tap" in fields:
        return hashlib.sha256(repr(sorted(fields.items())).encode()).hexdigest()[:16]
    return secrets.token_hex(8)


def find(proposal_id: str) -> Proposal | None:
    return _kept().get(proposal_id)


def keep(
    proposal_id: str, name: str, fields: MultiDict[str, str], entry: int | None = None
) -> None:
    proposal = Proposal(name=name, fields=list(fields.items(multi=True)), entry=entry)
    others = [pair for pair in _kept().items() if pair[0] != proposal_id]
    latest = dict([*others, (proposal_id, proposal)][-_KEPT:])
    books().store.memory.set(_KEY, _ALL.dump_json(latest).decode())


def _kept() -> dict[str, Proposal]:
    return _ALL.validate_json(books().store.memory.get(_KEY) or "{}")
