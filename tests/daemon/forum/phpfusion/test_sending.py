import random
from contextlib import suppress
from datetime import timedelta

import pytest

from daemon.forum import errors
from daemon.practice import RefusedError
from tests.daemon.forum.support import wait


def test_a_restart_does_not_forget_the_last_post(club):
    club.client().post(club.thread, "Pirmas")
    with pytest.raises(errors.TooSoonError) as early:
        club.client().post(club.thread, "Antras")
    club.clock.sleep((early.value.not_before - club.clock.now()).total_seconds())
    club.client().post(club.thread, "Antras")
    assert club.board.log("flood") == []


def test_the_timer_is_stored_before_the_request_leaves(club):
    seen = []
    club.before("POST /forum/post.php", lambda: seen.append(club.client().ready_at("post")))
    club.client().post(club.thread, "Tekstas")
    assert seen[0] > club.clock.now() + timedelta(seconds=15)


def test_mail_that_came_since_the_last_poll_holds_an_answer_back(club):
    forum = club.client()
    forum.mail("inbox")
    club.write()
    with pytest.raises(errors.TooSoonError):
        forum.send_mail(club.aras, "Gauta", "Tekstas")
    forum.post(club.thread, "Posts have a timer of their own")
    wait(forum, club.clock, "pm")
    forum.send_mail(club.aras, "Gauta", "Tekstas")
    assert club.board.log("flood") == []


def test_the_masters_own_post_holds_ours_back(club):
    club.say(author=club.master)
    with pytest.raises(errors.TooSoonError):
        club.client().post(club.thread, "Tekstas")
    assert club.board.log("flood") == []


def test_eager_sending_among_busy_players_never_meets_flood_control(club):
    club.board.settings.folder_limit = 1000
    chance = random.Random(1)
    for _ in range(60):
        club.clock.sleep(chance.choice([0, 1, 14, 21]))
        if chance.random() < 0.2:
            with suppress(RefusedError):
                club.board.send(club.bite, club.master, "Tema", "Puolu")
        with suppress(errors.TooSoonError):
            club.client().send_mail(club.aras, "Tema", "Tekstas")
        with suppress(errors.TooSoonError):
            club.client().post(club.thread, "Tekstas")
    mine = [entry.kind for entry in club.board.log() if entry.member_id == club.master]
    assert "flood" not in mine
    assert min(mine.count("mail"), mine.count("post")) > 10


def test_a_longer_flood_interval_than_configured_never_bans_the_account(club):
    club.board.settings.flood_seconds = 3600
    for _ in range(12):
        forum = club.client()
        wait(forum, club.clock, "post")
        with suppress(errors.FloodError):
            forum.post(club.thread, "Tekstas")
    assert len(club.board.log("flood")) > 5
    assert club.board.log("ban") == []


def test_a_full_inbox_of_the_recipient_is_named(club):
    club.board.settings.folder_limit = 1
    club.board.send(club.bite, club.aras, "Tema", "Tekstas")
    with pytest.raises(errors.RecipientFullError):
        club.client().send_mail(club.aras, "Tema", "Tekstas")


def test_a_thread_locked_at_the_last_moment_is_named(club):
    club.before("POST /forum/post.php", lambda: club.board.lock_thread(club.thread))
    with pytest.raises(errors.LockedError):
        club.client().post(club.thread, "Tekstas")


@pytest.mark.parametrize(
    ("to", "subject", "text"),
    [("aras", " ", "a"), ("aras", "a", "\n"), ("aras", "a", '"' * 11000), ("master", "a", "a")],
    ids=["no subject", "no text", "too long once escaped", "to oneself"],
)
def test_mail_that_the_forum_would_lose_silently_is_not_sent(club, to, subject, text):
    with pytest.raises(errors.RefusedError):
        club.client().send_mail(getattr(club, to), subject, text)
    assert not any(line.startswith("POST /messages") for line in club.requests)


def test_a_long_text_arrives_whole_in_its_parts(club):
    forum = club.client()
    forum.log_in()
    text = "\n".join(f'{number}. "Ąžuolas" <&> ėjo' for number in range(3000))
    for part in forum.split(text):
        wait(forum, club.clock, "post")
        forum.post(club.thread, part)
    stored = club.board.posts(club.thread)[1:]
    assert len(stored) == 3
    assert "\n".join(post.text for post in stored) == text


def test_a_merged_post_has_the_old_id_and_is_known_again(club):
    club.board.settings.merge_posts = True
    forum = club.client()
    first = forum.post(club.thread, "Pirmas ėjimas")
    wait(forum, club.clock, "post")
    assert forum.post(club.thread, "[b]Antras[/b] ėjimas") == first
    assert forum.shows("[b]Antras[/b] ėjimas", forum.reread(club.thread).posts[-1].body)


def test_a_read_only_client_writes_nothing_but_leaves_mail_unread(club):
    mail = club.write()
    forum = club.client(read_only=True)
    for write in (
        lambda: forum.post(club.thread, "Tekstas"),
        lambda: forum.send_mail(club.aras, "Tema", "Tekstas"),
        lambda: forum.delete_mail("inbox", [mail.id]),
    ):
        with pytest.raises(errors.ReadOnlyError):
            write()
    assert club.requests == []
    forum.open_mail("inbox", mail.id)
    forum.mark_unread("inbox", [mail.id])
    assert not club.board.find_mail(club.master, mail.id).read


def test_an_edit_finds_its_post_on_an_earlier_page(club):
    forum = club.client()
    club.fill(25)
    own = club.say("Sena", author=club.master)
    club.fill(65)
    forum.posts_after(club.thread, 0)
    wait(forum, club.clock, "post")
    forum.edit(club.thread, own.id, "Nauja")
    assert club.board.get_post(own.id).text == "Nauja"


def test_a_post_without_an_edit_button_is_not_edited(club):
    forum = club.client()
    own = club.say("Sena", author=club.master)
    club.board.lock_thread(club.thread)
    forum.posts_after(club.thread, 0)
    wait(forum, club.clock, "post")
    with pytest.raises(errors.RefusedError, match="does not let"):
        forum.edit(club.thread, own.id, "Nauja")
    assert club.board.get_post(own.id).text == "Sena"
