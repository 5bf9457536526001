"""Warnings that stand beside a preview."""

from daemon.books.campaign import Books
from daemon.master.actions import Preview
from daemon.master.guards import battle_decided_by
from rules.facts.actions import Announce, Declare, Enter, LastTurn, Undo
from rules.state.campaign import Campaign
from rules.state.records import Pool
from templates.phrases import Phrases


def cautions(books: Books, shown: Preview, words: Phrases) -> list[str]:
    """What he should know before he decides, beside the changes themselves."""
    action, holder = shown.action, shown.holder
    if shown.refusal:
        resource = shown.refusal.about
        if isinstance(holder, Pool):
            return [words.say("caution", holder.value, resource=resource)]
        return [words.say("caution", "held", resource=resource, holder=holder)] if holder else []
    if isinstance(action, Undo):
        return _of_undoing(books, action, words)
    state = books.state()
    if isinstance(action, Declare | Enter) and not shown.changes and _moved_since(state, action):
        return [words.say("caution", "moved_since", player=action.player)]
    ends_now = isinstance(action, LastTurn) and action.turn == state.turn
    unfinished = [b.number for b in state.current if b.undecided and (b.carry or b.carried)]
    if ends_now and unfinished:
        return [words.say("caution", "undecided", battles=", ".join(unfinished))]
    return []


def _moved_since(state: Campaign, action: Declare | Enter) -> bool:
    """Whether the player has made a move after the time at which this one was received."""
    own = (
        judged
        for judged in state.messages.values()
        if judged.author == action.player and judged.move
    )
    return any(judged.source.at > (action.received or action.at) for judged in own)


def _of_undoing(books: Books, undo: Undo, words: Phrases) -> list[str]:
    """Warns if what he undoes was told on the forum, since an undo changes only the books."""
    state, undone = books.state(), books.journal()[undo.entry - 1]
    if isinstance(undone, Announce):
        return [words.say("caution", "post_stays")]
    battle = battle_decided_by(state, undone) if undone.type == "master" else None
    if battle and any(key.startswith(f"ruling:{battle.number}:") for key in state.told):
        return [words.say("caution", "players_told", battle=battle.number)]
    return []
