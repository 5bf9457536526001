"""The checks that can overrule the model. Each only ever turns its reading into a question.

They hold what must be so whatever the wording, and that examples can only make likely.
"""

from collections.abc import Callable

from parsers.moves.cues import INTENT, OUTCOMES, Cue
from parsers.moves.details import TELLING
from parsers.moves.guesses import Guess
from parsers.moves.message import FEW_WORDS, AnalysedMessage
from parsers.moves.moods import Mood, having, plain_moods
from parsers.moves.scores import is_score
from parsers.moves.views import Role, TargetView, list_battle_views
from rules.facts.readings import Attack, Chatter, Confirm, Deflect, Dispute, Doubt, Result, Withdraw

_SOME_WORDS = 5
_OF_WINNING = (
    *OUTCOMES, Cue.BEATEN, Cue.FAVOUR, Cue.SIDE, Cue.HELD, Cue.TOOK, Cue.CEDED, Cue.STAYS,
    Cue.PASSES, Cue.FAILED, Cue.SUCCEEDED, Cue.CONGRATULATE, Cue.ATTACKER, Cue.DEFENDER,
)  # fmt: skip
_NO_REPORT = (
    Cue.FRIENDLY, Cue.EARLIER, Cue.FORECAST, Cue.UNFINISHED, Cue.SEEMED, Cue.DAY, Cue.UNIT, Cue.IF,
)  # fmt: skip
_OF_RESULTS = (
    *OUTCOMES, Cue.RESULT, Cue.POINTS, Cue.WROTE, Cue.PAINTED, Cue.NO_PROXY, Cue.BONUS, Cue.PLAYED,
    Cue.BATTLE,
)  # fmt: skip


def objection(message: AnalysedMessage, guess: Guess) -> Doubt | None:
    """Returns why the guess may not be acted on, however likely it is."""
    return next((doubt for check, doubt in CHECKS if check(message, guess)), None)


