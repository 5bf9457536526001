"""Picks the letters, queries and new threads out of a poll, once its moves are recorded."""

import json
from collections.abc import Iterable
from datetime import datetime

from daemon.books.campaign import Books
from daemon.books.letters import has_declared, keep, note_seen
from daemon.books.watched_threads import watched_threads
from daemon.cycle.fetch.batch import Incoming
from daemon.cycle.known.accounts import player_behind
from daemon.forum.protocol import Member, ThreadRow
from db.letters import Letter
from db.mail import MailNote
from parsers.moves.letters import Gist, find_gist
from rules.facts.journal import versions
from rules.facts.letters import Topic
from rules.facts.messages import Deletion, Edit, Message
from rules.facts.readings import Chatter, Reading
from rules.facts.source import minute
from rules.state.campaign import Campaign
from rules.state.reader_view import Utterance

QUERY_LIMIT = 5
"""How many of a player's queries are answered in a phase. An auto-responder would never stop."""

_OFFERED = "thread.offered"


def note_letters(
    books: Books, facts: Iterable[Message | Edit | Deletion], opened: list[Incoming]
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
    if books.restored_at():
        _recover_letters(books)


def offer_threads(books: Books, rows: list[ThreadRow]) -> None:
    """Makes a letter, once, of each new thread that a player has written in: it may hold a move."""
    state, watched = books.state(), watched_threads(books)
    offered = json.loads(books.store.memory.get(_OFFERED) or "[]")
    began = (books.began_at() or books.now()).astimezone(books.config.zone)
    for row in rows:
        if row.id in offered or row.id in watched or row.id < min(watched):
            continue
        author = row.last_author and player_behind(state, row.last_author)
        is_old = row.last_time is not None and row.last_time.at.date() < began.date()
        if not author or author == state.master.name or is_old:
            continue
        offered.append(row.id)
        books.store.memory.set(_OFFERED, json.dumps(offered))
        letter = _blank_letter(books, f"thread:{row.id}", author, books.now())
        keep(books, letter.but(topics=("thread",), thread=row.id, text=row.title))


def _recover_letters(books: Books) -> None:
    """Makes private letters anew from the journal's messages, since no backup holds them."""
    for mail in books.store.mail.having("stored"):
        for message in versions(books.journal(), f"pm:{mail.id}") if mail.letter else ():
            assert isinstance(message, Message)
            _note_mail(books, mail, message)


def _note_mail(books: Books, mail: MailNote, message: Message) -> None:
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
        _note(books, first.but(text=text, at=fact.at))


def _note(books: Books, message: Message) -> None:
    """Holds what a player's message has for the master, and its queries, if it has either."""
    state, began = books.state(), books.began_at() or message.at
    author = player_behind(state, Member(message.author, message.author_id))
    if author is None or author == state.master.name or minute(message.at) < minute(began):
        return
    judged = state.messages.get(message.ref)
    reading = judged.reading if judged else Chatter()
    utterance = Utterance(message.type, author, message.subject, message.text)
    gist = find_gist(utterance, state.scene(), reading)
    prefix = f"information:{state.turn}:{state.phase}:{author}:"
    if gist.queries and sum(key.startswith(prefix) for key in state.told) >= QUERY_LIMIT:
        gist = Gist(gist.topics or ("words",))
    topics = _topics(gist, reading, _is_awaited(state, author, message))
    if not topics and not gist.queries:
        return
    letter = _letter(books, message, author).but(
        topics=topics,
        queries=gist.queries,
        reply_key=f"{prefix}{message.ref}:{minute(message.at)}",
    )
    if message.type == "pm" and not (judged or gist.topics or gist.only_asks):
        letter = letter.but(subject="", text=None)
    if earlier := books.store.letters.get(message.ref):
        letter = letter.but(
            topics=tuple(dict.fromkeys((*earlier.topics, *letter.topics))),
            queries=tuple(dict.fromkeys((*earlier.queries, *letter.queries))),
            text=f"{earlier.text}\n{letter.text}",
        )
    keep(books, letter)


def _topics(gist: Gist, reading: Reading, is_awaited: bool) -> tuple[Topic, ...]:
    """Returns why the master should see a message. Any word from an awaited player is a reason."""
    # An answer that picks nothing is shown beside its question.
    if is_awaited and isinstance(reading, Chatter) and not (reading.answer or gist.only_asks):
        return *gist.topics, "wrote"
    return ("words",) if gist.hints else gist.topics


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
    letter = _blank_letter(books, message.ref, author, message.at)
    return letter.but(thread=message.thread, subject=message.subject, text=message.text)


def _blank_letter(books: Books, ref: str, author: str, at: datetime) -> Letter:
    state, saw = books.state(), len(books.journal())
    return Letter(ref=ref, author=author, at=at, turn=state.turn, phase=state.phase, saw=saw)
