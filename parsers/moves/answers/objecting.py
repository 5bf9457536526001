"""Tells an objection to a receipt from thanks, and from talk of other things (I5)."""

from dataclasses import dataclass

from parsers.moves.answers.phrases import Clause, clauses, phrases
from rules.state.reader_view import Scene

_SHORT = 12
"""The most phrases in an objection that is no direct reply. More are about something else."""


@dataclass(frozen=True)
class Stance:
    """What some words say to a receipt."""

    objects: bool
    content: bool
    cancels: bool
    """They take the move back in so many words."""
    bare: bool
    """They hold nothing but stock phrases."""
    names: set[str]
    """The players and resources that they name."""


def stance(text: str, author: str, scene: Scene, direct: bool) -> Stance:
    """Read a message that follows a receipt. Less is needed of a `direct` reply to it."""
    said = clauses(text, "receipt", author, scene)
    roles = [phrase.role for phrase in phrases(said)]
    bare, content = not {"", "name", "score", "battle"} & set(roles), "content" in roles
    says_no = any(clause.has("no") and not clause.has("", "content") for clause in said)
    # „Ne, viskas gerai“ answers the receipt's own "if I misunderstood".
    says_no &= not content or "uneasy" in roles or "name" in roles
    if direct:
        objects = "wrong" in roles or says_no or _is_uneasy(said, bare)
    else:
        objects = (bare and says_no) or ("wrong" in roles and len(roles) <= _SHORT)
    names = {name for phrase in phrases(said) for name in phrase.names("player", "resource")}
    return Stance(objects, content and not objects, "cancel" in roles, bare, names)


def _is_uneasy(said: list[Clause], bare: bool) -> bool:
    """Whether it has a "no" or a "but" and no thanks, or thanks that end in a bare "but"."""
    if not any(clause.has("content") for clause in said):
        return any(clause.has("uneasy", "no") for clause in said)
    return bare and any(c.phrases[0].role == "uneasy" and not c.asks for c in said[1:])
