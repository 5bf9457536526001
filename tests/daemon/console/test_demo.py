import pytest

from daemon.console.context import Demo
from tests.daemon.console.support import Visitor
from tests.support.table import attack


def visitor(office, skip=lambda: None):
    return Visitor(office, Demo("http://127.0.0.1:9/", skip)).logged_in()


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("en-GB,en;q=0.9,lt;q=0.5", "en"),
        ("lt-LT,lt;q=0.9,en;q=0.8", "lt"),
        ("de", "en"),
        ("", "lt"),
    ],
)
def test_only_the_demo_follows_the_browsers_language(make_office, accepted, language):
    office, headers = make_office(language="lt").begin(), {"Accept-Language": accepted}
    assert f'<html lang="{language}"' in visitor(office).client.get("/", headers=headers).text
    assert '<html lang="lt"' in Visitor(office).logged_in().client.get("/", headers=headers).text


def test_his_own_choice_comes_before_the_browsers(office):
    master = visitor(office)
    master.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "en"
    assert master.open("/").press("Lietuviškai").html.html["lang"] == "lt"


def test_skipping_says_what_happened_or_why_nothing_did(office):
    assert "cannot go on until" in visitor(office).open("/").press("Skip ahead").text
    office.do("open_turn")
    master = visitor(office, lambda: office.pm("Aras", "Puolu Bitę", attack("Bitė")))
    (notice,) = master.open("/").press("Skip ahead").texts(".notice")
    assert "Messages from players: 1" in notice
    assert "sealed round" in notice.lower()
