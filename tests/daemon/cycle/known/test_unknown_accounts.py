"""A player who renames himself keeps his moves, also before his account is known."""

import pytest

from daemon.books.backups import back_up
from daemon.master import errands
from daemon.master.overview import overview
from rules.facts.setup import Seat
from tests.daemon.console.support import Visitor
from tests.support.club import open_club

ATTACK = "Puolu Ežio Sultono palankumą."


@pytest.fixture
def unlinked(tmp_path):
    """The sealed round, and Aras's account is not known."""
    with open_club(tmp_path, campaign={"language": "en"}) as club:
        accounts = club.ids | {"Aras": None}
        seats = [Seat(name=n, account=accounts[n], resources=h) for n, h in club.hands.items()]
        club.begin(players=seats).announce()
        club.wake = lambda: None
        yield club


def test_a_known_account_counts_under_a_new_name_and_his_old_name_does_not(sealed):
    sealed.board.rename(sealed.ids["Ežys"], "Spygliuotis")
    sealed.board.rename(sealed.ids["Praeivis"], "Ežys")
    sealed.pm("Ežys", "Puolu Aro Forpostą.")
    impostor = sealed.pm("Praeivis", "Atšaukiu puolimą.")
    sealed.pm("Bitė", ATTACK)
    sealed.cycle()
    assert set(sealed.state.planning.claims) == {"Ežys", "Bitė"}
    assert sealed.books.store.mail.get(impostor.id).fate == "unopened"
    assert overview(sealed.books).links == {}


@pytest.mark.parametrize("name", ["Erelis", "[email protected]"])
def test_his_mail_stays_unopened_until_one_tap_links_him(unlinked, name):
    club = unlinked
    club.board.rename(club.ids["Aras"], name)
    mail = club.pm("Aras", ATTACK, "Slapta <b>tema")
    club.cycle()
    page = Visitor(club).logged_in().open("/")
    assert f"{name}: Slapta <b>tema" in page.text
    assert not any(f"msg_read={mail.id}" in line for line in club.requests)
    backup = back_up(club.books.config, club.books.store, club.books.now())
    assert "Slapta" not in page.in_sight + str(club.alerts) + backup.read_text("latin-1")
    page.press("This is Aras")
    club.cycle()
    assert (set(club.state.planning.claims), club.alerts) == ({"Aras"}, {})


def test_his_post_is_shown_and_counts_once_he_is_linked(unlinked):
    club = unlinked
    club.announce()
    club.board.rename(club.ids["Aras"], "Erelis")
    club.post("Praeivis", "Sėkmės visiems!")
    club.post("Aras", ATTACK)
    club.cycle()
    assert list(overview(club.books).links) == [f"link:{club.ids['Aras']}"]
    page = Visitor(club).logged_in().open("/")
    assert ATTACK in page.text
    page.press("This is Aras")
    assert [battle.sides for battle in club.state.current] == [("Aras", "Ežys")]


def test_the_command_line_makes_the_same_offer(unlinked, cli):
    club, account = unlinked, unlinked.ids["Aras"]
    club.board.rename(account, "Erelis")
    club.pm("Aras", ATTACK, "Slapta tema")
    club.cycle()
    url = club.tables["forum"]["url"]
    config = f'[forum]\nurl = "{url}"\naccount = "Meistras"\n[threads]\nrules = {club.rules}\n'
    (club.folder / "adjutantas.toml").write_text(config)
    assert f"[adjutantas admit Aras --account {account}]" in cli("status")
    assert "Slapta tema" in cli("mail")


def test_an_offer_that_was_put_away_comes_back_only_with_another_message(unlinked):
    club, key = unlinked, f"link:{unlinked.ids['Praeivis']}"
    club.pm("Praeivis", "Labas")
    club.cycle()
    (alert,) = (alert for alert in overview(club.books).alerts if alert.key == key)
    errands.dismiss_alert(club.books, alert.id)
    club.cycle()
    assert (key in club.alerts, overview(club.books).put_away) == (False, [])
    club.pm("Praeivis", "Labas dar kartą")
    club.cycle()
    assert key in club.alerts
