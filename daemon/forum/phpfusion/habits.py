"""What PHP-Fusion does in its own way."""

import re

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
