"""The example that the campaign's master works through in his own rules."""

import re

from parsers.pack import builtin_pack
from rules.facts.pack import Amendment, Resource
from tests.support.club import open_club

HANDS = {
    "Magyar": ("Forpostas",),
    "Mindaugas": ("Kebabų kioskas", "Grožio salonas"),
    "Starfish": ("Tiekimo linija",),
    "bonis": ("Prancūzų restoranas",),
}
EXTRAS = (
    Resource(name="Kebabų kioskas", points=1, scenario="Kebabų kioskas"),
    Resource(name="Grožio salonas", points=2, scenario="Ataka"),
    Resource(name="Prancūzų restoranas", points=3, scenario="Varlių šlaunelės"),
)


def test_typed_into_the_forum_it_ends_with_the_right_summary_posted_there(tmp_path):
    with open_club(tmp_path, HANDS) as club:
        club.begin(pack=builtin_pack().amended(Amendment(resources=EXTRAS)))
        club.do("plan_neutral", resources=())
        club.announce()
        club.pm("Magyar", "Puolu Mindaugą, resursą „Kebabų kioskas“.", "Pirmas ėjimas")
        club.pm("Starfish", "Puolu Mindaugo grožio saloną.", "Pirmas ėjimas")
        club.announce()
        club.post("Starfish", "Pirmas ėjimas: kad jau taip, tai puolu Bonio prancūzų restoraną")
        club.announce()
        club.post("Magyar", "Mūšis prieš Mindaugą dėl resurso „Kebabų kioskas“. Pralaimėjau 2:5.")
        club.post("Starfish", "Mūšis prieš bonį dėl resurso „Prancūzų restoranas“. Laimėjau 5:2.")
        club.announce()

        opening, interim, battles, summary = (post.text for post in club.posted())
        assert "1 ĖJIMAS" in opening
        assert "Magyar – Mindaugas: „Kebabų kioskas“" in interim
        assert "Varlių šlaunelės" in battles
        assert "[b]Starfish[/b] – bonis 5:2, „Prancūzų restoranas“" in summary
        assert "Magyar – [b]Mindaugas[/b] 2:5, „Kebabų kioskas“" in summary
        assert re.findall(r"(\w+) – (\d+) KPT", summary) == [
            ("Starfish", "5"),
            ("Mindaugas", "4"),
            ("Magyar", "2"),
            ("bonis", "0"),
        ]
        assert (club.state.turn, club.state.phase, club.state.questions) == (1, "between", {})
