"""Chooses a message's reading: the model's likeliest, if it is sure enough and no check objects."""

from parsers.moves.abridging import abridged
from parsers.moves.checks import objection
from parsers.moves.cues import Cue
from parsers.moves.details import TELLING, detailed
from parsers.moves.doubts import question
from parsers.moves.guesses import Guess, list_guesses
from parsers.moves.letters import is_only_a_letter
from parsers.moves.master import read_master
from parsers.moves.message import AnalysedMessage, analyse
from parsers.moves.plain import plain_move
from parsers.moves.vocabulary import Vocabulary, load_vocabulary
from rules.facts.readings import Chatter, Confirm, Dispute, Reading, Result, Unclear, Withdraw
from rules.state.reader_view import Scene, Utterance

SURE = {
    "attack": 0.8,
    "result": 0.8,
    "withdraw": 0.85,
    "deflect": 0.8,
    "join": 0.75,
    "confirm": 0.8,
    "dispute": 0.8,
    "chatter": 0.85,
}
"""The chance that each kind of reading needs, chosen on writers who were kept out of training."""
SURE_OF_SMALL_TALK = 0.6
"""Enough for chatter with no name, no score and no attack of his own, or when no move is due."""
RIVAL = 0.15
"""A result that is likelier than this is asked about, even if another reading is likelier still."""


def read(utterance: Utterance, scene: Scene, vocabulary: Vocabulary | None = None) -> Reading:
    """What the author means, whether or not he may do it."""
    message = analyse(utterance, scene, vocabulary or load_vocabulary())
    if not message.terms:
        return Chatter()
    if message.by_master and (chatter := read_master(message)):
        return chatter
    reading = _choose(message)
    if isinstance(reading, Confirm | Dispute) and not scene.battles:
        return Chatter()  # With no battle, a yes or a no is about something else.
    if message.by_master and not message.by_player:
        moves = reading.candidates[:1] if isinstance(reading, Unclear) else (reading,)
        return reading if any(isinstance(move, Result) for move in moves) else Chatter()
    if message.by_player and not message.by_master and isinstance(reading, Unclear | Withdraw):
        return Chatter() if is_only_a_letter(utterance, scene, reading) else reading
    return reading


def _choose(message: AnalysedMessage) -> Reading:
    if plain := plain_move(message):
        return detailed(message, plain)
    message, is_whole = abridged(message)
    guesses = list_guesses(message)
    if not is_whole:
        return question(message, guesses, None)
    reading = _judge(message, guesses[0], guesses)
    if isinstance(reading, Unclear) and (idle := _as_small_talk(message, guesses)):
        return _judge(message, idle, guesses)
    return reading


def _judge(message: AnalysedMessage, best: Guess, guesses: list[Guess]) -> Reading:
    if (
        isinstance(best.reading, Unclear)
        or best.chance < _needed(message, best.reading)
        or any(isinstance(each.reading, Result) and each.chance > RIVAL for each in guesses[1:])
    ):
        return question(message, guesses, None)
    if doubt := objection(message, best):
        return question(message, guesses, doubt)
    return best.reading if isinstance(best.reading, Chatter) else detailed(message, best)


def _as_small_talk(message: AnalysedMessage, guesses: list[Guess]) -> Guess | None:
    """Adds to the chance of chatter those of the readings that would come to the same.

    Those are a confirmation of a report that already counts, and a mere doubt about an onlooker.
    """
    own = [battle for battle in message.scene.battles if message.author in battle.sides]
    kinds = {"chatter"}
    if {battle.status for battle in own if battle.reports} == {"played"}:
        kinds.add("confirm")
    if _is_onlooker(message):
        signs_up = message.has(*TELLING["join"]) or message.named("faction")
        kinds |= {"unclear"} if signs_up else {"unclear", "join"}
    idle = [guess for guess in guesses if guess.reading.kind in kinds]
    return Guess(Chatter(), sum(guess.chance for guess in idle), ()) if guesses[0] in idle else None


def _needed(message: AnalysedMessage, reading: Reading) -> float:
    attacks = any(t.has(Cue.ATTACK, Cue.CHOOSE) and t.person != "other" for t in message.terms)
    is_bare = not (attacks or any(term.is_name or term.pair for term in message.terms))
    is_due = message.in_planning or message.scene.battles or message.may_join
    if not isinstance(reading, Chatter) or (is_due and not is_bare):
        return SURE[reading.kind]
    return 0 if _is_onlooker(message) else SURE_OF_SMALL_TALK


def _is_onlooker(message: AnalysedMessage) -> bool:
    """Tells whether he does not play and registration is over, so that he has no move to lose."""
    return message.may_join and message.scene.phase != "registration"
