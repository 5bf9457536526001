"""Asks the model about a message, and returns every possible reading with its chance."""

from collections.abc import Iterator
from typing import NamedTuple

from parsers.moves.message import MOST_CANDIDATES, AnalysedMessage
from parsers.moves.network import mean_chances, network
from parsers.moves.options import Option, Output, list_options
from parsers.moves.scores import NO_TALLY, Tally, tallies, uses
from parsers.moves.traits import message_traits, term_traits
from parsers.moves.views import BattleView, FactionView, Role, TargetView, View, list_views
from rules.facts.readings import (
    Attack,
    Chatter,
    Confirm,
    Deflect,
    Dispute,
    Join,
    Reading,
    Result,
    Unclear,
    Withdraw,
)

_PLAIN: dict[Output, Reading] = {
    Output.CHATTER: Chatter(),
    Output.UNCLEAR: Unclear(reason="not_understood"),
    Output.WITHDRAW: Withdraw(),
    Output.DEFLECT: Deflect(),
    Output.CONFIRM: Confirm(),
    Output.DISPUTE: Dispute(),
    Output.JOIN: Join(),
}


class Guess(NamedTuple):
    """One reading that a message could have, with the model's chance for it."""

    reading: Reading
    """The reading, as yet without its evidence."""
    chance: float
    views: tuple[View, ...]
    tally: Tally = NO_TALLY
    """Of a result: the likeliest score, even if it does not go with the winner."""


def list_guesses(message: AnalysedMessage) -> list[Guess]:
    """Returns the likeliest readings, best first. The message must have a term."""
    views = list_views(message)
    options = list_options(message, views)
    shared = message_traits(message)
    figures = [at for at, term in enumerate(message.terms) if uses(term)]
    outputs, by_use = network().run(
        term_traits(message),
        [shared + view.facts for view in views],
        [[view.roles.get(term, 0) for term in message.terms] for view in views],
        figures,
    )
    output, one, other = zip(*((o.output, o.views[0], o.views[-1]) for o in options), strict=True)
    twice = [len(option.views) > 1 for option in options]
    chances = mean_chances(outputs[:, one, output] + outputs[:, other, output] * twice).tolist()
    by_option = dict(zip(options, chances, strict=True))
    guesses: list[Guess] = []
    scores: dict[View, dict[Tally, float]] = {}
    for option in sorted(options, key=lambda option: -by_option[option])[: 2 * MOST_CANDIDATES]:
        view = views[option.views[0]]
        if isinstance(view, BattleView):
            if view not in scores:
                rows = mean_chances(by_use[:, option.views[0]]).tolist()
                scores[view] = tallies(
                    message, [(message.terms[at], rows.pop(0)) for at in figures]
                )
            guesses.append(_result(view, option, by_option, scores[view]))
        else:
            guesses += _others(option, by_option[option], views)
    best: dict[Reading, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: -guess.chance):
        best.setdefault(guess.reading, guess)
    return list(best.values())


def _others(option: Option, chance: float, views: list[View]) -> Iterator[Guess]:
    view = views[option.views[0]]
    aims = [each for at in option.views if isinstance(each := views[at], TargetView)]
    if isinstance(view, FactionView):
        yield Guess(Join(faction=view.faction), chance, (view,))
    elif not aims:
        yield Guess(_PLAIN[option.output], chance, ())
    elif len(aims) == 1:
        for target in aims[0].targets[:MOST_CANDIDATES]:
            yield Guess(Attack(targets=(target,)), chance / len(aims[0].targets), (view,))
    else:
        aims.sort(key=lambda aim: (aim.owners or aim.terms(*Role))[0].place)
        targets = tuple(aim.targets[0] for aim in aims)
        share = len(aims[0].targets) * len(aims[1].targets)
        yield Guess(Attack(targets=targets), chance / share, tuple(aims))


def _result(
    view: BattleView, option: Option, chances: dict[Option, float], found: dict[Tally, float]
) -> Guess:
    """Returns a result that is only as likely as the less likely of its winner and its score."""
    battle, chance = view.battle, chances[option]
    attacker, defender = battle.sides
    drawn = option.output is Output.DRAWN
    winner = defender if drawn else view.sides[option.output is Output.SECOND_WON]
    step = 1 if view.sides[0] == attacker else -1
    whole = {(a, b): each for (a, b), each in found.items() if a is not None and b is not None}
    pair = max(whole, key=lambda pair: whole[pair], default=None)
    score = None
    if pair is None or whole[pair] < found.get(NO_TALLY, 0):
        if winner == defender:  # With no score, his win and a draw are one reading.
            won = Output.SECOND_WON if step == 1 else Output.FIRST_WON
            chance = sum(chances[Option(each, option.views)] for each in (won, Output.DRAWN))
        pair, chance = None, min(chance, found.get(NO_TALLY, 0))
    else:
        low, high = sorted(pair)
        if drawn == (low == high):
            score = (high, low) if winner == attacker else (low, high)
        chance = min(chance, whole.get((score[::step][0], score[::step][1]), 0) if score else 0)
    sides = {"attacker": attacker, "defender": defender}
    result = Result.model_validate(
        {"battle": battle.number, "winner": winner, "score": score} | sides
    )
    return Guess(result, chance, (view,), pair or NO_TALLY)
