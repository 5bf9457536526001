"""A forum whose past changes: put back from a backup, moderated, or served from a cache."""

from dataclasses import replace
from datetime import timedelta, timezone

import pytest

from daemon.master.actions import find_message
from rules.facts.messages import Deletion, Edit
from rules.state.outcomes import Cause
from templates.phrases import Phrases
from tests.daemon.cycle.record.test_posts import ATTACK, attackers, causes, chat, facts

OTHER_ATTACK = "Puolu Cezario Žvalgybos tinklą."
ERA = 10**9


def told_of_eras(club):
    return [text for key, text in club.alerts.items() if key.startswith("notice:eras")]


def targets(club):
    return {name: claims[0].target.player for name, claims in club.state.planning.claims.items()}


def cached_page(club):
    """Has the discussion's first page served as it is now, until the returned list is emptied."""
    app, backup, stale = club.app, club.board.back_up(), [True]

    def cache(environ, start_response):
        if not stale or f"thread_id={club.talk}" not in environ["QUERY_STRING"]:
            return app(environ, start_response)
        present = club.board.back_up()
        club.board.put_back(backup)
        page = list(app(environ, start_response))
        club.board.put_back(present)
        return page

    return lambda: setattr(club, "app", cache), stale.clear


@pytest.mark.parametrize("author", ["Aras", "Bitė"])
def test_a_new_post_with_a_known_id_is_new_and_the_master_is_told(open_round, author):
    club, backup = open_round, open_round.board.back_up()
    lost = club.post("Aras", "Labas")
    club.cycle()
    club.board.put_back(backup)
    assert club.post(author, ATTACK).id == lost.id
    club.later()
    club.sweep()
    ref = f"post:{ERA + lost.id}"
    assert (attackers(club), facts(club, Edit)) == ([author], [])
    assert find_message(club.books, ref).accepted
    assert [ref in text for text in told_of_eras(club)] == [True]


def test_a_post_with_an_id_below_the_lost_announcements_still_follows_it(club):
    backup = club.board.back_up()
    chat(club, 25)
    club.announce(2)
    club.board.put_back(backup)
    club.post("Aras", ATTACK)
    club.post("Bitė", ATTACK, club.results)
    club.later()
    assert (attackers(club), causes(club)) == (["Aras"], {})


def test_an_id_that_was_given_outside_the_watched_threads_is_ordered_too(club):
    elsewhere = club.board.add_thread(club.section, club.master, "Kita", "Sveiki.").id
    backup = club.board.back_up()
    club.post("Praeivis", "Labas", elsewhere)
    club.announce(2)
    club.board.put_back(backup)
    club.post("Aras", ATTACK)
    club.later()
    assert (attackers(club), causes(club)) == (["Aras"], {})


def test_new_posts_keep_their_order_when_only_the_thread_read_last_has_a_known_id(open_round):
    club, backup = open_round, open_round.board.back_up()
    club.post("Praeivis", "Labas")
    club.cycle()
    club.board.put_back(backup)
    club.post("Aras", ATTACK, club.results)
    club.post("Bitė", ATTACK)
    club.later()
    assert attackers(club) == ["Aras"]


def test_a_move_that_the_forum_lost_stands_through_two_restores(open_round):
    club, backup = open_round, open_round.board.back_up()
    for author, text in (("Aras", ATTACK), ("Bitė", ATTACK), ("Bitė", OTHER_ATTACK)):
        club.board.put_back(backup)
        post = club.post(author, text)
        club.sweep()
    club.sweep()
    assert attackers(club) == ["Aras", "Bitė"]
    assert causes(club) == {f"post:{post.id}": Cause.DELETED}


