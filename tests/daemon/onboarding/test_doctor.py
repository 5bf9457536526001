import json
from pathlib import Path

import pytest

from daemon.onboarding.redaction import redacted
from daemon.practice import PASSWORD
from daemon.running.lock import campaign_lock


@pytest.fixture
def doctor(configure, cli):
    """What is not well, by topic. Each such finding must say what to do."""

    def run(status):
        findings = map(json.loads, cli("doctor", "--json", status=status).splitlines())
        return {
            f["topic"]: f"{f['level']}: {f['text']} {f['remedy']}"
            for f in findings
            if f["level"] != "ok" and f["topic"] != "Clock"
        }

    return run


def test_a_sound_campaign_is_checked_without_writing_or_opening_mail(club, doctor):
    club.begin()
    club.pm("Aras", "Puolu Bitę")
    club.requests.clear()
    assert doctor(0) == {}
    assert {line for line in club.requests if not line.startswith("GET")} <= {"POST /news.php"}
    assert [mail.read for mail in club.board.folder(club.master)] == [False]


def test_the_login_of_a_running_daemon_is_used_and_left_alone(club, doctor):
    club.begin()
    with campaign_lock(club.books.config):
        assert doctor(0) == {}
    assert len(club.board.log("login")) == 1


def test_a_login_that_still_holds_does_not_hide_a_wrong_password(club, configure, doctor):
    club.begin()
    configure(secret="mistyped")
    found = doctor(1)
    assert list(found) == ["Login"]
    assert "forum.password_file" in found["Login"]


def test_the_master_is_not_thrown_out_of_his_shared_account(club, configure, doctor):
    configure(forum={"login": "shared"})
    club.begin()
    browser = club.board.log_in("Meistras", PASSWORD)
    assert "adjutantas log-in" in doctor(0)["Login"]
    assert club.board.holder(browser)


def test_a_campaign_that_has_not_begun_is_only_a_warning(doctor):
    assert doctor(0) == {"Campaign": "warning: It has not begun. Run `adjutantas start`."}


def test_every_fault_is_reported_in_one_round(club, configure, doctor):
    club.begin()
    club.board.lock_thread(club.rules)
    club.board.lock_thread(club.talk)
    club.board.settings.folder_limit = 1
    club.pm("Aras", "Labas")
    configure(threads={"results": 77})
    found = doctor(1)
    assert found.pop("Inbox").startswith("problem: 1 of 1 places are used")
    assert found.pop(f"Thread {club.rules}").startswith("problem: „Taisyklės“ takes no replies")
    assert found.pop(f"Thread {club.talk}").startswith("warning:")
    assert "correct its id" in found.pop("Thread 77")
    assert found == {}


def test_posts_without_a_time_of_day_are_a_problem(club, doctor):
    club.board.settings.post_date = "%Y-%m-%d"
    assert "add %H:%M" in doctor(1)["Dates"]


def test_every_page_of_a_thread_is_tried(club, doctor):
    for number in range(45):
        club.post("Aras", f"Žinutė {number}")
    club.answer("rowstart=20", "200 OK", b"Database error")
    assert "rowstart=20" in doctor(1)[f"Thread {club.talk}"]


def test_a_form_for_private_messages_that_does_not_open_is_a_problem(club, doctor):
    club.answer("msg_send=0", "404 Not Found")
    assert "set `compose`" in doctor(1)["Private messages"]


def test_a_wrong_clock_is_noticed(club, configure, cli):
    club.wait(hours=2)
    assert "Set this computer's clock" in cli("doctor")


def test_a_forum_that_is_down_is_asked_once(club, doctor):
    club.answer("GET", "503 Service Unavailable")
    assert "Check forum.url" in doctor(1)["Forum"]
    assert len(club.requests) == 1


def test_a_missing_password_or_configuration_is_a_problem(configure, doctor, cli):
    Path("adjutantas.password").unlink()
    assert "adjutantas.password" in doctor(1)["Password"]
    Path("adjutantas.toml").unlink()
    assert "adjutantas init" in json.loads(cli("doctor", "--json", status=1))["error"]


def test_an_unreadable_page_is_saved_without_its_secrets(club, configure, cli):
    assert "no unreadable page" in cli("doctor", "--save-page", "page.html")
    page = f"<html><body><a id='post_1'></a><p>Puolu Arą {PASSWORD}</p></body></html>"
    club.answer("viewthread", "200 OK", page.encode("cp1257"))
    assert "--save-page" in cli("doctor", "--save-page", "page.html", status=1)
    assert Path("page.html").read_text("cp1257") == page.replace(PASSWORD, "REMOVED")
    assert "already exists" in cli("doctor", "--save-page", "page.html", status=1)


@pytest.mark.parametrize(
    ("markup", "left"),
    [
        ("<p>sl&amp;ėpiu</p>", "<p>REMOVED</p>"),
        ("<a href='x?p=sl%26%C4%97piu'>", "<a href='x?p=REMOVED'>"),
        (
            "<input value='2-17-ab' name='fusion_token'>",
            "<input value=REMOVED name='fusion_token'>",
        ),
        ("<a href='admin.php?aid=0123456789abcdef'>", "<a href='admin.php?aid=REMOVED'>"),
        ("<a href='a.php?PHPSESSID=k3j2h4k5j6&x=1'>", "<a href='a.php?PHPSESSID=REMOVED&x=1'>"),
        (f"var user = '2.1800000000.{'c0' * 32}';", "var user = '2.1800000000.REMOVED';"),
        ("<a href='m.php?msg_read=7'>Puolu Arą</a>", "<a href='m.php?msg_read=7'>REMOVED</a>"),
        ("IP: 192.0.2.7, aras@example.org", "IP: REMOVED, REMOVED"),
        ("<td class='tbl2'>03.04.2011 11:26 v7.02.07</td><input name='rowstart' value='20'>", None),
    ],
)
@pytest.mark.parametrize("charset", ["utf-8", "cp1257"])
def test_secrets_go_and_the_markup_stays(markup, left, charset):
    assert redacted(markup.encode(charset), "sl&ėpiu").decode(charset) == (left or markup)
