"""Nothing goes out unapproved, stale or twice."""

from functools import partial

import pytest

from daemon.drafts import approval
from daemon.drafts.automatic import automatic_kinds, switch_automatic
from daemon.master import errands
from daemon.master.overview import overview
from rules.due.replies import REPLY_LIMIT
from rules.facts.actions import Announce
from rules.facts.messages import Sent
from rules.facts.source import minute
from rules.state.outcomes import Cause

ATTACK = "Puolu Ežio Sultono palankumą."
POSTING, MAILING = "POST /forum/post.php", "POST /messages.php?msg_send"
LONG = "\n\n".join(f"Pastraipa {number}. " + "ilgai " * 150 for number in range(100))


def last(club, kind):
    return [entry for entry in club.books.journal() if isinstance(entry, kind)][-1]


def approved_receipt(club, text=ATTACK):
    club.pm("Aras", text)
    club.cycle()
    return club.approve("receipt")


def test_only_an_approved_draft_is_posted_and_its_phase_begins_at_the_posts_time(club):
    club.later()
    assert (club.posted(), club.state.phase) == ([], "between")
    draft = club.approve("opening")
    assert [sent.id for sent in club.cycle().sent] == [draft.id]
    club.later()
    (post,) = club.posted()
    step, sent, message = last(club, Announce), last(club, Sent), club.messages("post")[-1]
    assert (post.text, club.state.phase) == (draft.text, "sealed")
    assert (step.post, step.at) == (post.id, post.at.replace(second=0))
    assert (sent.key, sent.posts, sent.text) == (draft.key, (post.id,), draft.text)
    assert (message.id, message.official, message.ours) == (post.id, True, True)
    assert f"#post_{post.id}" in club.fresh(draft).url


def test_replies_go_clear_of_flood_control_and_before_the_announcement(sealed):
    club = sealed
    club.approve(club.announcement().kind)
    for name in ("Aras", "Bitė", "Cezaris"):
        club.pm(name, ATTACK)
    club.cycle()
    approval.approve_all(club.books, {d.id: d.revision for d in club.drafts("receipt")})
    club.approve("interim")
    assert len(club.cycle().sent) == 4
    assert [line.kind for line in club.board.log()[-4:]] == ["mail", "mail", "mail", "post"]
    assert club.board.log("flood") == []


def test_a_move_found_by_the_last_poll_voids_the_approval(sealed):
    club = sealed
    draft = club.approve(club.announcement().kind)
    club.before(f"thread_id={club.results}", lambda: club.pm("Aras", ATTACK))
    club.cycle()
    assert len(club.posted()) == 1
    assert (club.fresh(draft).status, club.state.phase) == ("waiting", "sealed")
    assert "Aras – Ežys" in club.fresh(draft).text


def test_an_unmarked_edit_is_noticed_before_the_phase_is_closed(open_round):
    club = open_round
    greeting = club.post("Aras", "Labas")
    club.later()
    draft = club.approve(club.announcement().kind)
    club.board.edit(greeting.id, ATTACK, hide_notice=True)
    club.cycle()
    assert club.fresh(draft).status == "waiting"


@pytest.mark.parametrize("channel", ["pm", "post"])
def test_a_move_that_slips_into_the_gap_goes_to_the_master(sealed, channel):
    club = sealed
    if channel == "post":
        club.announce()
    club.approve(club.announcement().kind)
    slipped = []
    club.before(POSTING, lambda: slipped.append(getattr(club, channel)("Aras", ATTACK)))
    club.cycle()
    assert club.state.current == []
    assert club.state.questions[f"{channel}:{slipped[0].id}"].cause is Cause.LATE


def test_a_stop_during_the_wait_sends_nothing(sealed, monkeypatch):
    draft = approved_receipt(sealed)
    monkeypatch.setattr(sealed.clock, "sleep", lambda seconds: None)
    sealed.requests.clear()
    sealed.cycle()
    assert (sealed.fresh(draft).status, sealed.received("Aras")) == ("approved", [])
    assert sum("folder=inbox" in line for line in sealed.requests) == 1


