from datetime import timedelta

import pytest

from daemon.forum import errors
from tests.daemon.forum.support import sweep


def ids(posts):
    return [post.id for post in posts]


@pytest.mark.parametrize("total", [1, 19, 20, 21, 39, 40, 41, 200])
def test_a_first_read_gets_each_post_once_for_a_request_a_page_and_the_login(club, total):
    expected, steps = club.fill(total), []
    posts = club.client().posts_after(club.thread, 0, lambda *step: steps.append(step))
    pages = -(-total // 20)
    assert ids(posts) == expected
    assert len(club.requests) == pages + 2
    assert steps == [(done, pages) for done in range(1, pages + 1)]


def test_an_idle_poll_costs_two_requests_even_after_a_restart(club):
    threads = [club.thread, club.add_thread(), club.add_thread()]
    club.fill(70)
    club.write()
    for thread in threads:
        club.client().posts_after(thread, 0)
    marks = club.client().marks(threads)
    club.clock.sleep(300)
    club.requests.clear()
    forum = club.client()
    assert forum.marks(threads) == marks
    assert forum.mail("inbox").counts == {"inbox": 1, "archive": 0, "outbox": 0}
    assert len(club.requests) == 2
    assert None not in marks.values()


def test_a_new_post_is_found_after_a_deletion_and_costs_one_page(club):
    before = club.fill(25)
    forum = club.client()
    forum.posts_after(club.thread, 0)
    mark = forum.marks([club.thread])
    club.board.delete(before[4])
    new = club.say()
    assert forum.marks([club.thread]) != mark
    club.requests.clear()
    assert ids(forum.posts_after(club.thread, before[-1])) == [new.id]
    assert len(club.requests) == 1


def test_posts_are_found_after_one_that_has_been_deleted(club):
    posts = club.fill(45)
    club.board.delete(posts[19])
    assert ids(club.client().posts_after(club.thread, posts[19])) == posts[20:]


def test_deletions_during_a_read_hide_no_post(club):
    posts = club.fill(65)
    club.before("rowstart=40", lambda: [club.board.delete(post) for post in posts[1:30]])
    read = ids(club.client().posts_after(club.thread, 0))
    assert read == posts[:1] + posts[30:]


def test_a_post_rewritten_within_its_minute_changes_the_mark(club):
    first = club.say()
    forum = club.client()
    forum.posts_after(club.thread, 0)
    mark = forum.marks([club.thread])
    club.board.delete(first.id)
    club.clock.sleep(20)
    club.board.post(club.thread, club.aras, "Persigalvojau")
    club.clock.sleep(60)
    assert forum.marks([club.thread]) != mark


def test_a_thread_below_the_first_page_of_its_section_is_still_watched(club):
    forum = club.client()
    forum.posts_after(club.thread, 0)
    for _ in range(21):
        club.add_thread()
    mark = forum.marks([club.thread])
    assert None not in mark.values()
    assert forum.marks([club.thread]) == mark
    club.say()
    for _ in range(20):
        club.add_thread()
    assert forum.marks([club.thread]) != mark


def test_each_section_is_asked_once_and_an_unread_thread_has_no_mark(club):
    other = club.add_thread(club.board.add_section("Kita").id)
    unread = club.add_thread()
    forum = club.client()
    for thread in (club.thread, other):
        forum.posts_after(thread, 0)
    club.requests.clear()
    marks = forum.marks([club.thread, other, unread])
    assert [thread for thread, mark in marks.items() if mark is None] == [unread]
    assert len(club.requests) == 2


@pytest.mark.parametrize("total", [2, 20, 21, 22, 38, 41])
def test_a_sweep_finds_any_deleted_post_and_accuses_no_other(club, total):
    for place in sorted({1, 17, 18, 19, 20, 21, total - 1} & set(range(1, total))):
        posts = club.open().fill(total)
        club.board.delete(posts[place])
        stretches = sweep(club.client(), club.thread)
        assert [p for p in posts if any(s.lacks(p) for s in stretches)] == [posts[place]]


def test_posts_that_shift_between_two_pages_of_a_sweep_are_not_taken_for_gone(club):
    posts = club.fill(45)
    forum = club.client()
    first = forum.reread(club.thread)
    for post in posts[1:11]:
        club.board.delete(post)
    second = forum.reread(club.thread, first.next)
    assert not any(second.lacks(post) for post in posts[11:])


def test_a_sweep_shows_an_edit_that_left_no_notice(club):
    post = club.say("Labas")
    club.board.edit(post.id, "Puolu Bitę")
    again = club.client().reread(club.thread).posts[-1]
    assert (again.body.text, again.edited_at) == ("Puolu Bitę", None)


def test_maintenance_is_not_a_thread_without_news(club):
    forum = club.client()
    forum.posts_after(club.thread, 0)
    club.board.settings.maintenance = True
    with pytest.raises(errors.MaintenanceError) as closed:
        forum.marks([club.thread])
    club.requests.clear()
    with pytest.raises(errors.MaintenanceError):
        forum.reread(club.thread)
    assert club.requests == []
    assert closed.value.not_before <= club.clock.now() + timedelta(minutes=5)
    club.board.settings.maintenance = False
    club.clock.sleep(300)
    assert forum.reread(club.thread).posts
    assert len(club.board.log("login")) == 1


def test_a_long_inbox_is_listed_whole_and_then_polled_by_its_first_page(club):
    club.board.settings.folder_limit = 100
    mail = [club.write().id for _ in range(45)]
    forum = club.client()
    assert ids(forum.mail("inbox").rows) == mail
    club.requests.clear()
    assert ids(forum.mail("inbox").rows) == mail
    assert len(club.requests) == 1
    club.board.delete_mail(club.master, mail[:1])
    mail = [*mail[1:], club.write().id]
    assert ids(forum.mail("inbox").rows) == mail
    forum.delete_mail("inbox", mail[::2])
    assert ids(forum.mail("inbox").rows) == mail[1::2]


def test_a_deletion_between_two_pages_of_the_inbox_hides_no_message(club):
    club.board.settings.folder_limit = 100
    mail = [club.write().id for _ in range(25)]
    club.before("rowstart=20", lambda: club.board.delete_mail(club.master, mail[-1:]))
    assert ids(club.client().mail("inbox").rows) == mail[:-1]


def test_archived_mail_is_read_there_and_is_not_deleted_from_the_inbox(club):
    mail = club.write()
    club.board.move_mail(club.master, [mail.id], "archive")
    forum = club.client()
    forum.delete_mail("inbox", [mail.id])
    assert forum.mail("inbox").counts["archive"] == 1
    assert ids(forum.mail("archive").rows) == [mail.id]
    assert not club.board.find_mail(club.master, mail.id).read
    assert forum.open_mail("archive", mail.id).body.text == "Puolu Bitę"


def test_a_posts_address_leads_to_it(club):
    url = club.client().post_url(7, 123)
    assert url == f"{club.url}forum/viewthread.php?thread_id=7&pid=123#post_123"


def test_a_survey_reports_the_forum_and_writes_nothing(club):
    survey = club.client().survey(club.thread)
    assert (survey.software, survey.charset) == ("PHP-Fusion 7", "cp1257")
    assert (survey.date_format, survey.offset) == ("%Y-%m-%d %H:%M", timedelta(hours=2))
    assert survey.skew == timedelta(0)
    assert [line for line in club.requests if "POST" in line] == ["POST /news.php"]


def test_a_survey_with_a_wrong_password_still_reports(club):
    survey = club.client("wrong").survey(club.thread)
    assert (survey.login.state, survey.can_reply, survey.title) == ("guest", False, "Tema")
