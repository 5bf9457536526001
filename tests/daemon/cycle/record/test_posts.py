"""Reading threads: new posts, quotes, edits, merges, deletions, names and dates."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest

from daemon.books import campaign as books_module
from rules.facts.messages import Deletion, Edit
from rules.state.outcomes import Cause

ATTACK = "Puolu Ežio Sultono palankumą."


def attackers(club):
    return [battle.attacker for battle in club.state.current]


def causes(club):
    return {ref: question.cause for ref, question in club.state.questions.items()}


def facts(club, kind):
    return [entry for entry in club.books.journal() if isinstance(entry, kind)]


def stored_ids(club):
    return [message.id for message in club.messages("post") if message.thread == club.talk]


def forum_ids(club):
    return [post.id for post in club.board.posts(club.talk)]


def chat(club, count):
    return [club.post("Praeivis", f"Žinutė {number}") for number in range(count)]


def test_a_post_is_stored_with_its_author_thread_and_forum_time(open_round):
    club = open_round
    post = club.post("Aras", f"[quote]Sveiki.[/quote]{ATTACK}")
    club.wait(hours=5)
    assert club.cycle().recorded == 1
    message = club.messages("post")[-1]
    assert (message.id, message.author_id, message.thread) == (post.id, post.author_id, club.talk)
    assert (message.text, message.quotes) == (ATTACK, ("Sveiki.",))
    assert message.at == post.at.replace(second=0)
    assert (message.official, message.ours) == (False, False)


def test_an_idle_cycle_makes_two_requests_and_replays_nothing(open_round, monkeypatch):
    club = open_round
    chat(club, 25)
    club.pm("Praeivis", "Labas")
    club.pm("Aras", ATTACK)
    club.later()
    club.later()
    assert club.drafts("question")
    club.requests.clear()
    monkeypatch.setattr(books_module, "ingest", lambda *_: pytest.fail("the journal was replayed"))
    club.later()
    assert len(club.requests) == 2


def test_quoting_a_declaration_is_no_move(open_round):
    club = open_round
    club.post("Aras", ATTACK)
    club.post("Bitė", f"[quote][b]Aras rašė:[/b]\n{ATTACK}[/quote]sėkmės")
    club.cycle()
    assert attackers(club) == ["Aras"]
    assert [o.author for o in club.state.outcomes if o.author] == ["Aras"]


def test_an_attack_typed_inside_quote_tags_goes_to_the_master(open_round):
    post = open_round.post("Bitė", f"[quote]{ATTACK}[/quote]")
    open_round.cycle()
    assert attackers(open_round) == []
    assert causes(open_round) == {f"post:{post.id}": Cause.UNCLEAR}


def test_a_greeting_edited_twice_into_an_attack_comes_after_a_rival(open_round):
    club = open_round
    greeting = club.post("Aras", "Labas visiems")
    club.cycle()
    club.wait(minutes=30)
    club.board.edit(greeting.id, "Labas vakaras visiems")
    club.sweep()
    club.wait(minutes=30)
    club.post("Bitė", ATTACK)
    club.wait(hours=1)
    edited = club.board.edit(greeting.id, ATTACK)
    club.later()
    assert attackers(club) == ["Bitė"]
    assert [edit.text for edit in facts(club, Edit)] == ["Labas vakaras visiems", ATTACK]
    assert facts(club, Edit)[-1].at == edited.edited_at.replace(second=0)


def test_an_edit_without_a_notice_counts_from_when_it_was_first_seen(open_round):
    club = open_round
    greeting = club.post("Aras", "Labas")
    club.later()
    club.later()
    club.board.edit(greeting.id, ATTACK, hide_notice=True)
    club.wait(minutes=10)
    club.sweep()
    assert [(edit.text, edit.at) for edit in facts(club, Edit)] == [(ATTACK, club.clock.now())]
    assert attackers(club) == ["Aras"]


def test_an_unmarked_edit_cannot_borrow_the_notice_of_an_earlier_one(open_round):
    club = open_round
    greeting = club.post("Aras", "Labas")
    club.later()
    marked = club.board.edit(greeting.id, "[b]Labas[/b]")
    club.post("Bitė", ATTACK)
    club.cycle()
    club.board._store(replace(marked, text=ATTACK))
    club.wait(minutes=10)
    club.sweep()
    assert facts(club, Edit)[-1].text == ATTACK
    assert attackers(club) == ["Bitė"]


def test_a_merged_attack_counts_from_when_it_was_first_seen(open_round):
    club = open_round
    club.board.settings.merge_posts = True
    greeting = club.post("Aras", "Labas")
    club.later()
    assert club.post("Aras", ATTACK).id == greeting.id
    club.later()
    assert [edit.at for edit in facts(club, Edit)] == [club.clock.now()]
    assert attackers(club) == ["Aras"]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("Merged on January 11 2027 12:28:10:", "Bitė"),
        ("Sujungta 2027 m. sausio 11 d.:", "Bitė"),
        ("Zusammengefügt am 11.01.27, 1:05 PM:", "Bitė"),
        ("Po 12 val. svarstymų 1 ėjimui:", "Aras"),
    ],
)
def test_a_merge_with_no_notice_gains_no_priority_when_first_seen(open_round, line, first):
    club = open_round
    post = club.post("Aras", "Labas")
    club.post("Bitė", ATTACK, club.results)
    club.board.edit(post.id, f"Labas\n\n{line}\n{ATTACK}", hide_notice=True)
    club.later()
    assert attackers(club) == [first]


def test_a_post_first_seen_edited_counts_from_the_edit_and_the_master_is_told(open_round):
    club = open_round
    post = club.post("Aras", "Labas")
    club.post("Bitė", ATTACK)
    club.wait(minutes=10)
    club.board.edit(post.id, ATTACK)
    club.later()
    assert attackers(club) == ["Bitė"]
    assert causes(club) == {f"post:{post.id}": Cause.EDITED_UNSEEN}


def test_a_scored_post_that_disappears_stands_and_the_master_is_told_once(open_round):
    club = open_round
    post = club.post("Aras", ATTACK)
    club.cycle()
    club.board.delete(post.id)
    club.sweep()
    club.sweep()
    assert attackers(club) == ["Aras"]
    assert causes(club) == {f"post:{post.id}": Cause.DELETED}
    assert len(facts(club, Deletion)) == 1


def test_sweeps_are_bounded_and_reach_every_page_of_a_long_thread_in_turn(club):
    posts = chat(club, 110)
    club.cycle()
    club.board.edit(posts[25].id, "Kitaip", hide_notice=True)
    club.board.delete(posts[40].id)
    for _ in range(4):
        club.requests.clear()
        club.sweep()
        assert sum(f"thread_id={club.talk}" in line for line in club.requests) <= 5
    assert [edit.post for edit in facts(club, Edit)] == [posts[25].id]
    assert [deletion.post for deletion in facts(club, Deletion)] == [posts[40].id]


def test_authors_go_by_account_and_the_old_name_stays_an_alias(open_round):
    club = open_round
    club.board.rename(club.ids["Aras"], "Erelis")
    club.board.rename(club.ids["Praeivis"], "Aras")
    impostor = club.post("Praeivis", ATTACK)
    club.post("Aras", "Puolu Bitės Ginkluotės gamyklą.")
    club.cycle()
    assert [(b.attacker, b.defender) for b in club.state.current] == [("Aras", "Bitė")]
    assert "Erelis" in club.state.players["Aras"].aliases
    assert causes(club) == {f"post:{impostor.id}": Cause.NOT_A_PLAYER}


def test_each_post_is_read_once_around_the_edges_of_pages(club):
    for length in (19, 20, 21, 39, 40):
        chat(club, length - len(forum_ids(club)))
        club.cycle()
        club.sweep()
        assert stored_ids(club) == forum_ids(club)
    assert facts(club, Edit | Deletion) == []


def test_the_sweep_starts_again_when_an_offset_past_the_end_shows_the_first_page(club):
    chat(club, 25)
    club.sweep()

    def wrap_around(environ, start_response):
        return club.app(environ | {"QUERY_STRING": f"thread_id={club.talk}"}, start_response)

    for post_id in forum_ids(club)[10:]:
        club.board.delete(post_id)
    club.intercept(f"thread_id={club.talk}&rowstart=17", wrap_around)
    club.sweep()
    assert club.hooks == []
    club.sweep()
    club.sweep()
    deleted = {deletion.post for deletion in facts(club, Deletion)}
    assert deleted == set(stored_ids(club)) - set(forum_ids(club))


def test_a_new_post_is_found_though_another_was_deleted_between_polls(club):
    posts = chat(club, 7)
    club.later()
    club.board.delete(posts[3].id)
    new = club.post("Praeivis", "Dar viena")
    club.cycle()
    assert stored_ids(club)[-1] == new.id


@pytest.mark.parametrize("hours", [-7, 3])
def test_order_and_deadlines_hold_when_the_accounts_offset_changes(open_round, hours):
    club, deadline = open_round, open_round.state.deadline
    first = club.post("Aras", ATTACK)
    club.cycle()
    club.board.settings.zone = timezone(timedelta(hours=hours))
    second = club.post("Bitė", ATTACK)
    club.cycle()
    times = [message.at for message in club.messages("post")[-2:]]
    assert times == [post.at.replace(second=0) for post in (first, second)]
    assert (attackers(club), club.state.deadline) == (["Aras"], deadline)


def test_order_holds_in_the_hour_that_repeats_when_summer_time_ends(club):
    club.clock.sleep((datetime(2027, 10, 30, 23, 0, tzinfo=UTC) - club.clock.now()).total_seconds())
    club.announce(2)
    club.clock.sleep((datetime(2027, 10, 31, 0, 49, tzinfo=UTC) - club.clock.now()).total_seconds())
    club.post("Aras", ATTACK)
    club.wait(minutes=20)
    club.post("Bitė", ATTACK, club.results)
    club.later()
    assert attackers(club) == ["Aras"]


@pytest.mark.parametrize("year", [1971, 2106])
def test_an_absurd_date_neither_hides_later_posts_nor_moves_the_calendar(open_round, year):
    club = open_round
    post = club.post("Aras", ATTACK)
    club.board._store(replace(post, at=post.at.replace(year=year)))
    later = club.post("Bitė", ATTACK)
    club.later()
    assert [m.at for m in club.messages("post")[-2:]] == [later.at.replace(second=0)] * 2
    assert attackers(club) == ["Aras"]
