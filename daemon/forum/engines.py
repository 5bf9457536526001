"""The one place that knows which engines there are, and chooses the client for a forum."""

import logging
from collections.abc import Sequence

from daemon.forum.common import explorer
from daemon.forum.common.client import Client
from daemon.forum.phpbb.client import PhpBB
from daemon.forum.phpfusion.client import PhpFusion
from daemon.forum.protocol import Habits
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Memory
from parsers.pages.model import Engine

log = logging.getLogger(__name__)

_CLIENTS: dict[Engine, type[PhpFusion | PhpBB]] = {"phpfusion": PhpFusion, "phpbb": PhpBB}


def client_for(settings: ForumSettings, secret: str | None, memory: Memory, clock: Clock) -> Client:
    """Returns the client for one account. `secret` is its password, or the browser's cookie."""
    for warning in settings.warnings:
        log.warning(warning)
    return _CLIENTS[settings.engine](settings, secret, memory, clock)


def habits_of(engine: Engine) -> Habits:
    return _CLIENTS[engine].habits


def find_site(threads: Sequence[str], clock: Clock) -> tuple[str, Engine]:
    """Returns the front address of the site that these threads are on, and its engine."""
    layouts = {engine: client.layouts for engine, client in _CLIENTS.items()}
    return explorer.find_site(threads, layouts, clock)
