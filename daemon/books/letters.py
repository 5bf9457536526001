"""The letters that are held: which still wait, and the replies that their queries are owed."""

from collections.abc import Iterator

from daemon.books.campaign import Books
from db.letters import Letter
from rules.due.occasions import Due
from rules.facts import actions
from rules.facts.actions import Action
from rules.facts.letters import Topic
from rules.facts.timeline import undone
from rules.master.rulings import find_battle
from rules.moves.targets import attacks_by
from rules.state.campaign import Campaign
from rules.state.outcomes import Refused


def keep(books: Books, letter: Letter) -> None:
    """Stores a letter, or forgets it with its words if nothing in it is left to deal with."""
    waits = bool(letter.topics or letter.queries)
    if waits:
        books.store.letters.save(letter)
    else:
        books.store.letters.forget(letter.ref)
    if letter.channel == "pm" and (mail := books.store.mail.get(letter.number)):
        books.store.mail.save(mail.but(letter="held" if waits else "done"))


def note_seen(books: Books, ref: str) -> None:
    """Notes that he has replied to a letter or pulled it in. A request in it still waits."""
    with books.store.transaction():
        if letter := books.store.letters.get(ref):
            topics = tuple(topic for topic in letter.topics if topic not in ("words", "wrote"))
            keep(books, letter.but(topics=topics))


def held_letters(books: Books) -> list[Letter]:
    """Returns the letters that still wait, and forgets those that have been dealt with."""
    held = []
    with books.store.transaction():
        for letter in books.store.letters.every():
            topics = tuple(t for t in letter.topics if not _is_dealt_with(books, letter, t))
            queries = () if _is_answered(books, letter) else letter.queries
            if (left := letter.but(topics=topics, queries=queries)) != letter:
                keep(books, left)
            if topics or queries:
                held.append(left)
    return held


def information_due(books: Books) -> list[Due]:
    """Returns the replies that held queries are owed. In the sealed round all are private (C4)."""
    sealed = books.state().phase == "sealed"
    return [
        Due(
            letter.reply_key,
            "information",
            to=letter.author if sealed or letter.thread is None else None,
            thread=letter.thread,
            asker=letter.author,
            queries=letter.queries,
        )
        for letter in held_letters(books)
        if letter.queries
    ]


def has_declared(state: Campaign, player: str) -> bool:
    """Whether a player has an attack this turn, has withdrawn, or is excused."""
    acted = player in state.planning.claims or player in state.planning.withdrawn
    return acted or state.on_leave(player) or bool(attacks_by(state, player))


def _is_answered(books: Books, letter: Letter) -> bool:
    """Whether the reply went out, or is moot. One that he rejected is let go with its phase."""
    state = books.state()
    if not letter.queries or letter.reply_key in state.told or not state.plays(letter.author):
        return True
    return (letter.turn, letter.phase) != (state.turn, state.phase) and any(
        draft.key == letter.reply_key for draft in books.store.drafts.having("rejected")
    )


def _is_dealt_with(books: Books, letter: Letter, topic: Topic) -> bool:
    state = books.state()
    if topic == "wrote":
        over = letter.turn != state.turn or not state.plays(letter.author)
        return over or has_declared(state, letter.author)
    return any(_meets(state, action, letter, topic) for action in _actions_since(books, letter))


def _actions_since(books: Books, letter: Letter) -> Iterator[Action]:
    journal = books.journal()
    for number in range(letter.saw + 1, len(journal) + 1):
        entry = journal[number - 1]
        if entry.type == "master" and number not in undone(journal):
            yield entry


def _meets(state: Campaign, action: Action, letter: Letter, topic: Topic) -> bool:
    """Whether an action of the master's is his decision on a topic."""
    if isinstance(action, actions.Leave | actions.Quit):
        return action.player == letter.author and (action.do == "quit" or topic == "leave")
    if isinstance(action, actions.Carry | actions.Cancel | actions.RuleOnBattle):
        battle = find_battle(state, action.battle)
        is_his = not isinstance(battle, Refused) and letter.author in battle.sides
        return is_his and topic in ("postpone", "no_show")
    return isinstance(action, actions.Extend) and topic == "postpone"
