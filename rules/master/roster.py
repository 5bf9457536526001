"""A1 and A6: who plays, from signing up to quitting, and whose message is whose."""

from collections.abc import Iterable

from rules.facts.actions import Admit, Alias, ChangeForum, Deal, Leave, Link, Quit
from rules.facts.battle import Battle
from rules.facts.messages import Message
from rules.facts.pack import Amendment
from rules.facts.setup import Seat
from rules.facts.source import Source
from rules.moves.spoils import decide
from rules.moves.targets import displace, release, this_turn
from rules.state.campaign import Campaign, Player
from rules.state.holdings import transfer
from rules.state.outcomes import DONE, Cause, Refused, Verdict
from rules.state.records import Adjustment, Pool


def seat(state: Campaign, who: Seat, source: Source) -> None:
    """Add a player, with what the roster gives him."""
    state.players[who.name] = Player(
        who.name, source, who.aliases, who.account, who.victories, set(who.spent)
    )
    state.factions[who.name] = who.faction
    state.hands[who.name] = []
    if who.account:
        state.accounts[who.account] = who.name
    for resource in who.resources:
        transfer(state, resource, Pool.BOX, who.name, source)
    if who.adjustment:
        state.adjustments.append(
            Adjustment(state.turn, who.name, who.adjustment, "adjustment", source)
        )
    state.names_changed()


def identify(state: Campaign, author: str, account: int | None) -> str | None:
    """The player behind a forum account. A name counts only until his account is known."""
    if account in state.accounts:
        return state.accounts[account]
    folded = author.casefold()
    namesakes = (player for player in state.players.values() if player.name.casefold() == folded)
    player = state.players.get(author) or next(namesakes, None)
    return player.name if player and None in (account, player.account) else None


def without_account(state: Campaign) -> list[str]:
    """The players whose forum account is not known yet, but for the master himself."""
    unknown = (name for name in state.roster if not state.players[name].account)
    return [name for name in unknown if name != state.master.name]


def recognise(state: Campaign, message: Message) -> str | None:
    """The player or master who wrote it. Learns a player's account, and his new name."""
    if _is_masters(state, message):
        return state.master.name
    name = identify(state, message.author, message.author_id)
    if name is not None and message.author_id is not None:
        player = state.players[name]
        player.account = message.author_id
        state.accounts[message.author_id] = name
        if not _name_in_use(state, message.author):
            player.aliases += (message.author,)
            state.names_changed()
    return name


def _is_masters(state: Campaign, message: Message) -> bool:
    """Whether the master wrote it. His name counts only until his account is known."""
    account = message.author_id
    if account is None or state.master_account is None:
        named = message.author.casefold() == state.master.name.casefold()
        if named and account is not None:
            state.master_account = account
        return named or message.official
    return account == state.master_account or message.official


def _name_in_use(state: Campaign, name: str) -> bool:
    if name in state.players:
        return True
    names = (n for p in state.players.values() for n in (p.name, *p.aliases))
    return name.casefold() in {n.casefold() for n in (state.red_hand, state.master.name, *names)}


def unknown_resource(state: Campaign, resources: Iterable[str]) -> Refused | None:
    """Returns a refusal if the pack lacks any of these resources."""
    unknown = next((name for name in resources if name not in state.pack.catalogue), None)
    return None if unknown is None else Refused(Cause.UNKNOWN_RESOURCE, unknown)


def admit(state: Campaign, action: Admit, source: Source) -> Verdict:
    name = action.player
    if action.returning and name in state.players and not state.plays(name):
        return _readmit(state, action, source)
    taken = name == state.red_hand or identify(state, name, None) is not None
    if taken or action.account in state.accounts:
        return Refused(Cause.NAME_IN_USE, name)
    if refusal := unknown_resource(state, action.resources):
        return refusal
    who = Seat(
        name=name, faction=action.faction, account=action.account, resources=action.resources
    )
    seat(state, who, source)
    return DONE


def _readmit(state: Campaign, action: Admit, source: Source) -> Verdict:
    if refusal := unknown_resource(state, action.resources):
        return refusal
    player = state.players[action.player]
    player.estate, player.joined = None, source
    state.factions[player.name] = action.faction or state.factions[player.name]
    for resource in action.resources:
        transfer(state, resource, Pool.BOX, player.name, source)
    state.names_changed()
    return DONE


