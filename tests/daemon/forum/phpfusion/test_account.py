import logging
from datetime import timedelta

import pytest

from daemon.forum import errors
from daemon.practice import PASSWORD, FloodError

HOUR, DAY = 3600, 86400


def browser(club):
    """The master logs in by hand."""
    return club.board.log_in("Meistras", PASSWORD, remember=True)


def logins(club):
    return len(club.board.log("login"))


def test_a_restart_keeps_the_login(club):
    club.client().mail("inbox")
    assert club.cost(lambda: club.client().mail("inbox")) == 1
    assert club.client().login().account.id == club.master


def test_an_expired_login_is_renewed_at_once(club):
    forum = club.client()
    forum.mail("inbox")
    club.clock.sleep(15 * DAY)
    club.write()
    assert forum.mail("inbox").used == 1
    assert logins(club) == 2
    assert not any("error=2" in line for line in club.requests)


def test_a_displaced_client_leaves_the_master_alone_until_he_is_quiet(club):
    club.client().mail("inbox")
    cookie = browser(club)
    for _ in range(3):
        forum = club.client()
        with pytest.raises(errors.DisplacedError):
            forum.mail("inbox")
        assert forum.posts_after(club.thread, 0)
        assert forum.login().state == "displaced"
        assert club.board.holder(cookie)
        club.clock.sleep(HOUR)
    assert forum.login().retry_at == club.clock.now()
    assert forum.mail("inbox").used == 0
    assert forum.login().state == "member"


def test_a_post_by_the_master_starts_his_quiet_spell_again(club):
    forum = club.client()
    forum.mail("inbox")
    browser(club)
    forum.posts_after(club.thread, 0)
    club.clock.sleep(2 * HOUR)
    club.say(author=club.master)
    forum.posts_after(club.thread, 0)
    assert forum.login().retry_at == club.clock.now() + timedelta(hours=3)


def test_a_displaced_client_logs_in_when_asked_from_another_process(club):
    daemon = club.client()
    daemon.mail("inbox")
    browser(club)
    daemon.posts_after(club.thread, 0)
    club.client().log_in()
    assert daemon.mail("inbox").used == 0


def test_a_login_that_ends_between_two_pages_loses_no_post(club):
    posts = club.fill(45)
    club.before("rowstart=20", lambda: browser(club))
    forum = club.client()
    assert [post.id for post in forum.posts_after(club.thread, 0)] == posts
    assert forum.login().state == "displaced"


def test_a_thread_for_members_names_the_lost_login_as_the_cause(club):
    thread = club.add_thread(club.board.add_section("Nariams", members_only=True).id)
    forum = club.client()
    forum.posts_after(thread, 0)
    browser(club)
    assert forum.marks([thread]) == {thread: None}
    with pytest.raises(errors.DisplacedError):
        forum.posts_after(thread, 0)


@pytest.mark.parametrize("part", ["POST /forum/post.php", "POST /messages.php"])
def test_a_login_that_ends_just_before_a_write_is_not_taken_for_success(club, part):
    forum = club.client()
    club.before(part, lambda: browser(club))
    with pytest.raises(errors.DisplacedError):  # noqa: PT012 (either write may be the one)
        forum.post(club.thread, "Tekstas")
        forum.send_mail(club.aras, "Tema", "Tekstas")
    assert club.board.log("mail") == []


def test_a_separate_account_logs_in_again_but_yields_to_a_persistent_rival(club):
    forum = club.client(login="separate")
    forum.mail("inbox")
    for _ in range(2):
        browser(club)
        assert forum.mail("inbox").limit == 20
    cookie = browser(club)
    with pytest.raises(errors.DisplacedError):
        forum.mail("inbox")
    assert club.board.holder(cookie)


@pytest.mark.parametrize("header", ["fusionPrakt_user={}", "Cookie: a=b; fusionPrakt_user={}\n"])
def test_the_browsers_cookie_is_shared_without_a_login(club, header):
    cookie = browser(club)
    forum = club.client(header.format(cookie), login="cookie")
    forum.post(club.thread, "Tekstas")
    assert club.board.posts(club.thread)[-1].author_id == club.master
    assert club.board.holder(cookie)


def test_a_dead_browser_cookie_is_never_shown_again_and_a_new_one_is_taken(club):
    dead = f"fusionPrakt_user={browser(club)}"
    fresh = f"fusionPrakt_user={browser(club)}"
    with pytest.raises(errors.LoginFailedError, match="Copy it again"):
        club.client(dead, login="cookie").mail("inbox")
    club.requests.clear()
    with pytest.raises(errors.LoginFailedError):
        club.client(dead, login="cookie").mail("inbox")
    assert club.requests == []
    assert club.client(fresh, login="cookie").mail("inbox").limit == 20


@pytest.mark.parametrize(("secret", "login"), [(None, "shared"), ("ž\r\nX: 1", "cookie")])
def test_a_missing_or_malformed_secret_is_named_without_a_request(club, secret, login):
    with pytest.raises(errors.LoginFailedError):
        club.client(secret, login=login).mail("inbox")
    assert club.requests == []


def test_a_wrong_password_is_tried_once_an_hour_and_a_mended_one_at_once(club):
    forum = club.client("wrong")
    for _ in range(7):
        with pytest.raises(errors.LoginFailedError):
            forum.mail("inbox")
        club.clock.sleep(HOUR / 4)
    assert club.requests.count("POST /news.php") == 2
    assert club.client().mail("inbox").limit == 20


def test_a_ban_is_told_from_a_wrong_password(club):
    club.say(author=club.master)
    for _ in range(5):
        with pytest.raises(FloodError):
            club.board.post(club.thread, club.master, "Dar")
    with pytest.raises(errors.BannedError):
        club.client().mail("inbox")


def test_a_password_goes_in_the_forums_charset(club):
    club.board.add_member("Kitas", password="ąžuolas&=1")
    assert club.client("ąžuolas&=1", account="kitas").log_in().state == "member"


def test_no_secret_is_logged_and_the_password_is_not_stored(club, caplog):
    caplog.set_level(logging.DEBUG)
    forum = club.client()
    forum.post(club.thread, "Tekstas")
    [cookies] = (value for key, value in club.memory.items() if key.startswith("forum.cookies"))
    digest = cookies.split(f'"{club.master}.')[1].split('"')[0]
    browser(club)
    forum.posts_after(club.thread, 0)
    assert "login has ended" in caplog.text
    assert digest not in caplog.text
    assert PASSWORD not in caplog.text + repr(club.memory)


def test_damaged_memory_is_learnt_again(club):
    club.client().posts_after(club.thread, 0)
    club.memory.update(dict.fromkeys(club.memory, "{broken"))
    assert club.client().posts_after(club.thread, 0)
