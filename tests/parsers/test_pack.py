import pytest

from parsers.pack import builtin_pack, builtin_pack_file, read_pack
from parsers.text import BadFileError


def test_the_built_in_pack_has_every_resource_and_its_scenario():
    pack = builtin_pack()
    scenarios = {pack.scenario_for(name).name: pack.scenario_for(name) for name in pack.catalogue}
    assert (len(pack.resources), sum(r.points for r in pack.resources)) == (21, 52)
    undescribed = {name for name, scenario in scenarios.items() if not scenario.objectives}
    assert undescribed == {"Relikvijos", "Tiekimo linija"}


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("points = 5", 'points = "many"', r'resources\["Teisėtos pretenzijos"\].points: .*integer'),
        ("effects.wip = 1", "effects.vip = 1", r'\["Forpostas"\].effects.vip: is not a known key'),
        ('"deflection"', '"teleport"', "effects.ability: .*'double_attack'"),
        ('name = "Forpostas"', 'name = "ĮTAKOS SFERA"', "2 resources are named 'įtakos sfera'"),
        ("hand_size = 3", "hand_size = 30", "only 21 resources"),
        ("army_points = 250", "", "army_points: is missing"),
        ("army_points = 250", "army_points = ", r"line \d+"),
    ],
)
def test_a_bad_pack_is_refused_with_the_place_and_the_cause(old, new, complaint):
    with pytest.raises(BadFileError, match=complaint):
        read_pack(builtin_pack_file().decode().replace(old, new, 1).encode())
