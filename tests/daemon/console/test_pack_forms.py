import pytest
from werkzeug.datastructures import MultiDict

from daemon.console.pack_forms import PACK_FORMS, as_it_stands
from tests.daemon.console.support import Visitor

LIFT = {"title": "Kosminis liftas", "points": "3", "scenario": "Citadelė: Tvirtovė"}


def test_a_resource_is_added_with_its_effects(office, master):
    form = master.open("/resources").follow("Add a resource")
    more = {"swc": "0,5", "ability": "tabletop", "aliases": "Liftas\r\n\r\nLift", "note_en": "Up"}
    preview = form.press("Show the consequences", **LIFT, **more)
    assert "Kosminis liftas" in preview.text
    assert preview.press("Confirm").path == "/resources"
    lift = office.state.pack.catalogue["Kosminis liftas"]
    assert (lift.points, lift.aliases, lift.note) == (3, ("Liftas", "Lift"), {"en": "Up"})
    assert (lift.effects.swc, lift.effects.ability) == (0.5, "tabletop")


def test_a_resource_is_changed_from_what_it_is(office, master):
    old = office.state.pack.resources[0]
    form = master.open(f"/actions/resource?changing={old.name}")
    form.press("Show the consequences", points="7", note_en="").press("Confirm")
    changed = {"points": 7, "note": {"lt": old.note["lt"]}}
    assert office.state.pack.resources[0] == old.but(**changed)


def test_a_form_that_is_sent_untouched_changes_nothing(office, master):
    pack = office.state.pack
    for kind, items in (("resource", pack.resources), ("scenario", pack.scenarios)):
        for item in items:
            fields = MultiDict(as_it_stands(kind, pack, item.name) | {"changing": item.name})
            with master.app.test_request_context():
                form = PACK_FORMS[kind](kind, fields)
                assert form.validate(), form.errors
                assert pack.amended(form.action().amendment).model_dump() == pack.model_dump()


def test_a_scenario_is_added_and_its_objectives_are_changed(office, master):
    rows = {f"objectives-{row}-title": name for row, name in enumerate(("Bokštas", "Kaliniai"))}
    rows |= {"objectives-0-points": "3", "objectives-1-points": "1", "objectives-1-per_item": "on"}
    form = master.open("/resources").follow("Add a scenario")
    form.press("Show the consequences", title="Reidas", rounds="4", **rows).press("Confirm")
    form = master.open("/resources").follow("Reidas")
    form.press("Show the consequences", **{"objectives-0-title": ""}).press("Confirm")
    raid = office.state.pack.scenarios[-1]
    assert (raid.rounds, [(o.name, o.per_item) for o in raid.objectives]) == (
        4,
        [("Kaliniai", True)],
    )
    assert "Reidas" in master.open("/actions/resource").texts("#scenario option")


@pytest.mark.parametrize(
    ("kind", "field", "typed"),
    [
        ("resource", "title", "forpostas"),
        ("resource", "title", ""),
        ("resource", "title", "x" * 101),
        ("resource", "points", "daug"),
        ("resource", "swc", "nan"),
        ("resource", "mercenary_discount_percent", "101"),
        ("scenario", "title", "Medziokle"),
        ("scenario", "objectives-0-points", ""),
    ],
)
def test_a_wrong_field_is_marked_and_the_rest_is_kept(master, kind, field, typed):
    raid = {"title": "Reidas", "objectives-0-title": "Bokštas", "objectives-0-points": "3"}
    filled = (LIFT if kind == "resource" else raid) | {"note_lt": "Pastaba", field: typed}
    page = master.open(f"/actions/{kind}").press("Show the consequences", **filled)
    assert (page.status, page.html.select_one("[aria-invalid]")["name"]) == (422, field)
    assert page.texts("#note_lt") == ["Pastaba"]


def test_switching_language_keeps_what_he_has_filled_in(office):
    page = Visitor(office).logged_in().open("/actions/resource").press("Lietuviškai", **LIFT)
    assert (page.html.html["lang"], page.html.find(id="title")["value"]) == ("lt", LIFT["title"])


def test_a_preview_names_only_the_objective_that_changes(master):
    form = master.open("/actions/scenario?changing=Ataka")
    changed = {"objectives-0-points": "9", "objectives-1-title": ""}
    assert form.press("Show the consequences", **changed).texts(".changes li") == [
        "Scenario Ataka, objective “Eliminuoti priešininko pajėgas” (both), SPT: "
        "it will be 9 instead of 3.",
        "Scenario Ataka, objective “Eliminuoti priešininko leitenantą” (both) will be taken out.",
    ]
