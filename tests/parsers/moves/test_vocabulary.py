from pathlib import Path

import pytest

from parsers.moves import load_vocabulary
from parsers.moves.cues import Cue
from rules.facts.errors import AdjutantasError
from tests.parsers.moves.club import brief, hear

DOCS = (Path(__file__).parents[3] / "docs" / "reader.md").read_text(encoding="utf-8")


def test_the_example_in_the_docs_teaches_every_form_of_its_verbs():
    example = DOCS.split("```toml\n")[1].split("```")[0]
    vocabulary = load_vocabulary({"klubas.toml": example})
    for phase, text, expected in [
        ("open", "Taranuosiu restoraną savo geležiniais tankais", "bonis/Prancūzų restoranas"),
        ("execution", "Jogailą sukočiojau", "Stasys-Jogaila - Stasys"),
        ("execution", "Jogaila mane sukočiojo", "Stasys-Jogaila - Jogaila"),
        ("execution", "Su Jogaila sužaidėm Kill Team, laimėjau 5:2", "chatter"),
    ]:
        assert brief(hear(phase, "Stasys", text)) != expected
        assert brief(hear(phase, "Stasys", text, vocabulary=vocabulary)) == expected


def test_the_docs_name_every_cue():
    assert [cue for cue in Cue if f"`{cue}`" not in DOCS] == []


@pytest.mark.parametrize("text", ["", "# nothing yet", '\ufeff[cues]\r\nattack = ["bum"]\r\n'])
def test_an_empty_file_or_one_saved_by_notepad_is_fine(text):
    vocabulary = load_vocabulary({"mano.toml": text})
    assert hear("sealed", "Rytas", "Puolu Bonio restoraną", vocabulary=vocabulary).kind == "attack"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[cues\n", "not valid TOML.*line 1"),
        ('[cues]\natack = ["bum"]', "cues.atack: no such name"),
        ('attack = ["bum"]', "attack: no such name"),
        ('[cues]\nattack = "bum"', "cues.attack: .*list"),
        ('[cues]\nattack = [""]', "has no words"),
        ('[cues]\nattack = ["bum{a,b"]', "brace without its pair"),
        ('[cues]\nattack = ["~bum"]', "no third-person verb"),
        ('[cues]\nattack = ["b*"]', "at least 3 letters"),
        ('[cues]\nattack = ["%%"]', "without letters"),
        ('[cues]\nattack = ["' + "{a,b,c}" * 30 + '"]', "too many"),
        ('[numbers]\ndaug = ["daug"]', "numbers.daug: .*integer"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_cause(text, cause):
    with pytest.raises(AdjutantasError, match=f"^mano.toml: .*{cause}"):
        load_vocabulary({"mano.toml": text})
