"""G3 and G4: reports of battles, and what happens when the two sides differ."""

from rules.actions import Remedy
from rules.battle import Battle, Report
from rules.outcomes import Accepted, Cause, Referred, Refused, Verdict
from rules.readings import Confirm, Dispute, Result, Score
from rules.source import Source
from rules.stakes import correct, decide
from rules.state import Campaign


def report(state: Campaign, author: str, result: Result, source: Source, vouched: bool) -> Verdict:
    """`vouched`: the master has accepted it, so where it could not stand alone it is his ruling."""
    battle = state.battles.get(result.battle)
    if battle is None or battle.sides != (result.attacker, result.defender):
        return Referred(Cause.NO_BATTLE)
    from_master = author == state.master.name
    doubt = _not_in_play(state, battle)
    if doubt is None and author not in battle.sides and not from_master:
        doubt = Cause.BYSTANDER
    if doubt and not vouched:
        return Referred(doubt, (result,))
    if doubt or from_master:
        return rule(state, battle, result.winner, result.score, None, source)
    if battle.final:
        return Refused(Cause.ALREADY_RULED, battle.number)
    if result.winner not in battle.sides:
        return Refused(Cause.NOT_IN_BATTLE, result.winner)
    earlier = battle.reports.get(author)
    if earlier and vouched and earlier.source.at > source.at:
        return Accepted("unchanged", battle=battle.number)
    if (
        earlier
        and not vouched
        and earlier.winner != result.winner
        and source.ties_with(earlier.source)
    ):
        return Referred(Cause.SAME_MINUTE, (result,))
    return _take_side(state, battle, author, Report(result.winner, result.score, source))


def _not_in_play(state: Campaign, battle: Battle) -> Cause | None:
    if battle.closed_in is not None or battle.status == "cancelled":
        return Cause.BATTLE_OVER
    return Cause.NOT_STARTED if state.in_planning and not battle.carried else None


def answer(state: Campaign, author: str, move: Confirm | Dispute, source: Source) -> Verdict:
    """Agrees or disagrees with what the opponent has reported."""
    theirs = {
        battle: battle.reports[opponent]
        for battle in state.current
        if author in battle.sides
        and move.battle in (None, battle.number)
        and (opponent := battle.opponent(author)) in battle.reports
        and not battle.final
        and not _not_in_play(state, battle)
    }
    disputed = any(battle.status == "disputed" for battle in theirs)
    if isinstance(move, Confirm):
        theirs = {b: r for b, r in theirs.items() if disputed == (b.status == "disputed")}
        if len(theirs) != 1 and not disputed:
            return Accepted("unchanged")
    if not theirs:
        return Referred(Cause.NOTHING_REPORTED)
    if len(theirs) > 1:
        return Referred(Cause.WHICH_BATTLE, tuple(type(move)(battle=b.number) for b in theirs))
    ((battle, reported),) = theirs.items()
    stance = Report(reported.winner, reported.score, source)
    if isinstance(move, Confirm):
        return _take_side(state, battle, author, stance)
    battle.objections[author] = stance
    return weigh(state, battle)


def _take_side(state: Campaign, battle: Battle, author: str, stance: Report) -> Verdict:
    battle.reports[author] = stance
    battle.objections.pop(author, None)
    return weigh(state, battle)


def weigh(state: Campaign, battle: Battle) -> Accepted:
    """Works out the battle's status from what its two sides now say."""
    # An objection is to one winner, and falls when the other side stops naming him.
    for side, objection in list(battle.objections.items()):
        theirs = battle.reports.get(battle.opponent(side) or "")
        if theirs is None or theirs.winner != objection.winner:
            del battle.objections[side]
            if (own := battle.reports.get(side)) and own.winner == objection.winner:
                del battle.reports[side]
    reports = sorted(battle.reports.values(), key=lambda r: (r.score is None, r.source.entry))
    if battle.objections or len({r.winner for r in reports}) > 1:
        decide(state, battle, "disputed", None)
        return Accepted("disputed", battle=battle.number)
    decide(state, battle, "played" if reports else "pending", reports[0] if reports else None)
    return Accepted("reported", battle=battle.number)


def rule(
    state: Campaign,
    battle: Battle,
    winner: str,
    score: Score | None,
    remedy: Remedy | None,
    source: Source,
) -> Verdict:
    """The master's word on a battle, of this turn or an earlier one."""
    if _not_in_play(state, battle) is Cause.NOT_STARTED or battle.defender is None:
        return Refused(Cause.NOT_STARTED, battle.number)
    if winner not in battle.sides:
        return Refused(Cause.NOT_IN_BATTLE, winner)
    verdict = Report(winner, score, source)
    if battle.closed_in is None:
        decide(state, battle, "played", verdict)
    elif refusal := correct(state, battle, verdict, remedy, source):
        return refusal
    battle.final = True
    return Accepted("reported", battle=battle.number)