@pytest.mark.parametrize("merging", [False, True])
@pytest.mark.parametrize("acted", [False, True])
def test_a_post_that_is_answered_with_500_ends_up_as_one_copy(club, acted, merging):
    club.board.settings.merge_posts = merging
    draft = club.approve("opening")
    club.answer(POSTING, acted=acted)
    club.cycle()
    assert (club.fresh(draft).status, club.state.phase) == ("sending", "between")
    club.restart()
    club.later()
    club.later()
    assert "".join(post.text for post in club.board.posts(club.rules)).count(draft.text) == 1
    accepted = club.board.log("post", "merge")[-1]
    assert minute(last(club, Announce).at) == minute(accepted.at)
    assert (club.state.phase, club.state.questions, club.alerts) == ("sealed", {}, {})


@pytest.mark.parametrize("merging", [False, True])
def test_an_earlier_post_in_the_same_words_is_no_proof_that_this_one_went_out(club, merging):
    club.board.settings.merge_posts = merging
    words = "Ponai ir ponios, kampanija juda toliau: žiūrėkite naujienas klubo lentoje ir laukite."
    for fails in (False, True):
        draft = club.announcement()
        approval.edit(club.books, draft.id, draft.generated, words)
        club.approve(draft.kind)
        if fails:
            club.answer(POSTING)
        club.later()
        club.later()
    assert "".join(post.text for post in club.board.posts(club.rules)).count(words) == 2
    assert club.state.phase == "open"


def test_a_merged_post_is_found_though_the_words_before_it_have_changed(club):
    club.board.settings.merge_posts = True
    draft = club.approve("opening")
    (first,) = club.board.posts(club.rules)
    club.answer(POSTING, acted=True)
    club.cycle()
    club.board.edit(first.id, club.board.get_post(first.id).text.replace("Sveiki", "Labas"))
    club.later()
    club.later()
    assert club.board.get_post(first.id).text.count(draft.text) == 1
    assert club.state.phase == "sealed"


def test_a_post_that_turns_up_in_other_words_is_not_repeated_and_the_master_is_asked(club):
    draft = club.approve("opening")
    club.answer(POSTING, acted=True)
    club.cycle()
    club.board.edit(club.posted()[0].id, "Pakeista", hide_notice=True)
    club.later()
    assert (club.fresh(draft).status, len(club.posted())) == ("unsure", 1)
    errands.settle_unsure(club.books, draft.id, went_out=True)
    assert club.state.phase == "sealed"


def test_a_post_that_is_deleted_at_once_still_counts_as_sent(club):
    draft = club.approve("opening")

    def delete_soon():
        club.before("viewforum", lambda: club.board.delete(club.posted()[0].id))

    club.before(POSTING, delete_soon)
    club.cycle()
    club.later()
    assert (club.fresh(draft).status, club.state.phase, club.posted()) == ("sent", "sealed", [])


def test_a_private_message_whose_answer_is_lost_is_found_in_the_outbox(sealed):
    draft = approved_receipt(sealed)
    sealed.answer(MAILING, acted=True)
    sealed.cycle()
    sealed.later()
    assert (sealed.fresh(draft).status, len(sealed.received("Aras"))) == ("sent", 1)


@pytest.mark.parametrize("went_out", [False, True])
def test_with_no_copy_in_the_outbox_the_master_is_asked_and_nothing_is_repeated(sealed, went_out):
    club = sealed
    club.board.keep_copies(club.master, False)
    draft = approved_receipt(club)
    club.answer(MAILING, "504 Gateway Timeout", acted=went_out)
    club.cycle()
    club.later()
    club.later()
    assert (club.fresh(draft).status, len(club.received("Aras"))) == ("unsure", int(went_out))
    errands.settle_unsure(club.books, draft.id, went_out)
    club.cycle()
    assert (club.fresh(draft).status, len(club.received("Aras"))) == ("sent", 1)
    with pytest.raises(approval.DraftError, match="no doubt"):
        errands.settle_unsure(club.books, draft.id, went_out)


def test_an_earlier_copy_in_the_same_words_is_no_proof_either(sealed):
    club = sealed
    first = approved_receipt(club)
    club.cycle()
    second = approved_receipt(club)
    approval.edit(club.books, second.id, second.generated, first.text)
    club.approve("receipt")
    club.answer(MAILING)
    club.cycle()
    club.later()
    assert (club.fresh(second).status, len(club.received("Aras"))) == ("unsure", 1)


