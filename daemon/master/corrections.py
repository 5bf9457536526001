"""Reads the words in which the master enters a player's move, or corrects his message."""

from dataclasses import replace

from daemon.books.campaign import Books
from daemon.master.actions import ActionError
from daemon.master.conversations import quotation
from parsers import moves
from rules.facts.actions import Action, Settle
from rules.facts.battle import Battle
from rules.facts.readings import Move, Result
from rules.facts.text import Translatable
from rules.moves.apply import candidates_in
from rules.state.campaign import Campaign
from rules.state.reader_view import Utterance
from templates.phrases import Phrases


def battles_for(state: Campaign, ref: str | None) -> list[Battle]:
    """The battles that a message may be about: those of its turn, and any that it names."""
    judged = state.messages.get(ref or "")
    if judged is None:
        return state.current
    said = (judged.move, *candidates_in(judged.reading))
    named = {move.battle for move in said if isinstance(move, Result)}
    of_its_turn = [
        battle
        for battle in state.battles.values()
        if judged.turn in (battle.turn, battle.closed_in) or battle.number in named
    ]
    now = [b for b in state.current if judged.turn == state.turn and b not in of_its_turn]
    return of_its_turn + now


def read_as(books: Books, author: str, words: str, ref: str | None = None) -> Move:
    """The move that `words` would be from this author, so that the master needs no syntax.

    In place of an earlier turn's message `ref`, they are read against that turn's battles.
    """
    state = books.state()
    scene, judged = state.scene(), state.messages.get(ref or "")
    if judged and judged.turn != state.turn:
        scene = replace(scene, turn=judged.turn, phase="execution", battles=battles_for(state, ref))
    reading = books.reader(Utterance("pm", author, "", words), scene)
    if reading.kind == "unclear":
        why = Phrases("en", books.config.zone).doubt(reading.reason)
        raise ActionError(Translatable("That is not clear enough: {why}", why=why))
    if reading.kind == "chatter":
        raise ActionError(
            Translatable("That does not read as a move. Word it as the player would.")
        )
    return reading.but(evidence=())


def alias_to_keep(books: Books, action: Action) -> tuple[str, str] | None:
    """Returns a name and the word that stood for it, if the action corrects such a message."""
    state = books.state()
    if not (isinstance(action, Settle) and action.move and action.message in state.messages):
        return None
    quoted = quotation(books, action.message)
    utterance = Utterance(quoted.original.type, quoted.author, quoted.subject, quoted.version.text)
    return moves.alias_to_learn(utterance, state.scene(), action.move, books.vocabulary)
