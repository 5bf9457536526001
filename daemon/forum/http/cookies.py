"""The cookies of one site. The standard jar will not do: it expires them by the system's time."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from pydantic import Field

from daemon.forum.http.headers import http_date
from daemon.forum.http.slots import Slots
from daemon.system.clock import Clock
from rules.facts.value import Value

_PAIR = re.compile(r"\s*([!#-'*+.^-z|~0-9A-Z-]+)=([!-:<-~]{0,4000})\s*")
_MOST_COOKIES = 30
_LONGEST_LIFE = timedelta(days=400)


class Cookie(Value):
    value: str
    expires: datetime | None = None


class _Cookies(Value):
    cookies: dict[str, Cookie] = Field(default_factory=dict)


def pairs(header: str) -> dict[str, str]:
    """Returns the well-formed names and values in a `Cookie` header."""
    return {pair[1]: pair[2] for pair in map(_PAIR.fullmatch, header.split(";")) if pair}


class Jar:
    """The cookies that a site has set, kept in the memory."""

    def __init__(self, slots: Slots, clock: Clock) -> None:
        self._slot = slots("cookies", _Cookies())
        self._clock = clock

    def live(self) -> dict[str, Cookie]:
        """Returns the cookies that have not expired."""
        now = self._clock.now()
        stored = self._slot.get().cookies
        return {name: c for name, c in stored.items() if c.expires is None or c.expires > now}

    def replace(self, cookies: dict[str, Cookie]) -> None:
        self._slot.set(_Cookies(cookies=dict(list(cookies.items())[-_MOST_COOKIES:])))

    def header(self) -> dict[str, str]:
        line = "; ".join(f"{name}={cookie.value}" for name, cookie in self.live().items())
        return {"Cookie": line} if line else {}

    def take(self, set_cookies: Iterable[str], server_now: datetime) -> None:
        """Sets and deletes cookies as a response's `Set-Cookie` lines say."""
        cookies = self.live()
        for line in set_cookies:
            pair, *attributes = line.split(";")
            life = _life(attributes, server_now)
            for name, value in pairs(pair).items():
                cookies.pop(name, None)
                if value and (life is None or life > timedelta(0)):
                    expires = self._clock.now() + life if life else None
                    cookies[name] = Cookie(value=value, expires=expires)
        self.replace(cookies)


def _life(attributes: list[str], server_now: datetime) -> timedelta | None:
    """Returns how long a cookie lasts. Unlike a date, that holds if the server's clock is wrong."""
    named = {k.strip().lower(): v.strip() for k, _, v in (a.partition("=") for a in attributes)}
    if re.fullmatch("-?[0-9]{1,12}", named.get("max-age", "")):
        return min(timedelta(seconds=int(named["max-age"])), _LONGEST_LIFE)
    expires = http_date(named.get("expires"))
    return min(expires - server_now, _LONGEST_LIFE) if expires else None
