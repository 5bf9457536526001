"""One line of the doctor's report."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, slots=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    """How bad it is. With a problem, some part of the campaign cannot run."""
    topic: str
    text: str
    remedy: str = ""
    """What to do about it, unless `text` already says so."""
    page: bytes | None = field(default=None, repr=False)
    """The page that could not be read, as it was received."""
