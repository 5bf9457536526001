"""C4: nothing that a player can see in the sealed round depends on anyone else's target."""

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.due import due
from rules.facts.readings import Attack, Chatter, Deflect, Unclear, Withdraw
from templates.public import public_page
from templates.spreadsheet import standings_csv
from tests.support.table import HANDS, VILNIUS, Table, attack, target
from tests.templates.scenes import announce, near_deadline, writer

NEUTRAL = ["Forpostas", "Tiekimo linija"]
players = st.sampled_from(list(HANDS))
targets = st.sampled_from(
    [target(player, resource) for player, hand in HANDS.items() for resource in hand]
    + [target(None, resource) for resource in (*NEUTRAL, "Bažnyčios parama")]
)
attacks = st.builds(
    Attack,
    targets=st.lists(targets, min_size=1, max_size=2),
    relation=st.sampled_from([None, "instead", "as_well"]),
)
vague = attacks.map(lambda guess: Unclear(reason="several_targets", candidates=[guess]))
moves = st.one_of(attacks, vague, st.sampled_from([Withdraw(), Deflect(), Chatter()]))
# Each line has two versions. The watcher says the first in both worlds.
lines = st.tuples(players, st.sampled_from(["pm", "pm", "post", "sms"]), moves, moves)


def sealed_round():
    table = Table()
    table.do("open_turn", neutral=NEUTRAL)
    return table


def seen_by(watcher, language, said):
    table = sealed_round()
    for author, channel, move in said:
        if channel != "sms":
            getattr(table, channel)(author, move)
        elif isinstance(move, Chatter | Unclear):
            table.wait(minutes=7)
        else:
            table.do("enter", player=author, move=move)
    near_deadline(table)
    state, pen = table.state, writer(language)
    # The interim announcement is a draft until it ends the round.
    visible = [item for item in due(state, table.now) if item.to in (watcher, None)]
    texts = [pen.write(item, state) for item in visible if item.step is None]
    return texts, public_page(state, language, VILNIUS), standings_csv(state, language)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(players, st.sampled_from(["lt", "en"]), st.lists(lines, min_size=4, max_size=12))
def test_what_a_player_sees_is_the_same_whatever_the_others_declare(watcher, language, script):
    one = [(author, channel, move) for author, channel, move, _ in script]
    other = [(who, channel, a if who == watcher else b) for who, channel, a, b in script]
    assert seen_by(watcher, language, one) == seen_by(watcher, language, other)


def test_a_receipt_does_not_say_that_its_target_is_taken():
    own = ("Aras", "pm", attack("Bitė"))
    first, *_ = seen_by("Aras", "lt", [("Cezaris", "pm", Chatter()), own])
    second, *_ = seen_by("Aras", "lt", [("Cezaris", "pm", attack("Bitė")), own])
    assert first == second
    assert "Bitė, Resursas „Teisėtos pretenzijos“" in first[0].body


def test_the_interim_shows_no_trace_of_what_was_replaced_or_withdrawn():
    def interim(*said):
        table = sealed_round()
        for author, move in (*said, ("Aras", attack("Bitė"))):
            table.pm(author, move)
        return writer().write(*announce(table, "", "close_sealed")[1:])

    second_thoughts = [("Aras", attack("Ežys")), ("Bitė", attack("Aras")), ("Bitė", Withdraw())]
    assert interim(*second_thoughts, ("Ežys", Deflect())) == interim()
