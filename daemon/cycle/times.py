"""Which of a forum's times can be believed."""

from datetime import UTC, datetime, timedelta

SKEW = timedelta(minutes=15)
"""How far the forum's clock and ours may honestly differ."""

_BEFORE_ANY_FORUM = datetime(2000, 1, 1, tzinfo=UTC)


def believable(at: datetime | None, now: datetime) -> datetime | None:
    return at if at is not None and _BEFORE_ANY_FORUM < at <= now + SKEW else None
