import json
import textwrap
from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner

from daemon.cli import pages as commands
from parsers.catalog import read_catalog
from parsers.pack import builtin_pack
from rules.facts.errors import AdjutantasError
from tests.parsers.pages.builders import Post, page, thread
from tests.parsers.pages.mangle import mangle

RESOURCES = [
    ("Ledo kasykla", 3, "Ataka", "Duoda daug vandens. +15 taškų armijai."),
    ("Slapta misija", 1, "Medžioklė", "Niekas apie ją nežino."),
    ("Švyturys Nr. 2", 4, "Naktinis reidas", "Šviečia toli. +1 WIP."),
]
LIST = "\n\n".join(f"{n}. {rule} +{p} KPT. Scenarijus: „{s}“." for n, p, s, rule in RESOURCES)


def read(text):
    return read_catalog(text if isinstance(text, bytes) else text.encode(), builtin_pack())


def summary(text):
    return [
        (r.name, r.points, r.scenario, r.effects.army_points, r.effects.wip) for r in read(text)
    ]


EXPECTED = [
    ("Ledo kasykla", 3, "Ataka", 15, 0),
    ("Slapta misija", 1, "Medžioklė", 0, 0),
    ("Švyturys Nr. 2", 4, "Naktinis reidas", 0, 1),
]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n-----\n"])
@pytest.mark.parametrize(
    "layout",
    [
        "{0}. {3} + {1} KPT. Scenarijus: „{2}“",
        "{0} – {3} {1}kpt. Misija: {2}.",
        "- {0}: {3} KPT: {1}. Scenarijus - {2}",
        '12. „{0}“ (+{1} KPT). {3} Žaidžiamas scenarijus "{2}".',
        "[b]{0}[/b]\n{3}\n+{1} KPT\nScenarijus: {2}",
        "{0}\nVertė: {1} KPT\nScenarijus: „{2}“\n{3}",
        "{0}. Scenarijus: „{2}“. {3} Vertas {1} pergalės taškų.",
        "{0}\t{1} KPT\t{3}\tScenarijus: {2}",
        "Naujas resursas: {0}. {3} +K{1} PT. scenarjus:,,{2}",
    ],
)
def test_the_list_may_be_laid_out_in_many_ways(layout, between):
    assert summary(between.join(layout.format(*resource) for resource in RESOURCES)) == EXPECTED


@pytest.mark.parametrize("width", [24, 37, 60])
def test_lines_may_be_wrapped_anywhere(width):
    assert summary("\n".join(textwrap.fill(line, width) for line in LIST.split("\n"))) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1257"])
def test_windows_may_have_saved_the_text(encoding):
    assert summary(LIST.replace("\n", "\r\n").encode(encoding)) == EXPECTED


def test_a_saved_page_is_read_without_its_quotes():
    quoted = "<div class='quote'>Sena bazė. +9 KPT. Scenarijus: „Ataka“.</div>Ačiū"
    posts = [Post(1, LIST.replace("\n", "<br>")), Post(2, quoted)]
    assert summary(thread(posts, charset="windows-1257")) == EXPECTED


def test_the_rules_around_the_list_are_not_resources():
    before = "Pavyzdžiui – „Bazė“. +2 KPT. Misija: „Ataka“.\n\nPergalė. Už ją +1 KPT.\n\nRESURSAI"
    after = (
        "Redagavo Balys\n\nJei tarp jūsų dviejų žaidžiamas scenarijus „Ataka“, meskite kauliuką."
    )
    assert summary(f"{before}\n{LIST}\n\n{after}") == EXPECTED


@pytest.mark.parametrize(
    ("rule", "effects"),
    [
        ("+ 25 taškai ( C ) armijai.", {"army_points": 25}),
        ("Armija gauna 10 papildomų taškų.", {"army_points": 10}),
        ("Galima keisti karius, ne brangesnius kaip 30 taškų.", {}),
        ("+0,5 SWC ir WIP +2.", {"swc": 0.5, "wip": 2}),
        ("Vadui -1 WIP.", {"wip": -1}),
        ("Samdiniams taikoma 15% nuolaida (ne SWC).", {"mercenary_discount_percent": 15}),
        ("Pavyksta 50 proc. atvejų.", {}),
        ("Ryšiai su Ariadna. Galima samdyti iš Yu-Jing sąrašo.", {"mercenaries": "Yu Jing"}),
        ("Leidžiami Haqislam samdiniai.", {"mercenaries": "Haqqislam"}),
        ("Samdiniai iš Tohaa armijos.", {"mercenaries": "Tohaa"}),
        ("Samdiniai iš Corregidor sąrašo.", {"mercenaries": "Corregidor"}),
    ],
)
def test_effects_are_read_from_the_words(rule, effects):
    (resource,) = read(f"Bazė. +2 KPT. {rule} Scenarijus: „Ataka“.")
    assert (resource.points, resource.effects.model_dump(exclude_defaults=True)) == (2, effects)


