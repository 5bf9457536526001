"""I. Answers: what a message does to its author's earlier ones that were in doubt."""

from dataclasses import replace
from itertools import takewhile

from rules.facts.readings import Answer, Attack, Join, Move, Withdraw
from rules.facts.source import Source
from rules.moves.planning import Authority
from rules.moves.targets import same_queue
from rules.state.campaign import Campaign, JudgedMessage
from rules.state.outcomes import Accepted, Cause


def keep_place(state: Campaign, ref: str) -> None:
    """Keep a place in the sealed round's queue for a message in doubt (I3)."""
    state.planning.places += 1
    state.planning.kept_places[ref] = state.planning.places


def dated(state: Campaign, author: str, move: Move, source: Source) -> Source:
    """The source of a move, with the time from which it counts (I3)."""
    first = _first(state, author, move)
    return replace(source, at=first.at) if first else source


def _first(state: Campaign, author: str, move: Move) -> Source | None:
    """The earlier message whose time a move takes, unless its author has given that up."""
    answer = move.answer
    if answer is None or not answer.backdated or answer.to not in state.questions:
        return None
    since = takewhile(lambda o: o.source.ref != answer.to, reversed(state.outcomes))
    accepted = (o for o in since if o.author == author and isinstance(o.verdict, Accepted))
    if isinstance(move, Attack) and any(_leaves(move, o.reading) for o in accepted):
        return None
    return state.questions[answer.to].source


def _leaves(attack: Attack, other: object) -> bool:
    if isinstance(other, Attack) and other.relation != "as_well":
        return not any(same_queue(a, b) for a in attack.targets for b in other.targets)
    return isinstance(other, Withdraw)


def authority(state: Campaign, move: Move) -> Authority:
    """Waive the form of a picked attack whose first message came by the right channel (I1)."""
    answer = move.answer
    if isinstance(move, Attack) and answer and answer.picked:
        right = "pm:" if state.phase == "sealed" else "post:"
        return "master" if answer.to.startswith(right) else "player"
    return "player"


def close_answered(state: Campaign, author: str, move: Move, source: Source) -> None:
    """End the questions that an accepted move answers, and give it the place that was kept."""
    if move.answer is None:
        return
    place = state.planning.kept_places.get(move.answer.to)
    if place and _first(state, author, move):
        claims = state.planning.claims.get(author, [])
        claims[:] = [
            replace(claim, place=place, since=source)
            if claim.source == source and claim.place > place
            else claim
            for claim in claims
        ]
    for ref in move.answer.ends:
        state.questions.pop(ref, None)


def objection_stands(state: Campaign, answer: Answer, source: Source) -> bool:
    """Whether the master has yet to decide on the message whose receipt is objected to (I5).

    In the sealed round his decision takes the first message's place, ahead of the objection.
    """
    return not any(o.source.ref == answer.to and o.entry > source.entry for o in state.outcomes)


def end_objections(state: Campaign, ref: str) -> None:
    """End the objections to the receipt of a message that the master has now settled."""
    for judged in answers_to(state, ref):
        question = state.questions.get(judged.source.ref)
        if question and question.cause is Cause.OBJECTION:
            del state.questions[judged.source.ref]


def end_sign_ups(state: Campaign, player: str) -> None:
    """End the questions on whether a player meant to sign up, once the master has said so."""
    for ref, question in list(state.questions.items()):
        if question.author == player and any(isinstance(m, Join) for m in question.candidates):
            del state.questions[ref]


def answers_to(state: Campaign, ref: str) -> list[JudgedMessage]:
    """The later messages that answer this one, or object to its receipt."""
    return [h for h in state.messages.values() if h.reading.answer and h.reading.answer.to == ref]
