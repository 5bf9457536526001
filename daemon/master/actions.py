"""The master's actions: the one set of functions behind the command line and the console.

A face makes an action with `prepare` or one of the helpers here, shows its `preview`, and then
has it `perform`ed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from daemon.books.campaign import Books
from daemon.drafts.compose import after_everything
from daemon.drafts.refresh import refresh_drafts
from daemon.drafts.standings import offer_standings
from daemon.master.conversations import quotation
from daemon.master.guards import battle_decided_by, objection
from parsers.documents import describe
from parsers.spelling import plain
from rules.diff import Change, consequences
from rules.facts import actions
from rules.facts.actions import Action, Announce, Remedy
from rules.facts.errors import AdjutantasError
from rules.facts.journal import entry_adapter
from rules.facts.readings import Chatter, Join, Step
from rules.facts.text import Translatable
from rules.master.deal import deal, next_neutral
from rules.master.phases import BEGINS, deadline_for
from rules.master.roster import identify
from rules.moves.spoils import whereabouts
from rules.state.campaign import Campaign, JudgedMessage
from rules.state.holdings import copies
from rules.state.outcomes import Cause, Refused, Verdict
from rules.state.records import Holder, Pool
from templates.phrases import Phrases


class ActionError(AdjutantasError):
    """An action cannot be made of what he gave, or the rules refuse it."""


class StalePreviewError(ActionError):
    """The action would now do something other than what he was shown."""


@dataclass(frozen=True)
class Preview:
    """What an action would do, if it were performed now."""

    action: Action
    verdict: Verdict
    changes: list[Change]
    holder: Holder | None = None
    """Where the resource is now, if a remedy is needed."""

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """The remedies to choose from. A resource that has left the game cannot be moved."""
        return ("copy", "none") if self.holder is Pool.BOX else ("copy", "move", "none")

    @property
    def refusal(self) -> Refused | None:
        return self.verdict if isinstance(self.verdict, Refused) else None


def prepare(books: Books, do: str, **details: Any) -> Action:
    """An action dated now. `details` are those of its class in `rules.facts.actions`."""
    line = {"type": "master", "do": do, "at": after_everything(books)} | details
    try:
        action = entry_adapter().validate_python(line)
    except ValidationError as error:
        raise ActionError(describe(error, line)) from None
    assert action.type == "master"
    if isinstance(action, actions.Decision):
        return action.but(lifts_fines=True)
    return action


def preview(books: Books, action: Action) -> Preview:
    with books.store.transaction():
        before = books.state()
        if refusal := objection(books, action):
            return Preview(action, refusal, [])
        after, entry = books.state_after([action]), len(books.journal()) + 1
    verdict = next(outcome.verdict for outcome in after.outcomes if outcome.entry == entry)
    if not isinstance(verdict, Refused):
        return Preview(action, verdict, consequences(before, after))
    holder = _holder(before, action) if verdict.cause is Cause.NEEDS_REMEDY else None
    return Preview(action, verdict, [], holder)


def _holder(state: Campaign, action: Action) -> Holder:
    """Where the resource is now that the action's battle was fought over."""
    battle = battle_decided_by(state, action)
    assert battle is not None
    assert battle.resource is not None
    place, _ = whereabouts(state, battle)
    return place if copies(state, place, battle.resource) else Pool.BOX


def perform(books: Books, action: Action, shown: list[Change] | None = None) -> int:
    """Record an action, and return its number in the journal. `shown` is what he agreed to."""
    with books.store.transaction():
        fresh = preview(books, action)
        if fresh.refusal:
            raise ActionError(Phrases("en", books.config.zone).refusal(fresh.refusal))
        if lacks_reason(action):
            raise ActionError(Translatable("Give a reason: every point must have its source."))
        if shown is not None and shown != fresh.changes:
            raise StalePreviewError(
                Translatable("The campaign has moved on since the preview. Try again.")
            )
        entry = len(books.journal()) + 1
        books.record(action)
        if isinstance(action, Announce):
            _reconsider_mail(books, action.at)
            offer_standings(books)
    refresh_drafts(books)
    return entry


def _reconsider_mail(books: Books, since: datetime) -> None:
    """Have the personal mail since then opened again.

    Mail that was no move in the phase that we believed in may be one in the true phase.
    """
    for mail in books.store.mail.having("personal"):
        if mail.seen >= since:
            books.store.mail.save(mail.but(fate="unopened"))


