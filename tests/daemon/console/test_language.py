"""The console speaks its reader's language, and shows where the campaign stands."""

import pytest

from daemon.cycle import alerts
from daemon.drafts import approval
from daemon.forum.errors import DisplacedError
from rules.facts.text import Translatable
from tests.daemon.console.support import Visitor


def test_one_stored_alert_is_read_in_either_language_and_points_at_the_console(office, master):
    faults = {}
    with alerts.noting(faults):
        raise DisplacedError(Translatable("The forum did not store it."))
    alerts.report_faults(office.books, faults)
    assert "`adjutantas log-in`" in office.overview.alerts[0].text
    assert "press “Log in to the forum now”" in master.open("/").text
    with master.client.session_transaction() as session:
        session["language"] = "lt"
    assert "Forumas teksto neišsaugojo. Kol kas fazių skelbimai" in master.open("/").text


def test_a_drafts_problem_is_in_lithuanian(make_office):
    office = make_office(language="lt").begin()
    (draft,) = office.overview.announcements
    office.books.store.drafts.save(draft.but(problem=Translatable("The forum did not store it.")))
    page = Visitor(office).logged_in().open(f"/drafts/{draft.id}")
    assert "Forumas teksto neišsaugojo." in page.text


def test_a_rejected_announcement_is_listed_once_and_not_called_ready(office, master):
    (draft,) = office.overview.announcements
    approval.reject(office.books, draft.id, draft.revision)
    for page in map(master.open, ("/", "/drafts")):
        (listed,) = page.texts(f"a[href='/drafts/{draft.id}']")
        assert "You rejected it" in listed
        assert "ready" not in listed


def test_leave_and_the_last_turn_are_seen_before_they_come(office, master):
    player = office.state.roster[0]
    office.do("leave", player=player)
    office.do("last_turn", turn=1)
    for page in map(master.open, ("/", "/turn")):
        assert f"The last turn is turn 1. On leave in turn 1: {player}." in page.text
    assert master.open("/players").texts(".tag") == ["Leave ahead"]
    office.steps("open_turn")
    for path in ("/", "/turn", "/standings"):
        assert "This is the last turn." in master.open(path).text
    assert len(master.open("/resources").texts("main > dl dt")) == 1
    office.steps("close_sealed", "close_planning", "close_turn")
    assert "On leave" not in master.open("/").text


@pytest.fixture
def lithuanian(make_office):
    office = make_office(language="lt").begin().steps("open_turn")
    return office, Visitor(office).logged_in()


def test_a_refusal_does_not_give_the_phases_internal_name(lithuanian):
    _, master = lithuanian
    page = master.open("/actions/red_hand").press("Rodyti pasekmes", role="defends", player="Aras")
    assert page.texts("[role=alert]") == ["Šioje fazėje to padaryti negalima (A3 taisyklė)"]


@pytest.mark.parametrize(("form", "filled"), [("settle", {"kind": "nothing"}), ("acknowledge", {})])
def test_a_message_is_named_in_words(lithuanian, form, filled):
    office, master = lithuanian
    ref = office.pm("Aras", "Puolu Bitę")
    page = master.open(f"/actions/{form}?message={ref}").press("Rodyti pasekmes", **filled)
    assert "Jūsų sprendimo nebelauks žinutė 101 (Aras)." in page.text
    page.press("Patvirtinti")
    for text in (page.text, master.open("/journal?show=decisions").text):
        assert "žinutė 101" in text
        assert ref not in text


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        ("[calendar]\nsealed_days = -1", "calendar sealed_days netinkama reikšmė (A5"),
        ("[calendar]\nopen_days 3\n[options]", "netaisyklingas TOML, žr. 2 eilutę"),
        ("[calendar]\nopen_days = [", "netaisyklingas TOML, žr. 2 eilutę"),
        ("[[scenarios]]\nname = 'X'\nvariants = ['Ataka']", "pavadinimas 'ataka' kartojasi"),
    ],
)
def test_a_bad_amendment_is_explained_without_a_librarys_english(lithuanian, pasted, said):
    _, master = lithuanian
    page = master.open("/actions/amend").press("Rodyti pasekmes", format="toml", pasted=pasted)
    assert said in page.texts("[role=alert]")[0]
