import pytest

from db.mail import MailNote
from rules.facts.readings import Unclear
from tests.daemon.console.support import Visitor
from tests.support.table import attack


@pytest.fixture
def interim(office):
    """The number of the interim announcement, with one attack in it."""
    office.do("open_turn")
    office.pm("Aras", "Puolu Bitę", attack("Bitė"))
    office.do("call")
    return office.overview.announcements[0].id


def test_an_announcement_is_previewed_and_approved_and_the_daemon_is_woken(office, master):
    page = master.open("/").follow("Turn opening")
    assert page.html.select(".post strong")
    assert "[b]" in page.html.find(id="bbcode").text
    home = page.press("Approve")
    assert [draft.kind for draft in office.overview.outgoing] == ["opening"]
    assert office.wakes == 1
    assert "waiting to go out: 1" in home.text


def test_an_approval_from_a_stale_page_is_refused(office, master, interim):
    page = master.open(f"/drafts/{interim}")
    office.pm("Cezaris", "Puolu Ežį", attack("Ežys"))
    assert "changed since you saw it" in page.press("Approve").text
    assert (office.draft(interim).status, office.wakes) == ("waiting", 0)


def test_when_the_facts_change_his_edit_stays_and_the_difference_shows(office, master, interim):
    master.open(f"/drafts/{interim}/edit").press("Save", text="Mano\r\nžodžiai")
    assert "The facts have changed" not in master.open(f"/drafts/{interim}").text
    office.pm("Cezaris", "Puolu Ežį", attack("Ežys"))
    page = master.open(f"/drafts/{interim}")
    assert office.draft(interim).text == "Mano\nžodžiai"
    assert "Cezaris" in " ".join(page.texts("ins"))
    page.follow("Edit").press("Drop my edits")
    assert office.draft(interim).edited is None


def test_facts_that_change_while_he_types_are_shown_after_saving(office, master, interim):
    editor = master.open(f"/drafts/{interim}/edit")
    office.pm("Cezaris", "Puolu Ežį", attack("Ežys"))
    assert "The facts have changed" in editor.press("Save", text="Mano žodžiai").text


def test_an_edit_that_comes_too_late_is_handed_back(office, master, interim):
    editor = master.open(f"/drafts/{interim}/edit")
    master.open(f"/drafts/{interim}").press("Mark as sent")
    page = editor.press("Save", text="Ilgai rašytas tekstas")
    assert (page.status, office.state.phase) == (409, "open")
    assert page.texts("textarea") == ["Ilgai rašytas tekstas"]


def test_closing_a_phase_over_a_question_needs_his_explicit_word(office, master, interim):
    office.pm("Ežys", "Pulsiu", Unclear(reason="no_target"))
    refused = master.open(f"/drafts/{interim}").press("Approve")
    assert office.draft(interim).status == "waiting"
    refused.press("Approve", despite_questions="on")
    assert office.draft(interim).status == "approved"


def test_approving_all_takes_only_the_replies_that_he_saw(office, master, interim):
    office.pm("Cezaris", "Puolu Ežį", attack("Ežys"))
    page = master.open("/drafts")
    master.open(f"/drafts/{office.overview.replies[1].id}/edit").press("Save", text="Kitaip")
    office.pm("Dundulis", "Puolu Arą", attack("Aras"))
    assert "changed after you saw them: 1" in page.press("Approve all (2)").text
    assert [draft.to for draft in office.overview.outgoing] == ["Aras"]
    master.open("/drafts").press("Approve all (2)")
    assert (office.overview.replies, office.draft(interim).status) == ([], "waiting")


def test_an_approval_can_be_taken_back_and_given_again(office, master, interim):
    master.open(f"/drafts/{interim}").press("Approve")
    listed = master.open(f"/drafts/{interim}").press("Do not send")
    assert office.draft(interim).status == "rejected"
    listed.follow("Interim announcement").press("Approve")
    assert office.draft(interim).status == "approved"