def test_the_words_of_a_lost_post_are_a_new_post_when_they_come_again_under_its_id(open_round):
    club, backup = open_round, open_round.board.back_up()
    club.post("Praeivis", "Labas")
    lost = club.post("Aras", ATTACK)
    club.cycle()
    club.board.put_back(backup)
    club.post("Bitė", "Forumas vėl veikia")
    club.later()
    assert club.post("Aras", ATTACK).id == lost.id
    club.later()
    assert [post.id for post in club.messages("post") if post.text == ATTACK] == [
        lost.id,
        ERA + lost.id,
    ]


def test_our_own_post_with_a_known_id_counts_as_sent_once(sealed):
    club, backup = sealed, sealed.board.back_up()
    club.post("Praeivis", "Labas")
    club.cycle()
    club.board.put_back(backup)
    assert club.announce().status == "sent"
    club.post("Aras", ATTACK)
    club.later()
    assert (len(club.posted()), attackers(club)) == (2, ["Aras"])


@pytest.mark.parametrize("minutes", [3, 59])
def test_a_change_of_mind_with_a_known_id_replaces_the_declaration(sealed, minutes):
    club, backup = sealed, sealed.board.back_up()
    club.pm("Aras", "Puolu Bitės Ginkluotės gamyklą.")
    club.pm("Aras", ATTACK)
    club.cycle()
    club.board.put_back(backup)
    club.wait(minutes=minutes - 1)
    mail = club.pm("Aras", OTHER_ATTACK)
    club.cycle()
    assert targets(club) == {"Aras": "Cezaris"}
    assert club.messages("pm")[-1].id == ERA + mail.id
    assert len(told_of_eras(club)) == 1


def test_a_strangers_message_with_a_stored_ones_id_is_not_deleted(sealed):
    club, backup = sealed, sealed.board.back_up()
    club.pm("Aras", ATTACK)
    club.cycle()
    club.restart(daemon={"delete_stored_mail": True})
    club.board.put_back(backup)
    mail = club.pm("Praeivis", "Labas")
    club.board.mark_mail(club.master, [mail.id], read=True)
    club.later()
    assert club.board.find_mail(club.master, mail.id)
    assert club.books.store.mail.get(ERA + mail.id).fate == "unopened"


def test_mail_with_an_old_id_starts_the_flood_timer_and_a_pasted_receipt_is_found(sealed):
    club, backup = sealed, sealed.board.back_up()
    for _ in range(3):
        club.pm("Bitė", ATTACK)
    club.cycle()
    club.books.store.drafts.save(club.drafts("receipt")[-1].but(status="approved"))
    club.later()
    club.later()
    club.board.put_back(backup)
    club.pm("Aras", OTHER_ATTACK)
    club.cycle()
    assert club.forum.ready_at("pm") > club.clock.now()
    (receipt,) = (draft for draft in club.drafts("receipt") if draft.to == "Aras")
    club.wait(minutes=1)
    club.board.send(club.master, club.ids["Aras"], receipt.subject, receipt.text, smileys=False)
    club.later()
    assert club.fresh(receipt).status == "sent"


def test_another_zone_a_new_name_or_a_renewed_post_begins_no_era(sealed):
    club = sealed
    post = club.post("Aras", "Labas")
    club.pm("Aras", ATTACK)
    club.pm("Praeivis", "Labas")
    club.cycle()
    recorded = len(club.books.journal())
    club.board.settings.zone = timezone(timedelta(hours=9))
    club.board.rename(club.ids["Aras"], "Erelis")
    club.wait(hours=3)
    club.board._store(replace(post, at=club.board.now()))
    club.sweep()
    assert (len(club.books.journal()), told_of_eras(club)) == (recorded, [])


@pytest.mark.parametrize("seen_before", [True, False])
def test_a_move_that_a_moderator_edits_in_goes_to_the_master(open_round, seen_before):
    club = open_round
    post = club.post("Aras", "Labas")
    if seen_before:
        club.cycle()
    club.wait(minutes=10)
    club.board.edit(post.id, ATTACK, editor_id=club.ids["Praeivis"])
    club.sweep()
    assert (attackers(club), causes(club)) == ([], {f"post:{post.id}": Cause.EDITED_BY_ANOTHER})


