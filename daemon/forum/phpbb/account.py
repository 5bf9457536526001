"""The login: getting it, keeping it, and never trying a password until it needs a captcha."""

import hashlib
from datetime import datetime, timedelta

from daemon.forum.common.account import NO_ANSWER_TO_LOGIN, BaseAccount
from daemon.forum.common.site import Fields, PageView
from daemon.forum.errors import BannedError, LoginFailedError
from daemon.forum.http.web import SiteResponse
from daemon.forum.phpbb.habits import HABITS
from daemon.forum.phpbb.site import Site, announcement, complaint
from daemon.forum.protocol import Channel, Login, Member
from parsers.pages.model import Form, Page
from rules.facts.text import StoredText, Translatable, ValueWithTexts

_GUEST = 1
_FORM_AGE_SECONDS = 1.1
_PAUSE_AFTER_LAST_TRY = timedelta(days=1)


class _LoginNotes(ValueWithTexts):
    """The account's id, and the forum's refusals since it last took a password."""

    account_id: int | None = None
    refused: str = ""
    """A short checksum of the password that the forum last refused, if it has taken none since."""
    refusals: int = 0
    refused_at: datetime | None = None
    reason: StoredText = ""


class Account(BaseAccount):
    """An account on a board, which may have any number of logins at once."""

    _tries_for_a_page = 2

    def __init__(self, site: Site, secret: str | None) -> None:
        super().__init__(site, secret, HABITS)
        # Stored, since the forum's count of wrong passwords outlasts any restart of ours.
        self._notes = site.slots("phpbb.login", _LoginNotes())

    @property
    def id(self) -> int | None:
        return self._notes.get().account_id

    def login(self) -> Login:
        member = Member(self._settings.account, self.id)
        if self._session_owner():
            return Login("member", member)
        return Login("guest", member, self._refusal[1] if self._refusal else None)

    def log_in(self) -> Login:
        """Logs in afresh because the master asks, unless one more refusal would bring a captcha."""
        notes = self._notes.get()
        if notes.refused == self._checksum() and notes.refusals >= HABITS.password_tries:
            assert notes.refused_at
            if self._clock.now() < notes.refused_at + _PAUSE_AFTER_LAST_TRY:
                raise LoginFailedError(notes.reason)
        self._log_in()
        return self.login()

    def require(self) -> None:
        if self._session_owner():
            return
        self._raise_if_held_back()
        if (notes := self._notes.get()).refused == self._checksum():
            raise LoginFailedError(notes.reason)
        self._log_in()

    def survived(self, view: PageView) -> bool:
        if self._session_owner() and view.page.kind != "login":
            return True
        self._jar.replace({})
        return False

    def send(self, channel: Channel, view: PageView, form: Form, fields: Fields) -> SiteResponse:
        self._let_form_age()
        return super().send(channel, view, form, fields)

    def _let_form_age(self) -> None:
        """Waits, since a form is refused in the second in which it was served."""
        self._clock.sleep(_FORM_AGE_SECONDS)

    def _log_in(self) -> None:
        if self._settings.login == "cookie":
            raise LoginFailedError(
                Translatable(
                    "phpBB ties a login to its browser, so a cookie cannot be borrowed. It "
                    'allows several logins at once: set forum.login to "shared", and give the '
                    "password."
                )
            )
        name, password = self._settings.account, self._password()
        self._jar.replace({})
        view, form = self._login_form()
        self._let_form_age()
        fields = {"username": name, "password": password, "login": "1", "autologin": "1"}
        response = self._site.submit(view, form, fields)
        if owner := self._session_owner():
            self._refusal = None
            self._notes.set(_LoginNotes(account_id=owner))
            return
        page = self._site.read_answer(response)
        if page and announcement(page):
            reason = Translatable(
                "{name} may not log in.{complaint}", name=name, complaint=complaint(page)
            )
            raise self._hold_back(BannedError(reason))
        if page is None or page.kind != "login":
            raise response.unreadable(NO_ANSWER_TO_LOGIN)
        raise self._refused(page, asked=form.controls)

    def _refused(self, page: Page, asked: frozenset[str]) -> LoginFailedError:
        """Notes that the password was refused, so that it is not tried again unasked."""
        name, form = self._settings.account, page.form_with("password")
        refusals = self._notes.get().refusals + 1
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
        self._notes.change(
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
