"""Members, their logins and flood control: what threads and mail both stand on."""

import hmac
import secrets
import threading
from dataclasses import replace
from datetime import datetime, timedelta
from typing import get_args

from daemon.practice.records import (
    PASSWORD,
    BannedError,
    FloodError,
    LogKind,
    LogLine,
    Member,
    RefusedError,
    Role,
    SiteSettings,
)
from daemon.system.clock import Clock

LOGIN_LASTS = timedelta(hours=48)
REMEMBERED_LOGIN_LASTS = timedelta(days=14)
_REFUSALS_TO_BAN = 5
# The real forum forgets a refusal after 6 to 12 minutes.
_REFUSAL_REMEMBERED = timedelta(minutes=12)


class ExpiredError(RefusedError):
    """The login cookie is too old, or is no login cookie at all."""


class Accounts:
    def __init__(self, clock: Clock, settings: SiteSettings | None = None) -> None:
        self.clock = clock
        self.settings = settings or SiteSettings()
        self.lock = threading.RLock()
        """The lock that every method takes. Hold it to make several calls as one step."""
        self._members: dict[int, Member] = {}
        self._salts: dict[int, bytes] = {}
        self._refusals: dict[int, list[datetime]] = {}
        self._log: list[LogLine] = []

    def now(self) -> datetime:
        return self.clock.now().replace(microsecond=0)

    def show_time(self, at: datetime, date_format: str) -> str:
        return at.astimezone(self.settings.zone).strftime(date_format)

    def log(self, *kinds: LogKind) -> list[LogLine]:
        """Returns what happened, in order: the lines of these kinds, or all of them."""
        if unknown := set(kinds) - set(get_args(LogKind)):
            raise ValueError(f"The log has no lines of kind {sorted(unknown)}.")
        with self.lock:
            return [line for line in self._log if not kinds or line.kind in kinds]

    def add_member(
        self,
        name: str,
        *,
        password: str = PASSWORD,
        signature: str = "",
        role: Role = "member",
    ) -> Member:
        with self.lock:
            self._require_free(name)
            # Id 1 is the site's founder, whom the real forum exempts from limits.
            member = Member(len(self._members) + 2, name, password, signature, role)
            self._members[member.id] = member
            self._salts[member.id] = secrets.token_bytes()
            return member

    def members(self) -> list[Member]:
        with self.lock:
            return list(self._members.values())

    def member(self, member_id: int) -> Member:
        with self.lock:
            if member_id not in self._members:
                raise RefusedError(f"The practice forum has no member {member_id}.")
            return self._members[member_id]

    def find_member(self, name: str) -> Member | None:
        return next((m for m in self.members() if m.name.lower() == name.strip().lower()), None)

    def rename(self, member_id: int, name: str) -> None:
        with self.lock:
            self._require_free(name, unless=member_id)
            self._members[member_id] = replace(self.member(member_id), name=name)
            self._log.append(LogLine("rename", self.now(), member_id))

    def keep_copies(self, member_id: int, keep: bool) -> None:
        """Sets whether what a member sends is copied to his outbox."""
        with self.lock:
            self._members[member_id] = replace(self.member(member_id), keeps_copies=keep)

    def log_in(self, name: str, password: str, *, remember: bool = False) -> str:
        """Logs a member in, and returns his cookie. With `single_login`, earlier ones end."""
        with self.lock:
            member = self.find_member(name)
            if member is None or password != member.password:
                raise RefusedError("Wrong name or password.")
            self._active(member.id)
            if self.settings.single_login:
                self.end_logins(member.id)
            self._log.append(LogLine("login", self.now(), member.id))
            expires = self.now() + (REMEMBERED_LOGIN_LASTS if remember else LOGIN_LASTS)
            return self._cookie(member.id, int(expires.timestamp()))

    def end_logins(self, member_id: int) -> None:
        with self.lock:
            self._salts[member_id] = secrets.token_bytes()

    def holder(self, cookie: str) -> Member | None:
        """Returns the member whose cookie this is, or None if he is displaced or banned."""
        try:
            member_id, expires = map(int, cookie.split(".")[:-1])
        except ValueError:
            raise ExpiredError("The login cookie is malformed.") from None
        if expires <= self.now().timestamp():
            raise ExpiredError("The login has expired.")
        with self.lock:
            member = self._members.get(member_id)
            if member is None or member.banned or cookie != self._cookie(member_id, expires):
                return None
            return member

    def _cookie(self, member_id: int, expires: int) -> str:
        claim = f"{member_id}.{expires}"
        return f"{claim}.{hmac.digest(self._salts[member_id], claim.encode(), 'sha256').hex()}"

    def _require_free(self, name: str, unless: int | None = None) -> None:
        if (taken := self.find_member(name)) and taken.id != unless:
            raise RefusedError(f"The name {name!r} is taken.")

    def _active(self, member_id: int) -> Member:
        member = self.member(member_id)
        if member.banned:
            raise BannedError(f"{member.name} is banned for flooding.")
        return member

    def _wait_after(self, previous: datetime | None) -> float:
        if previous is None:
            return 0
        return max(0, self.settings.flood_seconds - (self.now() - previous).total_seconds())

    def _control_flood(self, member: Member, wait: float) -> None:
        """Refuses a member who still has to `wait`, and bans one who is refused too often.

        The real forum counts refusals by IP address, but here everybody has the same one.
        """
        if not wait:
            return
        now = self.now()
        earlier = self._refusals.get(member.id, [])
        self._refusals[member.id] = [at for at in earlier if now - at < _REFUSAL_REMEMBERED] + [now]
        self._log.append(LogLine("flood", now, member.id))
        if len(self._refusals[member.id]) >= _REFUSALS_TO_BAN:
            self._members[member.id] = replace(member, banned=True)
            self._log.append(LogLine("ban", now, member.id))
        raise FloodError(f"{member.name} must wait {wait:.0f} s more.")
