"""The doctor's round: this computer first, and then the forum."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import find_spec

from daemon.archive import check_whole
from daemon.backups import list_backups
from daemon.clock import Clock
from daemon.config import Config, forum_secret
from daemon.desk import Desk
from daemon.files import MEGABYTE
from daemon.forum.phpfusion import PhpFusion
from daemon.forum.protocol import Memory
from daemon.forum.slots import Forgetful
from daemon.onboarding.finding import Finding
from daemon.onboarding.forum_checks import Reading, check_forum
from daemon.service import campaign_lock
from rules.errors import AdjutantasError

_ENOUGH_DISK = 100 * MEGABYTE


def examine(config: Config, clock: Clock, reading: Reading) -> Iterator[Finding]:
    with ExitStack() as stack:
        # The daemon's own memory, because a second login would end the daemon's.
        memory: Memory = Forgetful()
        try:
            desk = Desk(config, clock)
            stack.callback(desk.close)
            check_whole(desk.store)
            yield from _books(desk)
            memory = desk.store.memory
        except AdjutantasError as error:
            yield Finding("problem", "Campaign", str(error))
        if config.daemon.notify and find_spec("apprise") is None:
            remedy = "Install Adjutantas with its `notify` extra, or remove daemon.notify."
            yield Finding("problem", "Notifications", "Apprise is not installed.", remedy)
        try:
            secret = forum_secret(config)
        except AdjutantasError as error:
            yield Finding("problem", "Password", str(error))
            return
        yield from (Finding("warning", "Connection", text) for text in config.forum.warnings)
        forum = PhpFusion(config.forum, secret, memory, clock)
        yield from check_forum(forum, config, reading, try_password=not _daemon_runs(config))


def _books(desk: Desk) -> Iterator[Finding]:
    if entries := len(desk.store.journal.entries()):
        backups = len(list_backups(desk.config))
        yield Finding("ok", "Campaign", f"Journal entries: {entries}. Backups: {backups}.")
    elif list_backups(desk.config):
        remedy = "Bring it back with `adjutantas restore`, or begin anew with `adjutantas start`."
        yield Finding("warning", "Campaign", "The database is empty, but has backups.", remedy)
    else:
        yield Finding("warning", "Campaign", "It has not begun.", "Run `adjutantas start`.")
    free = shutil.disk_usage(desk.config.data_folder).free
    if free < _ENOUGH_DISK:
        remedy = "Make room, or move daemon.data to another disk."
        yield Finding("warning", "Disk", f"Only {free // MEGABYTE} MB are free.", remedy)


def _daemon_runs(config: Config) -> bool:
    try:
        with campaign_lock(config):
            return False
    except AdjutantasError:
        return True
