"""Keeps a post from being merged into our last one where the forum would cut the two short."""

from daemon.books.campaign import Books
from daemon.cycle.threads import MERGE_MARKER, KnownPosts
from daemon.forum.errors import RefusedError
from daemon.forum.protocol import Forum
from rules.facts.journal import numbered, versions
from rules.facts.messages import Message, Sent


def check_room(books: Books, forum: Forum, thread: int, text: str) -> None:
    """Refuses a text that would be merged into a post with too little room for it.

    No page says whether a thread merges posts, so it is known only from an earlier merge.
    """
    journal = books.journal()
    for last in KnownPosts(journal).standing_in(thread)[-1:]:
        written = versions(journal, f"post:{last}")
        first, shown = written[0], written[-1].text
        markers = [marker[0] for marker in MERGE_MARKER.finditer(shown)]
        if not (isinstance(first, Message) and first.official and markers):
            return
        # The forum also stores the tags, which only the texts that we sent still have.
        sent = [entry.text for _, entry in numbered(journal, Sent) if entry.posts == (last,)]
        held = max(shown, "\n".join([*sent, *markers]), key=len)
        if len(forum.split(f"{held}\n{text}")) > 1:
            raise RefusedError(
                f"The forum would merge it into post {last}, and cut it short there. "
                f"Have someone post in thread {thread} from another account."
            )
