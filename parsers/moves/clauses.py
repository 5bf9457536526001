"""Stage 4: terms to sentences and clauses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from parsers.moves.cues import Cue
from parsers.moves.terms import Term

_ENDS = frozenset({".", "!", "?", "\n"})
_PAUSES = frozenset({",", ";", ":", "-", "(", ")", "..."})
_OPENERS = (Cue.BUT, Cue.THEN, Cue.BECAUSE, Cue.THAT, Cue.IF, Cue.INSTEAD_OF)
# Later stages compare the terms of a sentence with each other, so a limit keeps them linear.
_LONGEST_SENTENCE = 80


@dataclass(slots=True, eq=False)
class Clause:
    terms: list[Term]
    sentence: "Sentence" = field(repr=False)
    index: int
    """Its place in the message."""
    cues: frozenset[Cue]

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)

    def saying(self, *cues: Cue) -> list[Term]:
        return [term for term in self.terms if term.says(*cues)] if self.has(*cues) else []

    def denying(self, *cues: Cue) -> list[Term]:
        return [term for term in self.terms if term.denies(*cues)] if self.has(*cues) else []

    def opens_with(self, *cues: Cue) -> bool:
        return self.terms[0].has(*cues)


@dataclass(slots=True, eq=False)
class Sentence:
    terms: list[Term]
    question: bool
    cues: frozenset[Cue]
    clauses: list[Clause] = field(default_factory=list)

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)


def split_sentences(parts: Iterable[list[Term]]) -> list[Sentence]:
    """The subject's sentences, then the text's."""
    sentences = []
    count = 0
    for terms, question in (found for part in parts for found in _sentences(part)):
        for left, right in pairwise(terms):
            left.after, right.before = right, left
        _spread_negation(terms)
        sentence = Sentence(terms, question, _cues(terms))
        for run in _clauses(terms):
            sentence.clauses.append(Clause(run, sentence, count, _cues(run)))
            count += 1
        sentences.append(sentence)
    return sentences


def _sentences(terms: list[Term]) -> Iterator[tuple[list[Term], bool]]:
    run: list[Term] = []
    for at, term in enumerate(terms):
        following = terms[at + 1] if at + 1 < len(terms) else None
        if term.key == "." and run and _is_abbreviated(run[-1], following):
            continue
        if term.key not in _ENDS:
            run.append(term)
        if run and (term.key in _ENDS or len(run) >= _LONGEST_SENTENCE):
            yield run, term.key == "?"
            run = []
    if run:
        yield run, False


def _is_abbreviated(term: Term, following: Term | None) -> bool:
    """The full stops of "Nr. 3" and "3. ėjimas" end nothing."""
    if following is None:
        return False
    numbering = term.number is not None and following.has(Cue.TURN)
    return term.has(Cue.ABBREVIATION) or (numbering and following.typed.islower())


def _clauses(terms: list[Term]) -> Iterator[list[Term]]:
    run: list[Term] = []
    for term in terms:
        if run and (term.key in _PAUSES or _opens_clause(term, run)):
            yield run
            run = []
        if term.key not in _PAUSES:
            run.append(term)
    if run:
        yield run


def _opens_clause(term: Term, run: list[Term]) -> bool:
    """Many people type no commas, so some words must do their work."""
    if term.has(Cue.AND) and (after := term.after):
        return after.is_verb or (after.is_pronoun and "nominative" in after.cases)
    if term.has(Cue.NOT):
        return term.after is not None and term.after.mention is not None
    if term.is_verb and term.person == "me" and not term.follows(Cue.AND):
        return run[0].has(Cue.INSTEAD_OF, Cue.NOT) and len(run) > 1
    return term.has(*_OPENERS) and not term.follows(*_OPENERS)


def _spread_negation(terms: list[Term]) -> None:
    """A "not" that is a word of its own denies the next word, as the prefix ne- does."""
    for term in terms:
        if term.has(Cue.NOT) and term.after and not term.after.is_mark:
            term.after.negated = True


def _cues(terms: list[Term]) -> frozenset[Cue]:
    return frozenset().union(*(term.cues for term in terms))
