"""What an account does on any engine: fetch pages with its login, and send at a safe pace."""

from abc import ABC, abstractmethod
from dataclasses import replace
from datetime import datetime, timedelta

from daemon.forum.common.addresses import Purpose
from daemon.forum.common.site import BaseSite, Fields, Fits, PageView
from daemon.forum.errors import LoginError, LoginFailedError
from daemon.forum.http.pacing import Pacing
from daemon.forum.http.web import SiteResponse
from daemon.forum.protocol import Channel, Habits, Login
from parsers.pages.model import Form
from rules.facts.text import Translatable

NO_ANSWER_TO_LOGIN = Translatable("the forum neither accepted nor refused the login")
_PAUSE_AFTER_REFUSAL = timedelta(hours=1)


class BaseAccount(ABC):
    """One account on a site. An engine adds how to log in, and how to tell that a login holds."""

    _tries_for_a_page: int
    """How often a page is asked for if the login turns out to have ended each time."""

    def __init__(self, site: BaseSite, secret: str | None, habits: Habits) -> None:
        self._site, self._secret = site, secret
        self._settings, self._jar, self._clock = site.settings, site.web.jar, site.clock
        self.pacing = Pacing(
            site.settings.flood_seconds, site.slots, site.clock, one_timer=habits.one_flood_timer
        )
        # Not stored: whoever mends the cause restarts the daemon, and expects it to try.
        self._refusal: tuple[LoginError, datetime] | None = None

    @property
    @abstractmethod
    def id(self) -> int | None:
        """The account's id, once the forum has shown it."""

    @abstractmethod
    def login(self) -> Login:
        """As in `Forum`."""

    @abstractmethod
    def log_in(self) -> Login:
        """As in `Forum`."""

    @abstractmethod
    def require(self) -> None:
        """Makes sure of a login, or raises the reason for having none."""

    @abstractmethod
    def survived(self, view: PageView) -> bool:
        """Tells whether the login held when this page was served, and drops one that did not."""

    def get(self, url: str, *, guest_will_do: bool = False) -> PageView:
        """Fetches a page, as a member wherever that is possible."""
        for _ in range(self._tries_for_a_page):
            try:
                self.require()
            except LoginError:
                if not guest_will_do:
                    raise
                return self._site.get(url)
            view = self._site.get(url)
            if self.survived(view):
                return replace(view, member=True)
        raise LoginFailedError(
            Translatable("The forum accepts the password, but does not keep the login.")
        )

    def find(self, purpose: Purpose, fits: Fits, **numbers: int | None) -> PageView:
        """Finds a page that only a member may see."""
        return self._site.find(purpose, fits, self.get, **numbers)

    def require_ready(self, channel: Channel) -> None:
        """Raises unless the account may write now: by the settings, its login and flood control."""
        self._settings.require_writable()
        self.require()
        self.pacing.check(channel)

    def send(self, channel: Channel, view: PageView, form: Form, fields: Fields) -> SiteResponse:
        """Submits a form that stores a message, and starts the wait for the next one."""
        with self.pacing.sending(channel):
            return self._site.submit(view, form, fields, stores=True)

    def _password(self) -> str:
        if not self._secret:
            name = self._settings.account
            raise LoginFailedError(Translatable("No password was given for {name}.", name=name))
        return self._secret

    def _login_form(self) -> tuple[PageView, Form]:
        view = self._site.greet()
        if form := self._site.login_form(view):
            return view, form
        raise view.unreadable(Translatable("it shows a login that is not ours"))

    def _hold_back(self, error: LoginError) -> LoginError:
        """Notes a refused login, so that none is tried unasked for a while. Returns the error."""
        self._refusal = error, self._clock.now() + _PAUSE_AFTER_REFUSAL
        return error

    def _raise_if_held_back(self) -> None:
        if self._refusal and self._clock.now() < self._refusal[1]:
            raise self._refusal[0].with_traceback(None)
