import re

import pytest
import requests

from daemon.cli.demo import _language_here
from daemon.demo import autopilot
from daemon.demo.stage import MASTER
from daemon.demo.voices import club
from rules.facts.messages import Sent
from rules.state.outcomes import Accepted


def lithuanian_in(text):
    """The words with Lithuanian letters, but for the players' names."""
    names = {player.name.casefold() for player in club().players}
    return set(re.findall(r"\w*[ąčęėįšųūž]\w*", text.casefold())) - names


def test_a_campaign_is_played_in_english_on_an_english_forum(monkeypatch):
    monkeypatch.setattr(autopilot, "TURNS", 1)
    with autopilot.unattended("en") as show, requests.Session() as browser:
        while show.books.state().phase != "finished":
            autopilot.advance(show)
        state, journal = show.books.state(), show.books.journal()
        browser.trust_env = False
        pages = [browser.get(show.stage.address(kind)).text for kind in show.stage.threads]
    effects = {o.verdict.effect for o in state.outcomes if isinstance(o.verdict, Accepted)}
    assert effects >= {"queued", "granted", "reported"}
    assert {battle.status for battle in state.battles.values()} == {"played"}
    assert MASTER in pages[0]
    assert (
        lithuanian_in(" ".join([*pages, *(e.text for e in journal if isinstance(e, Sent))]))
        == set()
    )


def test_the_english_club_has_a_name_for_everything_and_every_kind_of_line():
    pack = club("en").pack()
    objectives = (objective for scenario in pack.scenarios for objective in scenario.objectives)
    assert {item.name for item in (*pack.resources, *pack.scenarios, *objectives)} <= set(
        club("en").names.values()
    )
    notes = [item.note.get("en", "") for item in (*pack.resources, *pack.scenarios)]
    assert lithuanian_in(" ".join(notes)) == set()
    assert all(map(pack.scenario_for, pack.catalogue))
    assert club("en").lines.keys() == club("lt").lines.keys()


@pytest.mark.parametrize(("system", "language"), [("lt_LT", "lt"), ("de_DE", "en"), (None, "en")])
def test_the_demo_is_played_in_the_computers_language(monkeypatch, system, language):
    monkeypatch.setattr("locale.getlocale", lambda: (system, None))
    assert _language_here() == language
