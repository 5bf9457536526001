"""The stock addresses of PHP-Fusion."""

from dataclasses import replace

from daemon.forum.common.addresses import Layout, Purpose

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
