"""What the master does with letters, and how he writes to players in his own words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from daemon.books.campaign import Books
from daemon.books.letters import held_letters, keep, note_seen
from daemon.books.watched_threads import added_threads, set_added_threads, watched_threads
from daemon.master.errands import ErrandError, ask_for_cycle
from db.drafts import Draft
from db.letters import Letter
from rules.facts.text import Translatable
from rules.state.campaign import Campaign
from templates.escape import one_line
from templates.writer import MAX_SUBJECT


@dataclass(frozen=True)
class Offer:
    """Something that the master may do about a letter."""

    do: Literal["leave", "quit", "carry", "cancel", "extend", "fetch", "pull", "settle", "watch"]
    battle: str | None = None


def waiting_letters(books: Books) -> list[Letter]:
    """The letters for the master, the oldest first. A mere query has its draft instead."""
    return [letter for letter in held_letters(books) if letter.topics]


def offers(state: Campaign, letter: Letter) -> list[Offer]:
    """What fits a letter, the likeliest first. He may always put it away."""
    topics, found = set(letter.topics), []
    if "thread" in topics:
        return [Offer("watch")]
    unplayed = [b for b in state.current if letter.author in b.sides and b.undecided]
    battles = [b.number for b in unplayed if not b.carry and state.phase == "execution"]
    if letter.text is None:
        found.append(Offer("fetch"))
    if "leave" in topics:
        found.append(Offer("leave"))
    if "quit" in topics:
        found.append(Offer("quit"))
    if topics & {"postpone", "no_show", "leave"}:
        found += [Offer("carry", number) for number in battles]
    if "no_show" in topics:
        found += [Offer("cancel", number) for number in battles]
    if "postpone" in topics and state.deadline:
        found.append(Offer("extend"))
    if letter.ref not in state.messages:
        found.append(Offer("pull"))
    elif not state.messages[letter.ref].accepted:
        found.append(Offer("settle"))
    return found


def find_letter(books: Books, ref: str) -> Letter:
    letter = books.store.letters.get(ref.lower())
    if letter is None:
        raise ErrandError(
            Translatable(
                "No letter {ref} is waiting. They are named like pm:101 or post:501.", ref=ref
            )
        )
    return letter


def put_away(books: Books, ref: str) -> None:
    """Forgets a letter. A query in it still gets its reply."""
    with books.store.transaction():
        keep(books, find_letter(books, ref).but(topics=(), subject="", text=None))


def fetch_text(books: Books, mail_id: int) -> None:
    """Has the words of a player's private message held as a letter, outside the journal."""
    with books.store.transaction():
        mail = books.store.mail.get(mail_id)
        if mail is None or mail.fate not in ("personal", "opening"):
            raise ErrandError(
                Translatable(
                    "No private message {mail_id} from a player has been left alone.",
                    mail_id=mail_id,
                )
            )
        books.store.mail.save(mail.but(letter="fetching"))
        ask_for_cycle(books)


def watch(books: Books, thread: int) -> None:
    """Has a thread read from now on, from its first post."""
    with books.store.transaction():
        set_added_threads(books, {*added_threads(books), thread})
        books.store.letters.forget(f"thread:{thread}")


def stop_watching(books: Books, thread: int) -> None:
    with books.store.transaction():
        if thread not in added_threads(books):
            raise ErrandError(
                Translatable(
                    "You have not added thread {thread}. See [threads] for the others.",
                    thread=thread,
                )
            )
        set_added_threads(books, set(added_threads(books)) - {thread})


def awaiting_reply(books: Books, to: str | int) -> list[Letter]:
    """The letters from this player or in this thread that he can read, and a reply deals with."""
    return [
        letter
        for letter in waiting_letters(books)
        if to in (letter.author, letter.thread)
        and letter.text is not None
        and {"words", "wrote"} & set(letter.topics)
    ]


def write(
    books: Books, to: str | int, text: str, subject: str = "", answering: Iterable[str] = ()
) -> Draft:
    """Queues his own words for sending, for a player by name or a thread by its id.

    The letters that it is `answering`, by their refs, then wait only if they ask for a decision.
    """
    state, text = books.state(), text.replace("\r\n", "\n").strip()
    if not text:
        raise ErrandError(Translatable("There is nothing to send."))
    draft = Draft(key="", kind="own", status="approved", created=books.now(), generated=text)
    if isinstance(to, int):
        if to not in watched_threads(books):
            raise ErrandError(
                Translatable("Thread {to} is not one of those that are watched.", to=to)
            )
        draft = draft.but(thread=to)
    elif to in state.players and (account := state.players[to].account):
        subject = (one_line(subject) or state.pack.name)[:MAX_SUBJECT].rstrip()
        draft = draft.but(to=to, account=account, subject=subject)
    else:
        raise ErrandError(Translatable("No forum account is known for {to}.", to=to))
    with books.store.transaction():
        for ref in answering:
            note_seen(books, ref)
        draft = books.store.drafts.save(draft)
        ask_for_cycle(books)
        return books.store.drafts.save(draft.but(key=f"own:{draft.id}"))
