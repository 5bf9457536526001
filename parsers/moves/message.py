"""A message after the first four stages, with the scene that it is read against."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import get_args

from parsers.moves.clauses import Clause, Sentence, split_sentences
from parsers.moves.cues import OUTCOMES, Cue
from parsers.moves.lexicon import NameKind
from parsers.moves.names import name_index
from parsers.moves.quotes import without_quotes
from parsers.moves.terms import Term, find_terms
from parsers.moves.vocabulary import Vocabulary
from rules.facts.pack import Ability
from rules.facts.readings import Doubt, Evidence, Move, Step, Target, Unclear
from rules.state.reader_view import Phase, Scene, Utterance

FEW_WORDS = 2
MOST_CANDIDATES = 6
_MOST_EVIDENCE = 12
ANNOUNCING = frozenset(map(Cue, get_args(Step)))


@dataclass(frozen=True, slots=True, eq=False)
class AnalysedMessage:
    author: str
    private: bool
    scene: Scene
    sentences: list[Sentence]
    clauses: list[Clause]
    terms: list[Term]
    cues: frozenset[Cue]
    affirmed: frozenset[Cue]
    """The cues that occur without a „not“."""
    strays: int
    """How much of the text is about something that the reader has no words for."""
    answers: frozenset[Cue]
    """The cues in the subject of a reply."""

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)

    def says(self, *cues: Cue) -> bool:
        return not self.affirmed.isdisjoint(cues)

    @property
    def by_master(self) -> bool:
        return self.author == self.scene.cast.master.name

    @property
    def by_player(self) -> bool:
        return self.author in self.scene.hands

    @property
    def in_planning(self) -> bool:
        return self.scene.phase in ("sealed", "open")

    @property
    def in_reporting(self) -> bool:
        return self.scene.phase in ("execution", "between")

    @property
    def may_join(self) -> bool:
        return self.scene.phase == "registration" or not (self.by_player or self.by_master)

    @property
    def red_hand(self) -> str:
        return self.scene.cast.pack.red_hand.name

    @property
    def side(self) -> str:
        """Whom the author plays: himself, or the Red Hand if he is only the master."""
        return self.red_hand if self.by_master and not self.by_player else self.author

    @property
    def hand(self) -> Sequence[str]:
        return self.scene.hands.get(self.author, ())

    @property
    def faction(self) -> str | None:
        return self.scene.factions.get(self.author)

    def named(self, kind: NameKind) -> list[str]:
        """Returns every name of this kind that a term may stand for, in reading order."""
        return list(dict.fromkeys(n for t in self.terms if t.mention for n in t.names(kind)))

    def is_rival(self, term: Term) -> bool:
        """Whether a term may name a player other than the author."""
        return any(name != self.author for name in term.names("player"))

    def rivals(self, terms: Iterable[Term]) -> list[Term]:
        return [term for term in terms if term.mention and self.is_rival(term)]

    def holdings(self, terms: Iterable[Term]) -> Iterator[Target]:
        """Everything that the named players hold."""
        for player in dict.fromkeys(name for term in terms for name in term.names("player")):
            for resource in self.scene.hands.get(player, ()):
                yield Target(player=player, resource=resource)

    def names_ability(self, term: Term, ability: Ability) -> bool:
        return term.mention is not None and self._gives(term.names("resource"), ability)

    def author_has(self, ability: Ability) -> bool:
        return self._gives(self.hand, ability)

    def _gives(self, resources: Iterable[str], ability: Ability) -> bool:
        catalogue = self.scene.cast.pack.catalogue
        return any(catalogue[name].effects.ability == ability for name in resources)


def analyse(utterance: Utterance, scene: Scene, vocabulary: Vocabulary) -> AnalysedMessage:
    """Runs the first four stages over a message's subject and text."""
    author = utterance.author
    names = name_index(scene.cast, vocabulary.grammar)
    muted = _muted(author == scene.cast.master.name, author in scene.hands, scene.phase)
    subject = find_terms("subject", utterance.subject, names, vocabulary, muted)
    text = find_terms("text", without_quotes(utterance.text), names, vocabulary, muted)
    # A reply's subject was written earlier, often by someone else. It counts if it is all there is.
    is_reply = bool(subject) and subject[0].has(Cue.REPLY)
    answers = frozenset(cue for term in subject if is_reply for cue in term.cues)
    if is_reply:
        subject = [] if text else [term for term in subject[1:] if not term.count]
    sentences = split_sentences([subject, text])
    clauses = [clause for sentence in sentences for clause in sentence.clauses]
    if scene.phase in ("sealed", "open"):  # In a report, a turn is as often the game's own.
        for clause in clauses:
            _date(clause, scene.turn, utterance.channel == "pm")
    terms = [term for sentence in sentences for term in sentence.terms]
    return AnalysedMessage(
        author=author,
        private=utterance.channel == "pm",
        scene=scene,
        sentences=sentences,
        clauses=clauses,
        terms=terms,
        affirmed=frozenset(cue for term in terms if not term.negated for cue in term.cues),
        cues=frozenset().union(*(sentence.cues for sentence in sentences)),
        strays=sum(term.is_stray for term in text),
        answers=answers,
    )


