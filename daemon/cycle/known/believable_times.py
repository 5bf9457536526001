"""Which of a forum's times can be believed."""

from datetime import UTC, datetime, timedelta

SKEW = timedelta(minutes=15)
"""How far a time that the forum shows may honestly be from the one that its answers told."""

_BEFORE_ANY_FORUM = datetime(2000, 1, 1, tzinfo=UTC)


def believable(at: datetime | None, now: datetime) -> datetime | None:
    """Returns a message's time unless it is absurd. `now` is by the forum's clock."""
    return at if at is not None and _BEFORE_ANY_FORUM < at <= now + SKEW else None
