"""The journal: facts in the order in which they were learnt, numbered from 1."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from typing import Annotated

from pydantic import Field, TypeAdapter

from rules.facts.actions import Action
from rules.facts.messages import Deletion, Edit, Message, Read, Sent
from rules.facts.setup import Setup

Entry = Annotated[
    Setup | Message | Edit | Deletion | Read | Sent | Action, Field(discriminator="type")
]


@cache
def entry_adapter() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)


def times(journal: Iterable[Entry]) -> Iterator[datetime]:
    return (entry.at for entry in journal if entry.type != "reading" and entry.at)


def to_json(entry: Entry) -> str:
    """Defaults are written too, so that changing one cannot change what is stored."""
    return entry.model_dump_json()
