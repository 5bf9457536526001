"""What the forum's addresses mean, in their plain and their search-friendly spelling."""

import re
from typing import get_args

from parsers.pages.model import Folder


def _either(parameter: str, *paths: str) -> re.Pattern[str]:
    """In `paths`, N stands for the wanted number."""
    spellings = "|".join((rf"[?&](?:{parameter})=N", *paths))
    return re.compile(spellings.replace("N", r"(\d{1,10})(?!\d)"))


MEMBER = re.compile(r"profile(?:\.php\?lookup=|[/-])(\d{1,10})(?!\d)")
FORUM = _either("forum_id", "forum/(?:browse|viewforum)/N")
THREAD = _either("thread_id", r"forum/thread/(?:view(?:-\d+)?/)?(?:\d+/)?N/")
PRINTED_THREAD = re.compile(
    r"print(?:\.php\?type=F&(?:thread|item_id)=|/F/(?:\d+/){1,2})(\d{1,10})(?!\d)"
)
RECIPIENT = _either("msg_send", "message/N/send", "send-message-to-N")
POST = _either("pid", "#post_N", "/view-N")
PRIVATE_MESSAGE = _either("msg_read|msg_id", "messages?/(?:inbox|archive|outbox)/N")
ROWSTART = _either("rowstart", "(?:-row-|/rows-|/rowstart/|/page/)N")
REPLY = re.compile(r"[?&]action=reply|forum/(?:\d+/)?(?:action/)?reply/")
LOGOUT = re.compile(r"[?&]logout=yes|/logout/?$")
_FOLDERS: dict[str, Folder] = {name: name for name in get_args(Folder)}
_FOLDER = re.compile(r"(?:[?&]folder=|\bmessages?/)([a-z]+)")


def number(pattern: re.Pattern[str], address: str) -> int | None:
    match = pattern.search(address)
    return int(match[match.lastindex or 0]) if match else None


def folder(address: str) -> Folder | None:
    match = _FOLDER.search(address)
    return _FOLDERS.get(match[1]) if match else None
