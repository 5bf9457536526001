"""The login: getting it, keeping it, and never trying a password until it needs a captcha."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from daemon.forum.common.addresses import Purpose
from daemon.forum.common.site import PageView
from daemon.forum.errors import BannedError, LoginError, LoginFailedError
from daemon.forum.http.slots import Slots
from daemon.forum.phpbb.habits import HABITS
from daemon.forum.phpbb.site import Site, announcement, complaint
from daemon.forum.protocol import Login, Member
from daemon.forum.settings import ForumSettings
from parsers.pages import Page
from rules.facts.text import StoredText, Translatable, ValueWithTexts

_GUEST = 1
_PAUSE_AFTER_BAN = timedelta(hours=1)
_PAUSE_AFTER_LAST_TRY = timedelta(days=1)


class _State(ValueWithTexts):
    account_id: int | None = None
    refused: str = ""
    """A short checksum of the password that the forum last refused, if it has taken none since."""
    refusals: int = 0
    refused_at: datetime | None = None
    reason: StoredText = ""


class Account:
    def __init__(
        self, settings: ForumSettings, secret: str | None, site: Site, slots: Slots
    ) -> None:
        self._settings = settings
        self._secret = secret
        self._site = site
        self._jar, self._clock = site.web.jar, site.web.clock
        # Stored, since the forum's count of wrong passwords outlasts any restart of ours.
        self._state = slots("phpbb.login", _State())
        self._ban: tuple[LoginError, datetime] | None = None

    @property
    def id(self) -> int | None:
        return self._state.get().account_id

    def login(self) -> Login:
        member = Member(self._settings.account, self.id)
        if self._session_owner():
            return Login("member", member)
        return Login("guest", member, self._ban[1] if self._ban else None)

    def get(self, url: str, *, guest_will_do: bool = False) -> PageView:
        """Fetches a page, as a member wherever that is possible."""
        for _ in range(2):
            try:
                self.require()
            except LoginError:
                if not guest_will_do:
                    raise
                return self._site.get(url)
            view = self._site.get(url)
            if self.survived(view.page):
                return replace(view, member=True)
        raise LoginFailedError(
            Translatable("The forum accepts the password, but does not keep the login.")
        )

    def find(
        self, purpose: Purpose, fits: Callable[[PageView], bool], **numbers: int | None
    ) -> PageView:
        """Finds a page that only a member may see."""
        return self._site.find(purpose, fits, self.get, **numbers)

    def survived(self, page: Page) -> bool:
        """Tells whether the login held when this page was served, and drops one that did not."""
        if self._session_owner() and page.kind != "login":
            return True
        self._jar.replace({})
        return False

    def require(self) -> None:
        """Makes sure of a login, or raises the reason for having none."""
        if self._session_owner():
            return
        if self._ban and self._clock.now() < self._ban[1]:
            raise self._ban[0].with_traceback(None)
        if (state := self._state.get()).refused == self._checksum():
            raise LoginFailedError(state.reason)
        self._log_in()

    def insist(self) -> None:
        """Logs in afresh because the master asks, unless one more refusal would bring a captcha."""
        state = self._state.get()
        if state.refused == self._checksum() and state.refusals >= HABITS.password_tries:
            assert state.refused_at
            if self._clock.now() < state.refused_at + _PAUSE_AFTER_LAST_TRY:
                raise LoginFailedError(state.reason)
        self._log_in()

    def _log_in(self) -> None:
        name = self._settings.account
        if self._settings.login == "cookie":
            raise LoginFailedError(
                Translatable(
                    "phpBB ties a login to its browser, so a cookie cannot be borrowed. It "
                    'allows several logins at once: set forum.login to "shared", and give the '
                    "password."
                )
            )
        if not self._secret:
            raise LoginFailedError(Translatable("No password was given for {name}.", name=name))
        self._jar.replace({})
        view = self._site.greet()
        if (form := self._site.login_form(view)) is None:
            raise view.unreadable(Translatable("it shows a login that is not ours"))
        self._site.let_form_age()
        fields = {"username": name, "password": self._secret, "login": "1", "autologin": "1"}
        response = self._site.submit(view, form, fields)
        if owner := self._session_owner():
            self._ban = None
            self._state.set(_State(account_id=owner))
            return
        page = None if response.location else self._site.read(response)
        if page and announcement(page):
            error = BannedError(
                Translatable(
                    "{name} may not log in.{complaint}", name=name, complaint=complaint(page)
                )
            )
            self._ban = error, self._clock.now() + _PAUSE_AFTER_BAN
            raise error
        if page is None or page.kind != "login":
            raise response.unreadable(
                Translatable("the forum neither accepted nor refused the login")
            )
        raise self._refused(page, asked=form.controls)

    def _refused(self, page: Page, asked: frozenset[str]) -> LoginFailedError:
        """Notes that the password was refused, so that it is not tried again unasked."""
        name, form = self._settings.account, page.form_with("password")
        refusals = self._state.get().refusals + 1
        # A captcha shows only after posting, as fields that the form did not have.
        if form and form.controls - asked:
            # It says nothing of the password, and another try can do no more harm.
            refusals = 0
            reason = Translatable(
                "The forum wants a captcha for {name}, after too many wrong passwords. Log "
                "in once in a browser, which clears that, and then run `adjutantas "
                "log-in`.",
                name=name,
            )
        else:
            reason = Translatable(
                "The forum does not accept this password for {name}. It is not tried "
                "again, since that would bring a captcha.{complaint}",
                name=name,
                complaint=complaint(page),
            )
        self._state.change(
            refused=self._checksum(), refusals=refusals, refused_at=self._clock.now(), reason=reason
        )
        return LoginFailedError(reason)

    def _session_owner(self) -> int | None:
        """Returns the account that the forum's cookies name, or None for a guest."""
        cookies = self._jar.live()
        for name, cookie in cookies.items():
            is_owner = name.endswith("_u") and f"{name[:-2]}_sid" in cookies
            if is_owner and cookie.value.isdigit() and int(cookie.value) > _GUEST:
                return int(cookie.value)
        return None

    def _checksum(self) -> str:
        return hashlib.sha256((self._secret or "").encode(errors="replace")).hexdigest()[:6]
