"""The master's actions: the one set of functions behind the command line and the console.

A face makes an action with `prepare` or one of the helpers here, shows its `preview`, and then
has it `perform`ed.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from daemon.desk import Desk
from daemon.drafting import after_everything, refresh_drafts
from parsers import moves
from parsers.catalog import read_catalog
from parsers.documents import describe
from parsers.spelling import plain
from rules import actions
from rules.actions import Action, Announce, Declare, Enter, Undo
from rules.consequences import Change, consequences
from rules.deal import deal, next_neutral
from rules.due import correction_key, extension_key
from rules.errors import AdjutantasError
from rules.journal import entry_adapter
from rules.messages import Edit, Message
from rules.outcomes import Cause, Refused, Verdict
from rules.pack import Amendment
from rules.phases import BEGINS, deadline_for
from rules.readings import Chatter, Join, Move, Step
from rules.roster import identify
from rules.rulings import find_battle
from rules.scene import Utterance
from rules.source import minute
from rules.state import Heard
from rules.timeline import timeline, undone
from templates.phrases import Phrases


class ActionError(AdjutantasError):
    pass


class StalePreviewError(ActionError):
    """The action would now do something other than what he was shown."""


@dataclass(frozen=True)
class Preview:
    action: Action
    verdict: Verdict
    changes: list[Change]

    @property
    def refusal(self) -> Refused | None:
        return self.verdict if isinstance(self.verdict, Refused) else None


def prepare(desk: Desk, do: str, **details: Any) -> Action:
    """An action dated now. `details` are those of its class in `rules.actions`."""
    line = {"type": "master", "do": do, "at": after_everything(desk)} | details
    try:
        action = entry_adapter().validate_python(line)
    except ValidationError as error:
        raise ActionError(describe(error, line)) from None
    assert action.type == "master"
    return action


def preview(desk: Desk, action: Action) -> Preview:
    with desk.store.transaction():
        before = desk.state()
        if refusal := _out_of_bounds(desk, action):
            return Preview(action, refusal, [])
        after, entry = desk.state_after([action]), len(desk.journal()) + 1
    verdict = after.outcomes.having(entry)[0].verdict
    changes = [] if isinstance(verdict, Refused) else consequences(before, after)
    return Preview(action, verdict, changes)


def perform(desk: Desk, action: Action, shown: list[Change] | None = None) -> int:
    """Returns its number in the journal. `shown` is what the master agreed to."""
    with desk.store.transaction():
        fresh = preview(desk, action)
        if fresh.refusal:
            raise ActionError(Phrases("en", desk.config.zone).refusal(fresh.refusal))
        if needs_reason(action) and not action.reason.strip():
            raise ActionError("Give a reason: every point must have its source.")
        if shown is not None and shown != fresh.changes:
            raise StalePreviewError("The campaign has moved on since the preview. Try again.")
        entry = len(desk.journal()) + 1
        desk.record(action)
        if isinstance(action, Announce):
            _reconsider_mail(desk, action.at)
    refresh_drafts(desk)
    return entry


def _reconsider_mail(desk: Desk, since: datetime) -> None:
    """Mail that was no move in the phase that we believed in may be one in the true phase."""
    for mail in desk.store.mail.having("personal"):
        if mail.seen >= since:
            desk.store.mail.save(mail.but(fate="unopened"))


def needs_reason(action: Action) -> bool:
    scoring = actions.Adjust | actions.Cancel | actions.Hand | actions.Rule
    return action.overrule or isinstance(action, scoring)


def _out_of_bounds(desk: Desk, action: Action) -> Refused | None:
    """What a transcript may hold, but a master at his desk should not do unawares."""
    if isinstance(action, Declare | Enter) and action.received and action.received > action.at:
        return Refused(Cause.WRONG_TIME)
    if isinstance(action, actions.Rule) and _contradicts_its_score(desk, action):
        return Refused(Cause.SCORE_CONFLICT, can_overrule=True)
    if isinstance(action, Announce):
        possible = (
            minute(desk.state().since.at) <= minute(action.at) <= minute(after_everything(desk))
        )
        return None if possible else Refused(Cause.WRONG_TIME)
    if isinstance(action, Undo) and action.entry not in undoable(desk):
        journal = desk.journal()
        is_action = action.entry <= len(journal) and journal[action.entry - 1].type == "master"
        in_force = is_action and action.entry not in undone(journal)
        return Refused(Cause.ALREADY_ANNOUNCED if in_force else Cause.CANNOT_UNDO)
    return None


def _contradicts_its_score(desk: Desk, ruling: actions.Rule) -> bool:
    """Likelier a score typed the wrong way round than a ruling against it."""
    battle = find_battle(desk.state(), ruling.battle)
    if isinstance(battle, Refused) or ruling.score is None or ruling.overrule:
        return False
    return battle.opponent(ruling.winner) == battle.winner_by(ruling.score)


def undoable(desk: Desk) -> set[int]:
    """The master's actions since the last announcement, and that announcement itself."""
    books, journal = desk.books(), desk.journal()
    state = books.state
    first = min(books.settled.mark.first, state.since.entry)
    announced = {event.entry for event in timeline(journal, first) if event.published}
    if state.dealt and "deal" in state.told:
        announced.update(range(state.dealt.entry + 1))
    announced.update(c.source.entry for c in state.corrections if correction_key(c) in state.told)
    own = set(journal.lookup.of_type("master", after=state.since.entry - 1)) - set(undone(journal))
    return {n for n in own - announced if extension_key(n) not in state.told}


