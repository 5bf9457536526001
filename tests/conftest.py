"""Costs that no test is about, taken out of all of them. Other processes still pay them."""

import gc
import sqlite3
from contextlib import suppress
from functools import lru_cache, partial
from unittest.mock import patch

import pytest
from flask import Flask
from flask.templating import Environment
from jinja2 import BytecodeCache

from daemon.console import access
from daemon.forum.common import site


class _CompiledPages(BytecodeCache):
    """Keeps compiled templates in memory, by their file and the checksum of its text."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def pytest_collection_finish():
    """Keeps the garbage collector from walking all that was imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _compile_each_template_once():
    """Each test has a Flask application of its own, which would compile them all again."""
    environment = partial(Environment, bytecode_cache=_CompiledPages())
    with patch.object(Flask, "jinja_environment", environment):
        yield


@pytest.fixture(scope="session", autouse=True)
def _parse_each_page_once():
    """Most tests begin with the same pages, and parsing is a pure function of their bytes."""
    with patch.object(site, "read_page", lru_cache(maxsize=2048)(site.read_page)):
        yield


@pytest.fixture(scope="session", autouse=True)
def _hash_passwords_cheaply():
    cheap = partial(access.generate_password_hash, method="scrypt:1024:8:1")
    with patch.object(access, "generate_password_hash", cheap):
        yield


@pytest.fixture(scope="session", autouse=True)
def _never_wait_for_the_disk():
    """SQLite's syncs guard against a power cut, which no test makes."""
    connect = sqlite3.connect

    def unsynced(*arguments, **options):
        connection = connect(*arguments, **options)
        # A damaged or locked file must fail where the product first touches it.
        with suppress(sqlite3.Error):
            connection.execute("PRAGMA synchronous = OFF")
        return connection

    with patch.object(sqlite3, "connect", unsynced):
        yield
