"""Reads a message as part of a conversation, around the reader of single messages.

`quoting` leaves the author's own words, and `phrases` finds the names and stock phrases in them.
`pointing` and `choosing` tell which choice they pick, `objecting` whether they object to a receipt,
and `settling` which earlier messages a move clears up. `reported` holds their score against the one
reported, and `extras` finds a second result or a fallback.
"""

from parsers.moves.answers.context import read_in_context

__all__ = ["read_in_context"]
