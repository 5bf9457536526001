"""The console speaks its reader's language, and shows where the campaign stands."""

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
