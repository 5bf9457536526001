"""A thread of versions 6, 7 and 8, in the stock markup or in a skin of the site's own."""

from bs4 import Tag

from parsers.pages import links
from parsers.pages.content import Content
from parsers.pages.document import Document, attr, classes, words
from parsers.pages.model import PageError
from parsers.pages.phpfusion import navigation, posts, skin, skin_text
from rules.facts.text import Translatable

_UNKNOWN = Translatable("this looks like a thread, but its markup is unknown")
_STOCK_BODY = "forum_thread_user_post"


def read(document: Document) -> Content | None:
    """Reads a thread whose posts have the stock anchors, or others that show their positions."""
    if anchors := document.post_anchors:
        return _thread(document, [tag for _, tag in anchors], stock_anchors=True)
    marks = skin.labels(document)
    return _thread(document, marks) if marks else None


def read_unmarked(document: Document) -> Content | None:
    """Reads a page that only its frame shows to be a thread. Past the end it has no posts."""
    if not _is_thread_page(document):
        return None
    area = navigation.area(document)
    if marks := skin.other_marks(document, area):
        return _thread(document, marks)
    content = _thread(document, [])
    document.set_aside(filter(None, [navigation.trail(document)]))
    is_early = content.paging.rowstart < content.paging.last_rowstart
    if is_early or document.comment("forum_thread_prepost_1") or skin.shows_dates(document, area):
        raise PageError(_UNKNOWN)
    return content


def _is_thread_page(document: Document) -> bool:
    """Tells whether the page's frame is that of a thread.

    The reply form repeats posts without ids, but has no list of forums to jump to.
    """
    jump = navigation.jump_list(document)
    if any(links.parameter(attr(link, "href"), "quote|nr") for link in document.links):
        return True
    if document.named("textarea") and not jump:
        return False
    if document.classed("forum_thread_table", _STOCK_BODY) or document.comment("pre_forum_thread"):
        return True
    if not jump:
        return False
    if navigation.trail(document):
        return navigation.ends_in_link(document)
    return skin.shows_dates(document, navigation.area(document))


def _stock_bodies(document: Document) -> list[Tag]:
    """Finds one element of each unread post: its text, or in version 6 its author's cell."""
    return document.classed(_STOCK_BODY) or [
        td
        for td in document.named("td")
        if attr(td, "rowspan") == "3" and attr(td, "width") == "145"
    ]


def _thread(document: Document, marks: list[Tag], *, stock_anchors: bool = False) -> Content:
    stock_ids = {id(tag): number for number, tag in document.post_anchors}
    # Version 7.01 brought this class, and then one for signatures.
    marked = bool(document.classed("forum_thread_post_date"))
    found = _find_posts(document, marks, stock_ids if stock_anchors else None)
    layouts = [post for _, post in found]
    layouts = [posts.identified(post, layouts) for post in layouts]
    ids = (
        [stock_ids[id(m)] for m, _ in found] if stock_anchors or not found else skin.post_ids(found)
    )
    is_stock = all(("tbl1" if _is_of_6(p) else _STOCK_BODY) in classes(p.text) for p in layouts)
    if is_stock:
        ends = [posts.end_of_body(post.text) for post in layouts]
    else:
        ends = skin_text.restore_posts(layouts)
        _check_all_read(document, layouts)
    entries = [
        posts.read_post(number, post, end, marks_signatures=is_stock and marked)
        for number, post, end in zip(ids, layouts, ends, strict=True)
    ]
    area = navigation.area(document, *(post.rows[0] for post in layouts[:1] + layouts[-1:]))
    label = words(marks[0]) if marks else ""
    return navigation.thread(document, _title(document, found), entries, label, area)


def _find_posts(
    document: Document, marks: list[Tag], ids: dict[int, int] | None
) -> list[tuple[Tag, posts.PostParts]]:
    """Finds the post at each mark, and raises unless those are all that the page shows."""
    found: list[tuple[Tag, posts.PostParts]] = []
    for mark in marks:
        # What looks like a mark in a post that was just read is its author's.
        if document.is_own(mark):
            post = posts.layout_of_6(mark) or posts.layout(mark) or skin.free_layout(mark, marks)
            if post is None:
                raise posts.unknown_layout(ids[id(mark)]) if ids else PageError(_UNKNOWN)
            document.set_aside(post.rows)
            found.append((mark, post))
    if unread := len(_stock_bodies(document)):
        shown = len(found) + unread
        raise PageError(
            Translatable(
                "the thread shows {shown} posts, but {count} have an id",
                shown=shown,
                count=len(found),
            )
        )
    return found


def _is_of_6(post: posts.PostParts) -> bool:
    return len(post.rows) == 4


def _check_all_read(document: Document, layouts: list[posts.PostParts]) -> None:
    """Refuses a page on which a post was missed.

    A row like a post's first that is left over is a post without a mark.
    """
    first = layouts[0].rows[0]
    for row in first.parent.contents if first.parent else ():
        if isinstance(row, Tag) and document.is_own(row) and row.name == first.name:
            is_alike = classes(row) == classes(first) and len(row.contents) == len(first.contents)
            if is_alike and skin.shows_dates(document, row):
                raise PageError(Translatable("the thread shows a post that has no id"))


def _title(document: Document, found: list[tuple[Tag, posts.PostParts]]) -> str:
    """Returns the thread's title.

    Version 6 has a subject beside each anchor. A skin's is in bold above the first post.
    """
    titles = document.classed("forum_thread_title")
    if found and not titles:
        mark, post = found[0]
        above = post.rows[0].find_previous_sibling()
        title = mark.parent if _is_of_6(post) else above and above.find(("strong", "b"))
        titles = [title] if isinstance(title, Tag) else []
    document.set_aside(titles)
    return words(titles[0]) if titles else ""
