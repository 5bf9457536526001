"""The `[forum]` table of the configuration. The password or cookie is never part of it."""

import codecs
import ipaddress
import re
from contextlib import suppress
from typing import Literal
from urllib.parse import urljoin, urlsplit
from zoneinfo import available_timezones

from pydantic import Field, ValidationInfo, field_validator

from daemon.forum.errors import ReadOnlyError
from daemon.forum.urls import origin
from parsers.pages.model import Engine
from rules.facts.text import Translatable
from rules.facts.value import Value

_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-f:]+")
_BLANK = re.compile(r"\{([^{}]*)\}")
# An address must have one blank from each of its groups.
_BLANKS: dict[str, list[tuple[str, ...]]] = {
    "thread": [("thread",)],
    "page": [("thread",), ("offset", "page")],
    "section": [("section",)],
    "reply": [("thread",)],
    "profile": [("member",)],
}


class GivenAddresses(Value):
    """The `[forum.addresses]` table. Each is tried before anything that the client has learnt."""

    thread: str | None = None
    page: str | None = None
    section: str | None = None
    reply: str | None = None
    login: str | None = None
    mailbox: str | None = None
    compose: str | None = None
    profile: str | None = None

    @field_validator("*")
    @classmethod
    def _has_its_blanks(cls, address: str | None, info: ValidationInfo) -> str | None:
        if address is None:
            return None
        groups, found = _BLANKS.get(info.field_name or "", []), set(_BLANK.findall(address))
        for group in groups:
            if found.isdisjoint(group):
                raise ValueError(f"must have {{{group[0]}}} in place of that number")
        optional = ("section",) if info.field_name == "reply" else ()
        if unknown := found.difference(optional, *groups):
            raise ValueError(f"cannot have {{{min(unknown)}}}")
        return address.strip().partition("#")[0]


class ForumSettings(Value):
    url: str
    """The site's front address."""
    engine: Engine = "phpfusion"
    """The software that the forum runs."""
    account: str = Field(min_length=1)
    """The name to log in with."""
    login: Literal["shared", "separate", "cookie"] = "shared"
    """`shared`: the master uses this account too, so give way when he logs in. `separate`: it is
    the campaign's own. `cookie`: never log in, but use the login cookie of his browser."""
    read_only: bool = False
    """Never post, send or delete: the master pastes the drafts himself."""
    quiet_hours: float = Field(default=3, gt=0, le=168)
    """How long to stay logged out after the master was last seen using a shared account."""
    flood_seconds: int = Field(default=15, ge=0, le=3600)
    """The forum's flood interval. A margin is added to it."""
    charset: str | None = None
    """Only where the pages name a wrong one."""
    date_format: str | None = None
    """The strftime format of a post's time, only where the order of day and month is unclear."""
    time_zone: str | None = None
    """The zone in which the account sees times, only where the forum does not tell. 8.00.100
    knows no summer time, so there it is a fixed one: UTC+2 is `Etc/GMT-2`."""
    addresses: GivenAddresses = GivenAddresses()

    @field_validator("url")
    @classmethod
    def _is_a_site(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("must be an address that starts with https:// or http://")
        if not _HOST.fullmatch(parts.hostname):
            raise ValueError("must have a valid host name")
        if "@" in parts.netloc:
            raise ValueError("must not hold a name or password")
        if parts.query or parts.fragment or parts.path.endswith(".php"):
            raise ValueError("must be the site's front address, not that of a page")
        return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"

    @field_validator("addresses")
    @classmethod
    def _are_on_the_site(cls, given: GivenAddresses, info: ValidationInfo) -> GivenAddresses:
        site = info.data.get("url")
        for purpose, address in given:
            if site and address and origin(urljoin(site, address)) != origin(site):
                raise ValueError(f"must be on {origin(site)}, and {purpose} is not")
        return given

    @field_validator("charset")
    @classmethod
    def _is_a_charset(cls, charset: str | None) -> str | None:
        if charset is None:
            return None
        with suppress(LookupError):
            if "a".encode(charset) == b"a":
                return codecs.lookup(charset).name
        raise ValueError("must be a charset such as windows-1257 or utf-8")

    @field_validator("date_format")
    @classmethod
    def _is_a_date_format(cls, date_format: str | None) -> str | None:
        if date_format is not None and "%" not in date_format:
            raise ValueError("must be a strftime format such as %d-%m-%Y %H:%M")
        return date_format

    @field_validator("time_zone")
    @classmethod
    def _is_a_zone(cls, zone: str | None) -> str | None:
        return None if zone is None else zone_named(zone)

    def require_writable(self) -> None:
        """Raises if these settings forbid writing to the forum."""
        if self.read_only:
            raise ReadOnlyError(
                Translatable("read_only is set, so nothing is posted, sent or deleted.")
            )

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the master should know about these settings."""
        if self.url.startswith("https:") or is_loopback(self.url):
            return ()
        return (
            f"{self.url} is plain http, so the password and private messages travel unencrypted. "
            "Use https:// if the forum has it.",
        )


def zone_named(typed: str) -> str:
    """Returns the proper name of a time zone that was typed in any letter case."""
    for name in available_timezones():
        if name.lower() == typed.strip().lower():
            return name
    raise ValueError("must be a zone such as Europe/Vilnius")


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