@pytest.mark.parametrize(("url", "linked"), [("http://127.0.0.1:9/t#1", True), ("data:,x", False)])
def test_a_sent_draft_links_to_its_post_if_that_is_a_web_address(office, master, url, linked):
    draft = office.overview.announcements[0]
    office.books.store.drafts.save(draft.but(status="sent", url=url, sent_at=office.books.now()))
    assert bool(master.open(f"/drafts/{draft.id}").html.find(href=url)) is linked


@pytest.mark.parametrize(
    ("answer", "status", "phase"),
    [("It is there", "sent", "sealed"), ("It is not", "approved", "between")],
)
def test_he_says_whether_a_doubtful_send_went_out(office, master, answer, status, phase):
    draft = office.overview.announcements[0]
    doubt = "It waits for a moderator."
    office.books.store.drafts.save(
        draft.but(status="unsure", tried_at=office.books.now(), problem=doubt)
    )
    home = master.open("/")
    assert doubt in home.text
    home.follow("Did this reach the forum?").press(answer)
    assert (office.draft(draft.id).status, office.state.phase) == (status, phase)


def test_where_it_never_writes_he_is_told_to_paste(make_office):
    forum = {"url": "http://127.0.0.1:9/", "account": "null", "read_only": True}
    page = Visitor(make_office(forum=forum).begin()).logged_in().open("/").follow("Turn opening")
    assert page.html.select("#by-hand[open]")
    assert "paste the text there yourself" in page.press("Approve").text


def test_mail_that_was_left_aside_can_be_pulled_in(office, master):
    mail = MailNote(
        id=7, sender="Praeivis", seen=office.books.now(), was_unread=True, fate="unopened"
    )
    office.books.store.mail.save(mail)
    page = master.open("/mail")
    assert "Will be read shortly" in page.press("Read it as a move").text
    assert (office.books.store.mail.get(7).fate, office.wakes) == ("wanted", 1)
    office.books.store.mail.save(mail.but(fate="gone"))
    assert "no longer on the forum" in page.press("Read it as a move").text


def test_a_displaced_login_can_be_taken_back_and_its_alert_dismissed(office, master):
    office.books.store.alerts.begin("poll:displaced", "Somebody logged in.", office.books.now())
    page = master.open("/").press("Log in to the forum now")
    assert office.wakes == 1
    assert "Somebody logged in." not in page.press("Dismiss").text


def test_an_announcement_is_approved_with_its_standings_and_the_waiting_receipts(
    office, master, interim
):
    page = master.open(f"/drafts/{interim}")
    assert "STATE OF THE CAMPAIGN" in page.texts("#standings-post")[0]
    assert "Aras" in page.texts("#replies-first h3")[0]
    assert "Bitė" not in page.in_sight
    page.press("Approve")
    assert [draft.kind for draft in office.overview.outgoing] == ["receipt", "interim"]


def test_one_switch_sends_new_replies_automatically_and_takes_that_back(office, master):
    office.do("open_turn")
    assert "Automatic replies are on" in master.open("/drafts").press("Switch on").text
    office.pm("Aras", "Puolu Bitę", attack("Bitė"))
    office.do("call")
    assert [draft.kind for draft in office.overview.outgoing] == ["receipt"]
    master.open("/drafts").press("Switch off")
    assert (office.overview.outgoing, len(office.overview.replies)) == ([], 1)


def test_what_went_out_automatically_is_listed_with_its_text_sealed(office, master):
    office.do("open_turn")
    master.open("/drafts").press("Switch on")
    office.pm("Aras", "Puolu Bitę", attack("Bitė"))
    (receipt,) = office.overview.outgoing
    office.books.store.drafts.save(receipt.but(status="sent", sent_at=office.books.now()))
    page = master.open("/drafts")
    assert "Bitė" in page.texts("#automatic .post")[0]
    assert "Bitė" not in page.in_sight
