"""The words that the reader knows: the built-in languages, and what the master adds."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from math import prod
from typing import Literal

from pydantic import Field, NonNegativeInt, ValidationError

from parsers.moves.cues import Case, Cue, Person
from parsers.moves.grammar import Grammar
from parsers.moves.words import Word, fold, one_typo_apart, split_words
from rules.facts.errors import AdjutantasError
from rules.facts.value import Value

_CHOICES = re.compile(r"\{([^{}]*)\}")
_SHORTEST_STEM = 3
_LONGEST_WORD = 40
_MOST_PHRASES = 2000


class VocabularyError(AdjutantasError):
    """A vocabulary file cannot be used."""


class _File(Value):
    cues: dict[Cue, list[str]] = Field(default_factory=dict)
    own_cues: dict[Cue, list[str]] = Field(default_factory=dict)
    pronouns: dict[Person, dict[Case, list[str]]] = Field(default_factory=dict)
    numbers: dict[NonNegativeInt, list[str]] = Field(default_factory=dict)
    ordinals: dict[NonNegativeInt, list[str]] = Field(default_factory=dict)
    negative_prefixes: tuple[str, ...] = ()
    diminutives: tuple[str, ...] = ()
    speaker_endings: tuple[str, ...] = ()
    often_mistyped: tuple[str, ...] = ()
    nouns: dict[str, dict[Case, list[str]]] = Field(default_factory=dict)
    verbs: dict[str, dict[Person | Literal["nobody"], list[str]]] = Field(default_factory=dict)
    softening: dict[str, str] = Field(default_factory=dict)
    respellings: dict[str, str] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Sense:
    """All that the vocabulary says of one phrase."""

    cues: frozenset[Cue] = frozenset()
    person: Person | None = None
    """Of a verb, or of a pronoun, which also has cases."""
    cases: frozenset[Case] = frozenset()
    number: int | None = None
    ordinal: int | None = None
    negated: bool = False
    taught: bool = False
    """It comes from a club's own file, and so is new to the model."""

    def is_only(self, cues: frozenset[Cue]) -> bool:
        return bool(self.cues) and self.cues <= cues

    def __or__(self, other: "Sense") -> "Sense":
        return Sense(
            self.cues | other.cues,
            self.person or other.person,
            self.cases | other.cases,
            other.number if self.number is None else self.number,
            self.ordinal or other.ordinal,
            taught=self.taught and other.taught,
        )


class Vocabulary:
    """Finds the known phrases among a message's words. `load_vocabulary` makes one."""

    def __init__(self, sources: Mapping[str, _File]) -> None:
        loaded = sources.values()
        self.grammar = _grammar(list(loaded))
        self._negations = [fold(word) for file in loaded for word in file.negative_prefixes]
        self._mistyped = [fold(word) for file in loaded for word in file.often_mistyped]
        self._phrases: dict[str, Sense | None] = {}
        """Each phrase and each beginning of one, with a space after every key.

        A key that ends in * stands for any word so begun.
        """
        self._keys: set[str] = set()
        self._spellings = lru_cache(maxsize=1 << 12)(self._find_spellings)
        for name, file in sources.items():
            taught = name not in _builtin()
            for pattern, sense in _entries(file):
                try:
                    self._add(pattern, replace(sense, taught=True) if taught else sense)
                except ValueError as error:
                    raise VocabularyError(f"{name}: {pattern!r} {error}") from None

    def match(
        self, words: Sequence[Word], start: int, muted: frozenset[Cue]
    ) -> tuple[int, Sense | None]:
        """The longest phrase at `start`: how many words it takes, and its sense.

        A phrase whose cues are all `muted` is left as the words that it is made of.
        """
        length, best = 0, None
        if not self._spellings(words[start].key):
            return length, best
        paths = [("", False)]
        for at in range(start, len(words)):
            paths = [
                (phrase, negated or prefixed)
                for begun, negated in paths
                for key, prefixed in self._spellings(words[at].key)
                if (phrase := f"{begun}{key} ") in self._phrases
            ]
            if not paths:
                break
            for phrase, negated in paths:
                sense = self._phrases[phrase]
                if sense and not (at > start and sense.is_only(muted)):
                    length = at + 1 - start
                    best = replace(sense, negated=True) if negated else sense
                    break
        return length, best

    def is_negative(self, word: str) -> bool:
        return word.startswith(tuple(self._negations))

    def _find_spellings(self, word: str) -> list[tuple[str, bool]]:
        """The keys that a word may stand for, best first, and whether a prefix negates each."""
        if len(word) > _LONGEST_WORD:
            return []
        found = [(key, False) for key in self._keys_for(word)]
        for prefix in self._negations:
            if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST_STEM:
                found += [(key, True) for key in self._keys_for(word.removeprefix(prefix))]
        if any(not key.endswith("*") for key, _ in found):
            return found
        alike = (known for known in self._mistyped if known[:1] == word[:1])
        meant = (known for known in alike if _is_slip(word, known))
        return found + [(key, False) for known in meant for key in self._keys_for(known)]

    def _keys_for(self, word: str) -> list[str]:
        stems = (word[:cut] + "*" for cut in range(len(word), _SHORTEST_STEM - 1, -1))
        return [key for key in (word, *stems) if key in self._keys]

    def _add(self, pattern: str, sense: Sense) -> None:
        for phrase in _spell_out(pattern):
            if not phrase.split():
                raise ValueError("has no words")
            for forms in product(*map(self._forms, phrase.split())):
                spelt = ""
                for key in (key for keys, _ in forms for key in keys):
                    self._keys.add(key)
                    spelt += f"{key} "
                    self._phrases.setdefault(spelt, None)
                person = next((person for _, person in forms if person), None)
                self._phrases[spelt] = _joined(self._phrases[spelt], sense, person)

    def _forms(self, word: str) -> list[tuple[list[str], Person | None]]:
        if word.startswith("~"):
            verbs = self.grammar.conjugate(word[1:].lower())
            if forms := [([fold(form)], person) for form, person in verbs]:
                return forms
            raise ValueError("has a ~ before a word that is no third-person verb or infinitive")
        keys = [each.key for each in split_words(word)]
        if not keys:
            raise ValueError("has a word without letters")
        if word.endswith("*"):
            if len(keys[-1]) < _SHORTEST_STEM:
                raise ValueError(f"needs at least {_SHORTEST_STEM} letters before the *")
            keys[-1] += "*"
        return [(keys, None)]


