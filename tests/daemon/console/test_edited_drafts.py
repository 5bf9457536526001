"""An edited draft in the console, when Aras replaces his sealed target."""

import pytest

from tests.support.table import attack

OLD, NEW = "Aras – Bitė", "Aras – Ežys"


@pytest.fixture
def draft(office):
    office.do("open_turn")
    office.pm("Aras", "Puolu Bitę", attack("Bitė"))
    office.do("call")
    return office.overview.announcements[0]


@pytest.fixture
def colliding(office, master, draft):
    text = "Sveiki!\n" + draft.text.replace(OLD, f"Oho, {OLD}")
    master.open(f"/drafts/{draft.id}/edit").press("Save", text=text)
    office.pm("Aras", "Puolu Ežį", attack("Ežys"))
    return master.open(f"/drafts/{draft.id}")


def test_a_merge_is_told_outside_the_fold_with_his_words_but_no_target(office, master, draft):
    master.open(f"/drafts/{draft.id}/edit").press("Save", text=f"Sveiki!\n{draft.text}")
    office.pm("Aras", "Puolu Ežį", attack("Ežys"))
    page = master.open(f"/drafts/{draft.id}")
    assert "The facts have changed" in page.in_sight
    assert "Sveiki!" in page.in_sight
    assert NEW not in page.in_sight
    page.press("Approve")
    assert office.draft(draft.id).text == f"Sveiki!\n{office.draft(draft.id).generated}"


def test_a_collision_shows_both_sides_outside_the_fold_and_no_save_clears_it(
    office, master, draft, colliding
):
    for page in (colliding, colliding.follow("Edit").press("Save")):
        assert f"Oho, {OLD}" in page.in_sight
        assert NEW in page.in_sight
        assert not page.html.select("#approval, #by-hand")
    token = page.html.find(attrs={"name": "csrf_token"})["value"]
    form = {"csrf_token": token, "revision": office.draft(draft.id).revision}
    for route in ("approve", "sent"):
        assert master.client.post(f"/drafts/{draft.id}/{route}", data=form).status_code == 303
    assert page.press("Save my choice").status == 409
    assert office.draft(draft.id).status == "waiting"


@pytest.mark.parametrize(("side", "line"), [("new", NEW), ("mine", "Oho"), ("anew", "Kitaip")])
def test_he_chooses_and_then_approves(office, draft, colliding, side, line):
    colliding.press("Save my choice", **{"keep-0": side, "words-0": "Kitaip"}).press("Approve")
    sent = office.draft(draft.id)
    assert (sent.status, sent.text[:7], OLD in sent.text) == ("approved", "Sveiki!", side == "mine")
    assert f"\n{line}" in sent.text


def test_a_choice_between_texts_that_have_changed_again_is_refused(office, draft, colliding):
    office.pm("Aras", "Puolu Cezarį", attack("Cezaris"))
    page = colliding.press("Save my choice", **{"keep-0": "mine"})
    assert "changed since you saw it" in page.text
    assert not page.html.select("#choices [checked]")
    assert office.draft(draft.id).collides


def test_dropped_edits_can_be_brought_back(office, master, draft):
    page = master.open(f"/drafts/{draft.id}/edit").press("Save", text="Mano žodžiai")
    page.follow("Edit").press("Drop my edits").press("Bring back my earlier text")
    assert office.draft(draft.id).text == "Mano žodžiai"


def test_a_second_tab_shows_the_first_ones_text_before_it_replaces_it(office, master, draft):
    first, second = (master.open(f"/drafts/{draft.id}/edit") for _ in range(2))
    first.press("Save", text="Pirmas")
    assert first.press("Save", text="Pirmas").status == 200
    refused = second.press("Save", text="Antras")
    assert (refused.texts(".post"), refused.texts("textarea")) == (["Pirmas"], ["Antras"])
    assert office.draft(draft.id).text == "Pirmas"
    page = refused.press("Save")
    assert office.draft(draft.id).text == "Antras"
    page.press("Bring back my earlier text")
    assert office.draft(draft.id).text == "Pirmas"


def test_switching_language_keeps_unsaved_text_and_saves_nothing(office, master, draft):
    page = master.open(f"/drafts/{draft.id}/edit").press("Lietuviškai", text="Dar rašau")
    assert (page.html.html["lang"], page.texts("textarea")) == ("lt", ["Dar rašau"])
    assert office.draft(draft.id).edited is None


def test_a_reply_shows_the_players_words_with_correct_beside_them(office, master, draft):
    page = master.open(f"/drafts/{office.overview.replies[0].id}")
    assert page.texts(".answered .message") == ["Puolu Bitę"]
    assert "Puolu Bitę" not in page.in_sight
    assert page.follow("Correct").path == "/actions/settle"
