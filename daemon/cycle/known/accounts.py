"""Whose a forum account is."""

from daemon.forum.protocol import Login, Member
from rules.master.roster import identify
from rules.state.campaign import Campaign


def is_account(author: Member, account: Member) -> bool:
    """Whether the two are one account: by their ids, or by name where either id is not known."""
    if author.id is not None and account.id is not None:
        return author.id == account.id
    return author.name.casefold() == account.name.casefold()


def player_behind(state: Campaign, member: Member) -> str | None:
    """Returns the player whose account this is, if any.

    Some forums list a message under a name alone, which may be a player's newer one.
    """
    name = identify(state, member.name, member.id)
    if name is None and member.id is None:
        name = next((n for n, p in state.players.items() if member.name in p.aliases), None)
    return name if name and state.plays(name) else None


def is_masters(state: Campaign, login: Login, author: Member) -> bool:
    """Whether an account is the one that the daemon uses, or the master's own."""
    master = Member(state.master.name, state.master_account)
    return is_account(author, login.account) or is_account(author, master)
