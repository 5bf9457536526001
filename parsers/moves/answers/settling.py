"""Works out which of his earlier messages a player's move ends, and its time (I2, I3)."""

from collections.abc import Sequence

from parsers.moves.answers.phrases import Clause, Phrase, clauses, phrases
from rules.facts.readings import (
    Answer,
    Attack,
    Confirm,
    Deflect,
    Dispute,
    Move,
    Result,
    Unclear,
    Withdraw,
    moves_in,
)
from rules.state.reader_view import Exchange, Scene

_ABOUT_BATTLES = ("no_battle", "several_battles", "no_winner", "score_conflict")


def settles(
    move: Move, talk: Sequence[Exchange], scene: Scene, picked: Exchange | None = None
) -> Answer | None:
    """How a move bears on the messages in doubt. `picked` is the one whose choice it is."""
    waiting = [each for each in talk if each.waiting]
    if picked:
        ended = [each for each in waiting if _goes_with(each, picked, move, waiting)]
    else:
        ended = [each for each in waiting if _overtakes(move, each, scene)]
    if not ended:
        return None
    first = next((each for each in ended if _gives_time(each, move, scene, picked)), None)
    return Answer(
        to=(first or picked or ended[-1]).ref,
        ends=tuple(each.ref for each in ended),
        picked=picked is not None,
        backdated=first is not None,
    )


def _goes_with(each: Exchange, picked: Exchange, move: Move, waiting: list[Exchange]) -> bool:
    """Whether a message is of one conversation with that whose choice he has picked."""
    links = {(e.ref, e.reading.answer.to) for e in (each, picked) if e.reading.answer}
    if each is picked or links & {(each.ref, picked.ref), (picked.ref, each.ref)}:
        return True
    earlier = waiting.index(each) < waiting.index(picked)
    return earlier and isinstance(move, Attack | Withdraw) and _replaces(move, each)


def _overtakes(move: Move, each: Exchange, scene: Scene) -> bool:
    """Whether a whole move leaves nothing to decide about a message in doubt."""
    if isinstance(move, Attack | Withdraw):
        return _replaces(move, each)
    if isinstance(move, Deflect):
        return bool(each.candidates) and isinstance(each.candidates[0], Deflect) and not _two(each)
    if not isinstance(move, Result | Confirm | Dispute):
        return False
    own = {b.number for b in scene.battles if each.utterance.author in b.sides}
    told = {getattr(part, "battle", None) for part in moves_in(move)} - {None} or own
    meant = {getattr(guess, "battle", None) for guess in each.candidates} - {None} or own
    if any(isinstance(guess, Attack) for guess in each.candidates[:1]):
        return False
    return meant <= told if _two(each) or not each.candidates else bool(meant & told)


def _replaces(move: Attack | Withdraw, each: Exchange) -> bool:
    """Whether the message in doubt was about his one attack, which this move now decides."""
    if isinstance(each.reading, Unclear) and each.reading.reason in _ABOUT_BATTLES:
        return False
    meant = each.candidates if _two(each) else each.candidates[:1]
    if not all(isinstance(guess, Attack | Withdraw) for guess in meant):
        return False
    if isinstance(move, Attack) and move.relation == "as_well":
        aims = {t.player for g in each.candidates if isinstance(g, Attack) for t in g.targets}
        return move.targets[0].player in aims
    return True


def _two(each: Exchange) -> bool:
    return isinstance(each.reading, Unclear) and each.reading.reason == "several_moves"


def _gives_time(each: Exchange, move: Move, scene: Scene, picked: Exchange | None) -> bool:
    """Whether the move counts from this message's time."""
    if not isinstance(move, Attack):
        return each is picked
    if not isinstance(each.reading, Unclear):
        return each is picked
    said = clauses(each.utterance.text, "message", each.utterance.author, scene)
    named = _defenders(said, each.utterance.author, scene)
    if _muses(said, each.reading) or (named and not set.intersection(*named)):
        return False
    if each is picked:
        return True
    aims = {target.player or target.resource for target in move.targets}
    one = set.intersection(*named) if named else set()
    return scene.phase == "sealed" and len(one) == 1 and aims == one


def _defenders(said: list[Clause], author: str, scene: Scene) -> list[set[str]]:
    """For each target that a message names, whom it may mean. A neutral stands for itself."""
    names = _names(said)
    rivals = [p for p in names if p.names("player") - {author}]
    rivals = [p for p in rivals if not p.names("master")] or rivals
    players = [p.names("player") - {author} for p in rivals]
    if players and not any(clause.has("or", "second_choice") for clause in said):
        return players
    holders = (_holders(phrase, author, scene) for phrase in names if phrase not in rivals)
    return players + [found for found in holders if found]


def _names(said: list[Clause]) -> list[Phrase]:
    """The names that are spoken of, and only those spelt exactly if there are any."""
    names = [p for p in phrases(said) if p.mention and p.mention.cases != {"vocative"}]
    return [p for p in names if p.mention and p.mention.exact] or names


def _holders(phrase: Phrase, author: str, scene: Scene) -> set[str]:
    resources = phrase.names("resource")
    players = {name for name, hand in scene.hands.items() if resources.intersection(hand)}
    return (players - {author}) | resources.intersection(scene.neutral)


def _muses(said: list[Clause], reading: Unclear) -> bool:
    """Whether he had yet to decide to attack. To waver over the resource alone is no musing."""
    aimed = excused = False
    for clause in said:
        player = any(phrase.names("player") for phrase in clause.phrases)
        resource = any(phrase.names("resource") for phrase in clause.phrases)
        wavers = clause.has("musing", "if") or (clause.asks and (player or resource))
        if wavers and not (aimed and resource and not player):
            return True
        excused |= wavers or clause.has("which_resource", "or")
        aimed |= player
    return reading.reason == "undecided" and not excused
