"""The daemon as a process: its lock, its exit status, its log and its stopping."""

import logging
import os
import signal
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta

import pytest
import requests
from click.testing import CliRunner

from daemon.cli import adjutantas
from daemon.config import PASSWORD_VARIABLE
from daemon.master.errands import ask_for_cycle
from daemon.practice import PASSWORD
from daemon.running import service as service_module
from daemon.running.lock import campaign_lock
from daemon.running.service import Service
from tests.daemon.cycle.stages import club_at, move_on
from tests.support.club import MASTER, open_club

ATTACK = "Puolu Ežio Sultono palankumą."


@pytest.fixture
def club(tmp_path):
    with club_at(tmp_path, announcements=0) as club:
        yield club


@pytest.fixture
def live(tmp_path):
    """A club whose forum keeps about the real time, with a configuration file."""
    with open_club(tmp_path, start=datetime.now(UTC) - timedelta(minutes=5)) as club:
        club.begin()
        club.config_file = tmp_path / "adjutantas.toml"
        club.config_file.write_text(
            f'[forum]\nurl = "{club.books.config.forum.url}"\naccount = "{MASTER}"\n'
            f"[threads]\nrules = {club.rules}\ndiscussion = {club.talk}\n[console]\nport = 0\n"
        )
        yield club


def command(club, *arguments):
    main = "from daemon.cli import main; main()"
    return [sys.executable, "-c", main, "--config", str(club.config_file), *arguments]


def environment():
    return os.environ | {PASSWORD_VARIABLE: PASSWORD, "PYTHONUNBUFFERED": "1"}


def once(club):
    line = command(club, "run", "--once")
    return subprocess.run(line, env=environment(), capture_output=True, text=True, timeout=120)


def test_once_reads_the_forum_and_its_status_says_whether_it_could(live):
    mail = live.pm("Aras", ATTACK)
    done = once(live)
    assert (done.returncode, [message.id for message in live.messages("pm")]) == (0, [mail.id])
    assert "New messages, edits and deletions: 1" in done.stderr
    assert not any(word in done.stdout + done.stderr for word in (PASSWORD, "Ežio", "fusion"))
    assert list((live.books.config.data_folder / "backups").iterdir())
    live.board.settings.maintenance = True
    done = once(live)
    assert (done.returncode, done.stderr.count("closed for maintenance")) == (1, 1)


@pytest.mark.parametrize("options", [[], ["--once"]])
def test_a_second_daemon_is_refused(live, options):
    with campaign_lock(live.books.config):
        result = CliRunner().invoke(adjutantas, ["--config", live.config_file, "run", *options])
    assert result.exit_code == 1
    assert "already running" in result.output


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot send a child these signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_the_console_and_stops_cleanly_on_a_signal(live, number):
    live.post("Aras", "Labas")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command(live, "run"), env=environment(), **pipes) as daemon:
        try:
            address = daemon.stdout.readline().split()[-1]
            with requests.Session() as browser:
                browser.trust_env = False
                assert browser.get(address, timeout=60).ok
            assert "New messages" in daemon.stderr.readline()
            daemon.send_signal(number)
            assert daemon.wait(timeout=60) == 0
            assert "Traceback" not in daemon.stderr.read()
        finally:
            daemon.kill()


@pytest.mark.parametrize("where", ["console", "command line"])
def test_waking_it_sends_what_was_just_approved(club, monkeypatch, where):
    stopping, cycled = threading.Event(), threading.Semaphore(0)
    monkeypatch.setattr(service_module, "notify", lambda books: cycled.release())
    service = Service(club.books, club.forum, stopping)
    running = threading.Thread(target=service.run)
    running.start()
    try:
        assert cycled.acquire(timeout=60)
        club.approve("opening")
        if where == "console":
            service.wake()
        else:
            ask_for_cycle(club.books)
        assert cycled.acquire(timeout=60)
    finally:
        stopping.set()
        running.join()
    assert len(club.posted()) == 1


def test_an_unexpected_error_is_an_alert_that_quotes_nothing_and_loses_nothing(
    club, caplog, monkeypatch
):
    move_on(club, announcements=1)
    service = Service(club.books, club.forum, threading.Event())
    service.once()
    mail = club.pm("Aras", ATTACK)
    monkeypatch.setattr("rules.fold.introduce", lambda state, entry, message: {}[message.text])
    assert not service.once()
    assert "KeyError" in club.alerts["error:cycle"]
    assert "Ežio" not in club.alerts["error:cycle"] + caplog.text
    monkeypatch.undo()
    assert service.once()
    assert (club.messages("pm")[-1].id, club.alerts) == (mail.id, {})


def test_from_cron_it_sweeps_only_now_and_then(club):
    def sweeps():
        club.requests.clear()
        Service(club.books, club.forum, threading.Event()).once()
        club.wait(minutes=20)
        return any(line.endswith(f"thread_id={club.talk}") for line in club.requests)

    assert [sweeps() for _ in range(3)] == [True, False, True]


def test_a_long_first_read_shows_progress_and_can_be_stopped(club, caplog):
    for number in range(210):
        club.post("Praeivis", f"Žinutė {number}")
    stopping, known = threading.Event(), len(club.messages("post"))
    club.before(f"thread_id={club.talk}\n", stopping.set)
    with caplog.at_level(logging.INFO, "daemon"):
        assert not Service(club.books, club.forum, stopping).once()
    assert "page 10 of 11" in caplog.text
    assert (len(club.messages("post")), club.alerts) == (known, {})
