"""A thread of versions 6, 7 and 8, in the stock markup or in a skin of the site's own."""

from bs4 import Tag

from parsers.pages import refusals
from parsers.pages.address import parameter
from parsers.pages.document import Document
from parsers.pages.model import Page, PageError
from parsers.pages.phpfusion import breadcrumbs, navigation
from parsers.pages.phpfusion.tables import skin, skin_text
from parsers.pages.phpfusion.tables.post import (
    PostParts,
    end_of_body,
    identified,
    layout,
    layout_of_6,
    read_post,
)
from parsers.pages.tree import classes, href, tags, text_of

_STOCK_BODY = "forum_thread_user_post"


def read(document: Document) -> Page | None:
    """Reads a thread whose posts have the stock anchors, or others that show their positions."""
    marks = [tag for _, tag in document.numbered("post_")] or navigation.labels(document)
    return _thread(document, marks) if marks else None


def read_unmarked(document: Document) -> Page | None:
    """Reads a page that only its frame shows to be a thread. Past the end it has no posts."""
    if not _is_thread_page(document):
        return None
    area = breadcrumbs.area(document)
    if marks := skin.other_marks(document, area):
        return _thread(document, marks)
    page = _thread(document, [])
    document.set_aside(filter(None, [breadcrumbs.trail(document)]))
    is_early = page.paging.rowstart < page.paging.last_rowstart
    if is_early or document.comment("forum_thread_prepost_1") or skin.shows_dates(document, area):
        raise PageError(refusals.UNKNOWN_THREAD)
    return page


def _is_thread_page(document: Document) -> bool:
    """Tells whether the page's frame is that of a thread.

    The reply form repeats posts without ids, but has no list of forums to jump to.
    """
    jump = breadcrumbs.jump_list(document)
    if any(parameter(href(link), "quote|nr") for link in document.links):
        return True
    if document.elements("textarea") and not jump:
        return False
    if document.classed("forum_thread_table", _STOCK_BODY) or document.comment("pre_forum_thread"):
        return True
    if not jump:
        return False
    if breadcrumbs.trail(document):
        return breadcrumbs.ends_in_link(document)
    return skin.shows_dates(document, breadcrumbs.area(document))


def _thread(document: Document, marks: list[Tag]) -> Page:
    """Reads the post at each of these marks, and what surrounds the posts."""
    stock_ids = {id(tag): number for number, tag in document.numbered("post_")}
    # Version 7.01 brought this class, and then one for signatures.
    marks_signatures = bool(document.classed("forum_thread_post_date"))
    found = _find_posts(document, marks, stock_ids)
    posts = [identified(post, found) for post in found]
    ids = (
        skin.post_ids(posts) if posts and not stock_ids else [stock_ids[id(p.mark)] for p in posts]
    )
    is_stock = all(("tbl1" if p.is_of_6 else _STOCK_BODY) in classes(p.text) for p in posts)
    if is_stock:
        ends = [end_of_body(post.text) for post in posts]
    else:
        ends = skin_text.restore_posts(posts)
        _check_all_read(document, posts[0].rows[0])
    messages = tuple(
        read_post(number, post, end, marks_signatures=is_stock and marks_signatures)
        for number, post, end in zip(ids, posts, ends, strict=True)
    )
    area = breadcrumbs.area(document, *(post.rows[0] for post in posts[:1] + posts[-1:]))
    label = text_of(marks[0]) if marks else ""
    return navigation.read_thread(document, _title(document, posts), messages, label, area)


def _find_posts(document: Document, marks: list[Tag], ids: dict[int, int]) -> list[PostParts]:
    """Finds the post at each mark, and raises unless those are all that the page shows."""
    posts = []
    # What looks like a mark in a post that was just found is its author's.
    for mark in filter(document.is_own, marks):
        post = layout_of_6(mark) or layout(mark) or skin.free_layout(mark, marks)
        if post is None:
            raise PageError(
                refusals.unknown_post(ids[id(mark)]) if ids else refusals.UNKNOWN_THREAD
            )
        document.set_aside(post.rows)
        posts.append(post)
    # Each post that is left still shows its text, or in version 6 its author's cell.
    if left := document.classed(_STOCK_BODY) or document.elements("td", rowspan="3", width="145"):
        raise PageError(refusals.posts_missed(len(posts) + len(left), len(posts)))
    return posts


def _check_all_read(document: Document, first: Tag) -> None:
    """Refuses a page that has a row left like the `first` of a post. It is one without a mark."""
    for row in tags(first.parent.contents if first.parent else (), first.name):
        is_alike = classes(row) == classes(first) and len(row.contents) == len(first.contents)
        if is_alike and document.is_own(row) and skin.shows_dates(document, row):
            raise PageError(refusals.POST_WITHOUT_ID)


def _title(document: Document, posts: list[PostParts]) -> str:
    """Returns the thread's title.

    Version 6 has a subject beside each anchor. A skin's is in bold above the first post.
    """
    titles = document.classed("forum_thread_title")
    if posts and not titles:
        post = posts[0]
        above = post.rows[0].find_previous_sibling()
        title = post.mark.parent if post.is_of_6 else above and above.find(("strong", "b"))
        titles = [title] if isinstance(title, Tag) else []
    document.set_aside(titles)
    return text_of(titles[0]) if titles else ""
