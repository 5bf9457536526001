"""G3 and G4: reports of battles, and what happens when the two sides differ."""

from rules.facts.actions import Remedy
from rules.facts.battle import Battle, Report
from rules.facts.readings import Confirm, Dispute, Result, Score
from rules.facts.source import Source
from rules.moves.spoils import correct, decide
from rules.state.campaign import Campaign
from rules.state.outcomes import Accepted, Cause, Referred, Refused, Verdict


def report(state: Campaign, author: str, result: Result, source: Source, vouched: bool) -> Verdict:
    """Take a player's report of a battle.

    `vouched`: the master has accepted it, so where it could not stand alone it is his ruling.
    """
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
    if isinstance(move, Confirm):
        theirs = {b: r for b, r in theirs.items() if not _agrees(b, author, r)}
        # One report is enough, so where nothing is disputed it hardly matters which he means.
        if len(theirs) != 1 and all(battle.status == "played" for battle in theirs):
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


def _agrees(battle: Battle, side: str, theirs: Report) -> bool:
    own = battle.reports.get(side)
    return own is not None and own.winner == theirs.winner and side not in battle.objections


def _take_side(state: Campaign, battle: Battle, author: str, stance: Report) -> Verdict:
    battle.reports[author] = stance
    battle.objections.pop(author, None)
    return weigh(state, battle)


def weigh(state: Campaign, battle: Battle) -> Accepted:
    """Works out the battle's status from what its two sides now say."""
    for side, objection in list(battle.objections.items()):
        theirs = battle.reports.get(battle.opponent(side) or "")
        # To dispute one winner is to name the other, so a change of winner brings agreement.
        if theirs and theirs.winner != objection.winner:
            del battle.objections[side]
            battle.reports[side] = theirs
    reports = sorted(battle.reports.values(), key=lambda r: (r.score is None, r.source.entry))
    if len({r.winner for r in reports}) > 1 or (reports and battle.objections):
        decide(state, battle, "disputed", None)
        return Accepted("disputed", battle=battle.number)
    decide(state, battle, "played" if reports else "pending", reports[0] if reports else None)
    return Accepted("reported", battle=battle.number)


def retract(state: Campaign, ref: str) -> None:
    """Takes back what a message said of any battle that no summary has announced."""
    for battle in state.current:
        if _not_in_play(state, battle):
            continue
        if battle.result and battle.result.source.ref == ref:
            battle.final = False
        battle.reports = {n: r for n, r in battle.reports.items() if r.source.ref != ref}
        battle.objections = {n: r for n, r in battle.objections.items() if r.source.ref != ref}
        if not battle.final:
            weigh(state, battle)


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
    ruling = Report(winner, score, source)
    if battle.closed_in is None:
        decide(state, battle, "played", ruling)
    elif refusal := correct(state, battle, ruling, remedy, source):
        return refusal
    battle.final = True
    return Accepted("reported", battle=battle.number)
