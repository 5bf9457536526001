from datetime import UTC
from itertools import pairwise
from typing import get_args

import pytest

from rules.diff import ChangeTopic, consequences
from rules.facts.readings import Deflect, Withdraw
from templates.consequences import Sentences
from tests.support.table import Table, attack, target

BEACON = {"name": "Švyturys", "points": 3, "scenario": "Švyturiai"}
AMENDMENT = {
    "resources": [BEACON],
    "scenarios": [{"name": "Švyturiai"}],
    "calendar": {"open_days": 2},
}


def states():
    """The state after each line of a campaign in which every kind of fact changes."""
    table = Table()
    for do, details in [
        ("plan_neutral", {"resources": ["Forpostas"]}),
        ("open_turn", {"neutral": ["Forpostas"]}),
        ("amend", {"amendment": AMENDMENT}),
        ("admit", {"player": "Fredas", "faction": "ALEPH", "account": 40}),
        ("alias", {"name": "Fredas", "alias": "Fredis"}),
        ("leave", {"player": "Fredas"}),
        ("enter", {"player": "Aras", "move": attack("Bitė")}),
        ("enter", {"player": "Bitė", "move": attack("Ežys")}),
        ("enter", {"player": "Dundulis", "move": attack("Bitė", target(None, "Forpostas"))}),
        ("enter", {"player": "Ežys", "move": Deflect()}),
        ("enter", {"player": "Cezaris", "move": Withdraw()}),
        ("close_sealed", {}),
        ("red_hand", {"attacker": "Bitė"}),
        ("close_planning", {}),
        ("take", {"player": "Bitė", "resource": "Teisėtos pretenzijos", "overrule": True}),
        ("carry", {"battle": "1.2"}),
        ("cancel", {"battle": "1.3", "fine": ["Bitė"]}),
        ("result", {"battle": "1.1", "winner": "Aras", "score": (5, 2)}),
        ("quit", {"player": "Fredas"}),
        ("last_turn", {"turn": 1}),
        ("close_turn", {}),
        ("finish", {}),
    ]:
        yield table.state
        table.do(do, **details)
    table.post("Cezaris", table.result("1.1", "Bitė"))
    yield table.state


@pytest.mark.parametrize("language", ["lt", "en"])
def test_every_kind_of_change_and_its_undoing_is_said_in_whole_sentences(language):
    said = set()
    for pair in pairwise(states()):
        for change in consequences(*pair) + consequences(*reversed(pair)):
            sentences = Sentences(language, UTC).of([change])
            assert sentences, change
            assert all(s.endswith(".") and "None" not in s for s in sentences if change.after)
            said.add(change.topic)
    assert said == set(get_args(ChangeTopic))


@pytest.mark.parametrize(
    ("language", "expected"),
    [("en", "Aras will gain “Forpostas”."), ("lt", "Aras gaus „Forpostas“.")],
)
def test_of_a_hand_only_the_difference_is_said(language, expected):
    table = Table()
    before = table.state
    table.do("give", player="Aras", resource="Forpostas")
    hands = [c for c in consequences(before, table.state) if c.topic == "resources"]
    assert Sentences(language, UTC).of(hands) == [expected]
