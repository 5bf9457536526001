"""Campaigns at the usual starting points, and short ways to look at them."""

from parsers.pack import builtin_pack
from rules.facts.pack import Amendment
from rules.facts.readings import Unclear
from rules.state.score import standings
from tests.support.table import HANDS, Table, attack, target

CHURCH = "Bažnyčios parama"
CLAIMS = "Teisėtos pretenzijos"
FACTORY = "Ginkluotės gamykla"
NEUTRAL = target(None, CHURCH)
UNCLEAR = Unclear(reason="no_resource")


def sealed(hands=HANDS, **options):
    """The first turn has opened, with one neutral resource."""
    table = Table(hands, pack=builtin_pack().amended(Amendment(options=options)))
    table.do("open_turn", neutral=[CHURCH])
    return table


def open_round(attacks=None, **details):
    """`attacks` were sent in the sealed round: by author, a target or a tuple of two."""
    table = sealed(**details)
    for author, aim in (attacks or {}).items():
        table.pm(author, attack(*aim) if isinstance(aim, tuple) else attack(aim))
    return table.steps("close_sealed")


def execution(attacks=None, **details):
    """By default battle 1.1 is Aras against Bitė, over her Teisėtos pretenzijos."""
    return open_round(attacks or {"Aras": "Bitė"}, **details).steps("close_planning")


def report(table, author, winner, number="1.1", score=None):
    return table.post(author, table.result(number, winner, score))


def pairs(table):
    return [(battle.attacker, battle.defender) for battle in table.state.current]


def ending(table, number="1.1"):
    battle = table.state.battles[number]
    return battle.status, battle.winner


def questions(table):
    return {ref: question.cause for ref, question in table.state.questions.items()}


def kpt(table):
    return {row.player: row.kpt for row in standings(table.state)}


def holders(table, resource):
    return [name for name, hand in table.state.hands.items() for r in hand if r == resource]