def _date(clause: Clause, current: int, private: bool) -> None:
    """Marks a clause as of an earlier or later turn, by the number that it names.

    In the fifth turn, „ketvirtame ėjime“ is as good as „last turn“. But a declaration with the
    wrong number must stay one, for the master to see (B5).
    """
    lead = clause.previous
    contrasts = lead and lead.has(Cue.TURN, Cue.NOW) and lead.has(Cue.CANCEL, Cue.WITHDRAW)
    if contrasts and any((term.ordinal or 0) > current for term in clause.terms):
        clause.add(Cue.LATER)  # „Šį ėjimą praleidžiu, o šeštame pulsiu“
    if not clause.has(Cue.TURN) or clause.has(Cue.ATTACK, Cue.ASSAULT):
        return
    for turn in (term.ordinal for term in clause.terms if term.precedes(Cue.TURN)):
        if turn and turn < current and (clause.has_pair or clause.has(*OUTCOMES, Cue.TOOK)):
            clause.add(Cue.EARLIER)
        elif turn and turn > current and not private and clause.has(Cue.CHOOSE, Cue.CANCEL):
            clause.add(Cue.LATER)


@cache
def _muted(by_master: bool, by_player: bool, phase: Phase) -> frozenset[Cue]:
    """Returns the cues that mean nothing from this author in this phase.

    „Aš irgi“ signs a newcomer up, but in a player's report it is just „I“ and „too“.
    """
    muted = set() if by_master else set(ANNOUNCING)
    if by_player and phase != "registration":
        muted |= {Cue.JOIN, Cue.PLAY, Cue.DECLINE, Cue.REGRET}
    if phase in ("execution", "between"):
        muted |= {Cue.CHOOSE}
    return frozenset(muted)


def evidence(terms: Iterable[Term], meant: Iterable[str | None] = ()) -> tuple[Evidence, ...]:
    """The terms in reading order. A name that fits several things is shown as the one `meant`."""
    ordered = sorted(set(terms), key=lambda term: term.place)
    chosen = set(meant)
    return tuple(_evidence(term, chosen) for term in ordered[:_MOST_EVIDENCE])


def unclear(reason: Doubt, terms: Iterable[Term], candidates: Iterable[Move] = ()) -> Unclear:
    ranked: dict[Move, None] = {}
    for candidate in candidates:
        ranked[candidate] = None
        if len(ranked) == MOST_CANDIDATES:
            break
    return Unclear(reason=reason, candidates=tuple(ranked), evidence=evidence(terms))


def _evidence(term: Term, meant: set[str | None]) -> Evidence:
    place = term.part, term.start, term.end, term.typed
    for kind in ("player", "resource", "scenario", "faction"):
        if names := term.names(kind):
            fitting = names if len(names) == 1 else [name for name in names if name in meant]
            means = fitting[0] if len(fitting) == 1 else None
            return Evidence(*place, kind, means)
    counts = term.pair or term.number is not None or term.ordinal
    of_turn = term.ordinal or term.precedes(Cue.TURN) or term.follows(Cue.TURN)
    if not counts:
        return Evidence(*place, "cue")
    return Evidence(*place, "turn" if of_turn and not term.pair else "score")
