import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlite_utils import Migrations

from daemon.books.backups import DAILY_KEPT, backup_folder, daily_backup, list_backups
from daemon.running.lock import campaign_lock
from db import store as store_module
from db.migrations import format_1, format_2
from db.store import Store
from rules.facts.errors import AdjutantasError


def daily(books):
    daily_backup(books.config, books.store, books.now())


def names(club):
    return sorted(path.name for path in backup_folder(club.books.config).iterdir())


def entries_in(path):
    with closing(Store(path)) as store:
        return tuple(store.journal.entries())


def damage(path):
    """Past the header and the schema, where only a full check looks."""
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


def test_a_backup_is_made_once_a_day_and_the_oldest_dailies_go(club, configure, cli):
    club.begin()
    cli("backup")
    (manual,) = names(club)
    made = []
    for _ in range(DAILY_KEPT + 3):
        club.wait(days=1)
        daily(club.books)
        daily(club.books)
        made.append(f"daily-{club.books.now():%Y-%m-%d}.sqlite")
    assert names(club) == [*sorted(set(made))[-DAILY_KEPT:], manual]


def test_a_backup_holds_the_campaign_and_no_login(club, configure, cli):
    club.begin()
    club.books.store.memory.set("console.password", "scrypt:secret-hash")
    cli("backup", "copy.sqlite")
    assert b"fusionPrakt_user" in Path(f"{club.books.config.database}-wal").read_bytes()
    saved = Path("copy.sqlite").read_bytes()
    assert b"fusionPrakt_user" not in saved
    assert b"secret-hash" not in saved
    assert entries_in(Path("copy.sqlite")) == club.books.journal()


def test_a_backup_replaces_no_file(club, configure, cli):
    club.begin()
    assert "already exists" in cli("backup", "adjutantas.toml", status=1)
    assert "cannot be written" in cli("backup", "no/such/folder.sqlite", status=1)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permission bits")
def test_every_data_file_is_private(club, configure, cli):
    club.begin()
    daily(club.books)
    cli("export", "data/all.jsonl")
    club.books.close()
    cli("restore", list_backups(club.books.config)[0])
    cli("status")
    files = [Path("data"), *Path("data").rglob("*"), *Path().glob("adjutantas.*")]
    assert len(files) >= 8
    assert [path for path in files if path.stat().st_mode & 0o077] == []


def test_a_failed_daily_backup_is_an_alert_until_one_succeeds(club):
    club.begin()
    backup_folder(club.books.config).write_text("a file is in the way")
    daily(club.books)
    assert "The daily backup failed" in club.alerts["backup"]
    backup_folder(club.books.config).unlink()
    daily(club.books)
    assert "backup" not in club.alerts


def test_an_emptied_database_pushes_out_no_backup(club):
    daily(club.books)
    assert list_backups(club.books.config) == []


def test_a_database_is_copied_before_it_is_migrated(club, monkeypatch):
    club.begin()
    newer = Migrations("adjutantas")
    newer()(format_1)
    newer()(format_2)
    newer(name="later")(lambda db: db.execute("CREATE TABLE later (x)"))
    monkeypatch.setattr(store_module, "migrations", newer)
    club.restart()
    club.restart()
    monkeypatch.undo()
    (copy,) = list_backups(club.books.config)
    assert copy.name.startswith("before-upgrade-")
    assert entries_in(copy) == club.books.journal()
    with pytest.raises(AdjutantasError, match="newer release"):
        club.restart()


def test_restoring_keeps_the_database_that_it_replaces(club, configure, cli):
    club.begin()
    before = tuple(club.books.journal())
    cli("backup", "copy.sqlite")
    club.do("last_turn", turn=5)
    after = tuple(club.books.journal())
    club.books.close()
    cli("restore", "copy.sqlite")
    assert entries_in(club.books.config.database) == before
    (replaced,) = list_backups(club.books.config)
    assert replaced.name in cli("restore", status=1)
    cli("restore", replaced.name)
    assert entries_in(club.books.config.database) == after


