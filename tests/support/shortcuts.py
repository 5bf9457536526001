"""Costs that no test is about, and the way to take them out of a process."""

import gc
import sqlite3
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from unittest.mock import patch

from flask import Flask
from flask.templating import Environment
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from daemon.console import access
from daemon.demo import stage
from daemon.forum.common import site
from daemon.practice import serve
from tests.support.web import called_directly


def calm_the_collector():
    """Keeps the garbage collector from walking all that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@contextmanager
def shortcuts():
    # Each test has a Flask application of its own, which would compile it all again.
    environment = partial(Environment, bytecode_cache=_CompiledPages())
    cheap_hash = partial(access.generate_password_hash, method="scrypt:1024:8:1")
    with (
        patch.object(Flask, "jinja_environment", environment),
        patch.object(Rule, "_compile_builder", _once_per_route(Rule._compile_builder)),
        # Most tests begin with the same pages, and parsing is a pure function of their bytes.
        patch.object(site, "read_page", lru_cache(maxsize=2048)(site.read_page)),
        patch.object(access, "generate_password_hash", cheap_hash),
        patch.object(stage, "serve", _served_and_called_directly),
        patch.object(sqlite3, "connect", partial(_unsynced, sqlite3.connect)),
    ):
        yield


@contextmanager
def _served_and_called_directly(app):
    """A browser reaches the demo's forum over its socket, and the daemon needs none."""
    with serve(app) as url, called_directly(app, url):
        yield url


class _CompiledPages(BytecodeCache):
    """Keeps compiled templates in memory, by their file and the checksum of its text."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def _once_per_route(compile_builder):
    compiled = {}

    def remembered(rule, append_unknown):
        key = rule.rule, repr(rule.defaults), append_unknown
        if key not in compiled:
            compiled[key] = compile_builder(rule, append_unknown)
        return compiled[key]

    return remembered


def _unsynced(connect, *arguments, **options):
    """Connects without SQLite's syncs, which guard against a power cut that no test makes."""
    connection = connect(*arguments, **options)
    # A damaged or locked file must fail where the product first touches it.
    with suppress(sqlite3.Error):
        connection.execute("PRAGMA synchronous = OFF")
    return connection
