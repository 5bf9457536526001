"""Letters on Today, on their own page and on the announcement's, and writing to players."""

from db.letters import Letter
from tests.support.table import attack


def hold(office, author, *topics, ref="pm:7", text="<x-evil>SLAPTA"):
    state, books = office.state, office.books
    when = {"at": books.now(), "turn": state.turn, "phase": state.phase}
    saw = len(books.journal())
    books.store.letters.save(
        Letter(ref=ref, author=author, topics=topics, text=text, saw=saw, **when)
    )


def test_leave_is_granted_in_one_tap_and_a_sealed_letter_is_folded(office, master):
    office.do("open_turn")
    hold(office, "Aras", "leave")
    page = master.open("/").follow("1 letter waits for you")
    assert "<x-evil>SLAPTA" in page.text
    assert "SLAPTA" not in page.in_sight
    assert "Aras will be on leave in turn 1." in page.press("Grant leave for turn 1").text
    assert (office.state.on_leave("Aras"), office.overview.letters) == (True, [])
    assert "already been dealt with" in page.press("Grant leave").text


def test_a_leave_that_voids_a_declaration_is_previewed_first(office, master):
    office.do("open_turn")
    office.pm("Bitė", "Puolu", attack("Aras"))
    hold(office, "Aras", "leave")
    preview = master.open("/letters").press("Grant leave")
    assert "The declaration of Bitė (Aras: Forpostas) will be void" in preview.text
    assert not office.state.on_leave("Aras")
    preview.press("Confirm")
    assert (office.state.on_leave("Aras"), office.overview.letters) == (True, [])


def test_a_battle_is_carried_in_one_tap_for_both_who_asked(office, master):
    office.do("open_turn")
    office.pm("Aras", "Puolu", attack("Bitė"))
    office.steps("close_sealed", "close_planning")
    hold(office, "Aras", "postpone")
    hold(office, "Bitė", "no_show", ref="pm:8")
    master.open("/letters").press("Carry battle 1.1")
    assert (office.state.battles["1.1"].carry, office.overview.letters) == (True, [])


def test_the_announcement_shows_the_letters_until_they_are_put_away(office, master):
    office.do("open_turn")
    hold(office, "Aras", "wrote", text=None)
    office.do("call")
    url = f"/drafts/{office.overview.announcements[0].id}"
    assert "Aras : Has written, but has yet to declare" in master.open(url).text
    master.open("/letters").press("Put it away")
    assert "Has written" not in master.open(url).text


def test_a_reply_goes_to_the_outbox_and_deals_with_the_letter(office, master):
    hold(office, "Aras", "words")
    form = master.open("/letters").follow("Reply")
    assert form.press("Send", text=" ").status == 422
    form.press("Send", text="Galima.")
    (draft,) = office.overview.outgoing
    assert (draft.to, draft.text, office.overview.letters) == ("Aras", "Galima.", [])
