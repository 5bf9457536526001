"""From each of the master's forms to its action. The fields are in `pages/forms.html`."""

from collections.abc import Callable
from typing import get_args

from pydantic import TypeAdapter

from daemon.books.campaign import Books
from daemon.console.typed import FieldError, Typed
from daemon.master import actions
from daemon.master.actions import ActionError, prepare
from parsers.pack import read_amendment
from rules.facts.actions import Action
from rules.facts.readings import Move, Step, Target

_MOVE: TypeAdapter[Move] = TypeAdapter(Move)
_TARGET = TypeAdapter(Target)
_POSITIVE, _POINTS = range(1, 10**9), range(-1000, 1001)

Builder = Callable[[Books, Typed], Action]


def _plain(do: str, *fields: str) -> Builder:
    """For an action that takes its fields as they were typed."""
    return lambda books, typed: prepare(books, do, **{name: typed.text(name) for name in fields})


def _announce(books: Books, typed: Typed) -> Action:
    step = next((step for step in get_args(Step) if step == typed.text("step")), None)
    if step is None:
        raise FieldError("step", "choice")
    post = typed.optional_number("post")
    return actions.announcement_by_hand(
        books,
        step,
        post,
        neutral=typed.several("resources") if step == "open_turn" else (),
        deadline=typed.optional_time("deadline"),
        **({"at": typed.time("at")} if typed.optional("at") else {}),
    )


def _amend(books: Books, typed: Typed) -> Action:
    pasted = typed.text("pasted").encode()
    if typed.text("format") == "post":
        amendment = actions.catalog_amendment(books, pasted)
    else:
        amendment = read_amendment(pasted)
    return prepare(books, "amend", amendment=amendment)


def _move(books: Books, typed: Typed, author: str) -> object:
    """A candidate that he tapped, his own words, or what he picked from the lists."""
    if typed.optional("candidate"):
        return typed.choice("candidate", _MOVE)
    match kind := typed.text("kind"):
        case "nothing":
            return None
        case "words":
            try:
                return actions.read_as(books, author, typed.text("words"))
            except ActionError:
                raise FieldError("words", "words") from None
        case "attack":
            named = ("target", "second") if typed.optional("second") else ("target",)
            targets = [typed.choice(name, _TARGET) for name in named]
            return {"kind": kind, "targets": targets, "relation": typed.optional("relation")}
        case "result":
            return typed.choice("outcome", _MOVE).model_dump() | {"score": typed.score()}
    return {"kind": kind}


def _enter(books: Books, typed: Typed) -> Action:
    player, received = typed.text("player"), typed.optional_time("received")
    return prepare(
        books, "enter", player=player, move=_move(books, typed, player), received=received
    )


def _settle(books: Books, typed: Typed) -> Action:
    message = typed.text("message")
    heard = books.state().heard.get(message)
    if heard is None:
        raise FieldError("message", "choice")
    return prepare(books, "settle", message=message, move=_move(books, typed, heard.author))


def _red_hand(books: Books, typed: Typed) -> Action:
    if typed.text("role") == "defends":
        return prepare(books, "red_hand", attacker=typed.text("player"))
    return prepare(books, "red_hand", target=typed.choice("target", _TARGET))


def _result(books: Books, typed: Typed) -> Action:
    battle, winner, remedy = typed.text("battle"), typed.text("winner"), typed.optional("remedy")
    return prepare(
        books, "result", battle=battle, winner=winner, score=typed.score(), remedy=remedy
    )


def _cancel(books: Books, typed: Typed) -> Action:
    battle, remedy = typed.text("battle"), typed.optional("remedy")
    return prepare(books, "cancel", battle=battle, fine=typed.several("fine"), remedy=remedy)


def _admit(books: Books, typed: Typed) -> Action:
    account = typed.optional_number("account", _POSITIVE)
    return actions.admission(
        books, typed.text("player"), typed.optional("faction"), account=account
    )


FORMS: dict[str, Builder] = {
    "call": _plain("call"),
    "extend": lambda books, typed: prepare(books, "extend", until=typed.time("until")),
    "announce": _announce,
    "plan_neutral": lambda books, typed: prepare(
        books, "plan_neutral", resources=typed.several("resources")
    ),
    "last_turn": lambda books, typed: prepare(
        books, "last_turn", turn=typed.number("turn", _POSITIVE)
    ),
    "enter": _enter,
    "settle": _settle,
    "acknowledge": _plain("acknowledge", "message"),
    "red_hand": _red_hand,
    "result": _result,
    "cancel": _cancel,
    "carry": _plain("carry", "battle"),
    "admit": _admit,
    "deal": lambda books, typed: actions.dealing(books, typed.optional_number("seed")),
    "leave": _plain("leave", "player"),
    "quit": _plain("quit", "player", "battles", "resources"),
    "alias": _plain("alias", "name", "alias"),
    "adjust": lambda books, typed: prepare(
        books, "adjust", player=typed.text("player"), points=typed.number("points", _POINTS)
    ),
    "give": lambda books, typed: prepare(
        books, "give", player=typed.optional("player"), resource=typed.text("resource")
    ),
    "take": lambda books, typed: prepare(books, "take", **dict(typed.choice("held", _TARGET))),
    "amend": _amend,
    "undo": lambda books, typed: prepare(books, "undo", entry=typed.number("entry", _POSITIVE)),
}
