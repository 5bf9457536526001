"""Edits that a post's author did not make: a moderator's, and the forum's merging of a reply."""

from datetime import timedelta

import pytest

from rules.facts.readings import Chatter
from rules.state.outcomes import Cause
from tests.rules.play import NEUTRAL, open_round, pairs, questions
from tests.support.table import attack


def test_d5_a_move_that_another_edits_in_is_the_masters_to_accept():
    table = open_round()
    ref = table.post("Aras", Chatter())
    table.edit(ref, attack("Ežys"), editor="Moderatorius")
    assert (pairs(table), questions(table)) == ([], {ref: Cause.EDITED_BY_ANOTHER})
    table.do("settle", message=ref, move=attack("Ežys"))
    assert pairs(table) == [("Aras", "Ežys")]


@pytest.mark.parametrize("wanted", ["Ežys", NEUTRAL])
@pytest.mark.parametrize(("minutes", "asked"), [(-1, True), (0, True), (1, False)])
def test_d5_a_merged_reply_goes_to_the_master_if_it_may_have_been_first(wanted, minutes, asked):
    table = open_round()
    ref = table.post("Aras", Chatter())
    written = table.now + timedelta(minutes=minutes)
    table.post("Bitė", attack(wanted))
    table.edit(ref, attack(wanted), earliest=written)
    assert questions(table) == ({ref: Cause.MERGED_UNSEEN} if asked else {})
