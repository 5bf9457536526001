from datetime import UTC, datetime

import pytest

from daemon.forum import errors
from daemon.forum.engines import find_site
from tests.daemon.forum.phpbb.script import EXACT, URL, posts, session
from tests.daemon.forum.support import sweep
from tests.parsers.pages import phpbb_builders as build


def test_the_engine_is_recognised_by_its_page_whatever_the_address(board):
    board.on("GET klubas/zygis-t21", build.thread(posts([1])))
    assert find_site([f"{URL}klubas/zygis-t21.html"], board.clock) == (f"{URL}klubas/", "phpbb")


def test_a_first_read_is_pages_and_three_and_an_idle_poll_is_two_requests(board):
    board.thread(posts(range(1, 46)))
    board.on("GET viewforum", build.section([(21, 44, 45)]))
    board.on("GET ucp.*folder=0", build.folder([]))
    forum = board.client()
    assert [post.id for post in forum.posts_after(21, 0)] == list(range(1, 46))
    forum.mail("inbox")
    assert len(board.requests) == 5 + 3
    assert forum.marks([21])[21]
    forum.mail("inbox")
    assert len(board.requests) == 5 + 3 + 2


@pytest.mark.parametrize("total", [1, 10, 11, 12, 20, 37])
def test_a_sweep_proves_a_deletion_anywhere_in_the_thread(board, total):
    board.thread(posts(range(2, 2 * total + 1, 2)))
    stretches = sweep(board.client(), 21)
    lacking = {n for n in range(1, 2 * total + 2) if any(s.lacks(n) for s in stretches)}
    assert lacking == set(range(1, 2 * total + 2, 2))


def test_a_relative_date_is_read_by_its_exact_time(board):
    board.thread([build.post(1, date="17 minutes ago", exact=EXACT)])
    [post] = board.client().posts_after(21, 0)
    assert post.at == datetime(2027, 1, 11, 9, 0, 30, tzinfo=UTC)


def test_a_relative_date_without_one_is_refused_with_the_mend(board):
    board.thread([build.post(1), build.post(2, date="Yesterday, 12:05")])
    with pytest.raises(errors.UnreadableError, match="choose a date format"):
        board.client().posts_after(21, 0)


def test_the_repeated_hour_is_told_by_the_order_of_posts(board):
    times = "2026-10-25 03:40", "2026-10-25 03:25"
    board.thread([build.post(n, date=time) for n, time in enumerate(times, 1)])
    read = board.client().posts_after(21, 0)
    assert [f"{post.at:%H:%M}" for post in read] == ["00:40", "01:25"]


@pytest.mark.parametrize(
    ("status", "page", "error"),
    [
        (404, build.announcement("No topic"), errors.NoAccessError),
        (403, build.announcement("Not for you"), errors.NoAccessError),
        (403, "<html><body>Blocked</body></html>", errors.UnreachableError),
        (200, build.announcement("Closed"), errors.MaintenanceError),
        (200, "<html><body>Parked</body></html>", errors.UnreadableError),
    ],
    ids=["missing", "forbidden", "firewall", "closed", "another site"],
)
def test_a_thread_that_does_not_open_is_not_an_empty_one(board, status, page, error):
    board.on("GET viewtopic", page, status=status)
    with pytest.raises(error):
        board.client().posts_after(21, 0)


def test_a_wrong_password_is_not_tried_again_unasked_nor_ever_into_a_captcha(board):
    board.on("POST .*mode=login", build.login(error="Wrong"))
    for _ in range(4):
        board.clock.sleep(7200)
        with pytest.raises(errors.LoginFailedError, match="does not accept"):
            board.client("wrong").mail("inbox")
    assert board.count("POST") == 1
    for _ in range(4):
        with pytest.raises(errors.LoginFailedError):
            board.client("wrong").log_in()
    assert board.count("POST") == 2
    with pytest.raises(errors.LoginFailedError):
        board.client("another").mail("inbox")
    assert board.count("POST") == 3


def test_a_captcha_is_named_with_its_mend(board):
    board.on("POST .*mode=login", build.login(error="Too many", captcha=True))
    with pytest.raises(errors.LoginFailedError, match="Log in once in a browser"):
        board.client().log_in()


def test_a_session_that_has_ended_is_begun_anew(board):
    forum = board.client()
    forum.log_in()
    board.on("GET ucp.*folder=0", build.login(), build.folder([build.row(3)]))
    assert forum.mail("inbox").used == 1
    assert board.count("POST") == 2


def test_threads_are_read_as_a_guest_without_a_login(board):
    board.on("POST .*mode=login", build.login(error="Wrong"), headers=session(1))
    board.thread(posts([1]))
    forum = board.client("wrong")
    assert (len(forum.posts_after(21, 0)), forum.login().state) == (1, "guest")


def test_a_wrong_header_does_not_change_the_charset_but_the_setting_does(board):
    wrong = [("Content-Type", "text/html; charset=windows-1251")]
    board.on("GET viewtopic", build.thread([build.post(1, "Ąžuolas", exact=EXACT)]), headers=wrong)
    assert board.client().posts_after(21, 0)[0].body.text == "Ąžuolas"
    assert board.client(charset="windows-1257").posts_after(21, 0)[0].body.text != "Ąžuolas"
