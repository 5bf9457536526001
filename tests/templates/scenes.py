"""Campaigns played up to each text, the awkward ones too.

`scenes()` gives (name, due, state), where `due` is what the rules themselves ask for.
"""

from datetime import timedelta
from functools import cache
from typing import get_args

from parsers.pack import builtin_pack
from rules.due import due
from rules.due.occasions import KIND_OF_STEP, Due
from rules.facts.letters import Query
from rules.facts.pack import Options
from rules.facts.readings import Confirm, Deflect, Dispute, Doubt, Unclear, Withdraw
from rules.facts.setup import Seat
from templates.writer import Links, Writer
from tests.support.table import HANDS, RED_HAND, START, VILNIUS, Table, attack, target

LINKS = Links(*(f"https://klubas.example/{page}" for page in ("r", "d", "m", "s")))
CLUB = HANDS | {
    "Geležinis Vilkas": ("Bažnyčios parama", "Palanki viešoji nuomonė", "Androidų gamykla"),
    "tauras": ("Aukščiausio prioriteto misija", "Sandėris su velniu"),
}
FACTIONS = {"Aras": "Ariadna", "Bitė": "Nomads", "Cezaris": "ALEPH"}


def writer(language="lt", links=LINKS, overrides=None):
    return Writer(language, VILNIUS, links, overrides)


def club(hands=CLUB, **setup):
    seats = [Seat(name=n, resources=held, faction=FACTIONS.get(n)) for n, held in hands.items()]
    return Table(players=seats, **setup)


def announce(table, name, step, **details):
    table.do(step, **details)
    return name, Due(step, KIND_OF_STEP[step], step=step), table.state


def latest(table, name, kind, **wanted):
    state = table.state
    found = [
        item
        for item in due(state, table.now)
        if item.kind == kind and all(getattr(item, k) == v for k, v in wanted.items())
    ]
    return name, found[-1], state


def reply(table, name, kind, channel, author, reading):
    ref = getattr(table, channel)(author, reading)
    scene = latest(table, name, kind)
    assert scene[1].outcome.source.ref == ref, name
    return scene


def asks(table, name, player, public=False):
    """Every query at once. Queries are held outside the journal, so the rules do not ask for it."""
    to = None if public else player
    return name, Due("query", "information", to, asker=player, queries=get_args(Query)), table.state


def near_deadline(table):
    table.now = table.state.deadline - timedelta(hours=3)


def signing_up():
    table = Table(hands={}, phase="registration", at=START)
    yield latest(table, "registration opens", "registration")
    table.do("extend", until=START + timedelta(days=20))
    yield latest(table, "of the registration", "extension")
    hands = {name: CLUB[name] for name in ("Aras", "Dundulis", "Geležinis Vilkas")}
    for name in hands:
        table.do("admit", player=name, faction=FACTIONS.get(name))
    table.do("deal", seed=2011, hands=hands)
    yield latest(table, "three hands", "deal")
    yield asks(table, "registration", "Aras")
    yield reply(table, "before the first turn", "refusal", "pm", "Dundulis", attack("Aras"))


def sealed_round(table):
    neutral = ["Aukščiausio lygio strategija", "Tiekimo linija", "Žvalgybos tinklas"]
    yield announce(table, "first turn", "open_turn", neutral=neutral)
    yield reply(table, "sealed", "receipt", "pm", "Aras", attack("Bitė"))
    yield asks(table, "sealed", "Aras")
    yield asks(table, "sealed, with no target", "Bitė")
    yield reply(table, "repeated", "receipt", "pm", "Aras", attack("Bitė"))
    both = attack("Cezaris", target(None, neutral[0]))
    yield reply(table, "two targets", "receipt", "pm", "Dundulis", both)
    yield reply(table, "a third target?", "question", "pm", "Dundulis", attack("Aras"))
    yield reply(table, "deflection, sealed", "receipt", "pm", "Ežys", Deflect())
    yield reply(table, "withdrawal", "receipt", "pm", "Ežys", Withdraw())
    yield reply(table, "oneself", "refusal", "pm", "Bitė", attack("Bitė"))
    yield reply(table, "not there", "refusal", "pm", "Bitė", attack(target("Aras", neutral[0])))
    yield reply(table, "two targets", "refusal", "pm", "Bitė", attack("Aras", "Cezaris"))
    yield reply(table, "no deflection", "refusal", "pm", "Bitė", Deflect())
    yield reply(table, "a post in the sealed round", "question", "post", "Bitė", attack("Aras"))
    yield reply(table, "another turn", "question", "pm", "Bitė", attack("Aras", turn=2))
    guesses = [attack("Aras"), attack(target("Aras", "Tiekimo linija"))]
    vague = Unclear(reason="no_resource", candidates=guesses)
    yield reply(table, "no resource", "question", "pm", "Bitė", vague)
    table.pm("Bitė", attack("Ežys"))
    table.pm("Cezaris", attack("Bitė"))
    table.do("declare", player="tauras", target=target(None, neutral[0]), reason="SMS")
    near_deadline(table)
    yield latest(table, "sealed", "reminder", to="Geležinis Vilkas")
    table.do("extend", until=table.state.deadline + timedelta(days=1), reason="forumas neveikė")
    yield latest(table, "of the sealed round", "extension")


