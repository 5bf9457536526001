"""Word forms, made from the tables of endings in the vocabulary."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from parsers.moves.cues import Case, Person
from parsers.moves.words import fold

Declension = Mapping[Case, Sequence[str]]
Conjugation = Mapping[Person | Literal["nobody"], Sequence[str]]

_SHORTEST_STEM = 3
_LONGEST_ENDING = 8
FOREIGN = "-"
"""The table for a name that takes endings without losing any of its own."""


@dataclass(frozen=True, eq=False)
class Grammar:
    """Declines and conjugates words. Each table is keyed by the dictionary form's ending."""

    nouns: Mapping[str, Declension]
    verbs: Mapping[str, Conjugation]
    softening: Mapping[str, str]
    respellings: Mapping[str, str]
    diminutives: tuple[str, ...]
    speaker_endings: tuple[str, ...]

    @cached_property
    def endings(self) -> frozenset[str]:
        """Every ending of every noun, folded."""
        tables = self.nouns.values()
        return frozenset(fold(e) for table in tables for row in table.values() for e in row)

    def decline(self, word: str) -> Iterator[tuple[str, Case]]:
        """The case forms of a word in small letters."""
        yield word, "nominative"
        ending = self._ending(word)
        stem = word.removesuffix(ending)
        if ending:
            yield from self._forms(stem, self.nouns[ending])
        if not ending or word[-1] in "aeiouy":
            # Starfish-ą, and Duke-ą beside Duk-ą.
            yield from self._forms(word, self.nouns[FOREIGN])
        if not ending or word[-1] in "eiouy":
            yield from ((word, case) for case in self.nouns[FOREIGN])

    def stems(self, word: str) -> list[str]:
        """A folded word without each ending that leaves four letters, shortest first."""
        cuts = range(max(_SHORTEST_STEM + 1, len(word) - _LONGEST_ENDING), len(word))
        return [word[:cut] for cut in cuts if word[cut:] in self.endings] + [word]

    def stem(self, word: str) -> str:
        return self.stems(word)[0]

    def without_diminutive(self, word: str) -> list[str]:
        """The names that a folded pet name may come from: vytuko from vytas."""
        stem = self.stem(word)
        if not stem.endswith(self.diminutives):
            return []
        roots = [stem.removesuffix(suffix) for suffix in self.diminutives if stem.endswith(suffix)]
        endings = [fold(ending) for ending in self.nouns]
        return [
            root + ending for root in roots if len(root) >= _SHORTEST_STEM for ending in endings
        ]

    def respell(self, name: str) -> str:
        """Spells a name as it sounds, in small letters."""
        name = name.lower()
        for letters, sound in self.respellings.items():
            name = name.replace(letters, sound)
        return name

    def conjugate(self, verb: str) -> Iterator[tuple[str, Person | None]]:
        """The forms of a third-person verb or of an infinitive; none if no table fits."""
        ending = max((e for e in self.verbs if verb.endswith(e)), key=len, default="")
        for person, row in self.verbs.get(ending, {}).items():
            for new in row:
                form = self.attach(verb.removesuffix(ending), new)
                yield form, None if person == "nobody" else person

    def attach(self, stem: str, ending: str) -> str:
        """Joins a stem and an ending: Kęstut-io is Kęstučio, and muš-siu is mušiu."""
        for hard, soft in self.softening.items():
            before, _, after = hard.partition("-")
            if stem.endswith(before) and ending.startswith(after):
                return stem.removesuffix(before) + soft + ending.removeprefix(after)
        return stem + ending

    def _ending(self, word: str) -> str:
        cuts = range(2, len(word))
        return next((word[cut:] for cut in cuts if word[cut:] in self.nouns), "")

    def _forms(self, stem: str, table: Declension) -> Iterator[tuple[str, Case]]:
        for case, row in table.items():
            for ending in row:
                yield self.attach(stem, ending), case
                yield stem + ending, case
