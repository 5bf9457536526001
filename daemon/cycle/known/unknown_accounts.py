"""Finds strangers who may be players whose account is not known, and offers the master the link.

The roster has names, and a player may rename himself, or a proxy hide his name, before the forum
has shown which account is his.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from daemon.books.campaign import Books
from daemon.forum.protocol import MailRow
from db.alerts import LINK
from db.mail import MailNote
from rules.facts.messages import Message
from rules.facts.readings import Chatter, Join
from rules.facts.source import message_name, minute
from rules.facts.text import Translatable, joined
from rules.master.roster import without_account
from rules.state.reader_view import Utterance

_SUBJECTS = "forum.mail_subjects"
"""The key of the kept subjects. Its first word keeps them out of backups and exports."""


@dataclass
class LinkOffer:
    """A stranger who may be one of `players`, with what he wrote."""

    name: str
    account: int | None
    """His account, or None where the inbox lists names alone and no message of his was opened."""
    players: list[str]
    messages: list[Message] = field(default_factory=list)
    unopened: list[tuple[MailNote, str]] = field(default_factory=list)
    """His private messages, each with its subject."""

    @property
    def key(self) -> str:
        """The key of the alert that makes this offer."""
        return f"{LINK}{self.account or self.name}"

    @property
    def refs(self) -> list[str]:
        return [m.ref for m in self.messages] + [f"pm:{mail.id}" for mail, _ in self.unopened]


def note_subjects(books: Books, rows: Iterable[MailRow]) -> None:
    """Keeps the subjects of unopened mail in the campaign's time, while an account is unknown."""
    store, began = books.store, books.began_at()
    known, subjects = unopened_subjects(books), {}
    if without_account(books.state()):
        recent = (row for row in rows if not (row.at and began) or minute(row.at) >= minute(began))
        listed = known | {row.id: row.subject for row in recent}
        subjects = {m.id: listed[m.id] for m in store.mail.having("unopened") if m.id in listed}
    if subjects != known:
        store.memory.set(_SUBJECTS, json.dumps(list(subjects.items())))


def unopened_subjects(books: Books) -> dict[int, str]:
    """Returns the subjects that `note_subjects` has kept, by the message's id."""
    return dict(json.loads(books.store.memory.get(_SUBJECTS) or "[]"))


def offer_links(books: Books) -> dict[str, LinkOffer]:
    """Keeps one alert up for each stranger who may be a player, and returns the offers by key."""
    with books.store.transaction():
        offers = _offers(books)
        for offer in offers.values():
            _report(books, offer)
        books.store.alerts.end_all(LINK, books.now(), but=offers)
    return offers


def _report(books: Books, offer: LinkOffer) -> None:
    named = [joined(" ", message_name(ref), ",", by="") for ref in offer.refs]
    account = Translatable(" (account {account})", account=offer.account) if offer.account else ""
    first, *others = offer.players
    text = Translatable(
        "{name}{account} wrote{named} which cannot count unless he is a player. Is "
        "he {players}, whose account is not known?",
        name=offer.name,
        account=account,
        named=joined(*named, by=""),
        players=joined(first, *(Translatable("or {name}", name=name) for name in others)),
    )
    if any(minute(m.at) < minute(books.state().since.at) for m in offer.messages):
        text += Translatable(
            " What he posted before the last announcement must be entered by hand."
        )
    books.alert(offer.key, text, about=named)


def _offers(books: Books) -> dict[str, LinkOffer]:
    state, players = books.state(), without_account(books.state())
    offers: dict[str, LinkOffer] = {}
    if not players:
        return offers

    def offer(name: str, account: int | None) -> LinkOffer:
        new = LinkOffer(name, account, players)
        return offers.setdefault(new.key, new)

    taken = {*state.accounts, state.master_account} - {None}
    for message in (entry for entry in books.journal() if isinstance(entry, Message)):
        if message.author_id not in {*taken, None} and _may_be_a_move(books, message, players):
            offer(message.author, message.author_id).messages.append(message)
    subjects = unopened_subjects(books)
    for mail in books.store.mail.having("unopened"):
        if mail.id in subjects and mail.account not in taken and mail.sender != state.master.name:
            offer(mail.sender, mail.account).unopened.append((mail, subjects[mail.id]))
    return offers


def _may_be_a_move(books: Books, message: Message, players: list[str]) -> bool:
    """Whether a stranger's message of this turn would be a move if one of `players` wrote it."""
    state = books.state()
    judged = state.messages.get(message.ref)
    if not judged or judged.role != "stranger" or judged.turn != state.turn:
        return False
    if not isinstance(judged.reading, Chatter):
        return not isinstance(judged.reading, Join)
    utterances = (Utterance(message.type, name, message.subject, message.text) for name in players)
    return any(not isinstance(books.reader(u, state.scene()), Chatter | Join) for u in utterances)
