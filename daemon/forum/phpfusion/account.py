"""The login: getting it, noticing its loss, and never fighting the master for it."""

import hashlib
import logging
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from daemon.forum.common.account import NO_ANSWER_TO_LOGIN, BaseAccount
from daemon.forum.common.site import PageView, any_page
from daemon.forum.errors import (
    BannedError,
    DisplacedError,
    ForumError,
    LoginError,
    LoginFailedError,
)
from daemon.forum.http.cookies import Cookie, pairs
from daemon.forum.http.web import SiteResponse
from daemon.forum.phpfusion.habits import HABITS
from daemon.forum.phpfusion.site import Site
from daemon.forum.protocol import Login, Member
from daemon.forum.urls import query, same_page
from parsers.pages.address import numbers, words
from rules.facts.text import Translatable
from rules.facts.value import Value

log = logging.getLogger(__name__)

_ACCOUNT_IS_BARRED = 4
# On 9 an expired cookie ends every login of the account, so ours is dropped before its time.
_EXPIRY_MARGIN = timedelta(minutes=10)
# Losing a separate account's login this often means that somebody uses it after all.
_LOSSES_TO_YIELD, _LOSSES_WINDOW = 3, timedelta(hours=1)
# The master has left once his profile has shown no new visit for this long.
_IDLE = timedelta(minutes=30)
_BETWEEN_LOOKS = timedelta(minutes=4)
# "id.expiry.hash" from 7.02 on, when logins began to displace each other; "id.hash" before.
_LOGIN_COOKIE = re.compile(r"(?P<id>[0-9]{1,10})\.(?:(?P<expires>[0-9]{1,11})\.)?\w+")


class _LoginNotes(Value):
    """The login that the client holds, or how it gives way since it lost one."""

    active: bool = False
    cookie: str | None = None
    """The name of the cookie that holds the login, unless the server keeps it in a session."""
    expires: datetime | None = None
    exclusive: bool = False
    """Whether another login to the account would end this one."""
    borrowed: str = ""
    """A digest of the browser's cookie that was last taken, which is never taken twice."""
    account_id: int | None = None
    quiet_until: datetime | None = None
    """The end of the quiet spell, while the client gives way."""
    losses: tuple[datetime, ...] = ()
    """When the login was lately lost."""
    looked: datetime | None = None
    """When the account's profile was last looked at, since the login was lost."""
    last_visit: str | None = None
    """The visit that it showed. It is only compared with the next, so no clock matters."""


