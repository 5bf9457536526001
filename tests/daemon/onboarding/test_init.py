import re
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from urllib.parse import unquote

import pytest

from daemon.config import PASSWORD_VARIABLE, Settings, forum_secret, load_config
from daemon.onboarding.configuration import render
from daemon.practice import PASSWORD, serve
from parsers.documents import read_toml, validate
from tests.support.schemes import SCHEMES, Scheme

CONFIG = Path("adjutantas.toml")


def address(club, thread):
    return (
        f"{club.tables['forum']['url']}forum/viewthread.php?thread_id={thread}&rowstart=20#post_1"
    )


def flags(club):
    return "init", "--rules", address(club, club.rules), "--account", "Meistras"


def test_the_answers_become_a_configuration_that_runs(club, cli):
    others = f"{address(club, club.talk)}, {address(club, club.results)}"
    answers = [address(club, club.rules), others, "", "Meistras", "Separate", "Balys", "warn"]
    output = cli("init", answers=[*answers, "automatic", PASSWORD])
    assert PASSWORD not in output + CONFIG.read_text(encoding="utf-8")
    for detected in ("PHP-Fusion 7", "cp1257", "%Y-%m-%d", "UTC+", "Next: adjutantas start"):
        assert detected in output
    config = load_config(CONFIG)
    assert (config.forum.login, config.campaign.master) == ("separate", "Balys")
    assert config.threads.every == (club.rules, club.talk, club.results)
    assert not config.daemon.delete_stored_mail
    assert {"receipt", "briefing"} < set(config.daemon.send_automatically)
    assert forum_secret(config) == PASSWORD
    assert len(club.board.log("login")) == 1
    cli("start")
    cli("doctor")


def test_flags_and_the_environment_leave_nothing_to_ask_and_no_password_on_disk(
    club, cli, monkeypatch
):
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    output = cli(
        "--config", "new/club.toml", *flags(club), "--results", address(club, club.results)
    )
    assert "Next: adjutantas --config" in output
    assert [path.name for path in Path("new").iterdir()] == ["club.toml"]
    config = load_config(Path("new/club.toml"))
    assert (config.forum.login, config.forum.password_file) == ("shared", None)
    assert (config.threads.results, config.daemon.delete_stored_mail) == ((club.results,), True)
    assert "deleted as room is needed" in output


def test_a_slip_is_asked_for_again(club, cli):
    elsewhere = "http://127.0.0.1:1/forum/viewthread.php?thread_id=2"
    threads = [club.tables["forum"]["url"], address(club, club.rules), elsewhere, "", ""]
    output = cli("init", answers=[*threads, "Meistras", "mine", "", "", "", "wrong", PASSWORD])
    for complaint in ("not the address of a thread", "but the first is on", "does not accept"):
        assert complaint in output
    assert load_config(CONFIG).threads.every == (club.rules,)


def test_nothing_is_written_without_a_login(club, cli):
    assert "does not accept" in cli(*flags(club), answers=["a", "b", "c"], status=1)
    club.board.settings.maintenance = True
    assert "maintenance" in cli(*flags(club), answers=[PASSWORD], status=1)
    assert list(Path().glob("adjutantas.*")) == []


@pytest.mark.parametrize("existing", ["adjutantas.toml", "adjutantas.password"])
def test_a_file_is_replaced_only_with_force(club, cli, existing):
    Path(existing).write_text("mine")
    assert "add --force" in cli(*flags(club), status=1)
    assert (Path(existing).read_text(), club.requests) == ("mine", [])
    cli(*flags(club), "--force", answers=[PASSWORD])
    assert forum_secret(load_config(CONFIG)) == PASSWORD


def test_a_missing_thread_is_a_problem_to_mend_in_the_written_file(club, cli):
    output = cli(*flags(club), "--results", address(club, 77), answers=[PASSWORD], status=1)
    assert "Thread 77 does not exist" in output
    assert load_config(CONFIG).threads.results == (77,)


def test_an_ambiguous_date_format_is_asked_for(club, cli):
    club.board.settings.post_date = "03.04.11 %H:%M"
    club.board.settings.zone = timezone(timedelta(hours=-3, minutes=-30))
    answers = [address(club, club.rules), "", "", "Meistras", "", "", "", PASSWORD]
    output = cli("init", answers=[*answers, "day first", "%m.%d.%y %H:%M"])
    assert "must be a strftime format" in output
    assert "UTC-3:30" in output
    assert load_config(CONFIG).forum.date_format == "%m.%d.%y %H:%M"


