from types import SimpleNamespace

import pytest

from daemon.console.context import Demo
from daemon.console.wording import Words
from daemon.demo.session import attended
from tests.daemon.console.rivalry import Rivalry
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


def test_his_greeting_reaches_the_forum_with_the_new_pairing():
    with attended("lt") as session:
        books, rivalry = session.show.books, Rivalry(session.show, "Puolu")
        master = Visitor(SimpleNamespace(books=books, wake=session.woken.set)).logged_in()
        t, (draft, old) = Words("lt", books.config.zone), rivalry.draft_the_interim()
        editor = master.open(f"/drafts/{draft.id}/edit")
        editor = editor.press("English", text=f"Sveiki, kariai!\n{draft.text}")
        saved = editor.press("Lietuviškai").press(t("drafts.save"))
        new = rivalry.declare_anew()
        changed = saved.press(t("drafts.approve"))
        assert 'id="changed"' in changed.in_sight
        changed.press(t("drafts.approve"))
        post = rivalry.posted("kariai!")
        assert (new in post, old in post) == (True, False)
