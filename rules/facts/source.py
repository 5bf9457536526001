"""Where a fact came from, so that every point can be traced."""

from dataclasses import dataclass
from datetime import datetime

from rules.facts.text import Translatable, joined


@dataclass(frozen=True, slots=True)
class Source:
    """The message or the master's action behind something in the state."""

    ref: str
    """`pm:ID`, `post:ID`, or `entry:N` for the set-up and the master's own actions."""
    entry: int
    """Its number in the journal."""
    at: datetime
    reason: str = ""
    """The master's, where he gave one."""

    @property
    def channel(self) -> str:
        return self.ref.partition(":")[0]


def message_name(ref: str) -> Translatable:
    """A message's ref as the master reads it. In English it stays as commands take it."""
    channel, _, number = ref.partition(":")
    if channel == "pm":
        return Translatable("pm:{number}", number=number)
    if channel == "post":
        return Translatable("post:{number}", number=number)
    return joined(ref)


def minute(at: datetime) -> int:
    """The number of the minute in which a time lies.

    The forum shows no seconds for a post, so times are only ever compared by the minute.
    """
    return int(at.timestamp() // 60)