def test_an_order_that_the_forums_present_date_settles_is_written_unasked(club, cli):
    club.board.settings.post_date = "%m/%d/%Y %H:%M"
    club.wait(days=(datetime(club.clock.now().year + 1, 11, 3, tzinfo=UTC) - club.clock.now()).days)
    thread = club.board.add_thread(club.section, club.master, "Nauja", "Sveiki.").id
    output = cli("init", answers=[address(club, thread), "", "", "Meistras", "", "", "", PASSWORD])
    assert "more than one order" not in output
    assert load_config(CONFIG).forum.date_format == "%m/%d/%Y %H:%M"


def test_posts_without_a_time_of_day_are_reported_with_the_mend(club, cli):
    club.board.settings.post_date = "%Y-%m-%d"
    output = cli(*flags(club), answers=[PASSWORD], status=1)
    assert "Posts show no time of day" in output
    assert "add %H:%M" in output


@pytest.fixture
def rewritten(club):
    """The club's forum with addresses of its own. Gives the URL that a browser shows for a page."""
    scheme = SCHEMES["words"]
    with serve(scheme.before(club)) as url:
        yield lambda stock: url + scheme.spell(stock)[1:]


def test_a_sites_own_addresses_are_learnt_and_written_where_they_can_be_corrected(
    club, cli, rewritten
):
    rules = rewritten(f"forum/viewthread.php?thread_id={club.rules}&rowstart=0#post_1")
    mailbox = rewritten("messages.php?folder=outbox")
    cli("init", "--rules", rules, "--mailbox", mailbox, "--account", "Meistras", answers=[PASSWORD])
    config = load_config(CONFIG)
    assert config.threads.every == (club.rules,)
    assert config.forum.addresses.thread == "/forumas/tema/{thread}"
    assert config.forum.addresses.mailbox.endswith("/inbox")
    assert '# section = "/forumas/skyrius/{section}"' in CONFIG.read_text(encoding="utf-8")
    assert "reply = /forumas/reply/{section}/{thread}" in cli("doctor")


def test_a_mailbox_at_an_address_of_its_own_is_found_by_a_posts_mail_button(club, cli):
    club.post("Aras", "[url=/pinklės?msg_send=2]Rašykite man[/url]", club.rules)
    with serve(Scheme({"/paštas": "/messages.php"}).before(club)) as url:
        rules = f"{url}forum/viewthread.php?thread_id={club.rules}"
        cli("init", "--rules", rules, "--account", "Meistras", answers=[PASSWORD])
    assert unquote(load_config(CONFIG).forum.addresses.mailbox) == "/paštas"
    assert not any("pinkl" in line for line in club.requests)


def test_a_mailbox_that_is_not_found_is_asked_for(club, cli, rewritten):
    rules = rewritten(f"forum/viewthread.php?thread_id={club.rules}")
    given = "init", "--rules", rules, "--account", "Meistras"
    assert "--mailbox" in cli(*given, answers=[PASSWORD], status=1)
    assert list(Path().glob("adjutantas.*")) == []
    answers = [rules, "", "", "Meistras", "", "", "", PASSWORD, rules, rewritten("messages.php")]
    assert "is not a list of private messages" in cli("init", answers=answers)
    assert not any("logout" in line for line in club.requests)


def test_a_page_that_is_no_thread_is_refused(club, cli):
    section = f"{club.tables['forum']['url']}forum/viewforum.php?forum_id={club.section}"
    output = cli("init", "--rules", section, "--account", "Meistras", answers=[PASSWORD], status=1)
    assert "not the address of a thread" in output


def test_an_answer_stays_one_value():
    name = 'a"\\\n[daemon]\nė'
    answers = {"forum": {"account": name}}
    assert read_toml(render(answers).encode())["forum"] == {"account": name, "addresses": {}}


def test_the_sample_shows_every_setting_with_its_default_or_a_valid_example():
    uncommented = read_toml(re.sub(r"(?m)^# (\w+ = )", r"\1", render({})).encode())
    shown = validate(Settings, uncommented)
    for table, field in Settings.model_fields.items():
        settings = field.annotation.model_fields
        assert set(uncommented[table]) == set(settings)
        for key, setting in settings.items():
            if key == "addresses":
                assert set(uncommented[table][key]) == set(setting.annotation.model_fields)
            elif not setting.is_required() and setting.default not in (None, ()):
                assert getattr(getattr(shown, table), key) == setting.default
