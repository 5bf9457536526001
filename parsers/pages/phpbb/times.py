"""Finds the dates among a message's other text, and joins them with the markup's exact times."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, tzinfo

from parsers.pages.dates import Dates, has_date, read_dates, time_of_day
from parsers.pages.model import ShownMessage, ShownTime

_EASTERN_UNITS = re.compile(r"(?<=[0-9])[年月日년월일]")
_ZONE_STEP, _FARTHEST_ZONE = timedelta(minutes=15), timedelta(hours=14)


def first_date(texts: Iterable[str], language: str) -> str:
    """Picks the first text that holds a date, and rather one with a time of day."""
    spaced = (_EASTERN_UNITS.sub(" ", " ".join(text.split())) for text in texts)
    dates = [text for text in spaced if len(text) < 200 and has_date(text, language)]
    return next(filter(time_of_day, dates), dates[0] if dates else "")


def exact_time(stamp: str) -> ShownTime | None:
    """Reads a `datetime` attribute, or a count of seconds since 1970."""
    with suppress(ValueError, OverflowError, OSError):
        at = datetime.fromtimestamp(int(stamp), UTC) if stamp.isdigit() else None
        at = at or datetime.fromisoformat(stamp)
        if at.tzinfo and 1970 <= at.year < 9999:
            return ShownTime(at.replace(tzinfo=None), "minute", at.astimezone(UTC))
    return None


def dated(
    undated: Sequence[ShownMessage],
    hint: str | None,
    language: str,
    zone: tzinfo | None,
    today: date | None,
) -> tuple[tuple[ShownMessage, ...], Dates]:
    """Gives each message its times, which are read together since they share one format."""
    texts = [text for message in undated for text in (message.time_text, message.edited_text)]
    dates = read_dates(texts, _proven_format(undated, language) or hint, language, today)
    messages = tuple(
        replace(message, time=_joined(message.time, shown, zone), edited=edited)
        for message, shown, edited in zip(undated, dates.times[::2], dates.times[1::2], strict=True)
    )
    is_open = any(m.edited or not (m.time and m.time.exact) for m in messages)
    return messages, replace(dates, ambiguous=dates.ambiguous and is_open)


def _proven_format(undated: Sequence[ShownMessage], language: str) -> str | None:
    """Returns the format of the shown dates, where an exact time tells which number is the day."""
    for message in undated:
        if (stated := message.time) and stated.at.day != stated.at.month:
            dates = read_dates([message.time_text], None, language, stated.at.date())
            if dates.format and not dates.ambiguous:
                return dates.format
    return None


def _joined(
    stated: ShownTime | None, shown: ShownTime | None, zone: tzinfo | None
) -> ShownTime | None:
    """Returns the time as it is shown, or as it would be where the text says "yesterday"."""
    if stated is None or stated.exact is None:
        return shown
    if shown and shown.precision != "day":
        ahead = shown.at.replace(second=0, tzinfo=UTC) - stated.exact.replace(second=0)
        if abs(ahead) <= _FARTHEST_ZONE and not ahead % _ZONE_STEP:
            return replace(shown, exact=stated.exact)
    at = stated.exact.astimezone(zone) if zone else stated.at
    return replace(stated, at=at.replace(second=0, tzinfo=None))
