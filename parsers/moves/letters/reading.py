"""Reads a message, and keeps a plain letter or query from passing for a doubtful move."""

from parsers.moves import reader
from parsers.moves.letters import find_gist
from parsers.moves.letters.sentences import sentences
from parsers.moves.letters.wordings import says
from parsers.moves.vocabulary import Vocabulary
from rules.facts.readings import Attack, Chatter, Deflect, Reading, Result, Unclear, Withdraw
from rules.state.reader_view import Scene, Utterance

_SHORT = 200
"""In characters. A longer message may well hold a move beside its request."""


def read(utterance: Utterance, scene: Scene, vocabulary: Vocabulary | None = None) -> Reading:
    """Says what the author means, whether or not he may do it.

    A request reaches the master as a letter, so its author need not be asked what move it was.
    """
    reading = reader.read(utterance, scene, vocabulary)
    if not isinstance(reading, Unclear | Withdraw) or utterance.author not in scene.hands:
        return reading
    if utterance.author == scene.cast.master.name or len(utterance.text) > _SHORT:
        return reading
    gist = find_gist(utterance, scene, Chatter())
    if isinstance(reading, Withdraw):
        said = sentences(utterance.text, scene.cast)
        for_good = gist.topics == ("quit",) and any(says("for_good", each.keys) for each in said)
        return Chatter() if for_good else reading
    requests = bool(set(gist.topics) - {"words"})
    may_move = any(
        isinstance(move, Deflect)
        or (isinstance(move, Result) and move.score)
        or (isinstance(move, Attack) and scene.phase in ("sealed", "open"))
        for move in reading.candidates
    )
    return Chatter() if (gist.only_asks or requests) and not may_move else reading
