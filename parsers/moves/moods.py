"""Stage 5: which clauses the author means, here and now, and why the others do not count."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import lru_cache

from parsers.moves.clauses import Clause, Sentence
from parsers.moves.cues import Cue
from parsers.moves.message import AnalysedMessage
from parsers.moves.terms import Term

_LONGEST_TAG = 2
_FRAMING = frozenset({Cue.EXAMPLE, Cue.LATER, Cue.FALLBACK, Cue.IF, Cue.OR})


class Mood(Enum):
    MEANT = auto()
    ASKED = auto()
    SUPPOSED = auto()
    """A condition and what hangs on it, or a second choice."""
    DOUBTED = auto()
    DENIED = auto()
    ASIDE = auto()
    """About another time, another game or another player."""


Moods = dict[Clause, Mood]
Test = Callable[[Clause], bool]
MoodFinder = Callable[[Clause], Mood | None]
"""What a clause's own words say of it, for one kind of move. None leaves it as the one before."""


def judge(message: AnalysedMessage, topic: MoodFinder, is_fact: Test | None = None) -> Moods:
    """A clause that `is_fact` is free of any frame: „jei kam įdomu, laimėjau“."""
    return {
        clause: mood
        for sentence in message.sentences
        for clause, mood in zip(sentence.clauses, _judge(sentence, topic, is_fact), strict=True)
    }


@lru_cache(maxsize=1)
def plain_moods(message: AnalysedMessage) -> Moods:
    """Several stages ask for these in turn."""
    return judge(message, plainly)


def having(moods: Moods, *wanted: Mood) -> list[Clause]:
    return [clause for clause, mood in moods.items() if mood in wanted]


def plainly(clause: Clause) -> Mood | None:
    """The topic of moves that have no tenses or subjects of their own to watch for."""
    if clause.has(Cue.EARLIER) or clause.denying(Cue.NOW):
        return Mood.ASIDE
    wishes = clause.has(Cue.WISH) and clause.following and clause.following.opens_with(Cue.BUT)
    return Mood.DOUBTED if wishes or clause.has(Cue.MAYBE) else Mood.MEANT


def is_hearsay(clause: Clause) -> bool:
    """It follows „Darius rašė“."""
    lead = clause.previous
    if lead is None or clause.opens_with(Cue.BUT, Cue.THEN):
        return False
    verb = lead.terms[-1]
    if lead.denying(Cue.AGREE, Cue.CONFIRM) and not clause.opens_with(Cue.THAT):
        return False  # „Nesutinku su tuo, ką jis parašė, buvo 5:4“
    if verb.person is None and not verb.has(Cue.SAID):
        return False  # „Prašė parašyti, kad“ passes it on as true.
    speaker = lead.previous if len(lead.terms) == 1 and lead.previous else lead
    named = speaker.names("player") or verb.person == "you"
    retold = verb.person == "me" and verb.has(Cue.SAID) and clause.opens_with(Cue.THAT)
    return retold or (verb.has(Cue.WROTE, Cue.SAID) and verb.person != "me" and named)


def is_nominative(term: Term, verb: Term) -> bool:
    """Starfish looks the same in every case, and is the subject only before the verb."""
    may_be_object = not term.cases.isdisjoint({"accusative", "dative", "genitive"})
    return "nominative" in term.cases and (term.start < verb.start or not may_be_object)


def _judge(sentence: Sentence, topic: MoodFinder, is_fact: Test | None) -> Iterator[Mood]:
    """A frame („if“, „next turn“) lasts until „but“; a clause with no verb goes on the last one."""
    asked_from = _question_start(sentence)
    frame: Mood | None = None
    mood = Mood.MEANT
    for at, clause in enumerate(sentence.clauses):
        if frame and _ends_frame(frame, clause, is_fact):
            frame, mood = None, Mood.MEANT
        if mood is not Mood.MEANT and _starts_afresh(mood, clause):
            mood = Mood.MEANT
        outside = frame, mood
        framing = not clause.cues.isdisjoint(_FRAMING)
        frame = (framing and _frame(clause)) or frame
        asks = at >= asked_from or (framing and _asks_indirectly(clause))
        mood = Mood.ASKED if asks else frame or topic(clause) or mood
        yield mood
        if (frame, mood) == outside:
            continue
        is_reason = clause.opens_with(Cue.BECAUSE)
        if at and (clause.is_bracketed or (is_reason and clause.has(Cue.OWN))):
            frame, mood = outside
        elif is_reason and at == 0:
            mood = Mood.MEANT  # The reason is over, and the statement begins.


def _ends_frame(frame: Mood, clause: Clause, is_fact: Test | None) -> bool:
    returns = frame is Mood.ASIDE and clause.has(Cue.NOW)
    happened = is_fact is not None and not clause.sentence.has(Cue.EXAMPLE) and is_fact(clause)
    return returns or happened or clause.opens_with(Cue.BUT)


def _starts_afresh(mood: Mood, clause: Clause) -> bool:
    replaces = mood is Mood.DENIED and _is_replacement(clause)
    return replaces or clause.opens_with(Cue.BUT, Cue.THEN) or clause.has(Cue.NOW)


def _asks_indirectly(clause: Clause) -> bool:
    """„Visi klausia, ar naudosiu“."""
    first = clause.terms[0]
    asks = first.has(Cue.ASKING) and first.has(Cue.OR) and not clause.has(Cue.REQUEST)
    return asks and any(term.is_verb for term in clause.terms)


def _is_replacement(clause: Clause) -> bool:
    """The Y of „vietoj X – Y“ and of „keičiu X į Y“."""
    previous = clause.previous
    if previous is None or clause.opens_with(Cue.TOWARDS):
        return previous is not None
    announced = previous.terms[-1].after is not None and previous.terms[-1].after.key == ":"
    follows = previous.names("resource") or (announced and not previous.has(Cue.ATTACK, Cue.CANCEL))
    return follows and clause.names("resource")


def _frame(clause: Clause) -> Mood | None:
    if clause.has(Cue.EXAMPLE) or (clause.has(Cue.LATER) and not clause.has(Cue.NOW)):
        return Mood.ASIDE
    if clause.has(Cue.FALLBACK) or _is_condition(clause):
        return Mood.SUPPOSED
    if clause.opens_with(Cue.OR) and clause.following and _is_condition(clause.following):
        return Mood.SUPPOSED
    return None


def _is_condition(clause: Clause) -> bool:
    """„If I may“ and „if he is still free“ go without saying."""
    courtesy = clause.saying(Cue.ALLOWED) or clause.denying(Cue.TAKEN, Cue.ATTACK, Cue.ATTACKED)
    return clause.has(Cue.IF) and not courtesy


def _question_start(sentence: Sentence) -> int:
    """The first clause that asks: „Puolu X, ar tiks?“ states one thing and asks another."""
    clauses = sentence.clauses
    if not clauses or sentence.has(Cue.REQUEST):
        return len(clauses)
    if not sentence.question:
        first = clauses[0].terms[0]
        return 0 if first.has(Cue.ASKING) and first.has(Cue.OR) else len(clauses)
    supposes = False
    for at, clause in enumerate(clauses):
        if any(term.has(Cue.ASKING) for term in clause.terms[:2]) or clause.has(Cue.MAYBE):
            return 0 if supposes else at
        supposes = supposes or clause.has(Cue.IF)
    last = clauses[-1].terms
    is_tag = len(last) <= _LONGEST_TAG and not any(term.mention or term.pair for term in last)
    return len(clauses) - 1 if is_tag else 0
