"""Tells which of a question's choices an answer picks (I2). In any doubt it picks none."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from parsers.moves.answers.phrases import Clause, Phrase, clauses, phrases
from parsers.moves.answers.pointing import Pointed, Pointer
from rules.facts.readings import Evidence, Move, Result
from rules.state.reader_view import Scene


@dataclass(frozen=True)
class Choice:
    """What some words say to a question."""

    move: Move | None
    """The choice that they pick, with those words as its evidence."""
    by_yes: bool
    bare: bool
    """They hold nothing but an answer's stock phrases and the choices' names."""
    answers: bool
    """They begin as an answer does, whether or not they pick anything."""
    adds: bool
    """They hold a name or a score that is in none of the choices."""


def choose(
    text: str, author: str, choices: Sequence[Move], scene: Scene, direct: bool, first: str
) -> Choice:
    """Read an answer to our question about the message `first`.

    In a `direct` reply to the question, one unknown word spoils nothing.
    """
    said = [c for whole in clauses(text, "answer", author, scene) for c in _split(whole)]
    pities = any(clause.has("pity") for clause in said)
    if len(choices) > 1:
        said = [clause for clause in said if not _spares(clause)]
    pointer = Pointer(text, author, choices, scene)
    pointed = pointer.pointed(said)
    known = not any(clause.has("") for clause in said)
    if direct:
        said = _forgiven(said, pointed)
    telling = _telling(said, pointed)
    move = _pick(said, pointed, choices, lambda: _as_first_said(first, author, choices, scene))
    strange = [p for p, fit in pointed.items() if p.role in ("name", "score") and not fit]
    return Choice(
        move and _with_evidence(move, text, telling),
        by_yes=pointed.keys().isdisjoint(telling),
        bare=known and not strange,
        answers=pities or _opens_as_an_answer(said, telling),
        adds=any(p.mention is None or p.mention.exact for p in strange),
    )


def _is_aside(clause: Clause) -> bool:
    """Whether it gives his reason, or asks about something else."""
    return clause.has("") and (clause.asks or clause.has("because"))


def _spares(clause: Clause) -> bool:
    """Whether it plainly pities a target, which is then not his choice."""
    return clause.has("pity") and not clause.has("but", "no", "doubt", "negative")


def _telling(said: list[Clause], pointed: Pointed) -> list[Phrase]:
    """The phrases that point, agree or deny, in the clauses whose words are all known."""
    plain = [clause for clause in said if not clause.has("")]
    return [p for p in phrases(plain) if p in pointed or p.role in ("yes", "okay", "no")]


def _opens_as_an_answer(said: list[Clause], telling: list[Phrase]) -> bool:
    return bool(said) and not said[0].has("") and bool(telling or said[0].has("doubt"))


def _pick(
    said: list[Clause], pointed: Pointed, choices: Sequence[Move], likely: Callable[[], set[int]]
) -> Move | None:
    """The choice that firm words leave. Where they leave several, the `likely` ones decide."""
    if not _is_firm(said, pointed, len(choices)):
        return None
    left = _left(said, pointed, len(choices)) or set()
    if len(left) > 1:
        left &= likely()
    return _several(said, pointed, choices) or (choices[min(left)] if len(left) == 1 else None)


def _with_evidence(move: Move, text: str, telling: list[Phrase]) -> Move:
    evidence = (Evidence("text", p.start, p.end, text[p.start : p.end], "cue") for p in telling)
    return move.but(evidence=tuple(evidence))


def _as_first_said(first: str, author: str, choices: Sequence[Move], scene: Scene) -> set[int]:
    """The choices that fit his first message, where it plainly said that he won or lost."""
    said = clauses(first, "answer", author, scene)
    pointer, left = Pointer(first, author, choices, scene), set(range(len(choices)))
    if not any(clause.asks or clause.has("no", "doubt", "negative", "but") for clause in said):
        for phrase in phrases(said):
            if phrase.role in ("i_won", "i_lost"):
                left &= pointer.fits(phrase, said) or set()
    return left


def _several(said: list[Clause], pointed: Pointed, choices: Sequence[Move]) -> Result | None:
    """The results that "1 and 2" picks together, if each is of another battle."""
    roles = {phrase.role for phrase in phrases(said)}
    fits = [fit for phrase, fit in pointed.items() if phrase.role != "as_well"]
    if not roles & {"and", "as_well"} or roles & {"", "no"} or any(len(f) != 1 for f in fits):
        return None
    picked = [choices[min(fit)] for fit in fits]
    results = [move for move in picked if isinstance(move, Result)]
    if len(picked) < 2 or len({result.battle for result in results}) < len(picked):
        return None
    return results[0].but(also=tuple(results[1:]))


def _split(clause: Clause) -> Iterator[Clause]:
    """A clause in parts, where „o“ or „nes“ stands without its comma."""
    part = Clause(asks=clause.asks)
    for phrase in clause.phrases:
        if part.phrases and phrase.role in ("because", "rather", "but"):
            yield part
            part = Clause(asks=clause.asks)
        part.phrases.append(phrase)
    yield part


def _forgiven(said: list[Clause], pointed: Pointed) -> list[Clause]:
    """The clauses without their unknown word, if there is only one outside the asides."""
    main = [clause for clause in said if not _is_aside(clause)]
    if sum(not phrase.role for phrase in phrases(main)) != 1:
        return said
    return [clause if _is_aside(clause) else _without_stray(clause, pointed) for clause in said]


def _without_stray(clause: Clause, pointed: Pointed) -> Clause:
    """A clause that points or begins with a yes, without its unknown word."""
    if clause.phrases[0].role != "yes" and pointed.keys().isdisjoint(clause.phrases):
        return clause
    return Clause([phrase for phrase in clause.phrases if phrase.role], clause.asks)


def _left(said: list[Clause], pointed: Pointed, count: int) -> set[int] | None:
    """The choices that all the words allow, or None if no plain clause stands for any."""
    left, stands = set(range(count)), False
    denied = False
    for clause in said:
        # The „ne“ of „ne tą, kur puoliau“ reaches over its comma.
        denied = denied and clause.phrases[0].role == "where"
        for phrase in clause.phrases:
            denied |= phrase.role == "no"
            fit = pointed.get(phrase)
            if fit is None:
                continue
            if not denied:
                left &= fit
                stands |= not clause.has("")
            elif len(fit) < count or count == 1:
                left -= fit
        if clause.has("no") and any(p in pointed for p in clause.phrases[: _denial(clause)]):
            return None  # „Antrą ne“ and "second not first" cannot be told apart.
    nods = ("yes",) if any(clause.has("") for clause in said) else ("yes", "okay")
    nodded = count == 1 and any(clause.has(*nods) and not clause.has("") for clause in said)
    return left if stands or nodded else None


def _denial(clause: Clause) -> int:
    return next(n for n, phrase in enumerate(clause.phrases) if phrase.role == "no")


def _is_firm(said: list[Clause], pointed: Pointed, count: int) -> bool:
    """Whether nothing in the words asks, wavers or takes the answer back."""
    answered = False
    for clause in said:
        points = any(phrase in pointed for phrase in clause.phrases)
        tells = points or clause.has("yes", "okay")
        if (answered or clause.asks) and not tells and _is_aside(clause):
            continue
        takes_back = clause.has("no") and (count == 1 or (answered and not points))
        if takes_back or (clause.asks and tells) or _wavers(clause, points):
            return False
        answered |= tells and not clause.has("no") and (points or count == 1)
    return True


def _wavers(clause: Clause, points: bool) -> bool:
    hedged = clause.has("but") and (clause.has("") or not points)
    return hedged or clause.has("doubt", "negative", "span", "pity")