def link(state: Campaign, action: Link, _: Source) -> Verdict:
    if not state.plays(action.player):
        return Refused(Cause.UNKNOWN_PLAYER, action.player)
    if (owner := state.accounts.get(action.account, action.player)) != action.player:
        return Refused(Cause.NAME_IN_USE, owner)
    state.accounts = {number: n for number, n in state.accounts.items() if n != action.player}
    state.accounts[action.account] = action.player
    state.players[action.player].account = action.account
    return DONE


def forget_accounts(state: Campaign, _: ChangeForum, __: Source) -> Verdict:
    state.accounts, state.master_account = {}, None
    for player in state.players.values():
        player.account = None
    return DONE


def hand_out(state: Campaign, action: Deal, source: Source) -> Verdict:
    if state.phase != "registration" or state.dealt:
        return Refused(Cause.ALREADY_DEALT)
    for player, hand in action.hands.items():
        if not state.plays(player):
            return Refused(Cause.UNKNOWN_PLAYER, player)
        if refusal := unknown_resource(state, hand):
            return refusal
    for player, hand in action.hands.items():
        for resource in hand:
            transfer(state, resource, Pool.BOX, player, source)
    state.dealt, state.seed = source, action.seed
    state.deadline, state.extension = None, None
    return DONE


def add_alias(state: Campaign, action: Alias, _: Source) -> Verdict:
    if action.name in state.players:
        if _name_in_use(state, action.alias):
            return Refused(Cause.NAME_IN_USE, action.alias)
        state.players[action.name].aliases += (action.alias,)
    elif resource := state.pack.catalogue.get(action.name):
        names = (n.casefold() for r in state.pack.resources for n in (r.name, *r.aliases))
        if action.alias.casefold() in names:
            return Refused(Cause.NAME_IN_USE, action.alias)
        renamed = resource.but(aliases=(*resource.aliases, action.alias))
        state.pack = state.pack.amended(Amendment(resources=(renamed,)))
    else:
        return Refused(Cause.UNKNOWN_PLAYER, action.name)
    state.names_changed()
    return DONE


def grant_leave(state: Campaign, action: Leave, _: Source) -> Verdict:
    name = action.player
    if not state.plays(name):
        return Refused(Cause.UNKNOWN_PLAYER, name)
    if state.in_planning:
        if any(name in battle.sides for battle in this_turn(state)) and not action.overrule:
            return Refused(Cause.HAS_BATTLES, name, can_overrule=True)
        _leave_planning(state, name, Cause.TARGET_ON_LEAVE)
    state.players[name].leave.add(state.leave_turn)
    return DONE


def _leave_planning(state: Campaign, name: str, cause: Cause | None) -> None:
    """Strikes out his attacks and, if there is a `cause` to give his attacker, those on him."""
    state.planning.claims.pop(name, None)
    state.planning.deflected.pop(name, None)
    for battle in this_turn(state):
        if name in battle.claims:
            release(state, battle, name)
        elif battle.defender == name and cause:
            displace(state, battle, cause, ())


def let_go(state: Campaign, action: Quit, source: Source) -> Verdict:
    name = action.player
    if not state.plays(name):
        return Refused(Cause.UNKNOWN_PLAYER, name)
    stand_in = action.battles == "red_hand"
    if state.in_planning:
        _leave_planning(state, name, None if stand_in else Cause.UNKNOWN_PLAYER)
    for battle in state.current:
        if name in battle.sides and battle.undecided:
            _abandon(state, battle, name, stand_in)
    state.players[name].estate = action.resources
    state.names_changed()
    settle_estates(state, source)
    return DONE


def _abandon(state: Campaign, battle: Battle, name: str, stand_in: bool) -> None:
    opponent = battle.opponent(name)
    defends = battle.defender == name or battle.neutral
    if stand_in and defends and opponent and state.plays(opponent):
        battle.attacker, battle.defender = opponent, state.red_hand
        battle.reports, battle.objections = {}, {}
        decide(state, battle, "pending", None)
    else:
        decide(state, battle, "cancelled", None)


def settle_estates(state: Campaign, source: Source) -> None:
    """Clears the hands of those who quit, but for what a battle may yet move."""
    for name, player in state.players.items():
        if player.estate is None:
            continue
        free = list(state.hands[name])
        for battle in state.current:
            in_play = battle.closed_in is None and battle.status != "cancelled"
            his = battle.stake and name in (battle.stake.player, battle.winner)
            if in_play and his and battle.resource in free:
                free.remove(battle.resource)
        heir = Pool.NEUTRAL if player.estate == "neutral" else Pool.BOX
        for resource in free:
            transfer(state, resource, name, heir, source)
