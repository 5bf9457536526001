from typing import NamedTuple

CLUB_MEGABYTES = 150
"""The most memory that the daemon may take with 40 players."""


class Figure(NamedTuple):
    """One line of the report. Each module's `measure()` yields them."""

    label: str
    value: float
    unit: str = ""
    limit: float | None = None
    """The most that passes. A time never has one."""
