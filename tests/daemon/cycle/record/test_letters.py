"""Letters for the master, replies to queries, his own messages, and new threads."""

import pytest

from daemon.books.backups import back_up
from daemon.drafts import approval
from daemon.master import errands, letters
from db.export import journal_lines, kept_rows

ATTACK = "Puolu Ežio Sultono palankumą."
LEAVE = "Prašau atostogų, nes operuos kelį."
PERSONAL = "Ar paskolinsi baltų dažų?"


def waiting(club):
    return {letter.ref: letter.topics for letter in letters.waiting_letters(club.books)}


def is_read(club, mail):
    return club.board.find_mail(club.master, mail.id).read


def test_a_letter_is_held_outside_journal_export_and_backup_until_it_is_granted(sealed):
    club, store = sealed, sealed.books.store
    mail = club.pm("Aras", LEAVE, "Labas")
    club.cycle()
    (letter,) = letters.waiting_letters(club.books)
    assert (letter.topics[0], letter.text, is_read(club, mail)) == ("leave", LEAVE, False)
    assert "operuos" not in repr([*journal_lines(store), *kept_rows(store)])
    assert b"operuos" not in back_up(club.books.config, store, club.books.now()).read_bytes()
    club.do("leave", player="Aras")
    assert store.letters.every() == []


def test_a_letter_that_a_backup_lacks_is_taken_from_the_forum_again_unless_put_away(sealed):
    club = sealed
    lost, done = club.pm("Aras", LEAVE), club.pm("Bitė", LEAVE)
    club.cycle()
    letters.put_away(club.books, f"pm:{done.id}")
    club.books.store.letters.forget(f"pm:{lost.id}")
    club.cycle()
    assert list(waiting(club)) == [f"pm:{lost.id}"]


def test_of_one_who_has_yet_to_declare_only_the_sender_is_kept_until_the_master_asks(sealed):
    club = sealed
    mail = club.pm("Aras", PERSONAL, "Dažai")
    club.cycle()
    (letter,) = letters.waiting_letters(club.books)
    assert (letter.topics, letter.subject, letter.text) == (("wrote",), "", None)
    letters.fetch_text(club.books, mail.id)
    club.cycle()
    (letter,) = letters.waiting_letters(club.books)
    assert (letter.text, is_read(club, mail), club.messages("pm")) == (PERSONAL, False, [])
    club.pm("Aras", ATTACK)
    club.pm("Aras", PERSONAL, "Dažai")
    club.cycle()
    assert club.books.store.letters.every() == []


def test_an_answer_that_picks_nothing_is_no_letter_beside_its_question(sealed):
    club = sealed
    club.pm("Aras", "Puolu Bitę!")
    club.cycle()
    club.approve("question")
    club.later()
    club.pm("Aras", "nežinau")
    club.cycle()
    assert (len(club.state.questions), letters.waiting_letters(club.books)) == (1, [])


def test_of_mail_that_only_hints_at_the_campaign_no_words_are_kept(club):
    club.pm("Aras", "Bitė mane paliko ant ledo.", "Na")
    club.pm("Bitė", PERSONAL, "Dažai")
    club.cycle()
    assert [(each.author, each.text) for each in club.books.store.letters.every()] == [
        ("Aras", None)
    ]


def test_what_he_pulls_in_becomes_a_question(sealed):
    mail = sealed.pm("Aras", PERSONAL, "Dažai")
    sealed.cycle()
    errands.pull_mail(sealed.books, mail.id)
    sealed.cycle()
    assert (list(sealed.state.questions), waiting(sealed)) == ([f"pm:{mail.id}"], {})


def test_words_beside_a_move_and_a_reply_added_to_a_post_are_letters(sealed):
    club = sealed
    mail = club.pm("Aras", f"{ATTACK} Beje, ar galiu pakeisti frakciją?")
    club.post("Aras", "Gražios miniatiūros.")
    club.cycle()
    assert waiting(club) == {f"pm:{mail.id}": ("words",)}
    post = club.post("Aras", "Pasitraukiu iš kampanijos.")
    club.later()
    assert waiting(club)[f"post:{post.id}"] == ("quit",)


def test_a_query_is_answered_once_and_is_neither_stored_nor_a_letter(sealed):
    club = sealed
    club.pm("Aras", "Kiek turiu taškų?", "Klausimas")
    club.cycle()
    assert waiting(club) == {}
    club.approve("information")
    club.later()
    club.later()
    assert [mail.subject for mail in club.received("Aras")] == ["Atsakymas į klausimą"]
    assert (club.drafts("information"), club.messages("pm")) == ([], [])
    assert club.books.store.letters.every() == []


def test_a_sealed_reply_is_private_and_the_same_whatever_others_declare(sealed):
    club = sealed
    club.post("Aras", "Kas dar laisvas? Su kuo žaidžiu? Kiek turiu taškų? Iki kada? Ar gavai?")
    club.pm("Aras", ATTACK)
    club.cycle()
    (before,) = club.drafts("information")
    assert (before.to, "Sultono palankumas" in before.text) == ("Aras", True)
    club.pm("Bitė", ATTACK)
    club.pm("Cezaris", "Puolu Aro Forpostą.")
    club.pm("Ežys", "Naudoju Apgaulingą planavimą.")
    club.cycle()
    assert club.drafts("information") == [before]


def test_a_public_query_is_answered_where_it_was_asked(open_round):
    open_round.post("Aras", "Kas dar laisvas?")
    open_round.cycle()
    (draft,) = open_round.drafts("information")
    assert (draft.thread, "Bitė" in draft.text) == (open_round.talk, True)


def test_queries_past_the_limit_go_to_the_master(club, monkeypatch):
    monkeypatch.setattr("daemon.cycle.record.letters.QUERY_LIMIT", 1)
    club.pm("Aras", "Kiek turiu taškų?")
    club.cycle()
    club.approve("information")
    club.later()
    mail = club.pm("Aras", "Kiek turiu taškų?")
    club.cycle()
    assert (club.drafts("information"), waiting(club)) == ([], {f"pm:{mail.id}": ("words",)})


def test_his_own_words_go_through_the_outbox_unless_he_holds_them_back(sealed):
    club = sealed
    held = letters.write(club.books, "Bitė", "Ne tau.")
    approval.reject(club.books, held.id, held.revision)
    letters.write(club.books, "Aras", "Sveik greičiau.", "Linkėjimai")
    post = letters.write(club.books, club.talk, ATTACK)
    club.later()
    club.later()
    assert [mail.subject for mail in club.received("Aras")] == ["Linkėjimai"]
    assert (len(club.posted(club.talk)), club.fresh(post).status) == (1, "sent")
    assert (club.received("Bitė"), club.state.questions) == ([], {})
    with pytest.raises(errands.ErrandError, match="not one of those"):
        letters.write(club.books, 999, "Labas")


def test_a_players_new_thread_is_offered_once_and_read_when_watched(open_round):
    club = open_round
    club.board.add_thread(club.section, club.ids["Praeivis"], "Parduodu", "Pigiai.")
    thread = club.board.add_thread(club.section, club.ids["Aras"], "Mano žygis", ATTACK).id
    club.later()
    assert waiting(club) == {f"thread:{thread}": ("thread",)}
    letters.watch(club.books, thread)
    club.later()
    assert ([b.attacker for b in club.state.current], waiting(club)) == (["Aras"], {})
    club.later()
    club.requests.clear()
    club.wait(minutes=5)
    club.cycle()
    assert len(club.requests) == 2
    letters.stop_watching(club.books, thread)
    club.later()
    assert waiting(club) == {}
