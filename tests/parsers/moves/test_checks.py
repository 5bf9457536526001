"""Each check turns a reading into a question, however sure of it the model is."""

import pytest

from parsers.moves import checks, load_vocabulary
from parsers.moves.guesses import list_guesses
from parsers.moves.message import analyse
from tests.parsers.moves.club import say, scene


def objects(check, phase, author, text, kind):
    """Tells whether the check objects to the model's likeliest reading of this kind."""
    message = analyse(say(phase, author, text), scene(phase), load_vocabulary())
    return check(message, next(g for g in list_guesses(message) if g.reading.kind == kind))


@pytest.mark.parametrize(
    ("check", "phase", "kind", "stopped", "passed"),
    [
        (checks.swaps_the_owner, "open", "attack", "Imu Bonio kioską", "Imu Mindaugo kioską"),
        (checks.names_its_target_in_passing, "open", "attack", "Gražus kioskas", "Imu kioską"),
        (checks.leaves_the_winner_out, "execution", "result", "Su Jogaila 5:2", "5:2 Jogailai"),
        (
            checks.answers_something_else,
            "execution",
            "dispute",
            "Nesutinku, gandrai išskrenda rugpjūtį",
            "Nesutinku su rezultatu",
        ),
        (
            checks.speaks_of_other_things,
            "open",
            "attack",
            "Apklausta daugybė viešosios nuomonės tyrėjų",
            "Imu viešąją nuomonę",
        ),
        (checks.reports_no_battle, "execution", "result", "Tas jiems ir pavyko", "Laimėjau"),
        (
            checks.plays_somebody_else,
            "execution",
            "result",
            "Su uošviu žaidėm, laimėjau 5:2",
            "Su Jogaila žaidėm, laimėjau 5:2",
        ),
        (checks.answers_something_else, "execution", "dispute", "Ir atvirkščiai", "Neteisingai!"),
        (
            checks.withdraws_without_saying_so,
            "sealed",
            "withdraw",
            "Pas mus niekas nesikeičia",
            "Aš pas",
        ),
        (
            checks.deflects_with_nothing,
            "open",
            "deflect",
            "Naudoju naują teptuką",
            "Naudoju Apgaulingą planavimą",
        ),
        (checks.passes_over_a_score, "execution", "chatter", "Jogaila, 5:2", "Pernai Jogaila, 5:2"),
        (
            checks.passes_over_an_attack,
            "open",
            "chatter",
            "I attack Bonis",
            "Should I attack Bonis?",
        ),
    ],
)
def test_a_check_stops_one_wording_and_passes_its_neighbour(check, phase, kind, stopped, passed):
    assert objects(check, phase, "Stasys", stopped, kind)
    assert not objects(check, phase, "Stasys", passed, kind)
