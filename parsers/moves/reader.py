"""Stage 6: each kind of move is looked for by itself, and one reading is chosen."""

from parsers.moves.attacks import read_attack
from parsers.moves.cues import Cue
from parsers.moves.gestures import read_deflection, read_join, read_withdrawal
from parsers.moves.master import read_master
from parsers.moves.message import Message, analyse
from parsers.moves.replies import read_reply
from parsers.moves.results import read_result
from parsers.moves.suspicion import suspect
from parsers.moves.vocabulary import Vocabulary, load_vocabulary
from rules.readings import Attack, Chatter, Confirm, Dispute, Reading, Result, Unclear, Withdraw
from rules.scene import Scene, Utterance


def read(utterance: Utterance, scene: Scene, vocabulary: Vocabulary | None = None) -> Reading:
    """What the author means, whether or not he may do it."""
    message = analyse(utterance, scene, vocabulary or load_vocabulary())
    if message.by_master:
        return read_master(message)
    topics = (_planning, _reporting) if message.in_planning else (_reporting, _planning)
    doubtful: Reading | None = None
    for topic in (read_join, *topics):
        reading = topic(message)
        if reading and not isinstance(reading, Unclear) and doubtful is None:
            return reading
        doubtful = doubtful or reading
    return doubtful or suspect(message) or Chatter()


def _planning(message: Message) -> Reading | None:
    attack, deflection = read_attack(message), read_deflection(message)
    withdrawal = read_withdrawal(message)
    if deflection and not isinstance(deflection, Unclear):
        other = attack if isinstance(attack, Attack) else withdrawal
        if other is None or isinstance(other, Unclear):
            return deflection
        both = (deflection, other)
        shown = deflection.evidence + other.evidence
        return Unclear(reason="several_moves", candidates=both, evidence=shown)
    if isinstance(withdrawal, Withdraw) and attack and attack.evidence:
        # Whichever he says last stands: "Atšaukiu. Puolu X", or "Puolu X. EDIT: atšaukiu".
        last = max((attack, withdrawal), key=lambda r: (r.evidence[-1].part, r.evidence[-1].start))
        return last if isinstance(attack, Attack) or attack.candidates else withdrawal
    return attack or withdrawal or deflection


def _reporting(message: Message) -> Reading | None:
    """A result that is stated outweighs a yes or a no; one that is only quoted does not."""
    result, reply = read_result(message), read_reply(message)
    if isinstance(result, Result) and (result.score or not isinstance(reply, Dispute)):
        return result
    if result and isinstance(reply, Confirm) and message.has(Cue.CORRECTION, Cue.WRONG):
        return result
    return reply or result