def open_round(table):
    yield announce(table, "outrun, deflected and entered by hand", "close_sealed")
    yield reply(table, "taken", "refusal", "post", "Cezaris", attack("Bitė"))
    yield reply(table, "granted", "receipt", "post", "Cezaris", attack("Aras"))
    yield asks(table, "open", "Cezaris", public=True)
    yield reply(table, "shielded", "refusal", "post", "Bitė", attack("Ežys"))
    yield reply(table, "second attack", "refusal", "post", "Aras", attack("Dundulis"))
    yield reply(table, "private in the open round", "question", "pm", "Bitė", attack("Dundulis"))
    table.post("Bitė", attack(target(None, "Tiekimo linija")))
    table.post("Ežys", attack(target("Geležinis Vilkas", "Bažnyčios parama")))
    near_deadline(table)
    yield latest(table, "open", "reminder", to="Geležinis Vilkas")
    table.do("red_hand", target=target("tauras", "Sandėris su velniu"))
    table.do("red_hand", attacker="Geležinis Vilkas")


def execution(table):
    yield announce(table, "with the Red Hand", "close_planning")
    for name, number, to in (
        ("attacker", "1.1", "Aras"),
        ("objectives for both", "1.2", "Cezaris"),
        ("second claimant", "1.3", "tauras"),
        ("undescribed, against the Red Hand", "1.5", "Bitė"),
        ("attacked by the Red Hand", "1.7", "tauras"),
        ("for the victory alone", "1.8", "Geležinis Vilkas"),
    ):
        yield latest(table, name, "briefing", battle=number, to=to)
    for name, channel, author, number, winner, score in (
        ("capture", "post", "Aras", "1.1", "Aras", (6, 3)),
        ("a draw, in private", "pm", "Dundulis", "1.2", "Cezaris", (4, 4)),
        ("the Red Hand wins", "post", "tauras", "1.7", RED_HAND, None),
        ("the victory alone", "post", "Geležinis Vilkas", "1.8", "Geležinis Vilkas", (5, 0)),
        ("neutral", "post", "Bitė", "1.5", "Bitė", (7, 2)),
    ):
        yield reply(table, name, "result", channel, author, table.result(number, winner, score))
    yield asks(table, "after his battle", "Aras")
    table.post("Dundulis", table.result("1.3", "Dundulis", (5, 4)))
    rival = table.result("1.3", "tauras", (5, 5))
    yield reply(table, "two winners", "dispute", "post", "tauras", rival)
    yield reply(table, "an objection", "dispute", "pm", "Bitė", Dispute(battle="1.1"))
    table.post("Bitė", Confirm(battle="1.1"))
    table.do("result", battle="1.2", winner="Cezaris", score=(4, 4))
    yield reply(table, "ruled", "refusal", "post", "Dundulis", table.result("1.2", "Dundulis"))
    yield reply(table, "not planning", "refusal", "post", "Aras", attack("Cezaris"))
    guess = Unclear(reason="score_conflict", candidates=[table.result("1.4", "Aras")])
    yield reply(table, "score against words", "question", "post", "Aras", guess)
    near_deadline(table)
    yield latest(table, "execution", "reminder", to="Ežys")
    table.do("cancel", battle="1.6", fine=["Ežys"])
    table.do("carry", battle="1.4")
    table.do("adjust", player="Cezaris", points=2, reason="už mūšio aprašymą")
    table.do("admit", player="Lokys", resources=["Forpostas"])
    table.do("give", player="tauras", resource="Tiekimo linija")
    table.do("take", player="Ežys", resource="Sultono palankumas", reason="klaidingai išdalyta")
    yield announce(table, "a bit of everything", "close_turn")


def last_turn(table):
    table.do("result", battle="1.1", winner="Bitė", score=(5, 5), reason="neįskaičiau dažymo")
    yield latest(table, "another winner", "correction")
    table.do("result", battle="1.2", winner="Cezaris", score=(3, 4))
    yield latest(table, "only the score", "correction")
    table.do("cancel", battle="1.5")
    yield latest(table, "annulled", "correction")
    table.do("result", battle="1.6", winner="Ežys", remedy="copy")
    yield latest(table, "played after all, with a copy", "correction")
    table.do("last_turn", turn=2)
    table.do("leave", player="Lokys")
    yield announce(table, "last turn, with leave and carried battles", "open_turn")
    yield reply(table, "carried over", "refusal", "pm", "Bitė", attack("Aras"))
    yield reply(table, "on leave", "refusal", "pm", "Lokys", attack("Bitė"))
    table.pm("Aras", attack("Bitė"))
    table.pm("Cezaris", attack(target(None, "Žvalgybos tinklas")))
    yield announce(table, "a lone claimant", "close_sealed")
    table.post("Bitė", attack("Ežys"))
    yield announce(table, "with carried battles", "close_planning")
    table.post("Aras", table.result("2.1", "Aras", (8, 1)))
    table.post("Cezaris", table.result("2.2", RED_HAND, (2, 6)))
    table.post("Cezaris", table.result("1.4", "Cezaris", (6, 2)))
    table.do("result", battle="1.3", winner="tauras")
    table.do("quit", player="Ežys")
    yield announce(table, "last turn, with corrections and a quitter", "close_turn")
    table.do("adjust", player="Cezaris", points=1, reason="už gražiausią armiją")
    yield announce(table, "one winner, by a late ruling", "finish")


