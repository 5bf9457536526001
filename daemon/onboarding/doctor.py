"""The checks of `adjutantas doctor`: this computer first, and then the forum."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import find_spec

from daemon.books.backups import list_backups, why_empty
from daemon.books.campaign import Books
from daemon.config import Config, forum_secret
from daemon.forum.engines import client_for
from daemon.onboarding.finding import Finding
from daemon.onboarding.forum_checks import ShowProgress, check_forum
from daemon.running.archive import check_whole
from daemon.running.lock import campaign_lock
from daemon.system.clock import Clock
from daemon.system.files import MEGABYTE
from daemon.system.memory import Forgetful, Memory
from rules.facts.errors import AdjutantasError

_ENOUGH_DISK = 100 * MEGABYTE


def examine(config: Config, clock: Clock, show_progress: ShowProgress) -> Iterator[Finding]:
    with ExitStack() as stack:
        # The daemon's stored login is used if it can be read, since a second would end it.
        memory: Memory = Forgetful()
        try:
            books = Books(config, clock)
            stack.callback(books.close)
            check_whole(books.store)
            yield from _books(books)
            memory = books.store.memory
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
        forum = client_for(config.forum, secret, memory, clock)
        forum.check_clock()
        yield from check_forum(forum, config, show_progress, try_password=not _daemon_runs(config))


def _books(books: Books) -> Iterator[Finding]:
    if entries := len(books.store.journal.entries()):
        backups = len(list_backups(books.config))
        yield Finding("ok", "Campaign", f"Journal entries: {entries}. Backups: {backups}.")
    elif list_backups(books.config):
        yield Finding("problem", "Campaign", why_empty(books.config))
    else:
        yield Finding("warning", "Campaign", "It has not begun.", "Run `adjutantas start`.")
    free = shutil.disk_usage(books.config.data_folder).free
    if free < _ENOUGH_DISK:
        remedy = "Make room, or move daemon.data to another disk."
        yield Finding("warning", "Disk", f"Only {free // MEGABYTE} MB are free.", remedy)


def _daemon_runs(config: Config) -> bool:
    try:
        with campaign_lock(config):
            return False
    except AdjutantasError:
        return True
