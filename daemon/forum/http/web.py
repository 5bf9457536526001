"""Requests to the configured site alone, with its cookies, backing off when it fails."""

import random
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import unquote, urljoin, urlsplit

from daemon.forum import urls
from daemon.forum.errors import (
    MaintenanceError,
    OutcomeUnknownError,
    TryLaterError,
    UnreachableError,
    UnreadableError,
)
from daemon.forum.http import headers, wire
from daemon.forum.http.cookies import Jar
from daemon.forum.http.slots import Slots
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.forum_clock import ForumClock
from daemon.system.memory import Memory
from rules.facts.text import StoredText, Translatable, ValueWithTexts

_FIRST_PAUSE = timedelta(minutes=1)
_LONGEST_PAUSE = timedelta(minutes=30)
_MAINTENANCE_PAUSE = timedelta(minutes=5)
_SITE = re.compile(r"(?:\w+:)?//[^/?#]*")
_LOGOUT = re.compile(r"[?&](?:logo(?:ut|ff)=|mode=logout)|/logout\b")


@dataclass(frozen=True)
class SiteResponse(wire.Response):
    """What the site answered to a request for `url`."""

    url: str
    date: datetime
    """When it came, by the forum's clock."""

    @property
    def location(self) -> str | None:
        """Where a redirect leads, as written."""
        written = self.headers.get("Location") if 300 <= self.status < 400 else None
        return written and headers.location(written)

    @property
    def form_redirect(self) -> str | None:
        """Where a script sends the browser after a form. Other redirects are about addresses."""
        return self.location if self.status in (302, 303) else None

    def unreadable(
        self, problem: str, kind: type[UnreadableError] = UnreadableError
    ) -> UnreadableError:
        """Returns the error to raise where this is not what was asked for."""
        message = Translatable("Cannot read {url}: {problem}.", url=self.url, problem=problem)
        return kind(message, self.url, self.content)


class _Pause(ValueWithTexts):
    """A time in which no request is made, and the error that each gets instead."""

    failures: int = 0
    until: datetime | None = None
    """By our own clock, since the forum tells no time while it is left in peace."""
    length: timedelta = _LONGEST_PAUSE
    message: StoredText = ""
    maintenance: bool = False

    def error(self, until: datetime) -> TryLaterError:
        return (MaintenanceError if self.maintenance else UnreachableError)(self.message, until)