def played_out(table):
    for part in (sealed_round, open_round, execution, last_turn):
        yield from part(table)


def nothing_happens():
    table = Table({"Aras": ["Forpostas"], "Bitė": ["Įtakos sfera"], "Cezaris": []})
    table.do("last_turn", turn=2)
    yield announce(table, "no neutral resources", "open_turn")
    yield announce(table, "nobody wrote", "close_sealed")
    yield announce(table, "no battles", "close_planning")
    yield announce(table, "no battles, a tie", "close_turn")
    table.steps("open_turn", "close_sealed", "close_planning", "close_turn")
    yield announce(table, "a shared first place", "finish")


def rare_turns():
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    table.steps("close_sealed")
    both = attack("Bitė", "Ežys")
    yield reply(table, "half of a double attack", "receipt", "post", "Dundulis", both)
    yield reply(table, "deflection, open", "receipt", "post", "Ežys", Deflect())

    options = Options(open_round_for_all=False, red_hand_takes_neutral=False)
    pack = builtin_pack().but(options=options)
    table = Table({name: HANDS[name] for name in ("Aras", "Bitė", "Cezaris")}, pack)
    table.do("open_turn", neutral=["Forpostas"])
    table.pm("Aras", attack(target(None, "Forpostas")))
    yield announce(table, "only the outrun may choose", "close_sealed")
    yield reply(table, "not outrun", "refusal", "post", "Bitė", attack("Aras"))
    lost = table.steps("close_planning").result("1.1", RED_HAND, (2, 2))
    yield reply(table, "the Red Hand leaves it neutral", "result", "post", "Aras", lost)

    table = Table({name: HANDS[name] for name in ("Aras", "Bitė")}).steps("open_turn")
    table.steps("close_sealed").do("red_hand", target=target("Bitė"))
    yield reply(table, "no targets left", "refusal", "post", "Aras", attack("Bitė"))


def rulings():
    table = Table().steps("open_turn")
    table.pm("Aras", attack("Bitė"))
    table.pm("Cezaris", attack("Ežys"))
    table.steps("close_sealed", "close_planning").do("last_turn", turn=1)
    for side in ("Aras", "Bitė"):
        table.post(side, table.result("1.1", side))
    table.do("result", battle="1.1", winner="Aras", score=(5, 4), reason="Mačiau pats")
    yield latest(table, "on a dispute", "ruling", to="Bitė")
    table.do("cancel", battle="1.1", fine=["Bitė"])
    yield latest(table, "a cancelled battle", "ruling", to="Aras")
    dearer = table.state.pack.catalogue["Forpostas"].but(points=4)
    table.do("amend", amendment={"resources": [dearer]}, reason="Per pigus")
    yield latest(table, "a dearer resource", "amendment")
    table.do("carry", battle="1.2")
    yield announce(table, "a battle outlives the last turn", "close_turn")
    yield announce(table, "with an undecided battle", "finish")
    table.do("result", battle="1.1", winner="Aras", lifts_fines=True)
    yield latest(table, "a fine is lifted", "correction")
    yield latest(table, "revised", "finale")


def every_doubt():
    table = Table().steps("open_turn")
    for doubt in get_args(Doubt):
        yield reply(table, doubt, "question", "pm", "Aras", Unclear(reason=doubt))


def numbers():
    for count in (1, 2, 10, 11, 21):
        pack = builtin_pack()
        days = pack.calendar.but(execution_days=count)
        changes = {"army_points": count, "hand_size": count, "calendar": days, "factions": ()}
        table = Table({}, pack.but(**changes), phase="registration")
        yield latest(table, f"{count} of everything", "registration")
    table = Table({f"Nr{n}": [] for n in range(1, 23)})
    for n in range(1, 23):
        table.do("adjust", player=f"Nr{n}", points=23 - n)
    table.steps("open_turn", "close_sealed", "close_planning", "close_turn")
    table.steps("open_turn", "close_sealed", "close_planning")
    for high, low in ((1, 22), (2, 13), (4, 14), (5, 7), (8, 9)):
        table.do("adjust", player=f"Nr{high}", points=high - low)
        table.do("adjust", player=f"Nr{low}", points=low - high)
    yield announce(table, "1, 2, 10, 11 and 21 places", "close_turn")


@cache
def scenes():
    stories = (signing_up(), played_out(club()), nothing_happens(), rare_turns(), every_doubt())
    return [scene for story in (*stories, numbers(), rulings()) for scene in story]
