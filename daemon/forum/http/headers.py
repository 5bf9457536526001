"""Values in HTTP headers. One that makes no sense counts as absent."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

_LONGEST_WAIT = timedelta(hours=24)


def http_date(text: str | None) -> datetime | None:
    try:
        date = parsedate_to_datetime(text or "")
        return date.replace(tzinfo=date.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def retry_after(text: str | None, server_now: datetime) -> timedelta:
    if text and re.fullmatch("[0-9]{1,12}", text.strip()):
        return min(timedelta(seconds=int(text)), _LONGEST_WAIT)
    date = http_date(text)
    return min(date - server_now, _LONGEST_WAIT) if date else timedelta(0)


def charset(content_type: str | None) -> str | None:
    match = re.search(r"charset\s*=\s*[\"']?([\w.:-]+)", content_type or "", re.IGNORECASE)
    return match[1] if match else None


def location(text: str) -> str:
    """Decodes the address in a `Location` header.

    Search-friendly addresses come as raw UTF-8, which the library takes for Latin-1.
    """
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text