def test_a_reply_to_a_full_inbox_is_reported_and_does_not_hold_up_the_announcement(sealed):
    club = sealed
    for _ in range(20):
        club.wait(minutes=1)
        club.board.send(club.ids["Praeivis"], club.ids["Aras"], "Šlamštas", "Pirk")
    receipt = approved_receipt(club)
    club.cycle()
    assert f"Draft {receipt.id} for Aras cannot be sent" in club.alerts["outbox"]
    assert "Sultono" not in club.alerts["outbox"]
    club.announce()
    assert (club.state.phase, len(club.board.log("bounce"))) == ("open", 1)
    (told,) = club.alerts.values()
    assert "not sent: 2 (receipt to Aras)" in told


def test_a_reply_that_always_fails_does_not_hold_up_the_announcement(open_round):
    club = open_round
    club.post("Aras", ATTACK)
    club.cycle()
    club.approve("receipt")
    club.approve(club.announcement().kind)
    for _ in range(9):
        club.answer(f"{POSTING}?action=reply&forum_id=51&thread_id={club.talk}")
    for _ in range(5):
        club.wait(minutes=10)
        club.cycle()
    assert club.state.phase == "execution"


def test_a_locked_thread_is_an_alert_and_the_post_goes_once_it_is_open(club):
    club.board.lock_thread(club.rules)
    club.approve("opening")
    club.cycle()
    assert "locked" in club.alerts["outbox"]
    club.board.lock_thread(club.rules, False)
    club.later()
    assert (len(club.posted()), club.alerts) == (1, {})


def test_after_one_flood_refusal_sending_pauses_for_long(sealed):
    club = sealed
    club.board.settings.flood_seconds = 300
    club.approve(club.announcement().kind)
    club.cycle()
    club.wait(minutes=10)
    club.cycle()
    assert "flood_seconds" in club.alerts["flood"]
    assert (len(club.board.log("flood")), club.state.phase) == (1, "sealed")
    assert overview(club.books).paused_until == club.forum.ready_at("post")
    club.later()
    assert (club.state.phase, club.alerts, overview(club.books).paused_until) == ("open", {}, None)


def test_a_long_text_goes_in_parts_each_once_and_the_phase_begins_with_the_first(club):
    (draft,) = club.drafts()
    approval.edit(club.books, draft.id, draft.generated, LONG)
    club.approve("opening")
    club.before(POSTING, lambda: club.answer(POSTING, acted=True))
    club.cycle()
    assert club.state.phase == "between"
    club.restart()
    club.later()
    first, second = club.posted()
    assert f"{first.text} {second.text}".split() == LONG.split()
    assert (last(club, Announce).post, last(club, Sent).posts) == (first.id, (first.id, second.id))


def half_sent(club):
    """A long opening, whose thread is locked after its first part."""
    (draft,) = club.drafts()
    approval.edit(club.books, draft.id, draft.generated, LONG)
    club.approve("opening")
    lock = partial(club.board.lock_thread, club.rules)
    club.before(POSTING, lambda: club.before("viewforum", lock))
    club.cycle()
    club.board.lock_thread(club.rules, False)
    assert (len(club.posted()), club.fresh(draft).status) == (1, "approved")
    return club.fresh(draft)


@pytest.mark.parametrize("rejected", [False, True])
def test_a_half_sent_draft_can_be_rewritten_and_then_goes_whole(club, rejected):
    draft = half_sent(club)
    if rejected:
        approval.reject(club.books, draft.id, draft.revision)
    edited = approval.edit(club.books, draft.id, draft.generated, "Trumpai: pradedam.")
    assert "already on the forum" in edited.problem
    club.approve("opening")
    club.later()
    _, short = club.posted()
    assert (short.text, last(club, Announce).post) == ("Trumpai: pradedam.", short.id)


def test_a_half_sent_draft_that_is_approved_again_unchanged_repeats_no_part(club):
    draft = half_sent(club)
    approval.reject(club.books, draft.id, draft.revision)
    approval.edit(club.books, draft.id, draft.generated, draft.text)
    club.approve("opening")
    club.later()
    assert " ".join(post.text for post in club.posted()).split() == LONG.split()