def test_a_damaged_database_is_named_left_alone_and_can_be_restored(club, configure, cli):
    club.begin()
    cli("backup", "copy.sqlite")
    journal, database = tuple(club.books.journal()), club.books.config.database
    club.books.close()
    damage(database)
    damaged = database.read_bytes()
    for command in ("status", "backup", "doctor"):
        assert "is damaged. Put a backup in its place" in cli(command, status=1)
    cli("restore", "copy.sqlite")
    assert entries_in(database) == journal
    assert [path.read_bytes() for path in list_backups(club.books.config)] == [damaged]


def test_what_a_crash_left_in_the_log_goes_with_the_replaced_database(club, configure, cli):
    club.begin()
    cli("backup", "copy.sqlite")
    before, database = tuple(club.books.journal()), club.books.config.database
    club.do("last_turn", turn=5)
    after = tuple(club.books.journal())
    left = {path: path.read_bytes() for path in (database, Path(f"{database}-wal"))}
    club.books.close()
    for path, data in left.items():
        path.write_bytes(data)
    cli("restore", "copy.sqlite")
    assert entries_in(database) == before
    assert entries_in(list_backups(club.books.config)[0]) == after


def run_sql(sql):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(sql)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damage, "is damaged, or is no backup"),
        (lambda path: path.write_text("Dear diary, " * 20), "is damaged, or is no backup"),
        (run_sql("UPDATE drafts SET draft = '{}'"), "is damaged, or is no backup"),
        (run_sql("UPDATE _sqlite_migrations SET name = name || '9'"), "was written by a newer"),
        (run_sql("DROP TABLE _sqlite_migrations"), "is some other program's"),
        (lambda path: path.write_bytes(b""), "holds no campaign"),
        (lambda path: path.write_text('{"type": "setup"}'), "looks like an export"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(club, configure, cli, spoil, cause):
    club.begin()
    cli("backup", "copy.sqlite")
    club.books.close()
    spoil(Path("copy.sqlite"))
    files = {path: path.read_bytes() for path in (Path("copy.sqlite"), club.books.config.database)}
    assert f"copy.sqlite {cause}" in cli("restore", "copy.sqlite", status=1)
    assert {path: path.read_bytes() for path in files} == files
    assert list(Path("data").rglob("*.partial*")) == []


def test_nothing_is_restored_or_imported_beside_a_running_daemon(club, configure, cli):
    club.begin()
    with campaign_lock(club.books.config):
        cli("backup", "copy.sqlite")
        cli("export", "all.jsonl")
        assert "already running" in cli("restore", "copy.sqlite", status=1)
        assert "already running" in cli("import", "all.jsonl", "--replace", status=1)


def put_back(club, cli, *command):
    """The command line's clock is behind the club's by what the test has slept."""
    club.books.close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("daemon.system.clock.SystemClock", lambda: club.clock)
        cli(*command)
    club.restart()


def roll_back(club, cli, *command):
    put_back(club, cli, *command)
    sent = club.board.log("post", "mail")
    for _ in range(2):
        club.later()
    assert club.board.log("post", "mail") == sent


@pytest.mark.parametrize(
    ("save", "load"), [(["backup"], ["restore"]), (["export"], ["import", "--replace"])]
)
def test_an_approved_post_that_went_out_later_is_not_posted_again(club, configure, cli, save, load):
    club.begin().approve("opening")
    cli(*save, "copy")
    club.cycle()
    assert len(club.posted()) == 1
    roll_back(club, cli, *load, "copy")
    assert club.state.phase == "sealed"


@pytest.mark.parametrize(
    ("save", "load"), [(["backup"], ["restore"]), (["export"], ["import", "--replace"])]
)
def test_restoring_does_not_cut_short_the_pause_after_a_flood_refusal(
    club, configure, cli, save, load
):
    club.begin()
    cli(*save, "copy")
    club.board.settings.flood_seconds = 900
    club.approve("opening")
    club.cycle()
    assert len(club.board.log("flood")) == 1
    put_back(club, cli, *load, "copy")
    club.approve("opening")
    club.cycle()
    assert len(club.board.log("flood")) == 1
    club.later()
    assert club.state.phase == "sealed"
