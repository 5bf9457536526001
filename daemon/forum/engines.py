"""The one place that knows which engines there are, and chooses the client for a forum."""

import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from daemon.forum.common import explorer
from daemon.forum.common.addresses import Layout
from daemon.forum.phpbb.client import PhpBB
from daemon.forum.phpbb.habits import LAYOUT
from daemon.forum.phpfusion import layout as phpfusion
from daemon.forum.phpfusion.client import PhpFusion
from daemon.forum.protocol import Forum, Habits
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Memory
from parsers.pages.model import Engine

log = logging.getLogger(__name__)


class Client(Forum, Protocol):
    """An engine's client, which can also make the first visit to a site."""

    explorer: explorer.Explorer


class _Parts(NamedTuple):
    client: Callable[[ForumSettings, str | None, Memory, Clock], Client]
    habits: Habits
    layouts: Sequence[Layout]


_ENGINES: dict[Engine, _Parts] = {
    "phpfusion": _Parts(PhpFusion, PhpFusion.habits, (phpfusion.OF_9, phpfusion.BEFORE_9)),
    "phpbb": _Parts(PhpBB, PhpBB.habits, (LAYOUT,)),
}


def client_for(settings: ForumSettings, secret: str | None, memory: Memory, clock: Clock) -> Client:
    """Returns the client for one account. `secret` is its password, or the browser's cookie."""
    for warning in settings.warnings:
        log.warning(warning)
    return _ENGINES[settings.engine].client(settings, secret, memory, clock)


def habits_of(engine: Engine) -> Habits:
    return _ENGINES[engine].habits


def find_site(threads: Sequence[str], clock: Clock) -> tuple[str, Engine]:
    """Returns the front address of the site that these threads are on, and its engine."""
    layouts = {name: parts.layouts for name, parts in _ENGINES.items()}
    return explorer.find_site(threads, layouts, clock)
