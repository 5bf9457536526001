"""What a player may write about besides his moves: letters for the master, and queries."""

from typing import Literal

Topic = Literal[
    "leave",
    "quit",
    "postpone",  # a battle, or the deadline
    "no_show",  # or a game that was called off
    "words",  # anything else about the campaign that is meant for the master
    "wrote",  # no move was found, but its author has yet to declare
    "thread",  # he has written in a new thread, which is not watched
]
"""Why the master should see a letter. The first five are told by its words."""

Query = Literal["points", "free", "deadline", "battle", "received"]
"""What a player can be told from public facts and his own move."""
