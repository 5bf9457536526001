"""Takes apart a post into which the forum has merged its author's later replies."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, timedelta, tzinfo

from daemon.forum.protocol import Post
from parsers.pages.dates import read_dates

_MOST_OFFSET = timedelta(hours=14)


def versions_of(post: Post, zone: tzinfo) -> list[Post]:
    """Returns a post as it stood at first and after each merge, by the dates in its markers.

    Anyone can forge a marker, so this is only for the master's own posts.
    """
    markers = list(post.merge_marker.finditer(post.body.whole))
    ends = [marker.start() for marker in post.merge_marker.finditer(post.body.text)]
    latest = post.edited_at or post.at
    dates = read_dates([m["line"] for m in markers], None, "lt", latest and latest.date()).times
    # A marker may show seconds, which the post's own time and its notice do not.
    times = [date.at.replace(second=0, tzinfo=zone).astimezone(UTC) for date in dates if date]
    if not times or not len(times) == len(markers) == len(ends):
        return [post]
    # The last merge left a notice, which shows how far the forum's zone is from the campaign's.
    offset = post.edited_at.replace(second=0) - times[-1] if post.edited_at else timedelta(0)
    if abs(offset) <= _MOST_OFFSET:
        times = [time + offset for time in times]
    bodies = [
        replace(post.body, text=post.body.text[:end], whole=post.body.whole[: marker.start()])
        for end, marker in zip(ends, markers, strict=True)
    ]
    merges = zip([*bodies, post.body], [None, *times], strict=True)
    return [replace(post, body=body, edited_at=at) for body, at in merges]


def merges_known(post: Post, known: str) -> int:
    """Counts the merges that a post and its known text share. The forum may have lost others."""
    old, new = (Counter(post.merge_marker.findall(text)) for text in (known, post.body.text))
    return (old & new).total()


def last_words(post: Post) -> str:
    """Returns what was last merged into a post, or else all of it."""
    return post.merge_marker.split(post.body.whole)[-1].strip()
