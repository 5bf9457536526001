"""Which of a forum's times can be believed."""

from datetime import UTC, datetime, timedelta

SKEW = timedelta(minutes=15)
"""The gap that is allowed between a time that a page shows and the forum's clock."""

_BEFORE_ANY_FORUM = datetime(2000, 1, 1, tzinfo=UTC)


def believable(at: datetime | None, now: datetime) -> datetime | None:
    """Returns a message's time unless it is absurd. `now` is by the forum's clock."""
    return at if at is not None and _BEFORE_ANY_FORUM < at <= now + SKEW else None
