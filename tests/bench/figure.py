from typing import NamedTuple


class Figure(NamedTuple):
    """What each module's `measure()` yields."""

    label: str
    value: float
    unit: str = ""
    limit: float | None = None
    """The most that meets the target, if there is one."""