@pytest.mark.parametrize("rejected", [False, True])
def test_a_half_sent_draft_lapses_when_its_occasion_has_passed(club, rejected):
    draft = half_sent(club)
    if rejected:
        approval.reject(club.books, draft.id, draft.revision)
    club.do("open_turn")
    club.later()
    assert (club.fresh(draft).status, len(club.posted()), club.alerts) == ("lapsed", 1, {})


def test_a_dismissed_alert_returns_when_another_draft_is_stuck(open_round):
    club = open_round
    club.post("Aras", ATTACK)
    club.cycle()
    club.board.lock_thread(club.talk)
    club.approve("receipt")
    club.later()
    errands.dismiss_alert(club.books, club.books.store.alerts.active()[0].id)
    club.later()
    assert club.alerts == {}
    club.board.lock_thread(club.rules)
    draft = club.approve(club.announcement().kind)
    club.later()
    assert f"Draft {draft.id} cannot be sent" in club.alerts["outbox"]


def test_the_page_that_mails_those_who_track_the_thread_is_opened_once(club):
    club.announce()
    (line,) = (line for line in club.requests if "postify.php?post=reply" in line)
    assert f"post_id={club.posted()[0].id}" in line


def opening_after(club, size):
    """Sends the opening, with merging on, after his post that leaves room for so many bytes."""
    club.post("Aras", "Laukiam", club.rules)
    club.post("Meistras", ("ilgai " * 11_000)[: 65_535 - size] + ".", club.rules)
    club.board.settings.merge_posts = True
    (draft,) = club.drafts()
    approval.edit(club.books, draft.id, draft.generated, "Pradedame pirma ejima, " * 20 + "ir tiek")
    club.approve("opening")
    club.later()
    club.later()
    return club.fresh(draft)


@pytest.mark.parametrize("room", [1, 200, 495])
def test_a_merged_post_that_the_forum_cuts_short_does_not_count_as_sent(club, room):
    draft = opening_after(club, room)
    assert (draft.status, club.state.phase, club.state.questions) == ("unsure", "between", {})
    assert "is cut" in draft.problem
    assert len(club.board.log("merge")) == 1


def test_a_post_that_a_merge_would_cut_waits_until_someone_else_has_posted(club):
    club.board.settings.merge_posts = True
    club.post("Meistras", "ilgai " * 10_800, club.rules)
    draft = club.approve("opening")
    club.later()
    assert (len(club.board.log("merge")), club.state.phase) == (1, "between")
    assert "another account" in club.alerts["outbox"]
    club.post("Aras", "Laukiam", club.rules)
    club.later()
    assert (club.posted()[-1].text, club.state.phase) == (draft.text, "sealed")


def test_replies_to_an_auto_responder_stop_and_the_master_is_told_once(sealed, monkeypatch):
    club = sealed
    monkeypatch.setattr("rules.due.replies.REPLY_LIMIT", 2)
    club.restart(daemon={"send_automatically": ["receipt"]})
    for _ in range(4):
        club.pm("Aras", ATTACK)
        club.later()
    club.pm("Aras", "Puolu Bitę, resursą Teisėtos pretenzijos.")
    club.later()
    (alert,) = club.books.store.alerts.active()
    assert (len(club.received("Aras")), alert.id) == (2, 1)
    assert f"Aras wrote more than {REPLY_LIMIT}" in alert.text
    club.announce()
    assert (club.state.battles["1.1"].defender, club.alerts) == ("Bitė", {})


def test_the_setting_for_automatic_sending_counts_again_once_he_changes_it(club):
    club.restart(daemon={"send_automatically": ["receipt"]})
    switch_automatic(club.books, on=False)
    club.restart()
    assert automatic_kinds(club.books) == ()
    club.restart(daemon={"send_automatically": ["result"]})
    assert automatic_kinds(club.books) == ("result",)


def test_a_merged_post_that_is_cut_short_does_not_count_as_sent_in_a_later_era_either(club):
    backup = club.board.back_up()
    club.post("Praeivis", "Labas")
    club.cycle()
    club.board.put_back(backup)
    draft = opening_after(club, 200)
    assert (draft.status, club.state.phase) == ("unsure", "between")
    assert "is cut" in draft.problem
