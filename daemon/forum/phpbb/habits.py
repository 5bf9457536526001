"""What phpBB does in its own way, and its stock addresses."""

from daemon.forum.common.addresses import Layout
from daemon.forum.protocol import NO_MARKER, Habits

HABITS = Habits(
    merge_marker=NO_MARKER,
    opening_marks_read=False,
    holds_mail=True,
    one_login=False,
    one_flood_timer=True,
    # After a third wrong one, even the right password needs a captcha.
    password_tries=2,
)

LAYOUT = Layout(
    stock={
        "thread": ("viewtopic.php?t={thread}",),
        "page": ("viewtopic.php?t={thread}&start={offset}",),
        "section": ("viewforum.php?f={section}",),
        "reply": (
            "posting.php?mode=reply&f={section}&t={thread}",
            "posting.php?mode=reply&t={thread}",
        ),
        "login": ("ucp.php?mode=login",),
        "mailbox": ("ucp.php?i=pm",),
        "profile": ("memberlist.php?mode=viewprofile&u={member}",),
    },
    by_parameter={"compose": ("mailbox", "mode=compose")},
    thread_parameter="t",
    display_parameters=("start", "sid", "p", "f", "hilit", "view", "st", "sk", "sd"),
    password_field="password",
)