def speaks_of_other_things(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether a move has unknown words, no „I“, no turn, and at most one name or score."""
    if isinstance(guess.reading, Chatter) or message.strays <= FEW_WORDS or message.answers:
        return False
    facts = sum(term.is_name or term.pair is not None for term in message.terms)
    return facts < 2 and not message.has(Cue.TURN) and not _speaks_of_himself(message)


def swaps_the_owner(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether it attacks a resource's holder where another player is named as its owner."""
    for view in guess.views:
        if isinstance(view, TargetView) and not view.owners:
            leads = [term.before for term in view.terms(Role.RESOURCE)]
            if any(
                t and t.is_name and message.is_rival(t) and "genitive" in t.cases for t in leads
            ):
                return True
    return False


def fits_two_battles(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether the names point at another battle more than at this one.

    The author may mention other people's battles beside his own.
    """
    if not any("worse" in view.facts for view in guess.views):
        return False
    return "watches" in guess.views[0].facts or "fights" in list_battle_views(message)[0].facts


def names_its_target_in_passing(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether an attack rests on a word of a name, with no owner and no „I attack“."""
    if not isinstance(guess.reading, Attack):
        return False
    view = guess.views[0]
    whole = any(term.is_sure_name for term in view.terms(Role.RESOURCE, Role.SCENARIO))
    if whole or any(term.is_name for term in view.terms(Role.OWNER)):
        return False
    if any(term.person == "me" and term.has(*INTENT) for term in message.terms):
        return False
    is_own = message.strays <= (_SOME_WORDS if _speaks_of_himself(message) else FEW_WORDS)
    return not (is_own and message.has(*INTENT, Cue.RESOURCE))


def reports_no_battle(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether a report has no score and no whole name, and does not plainly say who won."""
    if not isinstance(guess.reading, Result) or guess.reading.score:
        return False
    names = [term for term in guess.views[0].roles if term.is_name]
    if len(names) > 1 or any(term.is_sure_name for term in names):
        return False
    tells = names and (message.has(*_OF_WINNING) or _speaks_of_himself(message))
    return message.strays > FEW_WORDS or not (tells or message.has(*OUTCOMES))


def plays_somebody_else(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether a report names nothing of its battle, and was played „with“ an unknown word."""
    if not isinstance(guess.reading, Result) or any(t.is_name for t in guess.views[0].roles):
        return False
    return message.has(Cue.PLAYED) and any(
        t.is_unknown and t.follows(Cue.WITH) for t in message.terms
    )


def leaves_the_winner_out(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether a report has only a bare score: „Sužaidėm su Aru, 5:3“."""
    if not isinstance(guess.reading, Result) or guess.tally[0] == guess.tally[1]:
        return False
    view = guess.views[0]
    if message.has(*_OF_WINNING, Cue.AGAINST) or message.strays or view.terms(Role.FIRST_SIDE):
        return False
    named = view.terms(Role.SECOND_SIDE)
    owners = [t for t in message.terms if t.is_pronoun or t in named]
    owners = [t for t in owners if not t.follows(Cue.WITH, Cue.PLAYED)]
    return not owners and any(term.pair for term in message.terms)


def leaves_a_bonus_out(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether the score is taken as written, though a bonus after it is still to be added."""
    if not isinstance(guess.reading, Result) or not guess.reading.score:
        return False
    score = sorted(guess.reading.score)
    written = [term for term in message.terms if term.pair and sorted(term.pair) == score]
    if not written or message.says(Cue.BONUS_INCLUDED, Cue.FINAL):
        return False
    after = [c for c in message.clauses if c.terms[0].place > written[-1].place]
    after = [clause for clause in after if not clause.in_brackets]
    bonus = any(clause.saying(Cue.PAINTED, Cue.NO_PROXY, Cue.BONUS) for clause in after)
    return bonus and any(clause.saying(Cue.PLUS, Cue.BONUS_EXCLUDED) for clause in after)


def answers_something_else(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether a yes or a no may be about anything: it has no name, and few other signs."""
    if not isinstance(guess.reading, Confirm | Dispute) or message.answers:
        return False
    if any(t.pair or (t.is_sure_name and t.names("player")) for t in message.terms):
        return False
    says, is_own = message.has(*TELLING["confirm"]), _speaks_of_himself(message)
    stakes = {battle.resource for battle in message.scene.battles}
    if message.has(*_OF_RESULTS) or not stakes.isdisjoint(message.named("resource")):
        return not (says or is_own) or (message.strays > FEW_WORDS and not (says and is_own))
    if firm := [clause for clause in message.clauses if clause.has(Cue.CONFIRM, Cue.DISPUTE)]:
        return message.strays > (_SOME_WORDS if is_own or not firm[0].strays else 0)
    return not (says and _is_only_an_answer(message))


def withdraws_without_saying_so(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether a withdrawal has only one sign of being one. Any talk may have that."""
    if not isinstance(guess.reading, Withdraw) or message.says(Cue.WITHDRAW):
        return False
    signs = (
        message.has(Cue.CANCEL, Cue.PASS) or any(term.denies(*INTENT) for term in message.terms),
        message.has(Cue.TURN, Cue.NOW),
        message.has(*INTENT),
        not message.strays or (_speaks_of_himself(message) and message.strays <= _SOME_WORDS),
    )
    return sum(signs) < 2 or (message.strays > _SOME_WORDS and not signs[0])


def deflects_with_nothing(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether a deflection names neither this pack's resource nor what it does."""
    if not isinstance(guess.reading, Deflect) or message.has(Cue.DEFLECT):
        return False
    if any(message.names_ability(term, "deflection") for term in message.terms):
        return False
    hints = message.author_has("deflection") or message.has(Cue.ABILITY)
    return not hints or message.strays > FEW_WORDS


def passes_over_a_score(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether chatter gives a score beside the author's opponent or stake, as of now."""
    if not isinstance(guess.reading, Chatter) or message.has(*_NO_REPORT):
        return False
    meant = [term for clause in having(plain_moods(message), Mood.MEANT) for term in clause.terms]
    if not any(map(is_score, meant)):
        return False
    own = (view for view in list_battle_views(message) if message.side in view.sides)
    return any(t.is_name for view in own for t in view.terms(Role.SECOND_SIDE, Role.STAKE))


def passes_over_an_attack(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether chatter says „I attack“, here and now, and names a rival or a resource."""
    if not (isinstance(guess.reading, Chatter) and message.in_planning):
        return False
    if message.has(Cue.WROTE, Cue.SAID):
        return False  # The words may be somebody else's.
    for clause in having(plain_moods(message), Mood.MEANT):
        attacks = any(term.person == "me" for term in clause.saying(Cue.ATTACK))
        if attacks and any(term.is_name and not term.names("faction") for term in clause.terms):
            return True
    return False


def may_object_to_a_report(message: AnalysedMessage, guess: Guess) -> bool:
    """Tells whether chatter names an opponent who has just reported, with a „no“ or a question.

    The model is not told of reports, as no labelled set has any.
    """
    if not isinstance(guess.reading, Chatter):
        return False
    waiting = {
        battle.opponent(message.author)
        for battle in message.scene.battles
        if battle.reports and message.author in battle.sides
        if message.author not in battle.reports
    }
    doubts = any(s.question for s in message.sentences) or any(t.negated for t in message.terms)
    return doubts and not waiting.isdisjoint(message.named("player"))


def _is_only_an_answer(message: AnalysedMessage) -> bool:
    """Tells whether „right“ or „wrong“, which are said of anything, is all that is said."""
    idle = (*TELLING["confirm"], Cue.POLITE, Cue.PLAIN, Cue.NOT)
    return all(term.is_mark or term.has(*idle) for term in message.terms)


def _speaks_of_himself(message: AnalysedMessage) -> bool:
    return any(t.person == "me" or t.sounds_like_own_verb or t.typed == "I" for t in message.terms)


CHECKS: list[tuple[Callable[[AnalysedMessage, Guess], bool], Doubt]] = [
    (swaps_the_owner, "not_held"),
    (fits_two_battles, "several_battles"),
    (speaks_of_other_things, "not_understood"),
    (names_its_target_in_passing, "not_understood"),
    (reports_no_battle, "not_understood"),
    (plays_somebody_else, "no_battle"),
    (leaves_the_winner_out, "no_winner"),
    (leaves_a_bonus_out, "score_conflict"),
    (answers_something_else, "not_understood"),
    (withdraws_without_saying_so, "not_understood"),
    (deflects_with_nothing, "not_understood"),
    (passes_over_a_score, "not_understood"),
    (passes_over_an_attack, "not_understood"),
    (may_object_to_a_report, "not_understood"),
]