class Account(BaseAccount):
    """An account on a site where, from 7.02 on, each login ends the one before.

    When the master has ended ours, it gives way to him for a quiet spell, and reads as a guest.
    """

    _tries_for_a_page = _LOSSES_TO_YIELD + 1

    def __init__(self, site: Site, secret: str | None) -> None:
        super().__init__(site, secret, HABITS)
        self._notes = site.slots("login", _LoginNotes())

    @property
    def id(self) -> int | None:
        return self._notes.get().account_id

    def login(self) -> Login:
        notes, member = self._notes.get(), Member(self._settings.account, self.id)
        if notes.active:
            return Login("member", member)
        if notes.quiet_until:
            return Login("displaced", member, notes.quiet_until)
        return Login("guest", member, self._refusal[1] if self._refusal else None)

    def log_in(self) -> Login:
        self._refusal = None
        self._forget(quiet_until=None, losses=(), borrowed="")
        # Only a member's page shows that a browser's cookie is good.
        self.find("mailbox", lambda view: view.page.kind == "mailbox")
        return self.login()

    def require(self) -> None:
        notes, now = self._notes.get(), self._clock.now()
        if notes.active and notes.expires and now >= notes.expires - _EXPIRY_MARGIN:
            notes = self._forget()
        if self._settings.login == "cookie":
            self._borrow(notes)
        elif notes.active:
            return
        elif self._giving_way():
            raise DisplacedError(
                Translatable(
                    "Another login to {account} ended ours. Threads are read as a guest; "
                    "private messages and sending wait until the account is quiet, or you ask.",
                    account=self._settings.account,
                )
            )
        else:
            self._raise_if_held_back()
            self._log_in()

    def survived(self, view: PageView) -> bool:
        if self._shows_login(view):
            return True
        self._lose()
        return False

    def note_activity(self) -> None:
        """Notes that somebody else has used the account, so that its quiet spell starts again."""
        if self._notes.get().quiet_until:
            self._notes.change(quiet_until=self._quiet_spell_end())

    def _giving_way(self) -> bool:
        """Tells whether the account is still left to whoever ended our login."""
        notes, now = self._notes.get(), self._clock.now()
        if not notes.quiet_until:
            return False
        if notes.looked is None:
            due = now < notes.quiet_until
        else:
            # After a long sleep a new visit may be a long-past one, so it is not looked for.
            watching = notes.last_visit is not None and now < notes.looked + self._longest_spell
            due = watching and now >= min(notes.quiet_until, notes.looked + _BETWEEN_LOOKS)
        if due:
            self._look_for_visit()
        return now < (self._notes.get().quiet_until or now)

    def _look_for_visit(self) -> None:
        """Reads the account's profile as a guest. A new visit starts the quiet spell again."""
        notes, visit = self._notes.change(looked=self._clock.now()), None
        with suppress(ForumError):
            view = self._site.find("profile", any_page, self._site.get, member=self.id)
            visit = view.page.last_visit
        if visit and visit.precision != "day" and str(visit.at) != notes.last_visit:
            self._notes.change(last_visit=str(visit.at))
            self.note_activity()

    def _shows_login(self, view: PageView) -> bool:
        """Tells whether the login still held when this page was served.

        An error page shows no login either, so only the forum's own word counts as a loss.
        """
        notes = self._notes.get()
        if notes.cookie and notes.cookie not in self._jar.live():
            return False
        if view.page.logged_in or (view.page.thread and view.page.thread.can_reply):
            if view.page.account:
                self._notes.change(account_id=view.page.account.id)
            return True
        if view.page.kind == "other" and not view.redirected:
            return True
        return self._offers_mail(view) or self._reaches_mailbox()

    def _offers_mail(self, view: PageView) -> bool:
        """Tells whether the page links to the mailbox.

        A skin may word its logout link in any way, but links to the mailbox only for members.
        """
        mailbox = self._site.addresses.of("mailbox")
        links = filter(None, (self._site.link(view, link) for link in view.page.links))
        return self._site.login_form(view) is None and any(
            same_page(link, url) for link in links for url in mailbox
        )

    def _reaches_mailbox(self) -> bool:
        """Tells whether the mailbox opens. The forum sends a guest away from it."""
        view = self._site.find(
            "mailbox", lambda view: view.page.logged_in or view.redirected, self._site.get
        )
        return view.page.logged_in or not view.redirected

    def _lose(self) -> None:
        """Drops a login that has ended, and gives way if the master has probably ended it."""
        now, notes = self._clock.now(), self._notes.get()
        losses = (*(at for at in notes.losses if now - at < _LOSSES_WINDOW), now)
        shared = self._settings.login == "shared" and notes.exclusive
        give_way = self._settings.login != "cookie" and (shared or len(losses) >= _LOSSES_TO_YIELD)
        quiet_until = now + self._longest_spell if give_way else None
        self._forget(losses=losses, quiet_until=quiet_until, looked=None, last_visit=None)
        log.info("The forum login has ended%s", "; reading as a guest" if give_way else "")

    def _forget(self, **changes: object) -> _LoginNotes:
        # The cookie goes first: on 9, showing a dead one ends the master's new login too.
        self._jar.replace({n: c for n, c in self._jar.live().items() if n.endswith("visited")})
        return self._notes.change(active=False, **changes)

    def _log_in(self) -> None:
        fields = {"user_name": self._settings.account, "user_pass": self._password()}
        self._forget()
        view, form = self._login_form()
        response = self._site.submit(view, form, fields | {"login": "1", "remember_me": "1"})
        if not self._login_cookie() and (error := self._refusal_in(response)):
            self._notes.change(quiet_until=None)
            raise self._hold_back(error)
        self._begin()

    def _refusal_in(self, response: SiteResponse) -> LoginError | None:
        """Returns why a login set no cookie, or None if it holds: 7.01 can keep it in a session."""
        name, page = self._settings.account, self._site.read_answer(response)
        target = response.form_redirect or (page and page.redirect) or ""
        if page and (page.logged_in or set(words(name)) <= set(words(target))):
            return None
        codes = numbers(f"?{query(target)['error']}" if "error" in query(target) else target)
        # Before 7.02 a script tells of a bad account, and a redirect of a bad password.
        if codes and (page or codes[-1] == _ACCOUNT_IS_BARRED):
            return BannedError(
                Translatable(
                    "{name} is banned, suspended or not activated. Only an administrator of "
                    "the forum can change that.",
                    name=name,
                )
            )
        if response.form_redirect and not codes:
            url = self._site.web.redirect_target(response, response.form_redirect)
            page = self._site.get(url).page
            if page.logged_in:
                return None
        if codes or (page and page.kind == "login"):
            return LoginFailedError(
                Translatable("The forum does not accept this password for {name}.", name=name)
            )
        raise response.unreadable(NO_ANSWER_TO_LOGIN)

    def _borrow(self, notes: _LoginNotes) -> None:
        """Takes the browser's cookie if it is a new one."""
        offered = pairs((self._secret or "").strip().removeprefix("Cookie:"))
        if not offered:
            raise LoginFailedError(
                Translatable(
                    "Give the browser's login cookie as NAME=VALUE. Its name ends in 'user'."
                )
            )
        # Without his session cookie, whose form tokens we would use up.
        offered = {n: v for n, v in offered.items() if _is_login(n, v)} or offered
        digest = hashlib.sha256(repr(offered).encode()).hexdigest()
        if digest != notes.borrowed:
            self._jar.replace({name: Cookie(value=value) for name, value in offered.items()})
            self._begin(digest)
            self.require()
        elif not notes.active:
            raise LoginFailedError(
                Translatable(
                    "The browser's login cookie has expired or was replaced by a new login. "
                    "Copy it again."
                )
            )

    def _login_cookie(self) -> tuple[str, Cookie] | None:
        return next(((n, c) for n, c in self._jar.live().items() if _is_login(n, c.value)), None)

    def _begin(self, borrowed: str = "") -> None:
        """Notes a new login, with all that its cookie tells."""
        notes = _LoginNotes(active=True, borrowed=borrowed, losses=self._notes.get().losses)
        name, cookie = self._login_cookie() or (None, None)
        if cookie and (parts := _LOGIN_COOKIE.fullmatch(cookie.value)):
            stated = parts["expires"] and datetime.fromtimestamp(int(parts["expires"]), UTC)
            known = {
                "cookie": name,
                "account_id": int(parts["id"]),
                "exclusive": bool(stated),
                "expires": cookie.expires or stated or None,
            }
            notes = notes.but(**known)
        self._refusal = None
        self._notes.set(notes)

    @property
    def _longest_spell(self) -> timedelta:
        return timedelta(hours=self._settings.quiet_hours)

    def _quiet_spell_end(self) -> datetime:
        """Returns when to log in again if the account stays quiet from now on.

        The spell is short only where visits can be seen, and where the master has not just had to
        take the login back from us.
        """
        notes, spell = self._notes.get(), self._longest_spell
        if notes.last_visit and len(notes.losses) == 1:
            spell = min(spell, _IDLE)
        return self._clock.now() + spell


def _is_login(name: str, value: str) -> bool:
    return name.endswith("user") and _LOGIN_COOKIE.fullmatch(value) is not None
