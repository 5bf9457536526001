"""The receipts, questions and refusals that players' messages are owed."""

from collections import defaultdict
from itertools import takewhile

from rules.due.occasions import Due, Kind, Routine
from rules.facts.readings import Attack, Result, Withdraw
from rules.state.campaign import Campaign
from rules.state.outcomes import ASKED_BACK, Accepted, Outcome, Referred, Refused

REPLY_LIMIT = 20
"""How many of one player's moves are answered in a phase. An auto-responder would never stop."""


def past_reply_limit(state: Campaign) -> dict[str, list[Outcome]]:
    """The players who get no more replies in this phase, each with his unanswered moves."""
    moves = defaultdict(list)
    for outcome in reversed(_of_this_phase(state)):
        if outcome.author and state.plays(outcome.author) and outcome.author != state.master.name:
            moves[outcome.author].append(outcome)
    return {name: own[REPLY_LIMIT:] for name, own in moves.items() if len(own) > REPLY_LIMIT}


def _of_this_phase(state: Campaign) -> list[Outcome]:
    """The outcomes of the present phase, the latest first."""
    present = state.turn, state.phase
    return list(takewhile(lambda o: (o.turn, o.phase) == present, reversed(state.outcomes)))


def replies_due(state: Campaign) -> list[Due]:
    """The replies owed to this phase's messages. The announcement has answered earlier ones."""
    latest: dict[str, int] = {}
    owed: list[Outcome] = []
    answered: set[str | None] = set()
    declared: set[str | None] = set()
    for outcome in _of_this_phase(state):
        author, verdict = outcome.author, outcome.verdict
        accepted = isinstance(verdict, Accepted)
        # He need not be asked what he meant once he has said it again more clearly.
        clarified = isinstance(verdict, Referred) and author in answered
        # Nor should he get a receipt for a target that he has since given up.
        lists_targets = accepted and isinstance(outcome.reading, Attack | Withdraw)
        outdated = clarified or (lists_targets and author in declared)
        if not outdated and latest.setdefault(outcome.source.ref, outcome.entry) == outcome.entry:
            owed.append(outcome)
        if accepted:
            answered.add(author)
        if lists_targets and verdict != Accepted("unchanged"):
            declared.add(author)
    unanswered = {o.entry for moves in past_reply_limit(state).values() for o in moves}
    owed = [outcome for outcome in reversed(owed) if outcome.entry not in unanswered]
    return [reply for outcome in owed if (reply := _reply(state, outcome))]


def _reply(state: Campaign, outcome: Outcome) -> Due | None:
    author, ref, verdict = outcome.author, outcome.source.ref, outcome.verdict
    if not author or not outcome.reading or not state.plays(author) or author == state.master.name:
        return None
    judged = state.messages.get(ref)
    # One who wrote before he was admitted is answered. Another account under his name is not.
    if judged and judged.role == "stranger" and judged.account != state.players[author].account:
        return None
    kind = _kind_of_reply(state, outcome)
    if kind is None:
        return None
    # C4: in the sealed round even the answer to a post is private.
    public = outcome.source.channel == "post" and state.phase != "sealed"
    battle = verdict.battle if isinstance(verdict, Accepted) else None
    to = None if public else author
    return Due(reply_key(state, kind, outcome), kind, to, outcome=outcome, battle=battle)


def reply_key(state: Campaign, kind: Kind, outcome: Outcome) -> str:
    """Names the reply to one move. A message's second result is told apart by its battle.

    With the kind in the key, a receipt that a late fact turns into a refusal is answered anew.
    """
    judged = state.messages.get(outcome.source.ref)
    further = judged.reading.also if judged and isinstance(judged.reading, Result) else ()
    battles = (result.battle for result in further if result == outcome.reading)
    return ":".join((kind, str(outcome.entry), *battles))


def _kind_of_reply(state: Campaign, outcome: Outcome) -> Routine | None:
    verdict = outcome.verdict
    if isinstance(verdict, Refused):
        return "refusal"
    if isinstance(verdict, Referred):
        waiting = outcome.source.ref in state.questions
        return "question" if waiting and verdict.cause in ASKED_BACK else None
    if verdict.battle is None:
        return "receipt" if verdict.targets or verdict.effect != "unchanged" else None
    battle = state.battles[verdict.battle]
    if verdict.effect == "disputed":
        return "dispute" if battle.status == "disputed" else None
    in_force = battle.result is not None and battle.result.source.ref == outcome.source.ref
    # A correction tells of a battle that a summary has announced, with what became of its resource.
    return "result" if in_force and battle.closed_in is None else None
