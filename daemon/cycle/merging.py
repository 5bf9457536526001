"""Our own posts on a forum that merges a reply into its author's last post."""

from dataclasses import replace
from datetime import UTC, timedelta, tzinfo

from daemon.books.campaign import Books
from daemon.cycle.whereabouts import known_posts
from daemon.forum.errors import RefusedError
from daemon.forum.protocol import Forum, Post
from parsers.pages.dates import read_dates
from rules.facts.journal import numbered, versions
from rules.facts.messages import Message, Sent
from rules.facts.text import Translatable

_MOST_OFFSET = timedelta(hours=14)


def check_room(books: Books, forum: Forum, thread: int, text: str) -> None:
    """Refuses a text that would be merged into a post with too little room for it.

    No page says whether a thread merges posts, so it is known only from an earlier merge.
    """
    journal = books.journal()
    for last in known_posts(books).standing_in(thread)[-1:]:
        written = versions(journal, f"post:{last}")
        first, shown = written[0], written[-1].text
        markers = [marker[0] for marker in forum.habits.merge_marker.finditer(shown)]
        if not (isinstance(first, Message) and first.official and markers):
            return
        # The forum also stores the tags, which only the texts that we sent still have.
        sent = [entry.text for _, entry in numbered(journal, Sent) if entry.posts == (last,)]
        held = max(shown, "\n".join([*sent, *markers]), key=len)
        if len(forum.split(f"{held}\n{text}")) > 1:
            raise RefusedError(
                Translatable(
                    "The forum would merge it into post {last}, and cut it short there. Have "
                    "someone post in thread {thread} from another account.",
                    last=last,
                    thread=thread,
                )
            )


def versions_of(post: Post, zone: tzinfo) -> list[Post]:
    """A post as it stood at first and after each merge, by the dates in its markers.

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
    if (
        post.edited_at
        and abs(offset := post.edited_at.replace(second=0) - times[-1]) <= _MOST_OFFSET
    ):
        times = [time + offset for time in times]
    bodies = [
        replace(post.body, text=post.body.text[:end], whole=post.body.whole[: marker.start()])
        for end, marker in zip(ends, markers, strict=True)
    ]
    merges = zip([*bodies, post.body], [None, *times], strict=True)
    return [replace(post, body=body, edited_at=at) for body, at in merges]
