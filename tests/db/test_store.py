import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

import pytest

from db.backup import write_backup
from db.connection import DamagedError, StoreError
from db.drafts import Draft
from db.store import Store
from rules.facts.messages import Message

NOW = datetime(2027, 1, 11, 10, 0, tzinfo=UTC)

COUNTER = """
import sys, pathlib
from db.store import Store
store = Store(pathlib.Path(sys.argv[1]))
for _ in range(25):
    with store.transaction():
        store.memory.set("n", str(int(store.memory.get("n") or 0) + 1))
"""
DYING = """
import os, sys, pathlib
from db.store import Store
store = Store(pathlib.Path(sys.argv[1]))
store.memory.set("done", "yes")
with store.transaction():
    store.memory.set("half", "x" * 5_000_000)
    os._exit(7)
"""


def post(number, text="Puolu Arą"):
    return Message(type="post", id=number, at=NOW, author="Bitė", text=text)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "campaign.sqlite"


@pytest.fixture
def store(path):
    with closing(Store(path)) as store:
        yield store


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE journal SET line = '{}'",
        "DELETE FROM journal",
        "REPLACE INTO journal (entry, line) VALUES (1, '{}')",
    ],
)
def test_the_journal_is_append_only(store, sql):
    store.journal.append(post(1))
    with pytest.raises(StoreError, match="append-only"):
        store.connection.run(sql)
    assert store.connection.run("SELECT line FROM journal") == [(post(1).model_dump_json(),)]


def test_text_is_stored_as_it_is(store, path):
    odd = post(1, "'); DROP TABLE journal; -- \0 \u2028 ą 🎲")
    store.journal.append(odd)
    with closing(Store(path)) as other:
        assert other.journal.entries() == (odd,)


def test_a_failed_transaction_leaves_nothing_in_any_table_or_cache(store):
    store.journal.append(post(1))

    def fail():
        with store.transaction():
            store.journal.append(post(2))
            store.drafts.save(Draft(key="k", kind="opening", created=NOW, generated="text"))
            store.alerts.begin("k", "text", NOW)
            store.memory.set("k", "v")
            assert len(store.journal.entries()) == 2
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    store.journal.append(post(3))
    assert store.journal.entries() == (post(1), post(3))
    assert (store.drafts.get(1), store.alerts.active(), store.memory.get("k")) == (None, [], None)


def test_the_journal_is_the_same_object_until_anyone_adds_to_it(store, path):
    store.journal.append(post(1))
    assert store.journal.entries() is store.journal.entries()
    with closing(Store(path)) as other:
        other.journal.append(post(2))
    assert store.journal.entries() == (post(1), post(2))


def test_threads_that_share_a_store_lose_no_change(store):
    def count(_):
        with store.transaction():
            store.journal.append(post(len(store.journal.entries()) + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(100)))
    assert [entry.id for entry in store.journal.entries()] == list(range(1, 101))


def test_processes_that_make_and_share_a_file_lose_no_change(path):
    others = [subprocess.Popen([sys.executable, "-c", COUNTER, path]) for _ in range(3)]
    assert [other.wait() for other in others] == [0, 0, 0]
    with closing(Store(path)) as store:
        assert store.memory.get("n") == "75"


def test_a_process_that_dies_leaves_only_what_it_had_committed(path):
    assert subprocess.run([sys.executable, "-c", DYING, path]).returncode == 7
    with closing(Store(path)) as store:
        assert (store.memory.get("done"), store.memory.get("half")) == ("yes", None)


def test_a_full_disk_is_named_and_saves_nothing_by_half(store):
    store.journal.append(post(1))
    store.connection.run("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="Is the disk full"):
        store.journal.append(post(2), post(3, "x" * 100_000))
    assert store.journal.entries() == (post(1),)
    store.connection.run("PRAGMA max_page_count = 100000")
    store.journal.append(post(2))
    assert store.journal.entries() == (post(1), post(2))


@pytest.mark.parametrize(
    ("ours", "sql", "cause"),
    [
        (True, "UPDATE _sqlite_migrations SET name = name || '9'", "newer release"),
        (False, "CREATE TABLE recipes (name)", "some other program's"),
    ],
)
def test_a_newer_or_foreign_database_is_refused_untouched(path, ours, sql, cause):
    if ours:
        Store(path).close()
    run_sql(path, sql)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(path):
    path.write_text("Dear diary, " * 100)
    with pytest.raises(DamagedError, match="adjutantas restore"):
        Store(path)
    assert path.read_text() == "Dear diary, " * 100


def test_a_damaged_entry_is_named(store):
    store.journal.append(post(1))
    store.connection.run('INSERT INTO journal (line) VALUES (\'{"type": "po\')')
    with pytest.raises(DamagedError, match="journal entry 2 is damaged"):
        store.journal.entries()


@pytest.mark.parametrize(
    ("sql", "read"),
    [
        ("INSERT INTO drafts VALUES (1, 'waiting', '{')", lambda store: store.drafts.get(1)),
        ("INSERT INTO alerts VALUES (1, '{}')", lambda store: store.alerts.get(1)),
        ("INSERT INTO alerts VALUES (1, '{')", lambda store: store.alerts.active()),
        ("INSERT INTO memory VALUES ('k', CAST(x'ff' AS TEXT))", lambda s: s.memory.get("k")),
        ("INSERT INTO mail VALUES (1, '{}')", lambda store: store.mail.get(1)),
    ],
)
def test_a_damaged_row_is_no_traceback(store, sql, read):
    store.connection.run(sql)
    with pytest.raises(DamagedError):
        read(store)


def test_a_damaged_database_makes_no_backup(path, tmp_path):
    with closing(Store(path)) as store:
        store.journal.append(*(post(number) for number in range(200)))
    path.write_bytes(path.read_bytes()[:-4096] + bytes(4096))
    with closing(Store(path)) as store, pytest.raises(DamagedError):
        write_backup(store.connection, tmp_path / "copy")
    assert list(tmp_path.iterdir()) == [path]
