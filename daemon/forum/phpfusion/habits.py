"""What PHP-Fusion does in its own way, and its stock addresses."""

import re
from dataclasses import replace

from daemon.forum.common.addresses import Layout, Purpose
from daemon.forum.protocol import Habits

# "Merged on <date>:" in any language.
_MERGE_MARKER = re.compile(
    r"\n\n(?P<line>(?=.*(?:\d{4}|\d:\d\d))[^\d\n]{1,40}(?:\d{1,4}[^\d\n]{1,15}){1,6}\d{1,4}"
    r"[^\d\n]{0,5}:)$",
    re.MULTILINE,
)

HABITS = Habits(
    merge_marker=_MERGE_MARKER,
    opening_marks_read=True,
    holds_mail=False,
    one_login=True,
    one_flood_timer=False,
    password_tries=3,
)

_STOCK: dict[Purpose, tuple[str, ...]] = {
    "thread": ("forum/viewthread.php?thread_id={thread}",),
    "section": ("forum/viewforum.php?forum_id={section}",),
    "reply": ("forum/post.php?action=reply&forum_id={section}&thread_id={thread}",),
    "index": ("forum/index.php",),
    "login": ("login.php", "./"),
    "mailbox": ("messages.php",),
    "profile": ("profile.php?lookup={member}",),
    "front": ("index.php",),
    "maintenance": ("maintenance.php",),
}
_STOCK_OF_9: dict[Purpose, tuple[str, ...]] = _STOCK | {
    "thread": ("infusions/forum/viewthread.php?thread_id={thread}",),
    "section": ("infusions/forum/index.php?viewforum&forum_id={section}",),
    "reply": ("infusions/forum/viewthread.php?action=reply&forum_id={section}&thread_id={thread}",),
    "index": ("infusions/forum/index.php",),
}
_BY_PARAMETER: dict[Purpose, tuple[Purpose, str]] = {
    "page": ("thread", "rowstart={offset}"),
    "newest": ("thread", "pid=2147483647"),
    "inbox": ("mailbox", "folder=inbox"),
    "archive": ("mailbox", "folder=archive"),
    "outbox": ("mailbox", "folder=outbox"),
    "compose": ("mailbox", "msg_send=0"),
}
_BY_PARAMETER_ON_9: dict[Purpose, tuple[Purpose, str]] = _BY_PARAMETER | {
    "newest": ("thread", "sort_post=latest"),
    "compose": ("mailbox", "msg_send=new"),
}

BEFORE_9 = Layout(
    stock=_STOCK,
    by_parameter=_BY_PARAMETER,
    thread_parameter="thread_id",
    display_parameters=("rowstart", "pid", "highlight", "sort_post"),
    password_field="user_pass",
)
OF_9 = replace(BEFORE_9, stock=_STOCK_OF_9, by_parameter=_BY_PARAMETER_ON_9)
