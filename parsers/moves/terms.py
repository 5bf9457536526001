"""Stage 3: words to terms. A term is a name, a known phrase, a number, a mark or a stray word."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from parsers.moves.cues import Case, Cue, Person
from parsers.moves.lexicon import NameKind
from parsers.moves.names import Mention, NameIndex
from parsers.moves.vocabulary import Sense, Vocabulary
from parsers.moves.words import Part, Word, lower, split_words

_NO_SENSE = Sense()
_LONGEST_NUMBER = 4
_EVERYDAY = frozenset({Cue.PLAIN, Cue.ELSEWHERE})
_NOUNS = frozenset({Cue.ASSAULT, Cue.BATTLE, Cue.CAMPAIGN, Cue.ELSEWHERE, Cue.POINTS})
_BEFORE_A_NAME = frozenset({Cue.ATTACK, Cue.AGAINST, Cue.TOWARDS, Cue.WITH, Cue.WON, Cue.BEAT})


@dataclass(slots=True, eq=False)
class Term:
    """One or more words that are read as a unit, with all that is known of them."""

    part: Part
    start: int
    end: int
    typed: str
    key: str
    """The key of its first word."""
    cues: frozenset[Cue] = frozenset()
    person: Person | None = None
    cases: frozenset[Case] = frozenset()
    number: int | None = None
    ordinal: int | None = None
    negated: bool = False
    mention: Mention | None = None
    taught: bool = False
    sounds_like_own_verb: bool = False
    """An unknown word with the ending of „I do“."""
    pair: tuple[int, int] | None = None
    """The two numbers of what looks like a score."""
    before: "Term | None" = field(default=None, repr=False)
    after: "Term | None" = field(default=None, repr=False)
    """Its neighbours within the sentence."""

    is_unknown: bool = field(init=False)
    is_stray: bool = field(init=False)
    """Unknown, or at best a loose likeness of one word of a name."""

    def __post_init__(self) -> None:
        known = self.cues or self.person or self.mention or self.ordinal or self.pair
        self.is_unknown = not known and self.number is None and self.key.isalpha()
        guessed = self.mention is not None and not self.mention.exact and " " not in self.typed
        self.is_stray = self.is_unknown or guessed

    def names(self, kind: NameKind) -> Sequence[str]:
        return self.mention.names.get(kind, ()) if self.mention else ()

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)

    def says(self, *cues: Cue) -> bool:
        return not self.negated and not self.cues.isdisjoint(cues)

    def denies(self, *cues: Cue) -> bool:
        return self.negated and not self.cues.isdisjoint(cues)

    def follows(self, *cues: Cue) -> bool:
        return self.before is not None and self.before.has(*cues)

    def precedes(self, *cues: Cue) -> bool:
        return self.after is not None and self.after.has(*cues)

    @property
    def place(self) -> tuple[Part, int]:
        """Where the term stands, as a key that sorts in reading order."""
        return self.part, self.start

    @property
    def is_mark(self) -> bool:
        return not self.key.isalnum()

    @property
    def is_pronoun(self) -> bool:
        return self.person is not None and bool(self.cases)

    @property
    def is_name(self) -> bool:
        return self.mention is not None and not self.is_stray

    @property
    def is_exact(self) -> bool:
        return self.mention is not None and self.mention.exact

    @property
    def count(self) -> int | None:
        """The term as the number of a turn: „3“ or „trečias“, but not „trys“."""
        return self.ordinal or (self.number if self.key.isdigit() else None)

    @property
    def is_verb(self) -> bool:
        return self.person is not None and not self.cases

    @property
    def is_sure_name(self) -> bool:
        return self.mention is not None and self.mention.full and self.mention.exact

    @property
    def looks_like_a_name(self) -> bool:
        return self.typed[0].isupper() and not self.typed.isupper() and self.before is not None


def find_terms(
    part: Part, text: str, names: NameIndex, vocabulary: Vocabulary, muted: frozenset[Cue]
) -> list[Term]:
    words = split_words(text)
    accents = not text.isascii() and any(w.key.isalpha() and not w.typed.isascii() for w in words)
    terms: list[Term] = []
    at = 0
    while at < len(words):
        key = words[at].key
        phrase_length, sense = vocabulary.match(words, at, muted)
        # A known word is no mistyped name, and looking for those is the slow part.
        is_plain = not key[0].isalnum() or (sense is not None and not names.has_word(key))
        name_length, mention = (0, None) if is_plain else names.match(words, at, accents)
        if mention and sense:
            if name_length == phrase_length:
                mention, sense = _name_or_word(mention, sense, words[at], terms)
            elif name_length > phrase_length:
                sense = None
            else:
                mention = None
        length = name_length if mention else max(phrase_length, 1)
        term = _term(part, text, words[at : at + length], sense or _NO_SENSE, mention)
        if term.is_unknown and not vocabulary.is_negative(term.key):
            term.sounds_like_own_verb = lower(term.typed).endswith(
                vocabulary.grammar.speaker_endings
            )
        terms.append(term)
        at += length
    return _join_scores(terms, text) if any(t.number is not None for t in terms) else terms


def _name_or_word(
    mention: Mention, sense: Sense, word: Word, earlier: list[Term]
) -> tuple[Mention | None, Sense | None]:
    """Chooses between a name and an everyday word that are spelt alike.

    Tada is „then“, but Tadą, „puolu tada“ and a capital in mid-sentence are Tadas.
    """
    if not mention.exact:
        return None, sense
    if "player" not in mention.names:
        return _thing_or_word(mention, sense, word)
    previous = earlier[-1] if earlier else None
    capital = word.typed.istitle() and previous is not None and previous.key not in ".!?\n:"
    introduced = previous is not None and previous.has(*_BEFORE_A_NAME) and not sense.cases
    declined = not word.typed[-1].isascii()
    subject = word.typed.istitle() and mention.cases == {"nominative"} and not sense.ordinal
    subject = subject or (word.typed.istitle() and (sense.is_only(_NOUNS) or sense.person == "you"))
    if capital or subject or declined or (introduced and mention.full):
        return mention, None
    return None, sense


def _thing_or_word(
    mention: Mention, sense: Sense, word: Word
) -> tuple[Mention | None, Sense | None]:
    if mention.full:
        # „Cha“ folds to the initials CA.
        return (None if len(word.key) <= 2 and not word.typed.isupper() else mention), sense
    # „Klubą“ may be the Naktinis klubas; „klube“ is where people play.
    everyday = sense.is_only(_EVERYDAY)
    return (mention, None) if everyday and mention.cases != {"other"} else (None, sense)


def _term(part: Part, text: str, words: list[Word], sense: Sense, mention: Mention | None) -> Term:
    key, start, end = words[0].key, words[0].start, words[-1].end
    digits = key.isascii() and key.isdigit() and len(key) <= _LONGEST_NUMBER
    return Term(
        part,
        start,
        end,
        text[start:end],
        key,
        sense.cues,
        sense.person,
        mention.cases if mention else sense.cases,
        int(key) if digits and len(words) == 1 and not mention else sense.number,
        sense.ordinal,
        sense.negated,
        mention,
        sense.taught,
    )


def _join_scores(terms: list[Term], text: str) -> list[Term]:
    """Makes one term of each score: 5:2, 5 - 2, „penki prieš du“, „5 SPT prieš 2“."""
    joined: list[Term] = []
    for term in terms:
        joined.append(term)
        each = joined[-2].number if len(joined) > 1 else None
        if each is not None and term.has(Cue.APIECE):
            joined[-2:] = [_score(joined[-2], term, (each, each), text)]  # "4 all"
        elif term.number is not None and (size := _score_length(joined[-4:])):
            first = joined[-size]
            assert first.number is not None
            joined[-size:] = [_score(first, term, (first.number, term.number), text)]
    return joined


def _score(first: Term, last: Term, pair: tuple[int, int], text: str) -> Term:
    return Term(
        last.part, first.start, last.end, text[first.start : last.end], first.key, pair=pair
    )


def _score_length(terms: list[Term]) -> int:
    """How many of these terms, counting back from the last number, make a score."""
    match terms:
        case [*_, first, link, _] if first.number is not None and _links_numbers(link):
            return 3
        case [first, points, link, _] if first.number is not None and points.has(Cue.POINTS):
            return 4 if link.has(Cue.AGAINST, Cue.SCORE_LINK) else 0
        case [*_, first, second] if first.number is not None:
            alike = first.key.isdigit() == second.key.isdigit()
            return 2 if alike and max(first.number, second.number or 0) < 10 else 0
    return 0


def _links_numbers(term: Term) -> bool:
    return term.key in (":", "-", "/") or term.has(Cue.AGAINST, Cue.SCORE_LINK)
