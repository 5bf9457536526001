import pytest


def test_a_resource_is_added_and_then_changed_in_part(sealed):
    sealed.run(
        "resource Liftas --points 3 --scenario medziokle --swc 1 --note-en Up --alias Lift -y"
    )
    sealed.run("resource lift --points 0 --ability tabletop --note-lt Aukštyn -y")
    lift = sealed.state.pack.catalogue["Liftas"]
    assert (lift.points, lift.scenario, repr(lift.effects.swc)) == (0, "Medžioklė", "1")
    assert (lift.effects.ability, lift.note) == ("tabletop", {"en": "Up", "lt": "Aukštyn"})
    sealed.run("resource Liftas --ability '' --alias '' --note-en '' -y")
    lift = sealed.state.pack.catalogue["Liftas"]
    assert (lift.effects.ability, lift.aliases, lift.note) == (None, (), {"lt": "Aukštyn"})


def test_a_scenario_is_added_and_its_objectives_are_set_one_by_one(sealed):
    sealed.run("scenario Reidas --rounds 4 -y")
    for side in ("attacker", "defender"):
        sealed.run(f"objective Reidas {side} Bokštas --points 2 --per-item --max-items 3 -y")
    sealed.run("objective reidas attacker bokstas --remove -y")
    sealed.run("objective Reidas defender Bokštas --once --max-items 0 -y")
    sealed.run("scenario Reidas --rounds 0 -y")
    raid = sealed.state.pack.scenarios[-1]
    (tower,) = raid.objectives
    assert (tower.side, tower.points, tower.per_item, tower.max_items) == (
        "defender",
        2,
        False,
        None,
    )
    assert raid.rounds is None


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("resource Forpostass --points 3", "A new one needs"),
        ("resource Liftas --points 3 --scenario Nėra", "no scenario"),
        ("resource Forpostas --discount 101", "100"),
        ("objective Nėra both X --points 1", "no scenario"),
        ("objective Ataka both X --remove", "no objective"),
    ],
)
def test_a_slip_changes_nothing(sealed, line, why):
    before = len(sealed.books.journal())
    assert why in sealed.run(f"{line} -y", status=1)
    assert len(sealed.books.journal()) == before
