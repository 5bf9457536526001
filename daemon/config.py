"""The configuration file. Every key is described in docs/configuration.md."""

import os
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, PositiveInt, SecretStr, field_validator

from daemon.forum.settings import ForumSettings, zone_named
from daemon.system.files import load
from parsers.documents import read_toml, validate
from parsers.text import decode
from rules.due.occasions import Routine
from rules.facts.errors import AdjutantasError
from rules.facts.pack import Name
from rules.facts.value import Value

PASSWORD_VARIABLE = "ADJUTANTAS_PASSWORD"


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _one_or_several(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


AnyCase = BeforeValidator(_lower)
ThreadIds = Annotated[tuple[PositiveInt, ...], BeforeValidator(_one_or_several)]


class ForumTable(ForumSettings):
    password_file: Path | None = None

    _login_in_any_case = field_validator("login", mode="before")(_lower)


class CampaignTable(Value):
    master: Name | None = None
    """The master's own handle, where the campaign has a separate account."""
    language: Annotated[Literal["lt", "en"], AnyCase] = "lt"
    time_zone: str = "Europe/Vilnius"
    standings_url: str | None = Field(default=None, pattern=r"^https?://[^\s\[\]]+$")
    standings_post: bool = True

    _is_a_zone = field_validator("time_zone")(zone_named)


class ThreadsTable(Value):
    """The ids of the threads to read. Announcements go to the first of `rules`."""

    rules: ThreadIds = Field(min_length=1)
    discussion: ThreadIds = ()
    results: ThreadIds = ()

    @property
    def every(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.rules, *self.discussion, *self.results)))


class DaemonTable(Value):
    data: Path = Path("data")
    poll_minutes: float = Field(default=5, ge=1, le=1440)
    delete_stored_mail: bool = True
    send_automatically: tuple[Annotated[Routine, AnyCase], ...] = ()
    notify: tuple[SecretStr, ...] = ()
    """The Apprise addresses to notify. They are secret, since they hold tokens."""


class ConsoleTable(Value):
    host: str = "127.0.0.1"
    port: int = Field(default=8470, ge=0, le=65535)
    url: str | None = Field(default=None, pattern=r"^https?://[^\s/@]+/?$")
    """The address that the master's phone uses, if a proxy stands in front."""

    def address(self, port: int | None = None) -> str:
        """Returns where a browser finds the console, ending in a slash."""
        if self.url:
            return f"{self.url.rstrip('/')}/"
        host = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}.get(self.host, self.host)
        return f"http://{f'[{host}]' if ':' in host else host}:{port or self.port}/"


class Settings(Value):
    forum: ForumTable
    threads: ThreadsTable
    campaign: CampaignTable = CampaignTable()
    daemon: DaemonTable = DaemonTable()
    console: ConsoleTable = ConsoleTable()


class Config(Settings):
    """The settings, and the folder that their paths are relative to."""

    folder: Path

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.campaign.time_zone)

    @property
    def data_folder(self) -> Path:
        return self.folder / self.daemon.data.expanduser()

    @property
    def database(self) -> Path:
        return self.data_folder / "campaign.sqlite"


def load_config(path: Path) -> Config:
    if not path.exists():
        raise AdjutantasError(
            f"There is no {path}. Write one with `adjutantas init`, or name yours with --config."
        )
    settings = load(path, lambda data: validate(Settings, read_toml(data)))
    return Config(folder=path.resolve().parent, **dict(settings))


def forum_secret(config: Config) -> str:
    """Returns the forum password, or the browser's cookie where `login` is "cookie"."""
    if secret := os.environ.get(PASSWORD_VARIABLE):
        return secret
    if config.forum.password_file is None:
        raise AdjutantasError(
            f"The forum password is missing: set {PASSWORD_VARIABLE}, or forum.password_file."
        )
    path = config.folder / config.forum.password_file.expanduser()
    secret = load(path, decode).strip("\n")
    if os.name == "posix" and path.stat().st_mode & 0o077:
        raise AdjutantasError(f"Others can read {path}. Make it private: chmod 600 {path}")
    if not secret:
        raise AdjutantasError(f"{path} is empty. It should hold the forum password and no more.")
    return secret