def admission(desk: Desk, player: str, faction: str | None = None, **details: Any) -> Action:
    """Takes what it can from his sign-up, and deals a late joiner his hand (A6).

    For one who already plays, it mends his account or else his faction.
    """
    state = desk.state()
    if known := identify(state, player, None):
        if details.get("account"):
            return prepare(desk, "link", player=known, **details)
        if faction:
            return prepare(desk, "enter", player=known, move=Join(faction=faction))
    for heard in state.heard.values():
        if heard.role == "stranger" and plain(heard.author) == plain(player):
            player, details["account"] = heard.author, details.get("account") or heard.account
            if isinstance(heard.reading, Join):
                faction = faction or heard.reading.faction
    late = state.dealt is not None or state.phase != "registration"
    hand = deal(state, [player], state.seed)[player] if late else ()
    return prepare(desk, "admit", player=player, faction=faction, resources=hand, **details)


def dealing(desk: Desk, seed: int | None = None, **details: Any) -> Action:
    """A1. For the players who hold nothing yet."""
    state = desk.state()
    if not state.roster:
        raise ActionError("There is nobody to deal to. Admit the players first.")
    seed = state.seed if seed is None else seed
    hands = deal(state, (name for name in state.roster if not state.hands[name]), seed)
    return prepare(desk, "deal", seed=seed, hands=hands, **details)


def announcement_by_hand(desk: Desk, step: Step, post: int | None, **details: Any) -> Action:
    """A4. He announced a phase in his own words: in `post`, or else at the time `at`."""
    state = desk.state()
    if post is not None:
        heard = find_message(desk, f"post:{post}")
        if heard.author != state.master.name:
            raise ActionError(f"Post {post} is by {heard.author}, and not yours.")
        details["at"] = message_versions(desk, heard.source.ref)[0].at
    start = details.get("at", desk.now()).astimezone(desk.config.zone)
    details["deadline"] = details.get("deadline") or deadline_for(
        BEGINS[step], state.pack.calendar, start
    )
    return prepare(desk, step, post=post, **details)


def neutral_in(desk: Desk, ref: str) -> tuple[str, ...]:
    """Those of the next turn's neutral resources that his own opening names."""
    text = plain(message_versions(desk, ref)[-1].text)
    return tuple(name for name in next_neutral(desk.state()) if plain(name) in text)


def acceptance(desk: Desk, ref: str, choice: int | None = None, **details: Any) -> Action:
    """Says yes to a question. `choice` counts its candidates from 1."""
    question = desk.state().questions.get(ref)
    if question is None:
        raise ActionError(f"No question is open about {ref}.")
    if isinstance(question.reading, Chatter) and question.reading.announces:
        step, post = question.reading.announces, int(ref.partition(":")[2])
        neutral = neutral_in(desk, ref) if step == "open_turn" else ()
        return announcement_by_hand(desk, step, post, neutral=neutral, **details)
    candidates = question.candidates
    if not candidates:
        raise ActionError(f"There is nothing to accept in {ref}. Correct it, or dismiss it.")
    if (choice is None and len(candidates) > 1) or not 1 <= (choice or 1) <= len(candidates):
        raise ActionError(f"Choose one of the readings of {ref}, from 1 to {len(candidates)}.")
    move = candidates[(choice or 1) - 1]
    if isinstance(move, Join):
        return admission(desk, question.author, move.faction, **details)
    return prepare(desk, "settle", message=ref, move=move, **details)


def catalog_amendment(desk: Desk, data: bytes) -> Amendment:
    """What the list in his rules post would change. A resource that it lacks stays in the pack."""
    pack = desk.state().pack
    changed = []
    for read in read_catalog(data, pack):
        known = pack.catalogue.get(read.name)
        kept = {"aliases": known.aliases, "note": known.note} if known else {}
        if (resource := read.model_copy(update=kept)) != known:
            changed.append(resource)
    return Amendment(resources=tuple(changed))


def message_versions(desk: Desk, ref: str) -> list[Message | Edit]:
    """A message and its edits, oldest first."""
    journal = desk.journal()
    versions = journal.pick(journal.lookup.versions(find_message(desk, ref).source.ref))
    return [e for _, e in versions if isinstance(e, Message | Edit) and e.ref == ref]


def find_message(desk: Desk, ref: str) -> Heard:
    """By its ref, or by its bare number where only one has it."""
    heard = desk.state().heard
    found = [heard[name] for name in (ref.lower(), f"pm:{ref}", f"post:{ref}") if name in heard]
    if len(found) != 1:
        raise ActionError(f"There is no message {ref}. They are named like pm:101 or post:501.")
    return found[0]


def read_as(desk: Desk, author: str, words: str) -> Move:
    """The move that `words` would be from this author, so that the master needs no syntax."""
    reading = desk.reader(Utterance("pm", author, "", words), desk.state().scene())
    if reading.kind == "unclear":
        why = Phrases("en", desk.config.zone).doubt(reading.reason)
        raise ActionError(f"That is not clear enough: {why}")
    if reading.kind == "chatter":
        raise ActionError("That does not read as a move. Word it as the player would.")
    return reading.model_copy(update={"evidence": ()})


def alias_to_keep(desk: Desk, settled: actions.Settle) -> tuple[str, str] | None:
    """A name, and the word that stood for it in a message that he had to correct."""
    heard = desk.state().heard.get(settled.message)
    if settled.move is None or heard is None:
        return None
    versions = message_versions(desk, settled.message)
    first = versions[0]
    assert isinstance(first, Message)
    utterance = Utterance(first.type, heard.author, first.subject, versions[-1].text)
    return moves.alias_to_learn(utterance, desk.state().scene(), settled.move, desk.vocabulary)
