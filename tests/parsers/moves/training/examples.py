"""Labelled messages as training needs them: traits, options, and which options are right."""

from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from parsers.moves import load_vocabulary
from parsers.moves.message import analyse
from parsers.moves.options import Output, list_options
from parsers.moves.scores import BONUSES, NO_TALLY, Use, counted, uses
from parsers.moves.traits import message_traits, term_traits
from parsers.moves.views import list_views

MOST_FIGURES = 9


class Example(NamedTuple):
    terms: list  # The traits of each term.
    facts: list  # The traits of each view.
    roles: list  # For each view, the role of each term.
    options: list
    right: list  # The indexes of the right options.
    scored: int  # The view whose figures make the score.
    sums: list  # Each way to reach the labelled score, as (term, use) for every figure.


def list_examples(messages):
    """Takes one club at a time, since indexing its names is the slow part."""
    by_club = defaultdict(list)
    for expect, utterance, scene in messages:
        by_club[scene.cast].append((expect, utterance, scene))
    return list(filter(None, (example(*case) for cases in by_club.values() for case in cases)))


def example(expect, utterance, scene):
    """Returns None for a message with no words. What no option says is taught as unclear."""
    message = analyse(utterance, scene, load_vocabulary())
    if not message.terms:
        return None
    views = list_views(message)
    options = list_options(message, views)
    right = [at for at, option in enumerate(options) if _is_right(expect, option, views)]
    scored, sums = 0, []
    if right and expect["kind"] == "result":
        scored = options[right[0]].views[0]
        right = [at for at in right if options[at].views == (scored,)]
        view, score = views[scored], expect["score"] or NO_TALLY
        sums = _sums(message, tuple(score[:: 1 if view.sides[0] == expect["attacker"] else -1]))
        right = right if sums else []
    shared = message_traits(message)
    return Example(
        term_traits(message),
        [shared + view.facts for view in views],
        [[int(view.roles.get(term, 0)) for term in message.terms] for view in views],
        [(int(option.output), option.views) for option in options],
        right or [int(Output.UNCLEAR)],
        scored,
        sums,
    )


def _is_right(expect, option, views):
    kind, view = expect["kind"], views[option.views[0]]
    match option.output:
        case Output.SOLE_TARGET | Output.ONE_OF_TWO:
            got = [[target.model_dump() for target in views[at].targets] for at in option.views]
            wanted = [[target] for target in expect.get("targets", ())]
            return wanted in (got, got[::-1])
        case Output.FIRST_WON | Output.SECOND_WON | Output.DRAWN:
            return kind == "result" and _is_outcome(expect, option.output, view)
        case Output.JOIN | Output.JOIN_AS:
            return kind == "join" and expect["faction"] == getattr(view, "faction", None)
    return kind == option.output.name.lower()


def _is_outcome(expect, output, view):
    battle, score = view.battle, expect["score"]
    if battle.sides != (expect["attacker"], expect["defender"]):
        return False
    drawn = score and score[0] == score[1]
    if output is Output.DRAWN:
        return drawn or (not score and expect["winner"] == battle.defender)
    return not drawn and expect["winner"] == view.sides[output is Output.SECOND_WON]


def _sums(message, score):
    """Returns the ways to reach the score. One that is written out is not added up again."""
    figures = [(at, term) for at, term in enumerate(message.terms) if uses(term)]
    written = {
        at: use
        for at, term in figures
        for use in uses(term)
        if term.pair and counted(message, NO_TALLY, term, use) == score
    }
    if written or score == NO_TALLY:
        return [[(at, int(written.get(at, Use.NOTHING))) for at, _ in figures]]
    for bonuses in range(5):
        found = islice(_ways(message, figures[-MOST_FIGURES:], NO_TALLY, score, bonuses), 12)
        if ways := [[(at, int(way.get(at, 0))) for at, _ in figures] for way in found]:
            # „+1 už dažymą“ is one bonus, and its figure is the one that counts.
            worded = [sum(u and message.terms[at].number is None for at, u in w) for w in ways]
            return [way for way, count in zip(ways, worded, strict=True) if count == min(worded)]
    return []


def _ways(message, figures, tally, score, bonuses):
    if not figures:
        yield from [{}] if tally == score else []
        return
    (at, term), rest = figures[0], figures[1:]
    for use in uses(term):
        after = counted(message, tally, term, use)
        adds = use in BONUSES
        replaces = any(
            old is not None and old != new for old, new in zip(tally, after, strict=True)
        )
        if after != tally and (bonuses if adds else not replaces):
            for way in _ways(message, rest, after, score, bonuses - adds):
                yield {at: use, **way}
    yield from _ways(message, rest, tally, score, bonuses)
