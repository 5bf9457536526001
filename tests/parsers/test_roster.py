import pytest

from parsers.pack import builtin_pack
from parsers.roster import read_csv_roster, read_toml_roster
from parsers.text import BadFileError
from rules.facts.setup import Seat

PLAYERS = (
    Seat(
        name="Živilė",
        faction="Yu Jing",
        resources=("Forpostas", "Politinis užnugaris"),
        victories=2,
        adjustment=-1,
        spent=("double_attack",),
    ),
    Seat(name="null", resources=("Įtakos sfera",)),
)
ENGLISH = """name,faction,resources,victories,adjustment,spent
Živilė,Yu Jing,"Forpostas, Politinis užnugaris",2,-1,double_attack
null,,Įtakos sfera,0,,
"""
LITHUANIAN = """Kampanijos lentelė;;;;;;;;
;;;;;;;;
Nr.;ŽAIDĖJAS ;Frakcija;Resursas 1;Resursas 2;Pergalės;Baudos;Panaudota;KPT
1; Živilė;yu jing;forpostas;Politinis uznugaris;2,0;1;„Politinis užnugaris“;7
;;;;;;;;
2;null;-;Itakos sfera;;;;;2
;Iš viso;;;;2;1;;9
"""


def read(text):
    return read_csv_roster(text.encode(), builtin_pack())


@pytest.mark.parametrize(
    "saved",
    [
        ENGLISH.encode(),
        f"sep=,\n{ENGLISH}".encode("utf-8-sig"),
        LITHUANIAN.replace("\n", "\r\n").encode("cp1257"),
        LITHUANIAN.replace(";", "\t").encode("utf-16"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_laid_out_and_saved(saved):
    assert read_csv_roster(saved, builtin_pack()).players == PLAYERS


def test_toml_gives_the_same_players_and_the_turn():
    toml = """
    turn = 2
    neutral = ["strategine pozicija"]
    [[players]]
    name = "Živilė"
    faction = "JSA"
    resources = ["Forpostas", "Politinis užnugaris"]
    victories = 2
    fines = 1
    spent = ["double_attack"]
    [[players]]
    name = "null"
    resources = ["Įtakos sfera"]
    """
    roster = read_toml_roster(toml.encode(), builtin_pack())
    assert (roster.players, roster.turn, roster.neutral) == (PLAYERS, 2, ("Strateginė pozicija",))


def test_a_row_named_neutral_lists_the_neutral_resources():
    assert read(ENGLISH + "Neutral,,Forpostas,,,\n").neutral == ("Forpostas",)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (ENGLISH.replace("Forpostas", "Forpstas"), "line 2 .*did you mean 'Forpostas'"),
        (ENGLISH.replace(",2,", ",du,"), "line 2: victories must be a whole number"),
        (ENGLISH.replace(",2,", ",-2,"), "line 2: victories"),
        (ENGLISH.replace('"', ""), "line 2: .*no heading"),
        (ENGLISH.replace("null", ""), "line 3: the player's name is missing"),
        (ENGLISH.replace("double_attack", "Forpostas"), "no once-only ability"),
        (LITHUANIAN.replace(";7", ";8"), "line 4 .*given as 8, but .* make 7"),
        ("Aras,Forpostas\n", "no row of headings"),
        ("name,resources\n", "no players"),
        ("PK\x03\x04", "save it as CSV"),
    ],
)
def test_a_bad_sheet_names_the_line_and_the_cause(text, complaint):
    with pytest.raises(BadFileError, match=complaint):
        read(text)
