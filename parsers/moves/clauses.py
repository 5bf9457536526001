"""Stage 4: terms to sentences and clauses."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from parsers.moves.cues import Cue
from parsers.moves.lexicon import NameKind
from parsers.moves.terms import Term

_ENDS = frozenset({".", "!", "?", "\n"})
_PAUSES = frozenset({",", ";", ":", "-", "(", ")", "..."})
_OPENERS = (Cue.BUT, Cue.THEN, Cue.BECAUSE, Cue.THAT, Cue.IF, Cue.INSTEAD_OF)
_JOINTS = frozenset({*_OPENERS, Cue.AND, Cue.NOT, Cue.ASKING})
# Later stages compare the terms of a sentence with each other, so a limit keeps them linear.
_LONGEST_SENTENCE = 80


class _Run:
    """Terms that belong together."""

    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self.cues: set[Cue] = set()
        self.strays = 0
        self.has_pair = False
        for term in terms:
            self.cues |= term.cues
            self.strays += term.is_stray
            self.has_pair |= term.pair is not None

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)


class Sentence(_Run):
    def __init__(self, terms: list[Term], question: bool) -> None:
        super().__init__(terms)
        self.question = question
        self.clauses: list[Clause] = []


class Clause(_Run):
    def __init__(self, terms: list[Term], sentence: Sentence, index: int) -> None:
        super().__init__(terms)
        self.sentence = sentence
        self.index = index
        """Its place in the message."""

    @property
    def previous(self) -> "Clause | None":
        return self._neighbour(-1)

    @property
    def following(self) -> "Clause | None":
        return self._neighbour(1)

    @property
    def in_brackets(self) -> bool:
        start = self.terms[0].start
        marks = [t.key for t in self.sentence.terms if t.start < start and t.key in ("(", ")")]
        return marks[-1:] == ["("]

    @property
    def is_bracketed(self) -> bool:
        """Whether it is all that stands in its brackets."""
        before, after = self.terms[0].before, self.terms[-1].after
        return before is not None and after is not None and before.key + after.key == "()"

    def add(self, cue: Cue) -> None:
        """Gives the clause a cue that no single word of it has."""
        self.cues.add(cue)
        self.sentence.cues.add(cue)

    def names(self, kind: NameKind) -> bool:
        return any(term.names(kind) for term in self.terms)

    def saying(self, *cues: Cue) -> list[Term]:
        return [term for term in self.terms if term.says(*cues)] if self.has(*cues) else []

    def denying(self, *cues: Cue) -> list[Term]:
        return [term for term in self.terms if term.denies(*cues)] if self.has(*cues) else []

    def opens_with(self, *cues: Cue) -> bool:
        return self.terms[0].has(*cues)

    def _neighbour(self, step: int) -> "Clause | None":
        """Returns the clause so many steps away in the same sentence."""
        clauses = self.sentence.clauses
        at = self.index - clauses[0].index + step
        return clauses[at] if 0 <= at < len(clauses) else None


def split_sentences(parts: Iterable[list[Term]]) -> list[Sentence]:
    """Cuts the subject and then the text into sentences, each with its clauses."""
    sentences = []
    count = 0
    for terms, question in (found for part in parts for found in _sentences(part)):
        for left, right in pairwise(terms):
            left.after, right.before = right, left
            if left.has(Cue.PASS) and not right.is_mark:
                left.cues -= {Cue.PASS}  # „Aš pas“ passes, and „pas mus“ is a place.
        _spread_negation(terms)
        sentence = Sentence(terms, question)
        for run in _clauses(terms):
            sentence.clauses.append(Clause(run, sentence, count))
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
    """Whether a full stop ends nothing, as in „Nr. 3“, „3. ėjimas“ and „16 d.?“."""
    if following is None:
        return False
    numbering = term.number is not None and following.has(Cue.TURN)
    shortened = term.has(Cue.ABBREVIATION) or following.key == "?"
    return shortened or (numbering and following.typed.islower())


def _clauses(terms: list[Term]) -> Iterator[list[Term]]:
    run: list[Term] = []
    for term in terms:
        cut = len(run) if term.key in _PAUSES or _opens_clause(term, run) else _run_on(run, term)
        if cut:
            yield run[:cut]
            run = run[cut:]
        if term.key not in _PAUSES:
            run.append(term)
    if run:
        yield run


def _opens_clause(term: Term, run: list[Term]) -> bool:
    after = term.after
    if term.cues.isdisjoint(_JOINTS):
        return False
    if after and term.has(Cue.AND):
        return _acts_anew(after, run)
    if after and term.has(Cue.NOT):
        return after.mention is not None
    if after and term.has(Cue.ASKING) and term.has(Cue.OR):
        return not (after.mention or after.pair or after.has(Cue.NOT))
    return term.has(*_OPENERS) and not term.follows(*_OPENERS)


def _acts_anew(term: Term, run: list[Term]) -> bool:
    """Tells whether the term after an „and“ is a new verb or a new subject."""
    if run and run[-1].is_pronoun and not any(each.is_verb for each in run):
        return False  # „Ją ir puolu“ only stresses.
    replaces = term.has(Cue.CHOOSE, Cue.ATTACK) and any(each.has(Cue.CANCEL) for each in run)
    return term.is_verb or replaces or (term.is_pronoun and "nominative" in term.cases)


def _run_on(run: list[Term], term: Term) -> int:
    """Where a clause ended with no comma, as `term` shows by being a second verb. Else 0."""
    if not (run and term.cues):
        return 0
    if term.has(Cue.TOWARDS) and run[-1].mention:
        return len(run) if any(each.has(Cue.INSTEAD) for each in run) else 0  # keičiu X į Y
    if not (term.is_verb or term.has(Cue.FORECAST, Cue.UNFINISHED)):
        return 0
    heads = [at for at, each in enumerate(run) if each.is_verb or each.pair]
    if not heads:
        refuses = run[0].has(Cue.INSTEAD_OF) or (run[0].has(Cue.NOT) and len(run) > 2)
        return len(run) if refuses and term.person == "me" else 0
    return _cut_after_head(run, heads, term)


def _cut_after_head(run: list[Term], heads: list[int], term: Term) -> int:
    """Returns where the last verb or score of `run` lets go, now that `term` has come."""
    if run[heads[-1]].pair:
        told = len(heads) > 1 or term.negated or not term.is_verb
        favoured = heads[-1] + 1 < len(run) and run[heads[-1] + 1].is_pronoun
        return min(heads[-1] + 1 + favoured, len(run)) if told else 0
    cut = len(run)
    while cut > heads[-1] + 1 and _leads_verb(run[cut - 1], term):
        cut -= 1
    return cut if cut > heads[-1] + 1 or term.person == "me" else 0


def _leads_verb(term: Term, verb: Term) -> bool:
    subject = "nominative" in term.cases and (term.is_pronoun or verb.person == "other")
    return subject or term.has(Cue.PLAIN, Cue.NOW, Cue.LATER, Cue.MAYBE, Cue.AS_WELL, Cue.NOT)


def _spread_negation(terms: list[Term]) -> None:
    """Makes a „not“ that is a word of its own deny the next word, as the prefix ne- does."""
    denial = Cue.NOT
    for term in (term for term in terms if term.negated or denial in term.cues):
        carries = denial in term.cues or (term.negated and term.has(Cue.WITH, Cue.TOWARDS))
        if carries and term.after and not term.after.is_mark:
            # „Negaliu nesutikti“ agrees.
            term.after.negated = not (term.after.negated and term.after.person is None)
        elif carries and term.before and (denied := _denied_before(term.before)):
            denied.negated = True


def _denied_before(last: Term) -> Term | None:
    """Finds what a closing „not“ denies: „sutikti negaliu“, „klaidos jo rezultate neradau“."""
    term: Term | None = last
    while term and not term.is_mark:
        if term.has(Cue.WRONG):
            return term
        term = term.before
    return last if last.cues and not last.has(Cue.OR, *_OPENERS) else None
