"""The last net. A letter that is read as chatter is not even kept, so it must deserve that."""

from parsers.moves.aims import rivals
from parsers.moves.attacks import attack_candidates
from parsers.moves.cues import Cue
from parsers.moves.message import Message, unclear
from parsers.moves.moods import Mood, having, judge, plainly
from parsers.moves.scores import is_score
from rules.readings import Confirm, Dispute, Unclear, Withdraw

_OF_PLANNING = (Cue.ATTACK, Cue.ASSAULT, Cue.CANCEL, Cue.WITHDRAW, Cue.NEUTRAL, Cue.DEFLECT)
_OF_RESULTS = (Cue.WON, Cue.BEAT, Cue.LOST, Cue.DRAW, Cue.RESULT)


def suspect(message: Message) -> Unclear | None:
    """A player's letter that points at a target or a result, though no stage could read it."""
    if not (message.private and message.by_player):
        return None
    moods = judge(message, plainly)
    asks = Mood.ASKED in moods.values()
    clauses = having(moods, Mood.MEANT, Mood.DOUBTED, Mood.SUPPOSED)
    # The heading of a question says what it is about, and declares nothing.
    clauses = [c for c in clauses if not (asks and c.terms[0].part == "subject")]
    terms = [term for clause in clauses for term in clause.terms]
    if not message.in_planning:
        signs = [t for c in clauses for t in c.terms if is_score(t, c) or t.has(*_OF_RESULTS)]
        signs = [term for term in signs if term.part == "text" and not term.has(Cue.RESULT)]
        answers = Cue.RESULT in message.answers and not asks and message.stray_words > 0
        return unclear("not_understood", signs, [Confirm(), Dispute()]) if signs or answers else None
    named = [term for term in terms if term.names("resource")] + rivals(message, terms)
    signs = [term for term in terms if term.part == "text" and term.has(*_OF_PLANNING)]
    signs += [term for term in named if term.is_sure_name]
    if not signs:
        return None
    return unclear("not_understood", signs, [*attack_candidates(message, clauses), Withdraw()])