class Web:
    """Makes the requests to one site. `is_page` tells an error status that is the forum's own."""

    def __init__(
        self,
        settings: ForumSettings,
        memory: Memory,
        clock: Clock,
        is_page: Callable[[wire.Response], bool] = lambda _: False,
    ) -> None:
        self._is_page = is_page
        self.settings = settings
        self.root = settings.url
        self.slots = slots = Slots(memory, settings)
        self.clock = ForumClock(clock, memory)
        self.jar = Jar(slots, self.clock)
        self._pause = slots("pause", _Pause())

    def request(self, url: str, form: bytes | None = None, *, stores: bool = False) -> SiteResponse:
        """Makes one request. `stores` marks one that must not be repeated blindly."""
        assert urls.origin(url) == urls.origin(self.root), "the cookies are for one site alone"
        if left := self._pause_left():
            raise self._pause.get().error(self.clock.now() + left)
        asked = self.clock.own.now()
        try:
            response = wire.exchange(url, self.jar.header(), form)
        except wire.TooLargeError as error:
            if stores:
                raise _unknown_outcome(str(error)) from None
            message = Translatable("Cannot read {url}: {problem}.", url=url, problem=error)
            raise UnreadableError(message, url, b"") from None
        except wire.WireError as error:
            raise self._failure(str(error), in_doubt=stores and error.sent) from None
        if self._surprises(response, asked):
            self._ask_the_time()
        date = headers.http_date(response.headers.get("Date")) or self.clock.now()
        self.jar.take(response.headers.getlist("Set-Cookie"), date)
        if response.status >= 400 and response.status != 404 and not self._is_page(response):
            wait = headers.retry_after(response.headers.get("Retry-After"), date)
            cause = Translatable("it answered with status {status}", status=response.status)
            raise self._failure(cause, wait, in_doubt=stores and response.status >= 500)
        self._pause.set(_Pause())
        return SiteResponse(**vars(response), url=url, date=self.clock.now())

    def check_clock(self) -> None:
        """Asks the forum for its time if ours is in doubt, before anything expires by ours."""
        if self.clock.in_doubt():
            self.set_clock()

    def set_clock(self) -> None:
        """Asks the forum for its time. Without an answer the clock stays as it was."""
        if not self._pause_left() and self._ask_the_time():
            self._ask_the_time()

    def _ask_the_time(self) -> bool:
        """Makes a request for its date alone, and tells whether that needs a second to confirm it.

        It has no cookies, and an address that no cache has seen.
        """
        asked = self.clock.own.now()
        with suppress(wire.WireError):
            url = f"{self.root}?now={asked.timestamp():.6f}"
            return self._surprises(wire.exchange(url, {}, None), asked)
        return False

    def _surprises(self, response: wire.Response, asked: datetime) -> bool:
        """Gives a response's date to the clock, and tells whether the clock disbelieved it."""
        told = headers.http_date(response.headers.get("Date"))
        second_hand = response.status >= 500 or response.headers.get("Age", "0") != "0"
        return told is not None and not second_hand and not self.clock.hear(told, asked)

    def _pause_left(self) -> timedelta | None:
        pause = self._pause.get()
        left = pause.until - self.clock.own.now() if pause.until else timedelta(0)
        # More than the whole pause is left only if our clock has gone back.
        return left if timedelta(0) < left <= pause.length else None

    def on_site(self, base: str, address: str) -> str | None:
        """Returns a link as a URL of the configured site, or None if it leads elsewhere.

        Sites write their own address with and without `www`, and with http after a move to https.
        """
        try:
            url = urljoin(base, address.strip())
            if not urls.same_host(url, self.root):
                return None
        except ValueError:
            return None
        ours = urlsplit(self.root)
        return urlsplit(url)._replace(scheme=ours.scheme, netloc=ours.netloc, fragment="").geturl()

    def redirect_target(self, response: SiteResponse, location: str) -> str:
        """Returns where a redirect leads, or raises if it is not safe to go there."""
        url, written = self.on_site(response.url, location), _SITE.match(location)
        elsewhere = written and written[0].lower() + "/" != urls.origin(self.root)
        wants_tls = location.lower().startswith("https:") and self.root.startswith("http:")
        if url is None or wants_tls or (elsewhere and url == response.url):
            site = re.sub("//.*@", "//", written[0]) if written else Translatable("another site")
            raise response.unreadable(
                Translatable(
                    "it redirects to {site}. If the forum has moved there, change its url; it "
                    "may also be blocking this computer",
                    site=site,
                )
            )
        if _LOGOUT.search(unquote(url)):
            raise response.unreadable(Translatable("it redirects to a logout link"))
        return url

    def closed_for_maintenance(self) -> TryLaterError:
        """Starts a pause, and returns the error to raise."""
        pause = _Pause(
            message=Translatable("{root} is closed for maintenance.", root=self.root),
            maintenance=True,
        )
        return self._back_off(pause, self._jittered(_MAINTENANCE_PAUSE))

    def _failure(
        self, cause: str, asked: timedelta = timedelta(0), *, in_doubt: bool
    ) -> TryLaterError | OutcomeUnknownError:
        """Starts a pause that grows with each failure, and returns the error to raise."""
        failures = self._pause.get().failures
        wait = self._jittered(min(_FIRST_PAUSE * 2 ** min(failures, 10), _LONGEST_PAUSE))
        pause = _Pause(
            failures=failures + 1,
            message=Translatable("Cannot reach {root}: {cause}.", root=self.root, cause=cause),
        )
        error = self._back_off(pause, max(wait, asked))
        return _unknown_outcome(cause) if in_doubt else error

    def _back_off(self, pause: _Pause, wait: timedelta) -> TryLaterError:
        until = self.clock.own.now() + wait
        self._pause.set(pause.but(until=until, length=wait))
        return pause.error(self.clock.now() + wait)

    def _jittered(self, wait: timedelta) -> timedelta:
        # Seeded by the time, so that a simulated campaign repeats exactly.
        return wait * random.Random(self.clock.now().timestamp()).uniform(0.5, 1)


def _unknown_outcome(cause: str) -> OutcomeUnknownError:
    return OutcomeUnknownError(
        Translatable("The forum may have stored the message, but {cause}.", cause=cause)
    )
