"""Stage 6: each kind of move is looked for by itself, and one reading is chosen."""

from parsers.moves.cues import INTENT, OUTCOMES, Cue
from parsers.moves.joining import read_join
from parsers.moves.master import read_master
from parsers.moves.message import AnalysedMessage, analyse, unclear
from parsers.moves.planning.attacks import read_attack
from parsers.moves.planning.deflections import read_deflection
from parsers.moves.planning.withdrawals import read_withdrawal
from parsers.moves.reporting.replies import read_reply
from parsers.moves.reporting.results import read_result
from parsers.moves.review import review
from parsers.moves.suspicion import suspect
from parsers.moves.vocabulary import Vocabulary, load_vocabulary
from rules.facts.readings import (
    Attack,
    Chatter,
    Confirm,
    Deflect,
    Dispute,
    Move,
    Reading,
    Result,
    Unclear,
    Withdraw,
)
from rules.state.reader_view import Scene, Utterance


def read(utterance: Utterance, scene: Scene, vocabulary: Vocabulary | None = None) -> Reading:
    """What the author means, whether or not he may do it."""
    message = analyse(utterance, scene, vocabulary or load_vocabulary())
    if message.by_master and (reading := read_master(message)):
        return reading
    first, second = (_reporting, _planning) if _reports(message) else (_planning, _reporting)
    reading = read_join(message) or first(message) or second(message) or suspect(message)
    return review(message, _unless_joking(message, reading) if reading else Chatter())


def _unless_joking(message: AnalysedMessage, reading: Reading) -> Reading:
    """„Juokauju“ after a move may take all of it back."""
    if not (message.has(Cue.JOKE) and isinstance(reading, Attack | Deflect | Result)):
        return reading
    jokes = [t for t in message.terms if t.says(Cue.JOKE) and _last_word(reading) < t.place]
    return unclear("undecided", jokes, [reading]) if jokes else reading


def _reports(message: AnalysedMessage) -> bool:
    """A late report names a rival and his resource too, and must not pass for a bare attack."""
    if not message.in_planning:
        return True
    return message.has(*OUTCOMES, Cue.RESULT) and not message.has(Cue.ATTACK, Cue.CHOOSE, Cue.NOW)


def _planning(message: AnalysedMessage) -> Reading | None:
    attack, withdrawal = read_attack(message), read_withdrawal(message)
    deflection = read_deflection(message)
    if isinstance(deflection, Deflect):
        other = attack if isinstance(attack, Attack) else withdrawal
        return _both(deflection, other) if isinstance(other, Attack | Withdraw) else deflection
    if deflection and _aims_at_own_card(message, attack):
        return deflection
    if attack is None or not isinstance(withdrawal, Withdraw):
        return attack or withdrawal or deflection
    if _last_word(attack) > _last_word(withdrawal):  # „Atšaukiu. Puolu X“
        return attack if isinstance(attack, Attack) or attack.candidates else withdrawal
    if isinstance(attack, Attack) and not message.has(Cue.CORRECTION):
        return _both(attack, withdrawal)
    return withdrawal


def _aims_at_own_card(message: AnalysedMessage, attack: Reading | None) -> bool:
    """Its holder who only names it means to use it, sooner than to take somebody else's."""
    if attack is None or any(term.person == "me" and term.says(*INTENT) for term in message.terms):
        return False
    cards = {t.place for t in message.terms if message.names_ability(t, "deflection")}
    named = [found for found in attack.evidence if found.role == "resource"]
    owned = any(found.role == "player" for found in attack.evidence) and attack.kind == "attack"
    return not owned and all((found.part, found.start) in cards for found in named)


def _reporting(message: AnalysedMessage) -> Reading | None:
    """A result that is stated outweighs a yes or a no; one that is only quoted does not."""
    result, reply = read_result(message), read_reply(message)
    if isinstance(result, Result) and (result.score or not isinstance(reply, Dispute)):
        return result
    corrects = isinstance(reply, Confirm) and message.has(Cue.CORRECTION, Cue.WRONG)
    told = (clause for clause in message.clauses if clause.saying(*OUTCOMES))
    claims = any(t.person == "me" and (t.cases or t.has(*OUTCOMES)) for c in told for t in c.terms)
    if result and (corrects or claims or isinstance(reply, Unclear)):
        return result
    return reply or result


def _both(first: Move, second: Move) -> Unclear:
    shown = first.evidence + second.evidence
    return Unclear(reason="several_moves", candidates=(first, second), evidence=shown)


def _last_word(reading: Reading) -> tuple[str, int]:
    return max(((found.part, found.start) for found in reading.evidence), default=("", 0))