def _grammar(loaded: list[_File]) -> Grammar:
    return Grammar(
        nouns={k: v for file in loaded for k, v in file.nouns.items()},
        verbs={k: v for file in loaded for k, v in file.verbs.items()},
        softening={k: v for file in loaded for k, v in file.softening.items()},
        respellings={k: v for file in loaded for k, v in file.respellings.items()},
        diminutives=tuple(fold(each) for file in loaded for each in file.diminutives),
        speaker_endings=tuple(each for file in loaded for each in file.speaker_endings),
    )


@cache
def _joined(known: Sense | None, sense: Sense, person: Person | None) -> Sense:
    """Adds a sense to what is known of a phrase. The cache lets phrases share their senses."""
    own = replace(sense, person=person) if person else sense
    return known | own if known else own


def load_vocabulary(extra: Mapping[str, str] | None = None) -> Vocabulary:
    """The built-in languages, and the master's additions as {file name: TOML text}."""
    return _load(tuple(sorted((extra or {}).items())))


@lru_cache(maxsize=4)
def _load(extra: tuple[tuple[str, str], ...]) -> Vocabulary:
    return Vocabulary(_builtin() | {name: _parse(name, text) for name, text in extra})


@cache
def _builtin() -> dict[str, _File]:
    folder = files("parsers.moves").joinpath("languages")
    return {
        f"built-in {path.name}": _parse(path.name, path.read_text(encoding="utf-8"))
        for path in sorted(folder.iterdir(), key=lambda path: path.name)
        if path.name.endswith(".toml")
    }


def _parse(name: str, text: str) -> _File:
    try:
        return _File.model_validate(tomllib.loads(text.removeprefix("\ufeff")))
    except tomllib.TOMLDecodeError as error:
        raise VocabularyError(f"{name}: not valid TOML: {error}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(step) for step in fault["loc"] if step != "[key]")
        unknown = fault["type"] in ("enum", "extra_forbidden")
        cause = "no such name (docs/reader.md lists them)" if unknown else fault["msg"]
        raise VocabularyError(f"{name}: {place}: {cause}") from None


def _entries(file: _File) -> Iterator[tuple[str, Sense]]:
    groups: list[tuple[Iterable[str], Sense]] = [
        *((row, Sense(cues=frozenset({cue}))) for cue, row in file.cues.items()),
        *((row, Sense(frozenset({cue}), "me")) for cue, row in file.own_cues.items()),
        *((row, Sense(number=number)) for number, row in file.numbers.items()),
        *((row, Sense(ordinal=number)) for number, row in file.ordinals.items()),
        *(
            (row, Sense(person=person, cases=frozenset({case})))
            for person, table in file.pronouns.items()
            for case, row in table.items()
        ),
    ]
    return ((pattern, sense) for row, sense in groups for pattern in row)


def _spell_out(pattern: str) -> Iterator[str]:
    """Yields each phrase that a pattern stands for: „a{b,c}“ is „ab“ and „ac“."""
    pieces = _CHOICES.split(pattern)
    if any("{" in piece or "}" in piece for piece in pieces):
        raise ValueError("has a brace without its pair")
    choices = [piece.split(",") if at % 2 else [piece] for at, piece in enumerate(pieces)]
    if prod(map(len, choices)) > _MOST_PHRASES:
        raise ValueError("stands for too many phrases")
    return map("".join, product(*choices))


def _is_slip(word: str, known: str) -> bool:
    """Whether a word is a typo of a known one. Another last letter is another form instead."""
    ends_alike = word[-1:] == known[-1:] or word[-2:] == known[:-3:-1]
    return ends_alike and one_typo_apart(word, known)
