"""Picks the letters and queries out of what a poll has read, once its moves are recorded."""

from collections.abc import Iterable

from daemon.books.campaign import Books
from daemon.books.letters import has_declared, keep, note_seen
from daemon.cycle.inbox import Opened, player_behind
from daemon.drafts.refresh import restored_at
from daemon.forum.protocol import Member
from db.letters import Letter
from db.mail import Mail
from parsers.moves.letters import Gist, find_gist
from rules.facts.journal import times, versions
from rules.facts.letters import Topic
from rules.facts.messages import Deletion, Edit, Message
from rules.facts.readings import Chatter
from rules.facts.source import minute
from rules.state.campaign import Campaign
from rules.state.reader_view import Utterance

QUERY_LIMIT = 5
"""How many of a player's queries are answered in a phase. An auto-responder would never stop."""


def note_letters(
    books: Books, facts: Iterable[Message | Edit | Deletion], opened: list[Opened]
) -> None:
    """Holds the letters among some posts and edits, and among the mail that was opened."""
    for fact in facts:
        if not isinstance(fact, Deletion) and fact.type != "pm" and not fact.ours:
            _note_post(books, fact)
    for item in opened:
        mail = books.store.mail.get(item.mail.id) or item.mail
        if item.message.pulled:
            note_seen(books, item.message.ref)
        elif mail.letter == "fetching":
            _hold_fetched(books, item.message)
        else:
            _note_mail(books, mail, item.message)
    # No backup holds a private letter, but the journal has the words of one beside a move.
    for mail in books.store.mail.having("stored") if restored_at(books) else ():
        for message in versions(books.journal(), f"pm:{mail.id}") if mail.letter else ():
            assert isinstance(message, Message)
            _note_mail(books, mail, message)


def _note_mail(books: Books, mail: Mail, message: Message) -> None:
    if mail.letter != "done" and not books.store.letters.get(message.ref):
        books.store.mail.save(mail.but(letter=None))
        _note(books, message)


def _note_post(books: Books, fact: Message | Edit) -> None:
    first, *_ = written = versions(books.journal(), fact.ref)
    assert isinstance(first, Message)
    # Of an edit, such as a reply that the forum merged, only the new lines are news.
    old = {line for version in written[:-1] for line in version.text.splitlines()}
    text = "\n".join(line for line in fact.text.splitlines() if line not in old)
    if text:
        _note(books, first.model_copy(update={"text": text, "at": fact.at}))


def _note(books: Books, message: Message) -> None:
    state = books.state()
    author = player_behind(state, Member(message.author, message.author_id))
    began = next(iter(times(books.journal()[:1])), message.at)
    if author in (None, state.master.name) or minute(message.at) < minute(began):
        return
    assert author is not None
    heard = state.heard.get(message.ref)
    reading = heard.reading if heard else Chatter()
    utterance = Utterance(message.type, author, message.subject, message.text)
    gist = find_gist(utterance, state.scene(), reading)
    prefix = f"information:{state.turn}:{state.phase}:{author}:"
    gist = _within_limit(gist, answered=sum(key.startswith(prefix) for key in state.told))
    topics: tuple[Topic, ...] = gist.topics
    # An answer that picks nothing is shown beside its question.
    is_idle = isinstance(reading, Chatter) and not (reading.answer or gist.only_asks)
    if is_idle and _is_awaited(state, author, message):
        topics = (*topics, "wrote")
    elif gist.hints:
        topics = ("words",)
    if not topics and not gist.queries:
        return
    letter = _letter(books, message, author).but(
        topics=topics,
        queries=gist.queries,
        reply_key=f"{prefix}{message.ref}:{minute(message.at)}",
    )
    if message.type == "pm" and not (heard or gist.topics or gist.only_asks):
        letter = letter.but(subject="", text=None)
    if earlier := books.store.letters.get(message.ref):
        letter = letter.but(
            topics=tuple(dict.fromkeys((*earlier.topics, *letter.topics))),
            queries=tuple(dict.fromkeys((*earlier.queries, *letter.queries))),
            text=f"{earlier.text}\n{letter.text}",
        )
    keep(books, letter)


def _within_limit(gist: Gist, answered: int) -> Gist:
    """Turns the queries of one who has had all his answers into words for the master."""
    return Gist(gist.topics or ("words",)) if gist.queries and answered >= QUERY_LIMIT else gist


def _hold_fetched(books: Books, message: Message) -> None:
    """Holds the words of a private message that the master has asked to see."""
    letter = books.store.letters.get(message.ref) or _letter(books, message, message.author)
    topics = letter.topics or ("words",)
    keep(books, letter.but(topics=topics, subject=message.subject, text=message.text))


def _is_awaited(state: Campaign, author: str, message: Message) -> bool:
    """Whether he wrote during this turn's planning, and has yet to declare."""
    in_time = state.opened is None or minute(message.at) >= minute(state.opened)
    return state.in_planning and in_time and not has_declared(state, author)


def _letter(books: Books, message: Message, author: str) -> Letter:
    state = books.state()
    return Letter(
        ref=message.ref,
        author=author,
        at=message.at,
        turn=state.turn,
        phase=state.phase,
        saw=len(books.journal()),
        thread=message.thread,
        subject=message.subject,
        text=message.text,
    )
