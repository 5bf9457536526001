"""The errors that every engine's client raises, so that each is worded once."""

from daemon.forum.common.site import PageView
from daemon.forum.errors import (
    LockedError,
    NoAccessError,
    OutcomeUnknownError,
    RefusedError,
    UnknownOffsetError,
    UnreadableError,
)
from daemon.forum.protocol import Folder
from rules.facts.text import Translatable


def unknown_zone() -> UnknownOffsetError:
    return UnknownOffsetError(
        Translatable("The forum does not tell in which time zone it shows times. Set time_zone.")
    )


def miscounted(view: PageView, listed: int, counted: int) -> UnreadableError:
    return view.unreadable(
        Translatable(
            "it lists {count} private messages, but counts {used}", count=listed, used=counted
        )
    )


def mail_gone(folder: Folder, mail_id: int) -> NoAccessError:
    return NoAccessError(
        Translatable(
            "Private message {mail_id} is no longer in the {folder}.",
            mail_id=mail_id,
            folder=folder,
        )
    )


def locked(thread: int, complaint: str = "") -> LockedError:
    return LockedError(
        Translatable(
            "Thread {thread} is locked, or this account may not reply in it.", thread=thread
        )
        + complaint
    )


def not_our_post(thread: int, post_id: int) -> RefusedError:
    return RefusedError(
        Translatable(
            "Thread {thread} has no post {post_id} of this account's.",
            thread=thread,
            post_id=post_id,
        )
    )


def unknown_outcome() -> OutcomeUnknownError:
    return OutcomeUnknownError(
        Translatable("The forum's answer does not tell whether it stored the message.")
    )
