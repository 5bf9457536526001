"""From each of the master's forms to its action. The fields are in `pages/forms.html`."""

from collections.abc import Callable
from typing import get_args

from pydantic import TypeAdapter

from daemon import actions
from daemon.actions import ActionError, prepare
from daemon.console.typed import FieldError, Typed
from daemon.desk import Desk
from parsers.pack import read_amendment
from rules.actions import Action
from rules.readings import Move, Step, Target

_MOVE: TypeAdapter[Move] = TypeAdapter(Move)
_TARGET = TypeAdapter(Target)
_POSITIVE, _POINTS = range(1, 10**9), range(-1000, 1001)

Builder = Callable[[Desk, Typed], Action]


def _plain(do: str, *fields: str) -> Builder:
    """For an action that takes its fields as they were typed."""
    return lambda desk, typed: prepare(desk, do, **{name: typed.text(name) for name in fields})


def _announce(desk: Desk, typed: Typed) -> Action:
    step = next((step for step in get_args(Step) if step == typed.text("step")), None)
    if step is None:
        raise FieldError("step", "choice")
    post = typed.optional_number("post")
    return actions.announcement_by_hand(
        desk,
        step,
        post,
        neutral=typed.several("resources") if step == "open_turn" else (),
        deadline=typed.optional_time("deadline"),
        **({"at": typed.time("at")} if typed.optional("at") else {}),
    )


def _amend(desk: Desk, typed: Typed) -> Action:
    pasted = typed.text("pasted").encode()
    if typed.text("format") == "post":
        amendment = actions.catalog_amendment(desk, pasted)
    else:
        amendment = read_amendment(pasted)
    return prepare(desk, "amend", amendment=amendment)


def _move(desk: Desk, typed: Typed, author: str) -> object:
    """A candidate that he tapped, his own words, or what he picked from the lists."""
    if typed.optional("candidate"):
        return typed.choice("candidate", _MOVE)
    match kind := typed.text("kind"):
        case "nothing":
            return None
        case "words":
            try:
                return actions.read_as(desk, author, typed.text("words"))
            except ActionError:
                raise FieldError("words", "words") from None
        case "attack":
            named = ("target", "second") if typed.optional("second") else ("target",)
            targets = [typed.choice(name, _TARGET) for name in named]
            return {"kind": kind, "targets": targets, "relation": typed.optional("relation")}
        case "result":
            return typed.choice("outcome", _MOVE).model_dump() | {"score": typed.score()}
    return {"kind": kind}


def _enter(desk: Desk, typed: Typed) -> Action:
    player, received = typed.text("player"), typed.optional_time("received")
    return prepare(desk, "enter", player=player, move=_move(desk, typed, player), received=received)


def _settle(desk: Desk, typed: Typed) -> Action:
    message = typed.text("message")
    heard = desk.state().heard.get(message)
    if heard is None:
        raise FieldError("message", "choice")
    return prepare(desk, "settle", message=message, move=_move(desk, typed, heard.author))


def _red_hand(desk: Desk, typed: Typed) -> Action:
    if typed.text("role") == "defends":
        return prepare(desk, "red_hand", attacker=typed.text("player"))
    return prepare(desk, "red_hand", target=typed.choice("target", _TARGET))


def _result(desk: Desk, typed: Typed) -> Action:
    battle, winner, remedy = typed.text("battle"), typed.text("winner"), typed.optional("remedy")
    return prepare(desk, "result", battle=battle, winner=winner, score=typed.score(), remedy=remedy)


def _cancel(desk: Desk, typed: Typed) -> Action:
    battle, remedy = typed.text("battle"), typed.optional("remedy")
    return prepare(desk, "cancel", battle=battle, fine=typed.several("fine"), remedy=remedy)


def _admit(desk: Desk, typed: Typed) -> Action:
    account = typed.optional_number("account", _POSITIVE)
    return actions.admission(desk, typed.text("player"), typed.optional("faction"), account=account)


FORMS: dict[str, Builder] = {
    "call": _plain("call"),
    "extend": lambda desk, typed: prepare(desk, "extend", until=typed.time("until")),
    "announce": _announce,
    "plan_neutral": lambda desk, typed: prepare(
        desk, "plan_neutral", resources=typed.several("resources")
    ),
    "last_turn": lambda desk, typed: prepare(
        desk, "last_turn", turn=typed.number("turn", _POSITIVE)
    ),
    "enter": _enter,
    "settle": _settle,
    "acknowledge": _plain("acknowledge", "message"),
    "red_hand": _red_hand,
    "result": _result,
    "cancel": _cancel,
    "carry": _plain("carry", "battle"),
    "admit": _admit,
    "deal": lambda desk, typed: actions.dealing(desk, typed.optional_number("seed")),
    "leave": _plain("leave", "player"),
    "quit": _plain("quit", "player", "battles", "resources"),
    "alias": _plain("alias", "name", "alias"),
    "adjust": lambda desk, typed: prepare(
        desk, "adjust", player=typed.text("player"), points=typed.number("points", _POINTS)
    ),
    "give": lambda desk, typed: prepare(
        desk, "give", player=typed.optional("player"), resource=typed.text("resource")
    ),
    "take": lambda desk, typed: prepare(desk, "take", **dict(typed.choice("held", _TARGET))),
    "amend": _amend,
    "undo": lambda desk, typed: prepare(desk, "undo", entry=typed.number("entry", _POSITIVE)),
}
