import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from daemon.practice import PASSWORD, FloodError, FullError, RefusedError


def refuse(club, times):
    club.post(club.aras, "Pirmas")
    for _ in range(times):
        with pytest.raises(FloodError):
            club.board.post(club.thread, club.aras, "Per greitai")


def test_a_post_is_refused_for_fifteen_seconds_after_the_previous_one(club):
    club.post(club.aras, "Pirmas")
    club.clock.sleep(14)
    assert club.board.wait_to_post(club.aras) == 1
    with pytest.raises(FloodError):
        club.board.post(club.thread, club.aras, "Antras")
    club.clock.sleep(1)
    club.board.post(club.thread, club.aras, "Trečias")
    assert [p.text for p in club.board.posts(club.thread)] == ["Pradžia", "Pirmas", "Trečias"]


@pytest.mark.parametrize(("refusals", "banned"), [(4, False), (5, True)])
def test_the_fifth_refusal_bans(club, refusals, banned):
    refuse(club, refusals)
    assert club.board.member(club.aras).banned is banned
    assert len(club.board.log("flood")) == refusals
    assert len(club.board.log("ban")) == banned


def test_a_ban_ends_the_login_and_all_writing(club):
    cookie = club.board.log_in("Aras", PASSWORD)
    refuse(club, 5)
    assert club.board.holder(cookie) is None
    with pytest.raises(RefusedError, match="banned"):
        club.send(club.aras, club.master)


def test_old_refusals_are_forgotten(club):
    refuse(club, 4)
    club.clock.sleep(12 * 60)
    refuse(club, 4)
    assert not club.board.member(club.aras).banned


@pytest.mark.parametrize(("role", "waits"), [("moderator", (0, 15)), ("admin", (0, 0))])
def test_a_moderator_is_exempt_for_posts_and_an_admin_for_mail_too(club, role, waits):
    boss = club.board.add_member("Vadas", role=role).id
    club.board.post(club.thread, boss, "Tvarka")
    club.board.send(boss, club.aras, "Tvarka", "Tvarka")
    assert (club.board.wait_to_post(boss), club.board.wait_to_send(boss)) == waits


@pytest.mark.parametrize(("copies", "wait"), [(True, 15), (False, 0)])
def test_receiving_starts_the_timer_when_the_sender_keeps_a_copy(club, copies, wait):
    club.board.keep_copies(club.aras, copies)
    club.send(club.aras, club.master)
    assert club.board.wait_to_send(club.master) == wait
    assert club.board.wait_to_post(club.master) == 0
    assert len(club.board.folder(club.aras, "outbox")) == copies


def test_a_full_inbox_bounces_and_a_full_outbox_drops_its_oldest(club):
    for n in range(20):
        club.send(club.aras, club.master, f"Nr. {n}")
    with pytest.raises(FullError):
        club.send(club.aras, club.master, "Puolu")
    club.send(club.aras, club.bite, "Kitam")
    outbox = [mail.subject for mail in club.board.folder(club.aras, "outbox")]
    assert outbox == ["Kitam", *(f"Nr. {n}" for n in range(19, 0, -1))]
    assert len(club.board.folder(club.master)) == 20
    assert [entry.mail.subject for entry in club.board.log("bounce")] == ["Puolu"]


@pytest.mark.parametrize(
    ("seconds", "answered", "hide", "marked"),
    [
        (299, False, False, False),
        (300, False, False, True),
        (0, True, False, True),
        (900, True, True, False),
    ],
)
def test_only_a_quick_edit_of_the_last_post_or_a_hidden_one_is_unmarked(
    club, seconds, answered, hide, marked
):
    post = club.post(club.aras, "Labas")
    if answered:
        club.post(club.bite, "Labas")
    club.clock.sleep(seconds)
    club.board.edit(post.id, "Puolu", hide_notice=hide)
    edited = club.board.posts(club.thread)[1]
    assert (edited.id, edited.at, edited.text) == (post.id, post.at, "Puolu")
    assert edited.edited_at == (club.clock.now() if marked else None)


def test_a_merged_post_keeps_its_id_and_time(club):
    club.board.settings.merge_posts = True
    first = club.post(club.aras, "Labas")
    merged = club.post(club.aras, "Puolu")
    assert (merged.id, merged.at, merged.edited_at) == (first.id, first.at, club.clock.now())
    assert merged.text == "Labas\n\nSujungta 2011-04-01 12:03:00:\nPuolu"
    assert club.post(club.bite, "Ginuosi").id > first.id


def test_the_log_keeps_what_the_forum_no_longer_shows(club):
    post = club.post(club.aras, "Labas")
    club.board.edit(post.id, "Puolu")
    club.board.delete(post.id)
    assert [(entry.kind, entry.post.text) for entry in club.board.log()[1:]] == [
        ("post", "Labas"),
        ("edit", "Puolu"),
        ("delete", "Puolu"),
    ]
    [opening] = club.board.posts(club.thread)
    assert club.board.thread(club.thread).last_at == opening.at
    assert club.post(club.aras, "Vėl").id > post.id


def test_a_thread_goes_with_its_only_post(club):
    club.board.delete(club.board.posts(club.thread)[0].id)
    assert club.board.threads(club.section) == []


def test_text_is_stored_as_the_real_database_would_have_it(club):
    assert club.post(club.aras, " ąž 🎲\r\nЖ ").text == "ąž &#127922;\n&#1046;"
    assert club.post(club.aras, "<" * 20_000).text == "<" * (65_535 // 4)
    assert club.send(club.aras, club.bite, "ž" * 150).subject == "ž" * 100


def test_a_name_cannot_be_taken_twice(club):
    with pytest.raises(RefusedError, match="taken"):
        club.board.rename(club.bite, "ARAS")
    club.board.rename(club.aras, "ARAS")
    assert club.board.member(club.aras).name == "ARAS"


def test_senders_at_once_cannot_overfill_an_inbox(club):
    senders = [club.board.add_member(f"Narys {n}").id for n in range(200)]

    def send(sender):
        with suppress(FullError):
            club.board.send(sender, club.master, "Puolu", "Puolu")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(send, senders))
    finally:
        sys.setswitchinterval(interval)
    assert (len(club.board.folder(club.master)), len(club.board.log("bounce"))) == (20, 180)


def test_a_misspelt_kind_does_not_pass_for_an_empty_log(club):
    with pytest.raises(ValueError, match="floods"):
        club.board.log("floods")
