"""One line of the doctor's report."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    """With a problem, some part of the campaign cannot run."""
    topic: str
    text: str
    remedy: str = ""
    """Where `text` does not already give it."""
    page: bytes | None = field(default=None, repr=False)
    """One that could not be read, as it was received."""