def needs_reason(action: Action) -> bool:
    scoring = actions.Adjust | actions.Cancel | actions.GiveOrTake | actions.RuleOnBattle
    return action.overrule or isinstance(action, scoring)


def lacks_reason(action: Action) -> bool:
    return needs_reason(action) and not action.reason.strip()


def admission(
    books: Books, player: str, faction: str | None = None, account: int | None = None
) -> Action:
    """The action that admits a player, with what his sign-up says and a late joiner's hand (A6).

    For one who already plays, it mends his account or else his faction. One who has quit returns.
    """
    state = books.state()
    known, returning = identify(state, player, None), False
    if known and not state.plays(known):
        player, returning = known, True
    elif known and account:
        return prepare(books, "link", player=known, account=account)
    elif known and faction:
        return prepare(books, "enter", player=known, move=Join(faction=faction))
    for judged in state.messages.values():
        if not known and judged.role == "stranger" and plain(judged.author) == plain(player):
            player, account = judged.author, account or judged.account
            if isinstance(judged.reading, Join):
                faction = faction or judged.reading.faction
    late = state.dealt is not None or state.phase != "registration"
    hand = deal(state, [player], state.seed)[player] if late else ()
    seat = {"player": player, "faction": faction, "account": account, "resources": hand}
    return prepare(books, "admit", returning=returning, **seat)


def dealing(books: Books, seed: int | None = None) -> Action:
    """The action that deals to the players who hold nothing yet (A1)."""
    state = books.state()
    if not state.roster:
        raise ActionError(Translatable("There is nobody to deal to. Admit the players first."))
    seed = state.seed if seed is None else seed
    hands = deal(state, (name for name in state.roster if not state.hands[name]), seed)
    return prepare(books, "deal", seed=seed, hands=hands)


def announcement_by_hand(
    books: Books,
    step: Step,
    post: int | None,
    neutral: Sequence[str] = (),
    at: datetime | None = None,
    deadline: datetime | None = None,
) -> Action:
    """The action for a phase that he announced in his own words, in `post` or at `at` (A4)."""
    state = books.state()
    if post is not None:
        judged = find_message(books, f"post:{post}")
        if judged.author != state.master.name:
            raise ActionError(
                Translatable(
                    "Post {post} is by {author}, and not yours.", post=post, author=judged.author
                )
            )
        at = quotation(books, judged.source.ref).original.at
    start = (at or books.now()).astimezone(books.config.zone)
    deadline = deadline or deadline_for(BEGINS[step], state.pack.calendar, start)
    at = at or after_everything(books)
    return prepare(books, step, post=post, neutral=neutral, at=at, deadline=deadline)


def neutral_in(books: Books, ref: str) -> tuple[str, ...]:
    """The suggested neutral resources that are named in an opening that he wrote himself."""
    text = plain(quotation(books, ref).version.text)
    return tuple(name for name in next_neutral(books.state()) if plain(name) in text)


def acceptance(
    books: Books, ref: str, choice: int | None = None, remedy: str | None = None
) -> Action:
    """The action that says yes to a question. `choice` counts its candidates from 1."""
    question = books.state().questions.get(ref)
    if question is None:
        raise ActionError(Translatable("No question is open about {ref}.", ref=ref))
    if isinstance(question.reading, Chatter) and question.reading.announces:
        step, post = question.reading.announces, int(ref.partition(":")[2])
        neutral = neutral_in(books, ref) if step == "open_turn" else ()
        return announcement_by_hand(books, step, post, neutral)
    candidates = question.candidates
    if not candidates:
        raise ActionError(
            Translatable("There is nothing to accept in {ref}. Correct it, or dismiss it.", ref=ref)
        )
    if (choice is None and len(candidates) > 1) or not 1 <= (choice or 1) <= len(candidates):
        raise ActionError(
            Translatable(
                "Choose one of the readings of {ref}, from 1 to {count}.",
                ref=ref,
                count=len(candidates),
            )
        )
    move = candidates[(choice or 1) - 1]
    if isinstance(move, Join):
        return admission(books, question.author, move.faction)
    return prepare(books, "settle", message=ref, move=move, remedy=remedy)


def find_message(books: Books, ref: str) -> JudgedMessage:
    """A message by its ref, or by its bare number where only one has it."""
    known = books.state().messages
    found = [known[name] for name in (ref.lower(), f"pm:{ref}", f"post:{ref}") if name in known]
    if len(found) != 1:
        raise ActionError(
            Translatable(
                "There is no message {ref}. They are named like pm:101 or post:501.", ref=ref
            )
        )
    return found[0]