@pytest.mark.parametrize(
    ("typed", "scenario"),
    [
        ("Informacinė magistralė", "Informacijos magistralė"),
        ("citadele - tvirtove", "Citadelė: Tvirtovė"),
        ("Relikvjos", "Relikvijos"),
        ("Invazija II", "Invazija II"),
        ("Kontrataka", "Kontrataka"),
    ],
)
def test_a_slip_in_a_scenario_is_mended_but_a_new_one_is_kept(typed, scenario):
    assert read(f"Bazė. +2 KPT. Scenarijus: „{typed}“")[0].scenario == scenario


def test_a_known_resource_takes_only_its_spelling_and_ability_from_the_pack():
    politics, outpost = read(
        "POLITINIS UZNUGARIS. +7 KPT. Scenarijus: Ataka\nForpostas. -1 KPT. Scenarijus: Ataka"
    )
    assert (politics.name, politics.points) == ("Politinis užnugaris", 7)
    assert politics.effects.ability == "double_attack"
    assert (outpost.points, outpost.scenario, outpost.effects.wip) == (-1, "Ataka", 0)


def test_a_new_resource_keeps_its_words_as_a_note():
    assert read(LIST)[1].note["lt"].startswith("Niekas apie ją nežino.")


def test_a_description_may_speak_of_another_scenario():
    entry = "Projektas: Gralis. +2 KPT. Scenarijuje „Invazija“ +1 WIP. Scenarijus: „Ataka“."
    assert summary(entry) == [("Projektas: Gralis", 2, "Ataka", 0, 1)]


def test_rules_copied_without_empty_lines_are_not_an_entry():
    filler = "Kiekvienas žaidėjas savo ėjimo metu gali rinktis vieną taikinį ir jį pulti. " * 5
    rules = ["Mūšiai.", f"{filler}Žaidžiate scenarijų „Ataka“.", filler, filler, f"{filler}+1 KPT."]
    assert summary("\n".join([*rules, "RESURSAI", LIST])) == EXPECTED


def test_a_later_entry_corrects_an_earlier_one():
    assert summary(f"{LIST}\n\nLedo kasykla. +5 KPT. Scenarijus: Ataka")[0][1] == 5


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("Bazė. Gera vieta. +2 KPT.", "Bazė.*names no scenario"),
        ("Bazė. Gera vieta. Scenarijus: „Ataka“.", "Bazė.*gives no victory points"),
        ("+2 KPT. Scenarijus: „Ataka“.", "does not begin with a name"),
        ("Bazė. +2,5 KPT. Scenarijus: „Ataka“.", "Bazė.*wrong points"),
    ],
)
def test_a_faulty_entry_is_an_error_and_not_left_out(entry, cause, between):
    first, *others = LIST.split("\n\n")
    with pytest.raises(AdjutantasError, match=cause):
        read(between.join([first, entry, *others]))


@pytest.mark.parametrize(("data", "cause"), [(b"Labas", "no resources"), (page(), "no posts")])
def test_a_file_without_a_list_is_an_error(data, cause):
    with pytest.raises(AdjutantasError, match=cause):
        read(data)


@pytest.mark.parametrize("data", [LIST.encode(), thread([Post(html=LIST.replace("\n", "<br>"))])])
def test_a_mangled_list_is_read_or_refused_clearly(data):
    random, outcomes = Random(1), Counter()
    for _ in range(200):
        try:
            outcomes[bool(read(mangle(data, random)))] += 1
        except AdjutantasError:
            outcomes["refused"] += 1
    assert outcomes.keys() == {True, "refused"}


def test_the_command_prints_a_table_or_json(tmp_path):
    path = tmp_path / "rules.txt"
    path.write_text(LIST, encoding="utf-8")
    shown, as_json = (
        CliRunner().invoke(commands.read_catalog, [str(path), *options]).stdout
        for options in ([], ["--json"])
    )
    assert " ".join(shown.splitlines()[1].split()) == "Ledo kasykla 3 Ataka +15 army points"
    assert json.loads(as_json)["resources"][0] == {
        "name": "Ledo kasykla",
        "points": 3,
        "scenario": "Ataka",
        "effects": {"army_points": 15},
    }


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("".join(f"Sala {n}. +2 KPT. Scenarijus: „Ataka“.\n" for n in range(501)), "500 resources"),
        (LIST + " " * 1_000_000, "1,000,000 characters"),
    ],
    ids=["resources", "characters"],
)
def test_a_list_beyond_a_limit_is_refused(text, limit):
    with pytest.raises(AdjutantasError, match=f"limit of {limit}"):
        read(text)
