import os
import shlex
import signal
import subprocess
from datetime import timedelta
from pathlib import Path

import pytest
import requests
from click.testing import CliRunner

from daemon.cli import adjutantas
from daemon.demo.autopilot import attend
from daemon.demo.players import Remark
from daemon.demo.session import attended
from daemon.demo.show import Show
from daemon.drafts import approval
from daemon.master.actions import perform, prepare
from daemon.practice import PASSWORD
from tests.daemon.demo.process import running

needs_signals = pytest.mark.skipif(os.name != "posix", reason="a child cannot be sent Ctrl-C")


def cli(config, *arguments, **options):
    arguments = ["--config", str(config), *map(str, arguments)]
    result = CliRunner().invoke(adjutantas, arguments, catch_exceptions=False, **options)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture
def show():
    with attended() as session:
        yield session.show


def test_time_stands_still_while_something_waits_or_was_rejected(show):
    began = show.books.now()
    assert not show.step()
    assert show.awaited() == ["draft 1 (opening)"]
    approval.reject(show.books, 1, show.books.store.drafts.get(1).revision)
    assert not show.step()
    show.skip()
    assert show.books.now() - began < timedelta(hours=1)


def test_skipping_passes_what_was_left_waiting_and_stops_at_the_next_thing(show):
    attend(show.books)
    show.skip()
    assert "a question on pm:" in show.awaited()[0]
    assert not show.step()
    show.skip()
    assert any("interim" in thing for thing in show.awaited())


def test_skipping_past_a_dispute_stops_at_the_deadline(show):
    books = show.books
    for step in ("open_turn", "close_sealed"):
        perform(books, prepare(books, step))
    target = {"player": "Bitė", "resource": "Žvalgybos tinklas"}
    perform(books, prepare(books, "declare", player="Aras", target=target))
    perform(books, prepare(books, "close_planning"))
    books.clock.sleep(120)
    for author, foe in (("Aras", "Bitę"), ("Bitė", "Arą")):
        show.stage.deliver(Remark(author, "results", f"Laimėjau prieš {foe} 5:2."))
    show.skip()
    assert "the dispute over battle 1.1" in show.awaited()
    assert abs(books.now() - books.state().deadline) < timedelta(hours=1)


def test_the_command_line_beside_it_keeps_its_time(show):
    attend(show.books)
    show.skip()
    show.skip()
    (draft,) = (draft for draft in show.books.store.drafts.having("waiting") if draft.step)
    cli(
        show.books.config.folder / "adjutantas.toml",
        "approve",
        draft.id,
        "--yes",
        "--despite-questions",
    )
    assert show.books.store.drafts.get(draft.id).text == draft.text
    show.cycle()
    assert show.books.state().phase == "open"


@needs_signals
def test_the_demo_says_where_everything_is_and_leaves_nothing_behind():
    with running("demo", stop=signal.SIGINT) as rows, requests.Session() as browser:
        browser.trust_env = False
        config = Path(rows["Command line"].split()[2])
        assert "Aras" in cli(config, "standings")
        subprocess.run(shlex.split(rows["Command line"]), env=os.environ | {"PATH": ""}, check=True)
        assert rows["Practice forum"] in browser.get(rows["Console"]).text
        assert "Aras" in browser.get(rows["Be a player"].split()[0]).text
    assert not config.parent.exists()


@needs_signals
def test_a_terminated_demo_leaves_nothing_behind_either():
    with running("demo", stop=signal.SIGTERM) as rows:
        config = Path(rows["Command line"].split()[2])
        assert config.exists()
    assert not config.parent.exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(("options", "status"), [([], 0), (["--headless"], 1)])
def test_a_signal_that_comes_during_a_finalizer_stops_the_demo(monkeypatch, stop, options, status):
    class Litter:
        def __del__(self):
            signal.raise_signal(stop)

    folders, handler = [], signal.getsignal(stop)

    def step(show):
        folders.append(show.books.config.folder)
        assert len(folders) < 20, "the demo goes on"
        Litter()
        return True

    monkeypatch.setattr(Show, "step", step)
    result = CliRunner().invoke(adjutantas, ["demo", *options], catch_exceptions=False)
    assert result.exit_code == status
    assert not folders[0].exists()
    assert signal.getsignal(stop) is handler


@needs_signals
def test_a_newcomer_can_set_up_against_the_bare_forum(tmp_path):
    config = tmp_path / "adjutantas.toml"
    with running("demo", "--forum-only") as rows:
        assert rows["Everyone's password"] == PASSWORD
        threads = [rows[f"Thread: {kind}"] for kind in ("rules", "discussion", "results")]
        answers = [*threads, rows["Your account"], "separate", "", "delete", "ask", PASSWORD, ""]
        assert "Next:" in cli(config, "init", input="\n".join(answers))
        cli(config, "start")
        assert "problem" not in cli(config, "doctor")
