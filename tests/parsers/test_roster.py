import io

import pytest
from openpyxl import Workbook

from parsers.pack import builtin_pack
from parsers.roster import read_sheet_roster, read_toml_roster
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
    return read_sheet_roster(text.encode(), builtin_pack())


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
    assert read_sheet_roster(saved, builtin_pack()).players == PLAYERS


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


HEAD = "Žaidėjas;Resursai;Pergalės\n"
ROWS = "Aras;Forpostas;2\nBitė;Tiekimo linija;1\n"
CLEAN = HEAD + ROWS
NOTED = "Žaidėjas;Resursai;Pastabos\nAras;Forpostas;{}\nBitė;Tiekimo linija;{}\n"


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(";", separator) for separator in ",\t|:"),
        "| Player | Resources | Wins |\n|---|---|---|\n|Aras|Forpostas|2|\n|Bitė|Tiekimo linija|1|",
        f'"Kodas" kampanija\nŽaidėjai\n\n{CLEAN}',
        "".join(f";;{line};;\n\n" for line in CLEAN.splitlines()),
        f"Žaidėjo vardas;Turimi resursai;Pergalių skaičius\n{ROWS}",
        f"PLAYER_NAME;Resources held;No. of wins\n{ROWS}",
        f"Žaidėjas / Player;Resursai (per kablelį);Laimėti mūšiai\n{ROWS}",
        f"{HEAD}Player;Resources;Wins\n{ROWS}",
        "Vardas;Nick;Resursai;Pergalės\nJonas;Aras;Forpostas;2\nOna;Bitė;Tiekimo linija;1",
        "Player;Name;Resources;Wins\nAras;Jonas;Forpostas;2\nBitė;Ona;Tiekimo linija;1",
        f"{CLEAN}Iš viso:;;3\nVidurkis;;1,5",
        f"{CLEAN}TOTAL;2;3",
        f"{CLEAN}Suma;;3",
        f"```\n{CLEAN}```",
        f"{CLEAN};Total;3",
        f"{CLEAN};;3",
        f"{CLEAN}\nPastaba: Bitė išvykusi; grįš gegužę\nAtnaujinta 2011-05-02\n* dar tikslinama",
        f"{CLEAN}Visi mūšiai jau sužaisti.",
    ],
)
def test_an_untidy_sheet_gives_what_a_clean_one_does(text):
    assert read(text).players == read(CLEAN).players


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ("Suma;Įtakos sfera;3", "Suma"),
        ("Total;;1", "Total"),
        ("Total War;;0", "Total War"),
        ("Cezaris", "Cezaris"),
        ("Notes;nėra;0", "Notes"),
        ("***;;0", "***"),
    ],
)
def test_no_word_alone_costs_a_player_his_row(row, name):
    assert [seat.name for seat in read(f"{HEAD}{row}\n{ROWS}").players] == [name, "Aras", "Bitė"]


@pytest.mark.parametrize("row", ["Neutralūs;Įtakos sfera;", "Neutral resources: Įtakos sfera"])
def test_neutral_resources_may_follow_the_totals(row):
    assert read(f"{CLEAN}Iš viso;;3\n{row}").neutral == ("Įtakos sfera",)


def test_neutral_resources_may_stand_above_the_table():
    assert read(f"Neutralūs:;Įtakos sfera\n{CLEAN}").neutral == ("Įtakos sfera",)


def test_toml_may_have_the_no_break_spaces_of_a_web_page():
    toml = '[[players]]\nname\xa0=\xa0"Aras"'
    assert read_toml_roster(toml.encode(), builtin_pack()).players == (Seat(name="Aras"),)


def test_a_cell_may_have_several_lines():
    assert len(read(NOTED.format('"išvykęs;\ngrįš"', '5" figūrėlė')).players) == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (NOTED.format('"Senukas', ""), "line 2: a quotation mark"),
        (NOTED.format('"Senukas', 'Jaunas"'), "line 2: a quotation mark"),
        (NOTED.format("", '"Senukas'), "line 3: a quotation mark"),
        (f'"Kampanija\n{CLEAN}', "line 1: a quotation mark"),
        (f"{CLEAN}Suma;;1", "line 4: 'Suma' may be a row of totals"),
        (f"{CLEAN}\nAntra grupė", "line 5: .* may be a note"),
        ("Vardas;Nick\nJonas;Aras\nOna;", "line 3: the player's name is missing"),
        (f"{CLEAN}aras;;1", "line 4: aras is listed twice"),
        (f"{CLEAN}Neutralūs\nĮtakos sfera", "line 5: .* names a resource"),
        (CLEAN.replace("Resursai", "Turtas"), "line 1: the column 'Turtas' .* resources"),
        (CLEAN.replace("Pergalės", "Pergals"), "line 1: the column 'Pergals' .* victories"),
        (CLEAN.replace(";2", ";1.000"), "line 2: victories must be a whole number"),
    ],
)
def test_what_may_be_read_in_two_ways_is_refused(text, complaint):
    with pytest.raises(BadFileError, match=complaint):
        read(text)


def read_workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([int(c) if c.isdigit() else c or None for c in line.split(";")])
    book.save(file)
    return read_sheet_roster(file.getvalue(), builtin_pack())


def test_a_workbook_is_read_from_the_sheet_that_lists_players():
    sheets = {"Taisyklės": "Žaidėjai\nmoka patys", "Lentelė": f"2011\n\n{CLEAN}Total;;=SUM(C4:C5)"}
    assert read_workbook(**sheets) == read(CLEAN)


@pytest.mark.parametrize(
    ("sheets", "complaint"),
    [
        ({"Pirmas": CLEAN, "Antras": CLEAN}, "'Pirmas', 'Antras' all list players"),
        ({"Lentelė": CLEAN.replace(";2", ";=1+1")}, "line 2: victories must be a whole number"),
    ],
)
def test_a_workbook_that_leaves_a_doubt_is_refused(sheets, complaint):
    with pytest.raises(BadFileError, match=complaint):
        read_workbook(**sheets)
