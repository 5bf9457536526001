"""Letters and queries are found in players' own words, and personal mail is not taken for one."""

import unicodedata
from pathlib import Path

import pytest

from parsers import moves
from parsers.moves.letters import find_gist
from rules.facts.readings import Chatter
from rules.state.reader_view import Utterance
from tests.support.table import Table


def wordings():
    found = {}
    for line in Path(__file__).with_name("letters.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            section = found[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            bare = unicodedata.normalize("NFKD", line).encode("ascii", "ignore").decode()
            section += dict.fromkeys((line, bare))
    return found


@pytest.fixture(scope="module")
def scene():
    table = Table()
    table.do("open_turn")
    return table.state.scene()


@pytest.mark.parametrize(("section", "texts"), wordings().items(), ids=wordings())
def test_each_wording_is_found_as_what_it_is(scene, section, texts):
    channel, _, meaning = section.rpartition(" ")
    wrong = {}
    for text in texts:
        gist = find_gist(Utterance(channel or "pm", "Aras", "", text), scene, Chatter())
        found = [*gist.topics, *gist.queries] or ["nothing"]
        if meaning not in found or (gist.queries and found != [meaning]):
            wrong[text] = found
    assert wrong == {}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Pasitraukiu iš kampanijos.", "chatter"),
        ("Prašau atostogų, nes operuos kelį.", "chatter"),
        ("Kiek turiu taškų?", "chatter"),
        ("Puolu Ežio Sultono palankumą. Iki kada sužaisti?", "attack"),
        ("Puolu Bitę. Ar galima atidėti mūsų mūšį?", "unclear"),
    ],
)
def test_a_letter_is_no_doubtful_move_and_hides_no_move(scene, text, kind):
    assert moves.read(Utterance("pm", "Aras", "", text), scene).kind == kind