def test_a_moved_post_is_neither_deleted_nor_read_again_until_it_really_goes(open_round):
    club = open_round
    post = club.post("Aras", ATTACK)
    club.cycle()
    recorded = len(club.books.journal())
    club.board.move(post.id, club.results)
    for _ in range(3):
        club.sweep()
    assert len(club.books.journal()) == recorded
    club.board.delete(post.id)
    club.sweep()
    club.sweep()
    assert causes(club) == {f"post:{post.id}": Cause.DELETED}


def test_a_post_moved_far_back_into_a_long_thread_is_found_there(club):
    post = club.post("Aras", "Labas", club.results)
    chat(club, 100)
    club.sweep()
    club.board.move(post.id, club.talk)
    club.sweep()
    club.sweep()
    assert facts(club, Deletion) == []


def test_an_older_page_from_a_cache_deletes_nothing_and_undoes_no_edit(open_round):
    club = open_round
    post = club.post("Aras", "Labas")
    club.cycle()
    serve_it, expire = cached_page(club)
    club.wait(minutes=10)
    club.board.edit(post.id, ATTACK)
    club.post("Bitė", OTHER_ATTACK)
    club.cycle()
    recorded = len(club.books.journal())
    serve_it()
    club.sweep()
    expire()
    club.wait(minutes=30)
    club.sweep()
    assert (len(club.books.journal()), attackers(club)) == (recorded, ["Aras", "Bitė"])


def test_an_unmarked_return_to_older_words_is_noticed_once_it_lasts(club):
    post = club.post("Aras", "Labas")
    for text in ("Labas", "Sveiki", "Labas", "Labas"):
        club.board.edit(post.id, text, hide_notice=True)
        club.wait(minutes=30)
        club.sweep()
    assert [edit.text for edit in facts(club, Edit)] == ["Sveiki", "Labas"]


@pytest.mark.parametrize("notice", [True, False])
def test_a_reply_merged_during_downtime_before_a_rivals_goes_to_the_master(open_round, notice):
    club = open_round
    club.board.settings.merge_posts = True
    club.post("Aras", "Labas")
    club.later()
    merged = club.post("Aras", ATTACK)
    if not notice:
        club.board._store(replace(merged, edited_at=None))
    club.post("Bitė", ATTACK)
    club.wait(hours=5)
    club.cycle()
    assert (attackers(club), causes(club)) == (["Bitė"], {f"post:{merged.id}": Cause.MERGED_UNSEEN})
    (question,) = club.state.questions.values()
    assert timedelta(0) <= merged.edited_at - question.earliest <= timedelta(minutes=1)
    phrases = Phrases("en", club.books.config.zone)
    assert phrases.time(question.earliest) in phrases.question(question)
    assert phrases.time(club.clock.now()) in phrases.question(question)


def test_a_wrong_charset_header_makes_no_edits(open_round):
    club, app = open_round, open_round.app
    club.post("Aras", ATTACK)
    club.cycle()

    def mislabelled(environ, start_response):
        def start(status, headers):
            start_response(status, [(k, v.replace("windows-1257", "utf-8")) for k, v in headers])

        return app(environ, start)

    club.app = mislabelled
    assert (club.sweep().problems, facts(club, Edit)) == ((), [])


def test_a_stored_post_that_a_cached_page_hides_once_is_not_sent_again(club):
    club.approve("opening")
    page = club.app.test_client().get(f"/forum/viewthread.php?thread_id={club.rules}").data
    post = club.forum.post

    def post_and_die(*arguments):
        post(*arguments)
        raise KeyboardInterrupt

    club.forum.post = post_and_die
    with pytest.raises(KeyboardInterrupt):
        club.cycle()
    club.restart()
    club.answer(f"thread_id={club.rules}", "200 OK", page)
    club.later()
    club.later()
    assert (len(club.posted()), club.state.phase) == (1, "sealed")
