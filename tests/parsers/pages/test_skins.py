import re

import pytest

from parsers.pages import PageError, read_page
from tests.parsers.pages import builders
from tests.parsers.pages.builders import JUMP, LOGIN, Post, letter, mailbox, page, page_bar, thread
from tests.parsers.pages.sites import SITES, skinned

QUOTE = "<div class='quote'><b>Bitė rašė:</b><br>Puolu Arą</div>"
CODE = "<div class='code_bbcode'><div>Kodas</div><div><code>Fusilier 10</code></div></div>"
POSTS = [
    Post(501, f"{QUOTE}Ginuosi", edited="2011-04-24 08:00", signature="Puolu visus"),
    Post(503, f"Sąrašas:{CODE}", signature="2011-01-01 10:00"),
    Post(504, "<div class='quote'>Puolu Bitę</div>"),
]
SECTIONS = b"<select name='jump_id'><option value='54' selected>Infinity</option></select>"
SKINS = [
    "anchors",
    "classes",
    "tables",
    "anchors classes rules",
    "anchors classes comments",
    "anchors classes comments tables labels",
]


def stock(posts=POSTS, current=2, **frame):
    bar = page_bar(7, "viewthread.php?thread_id=12", current, 3)
    data = thread(posts, rowstart=(current - 1) * 20, bar=bar, **frame)
    data = data.replace(b"<a href='viewforum", b"<a href='index.php'>K</a> <a href='viewforum")
    caption = b"<tr><td><div class='forum_thread_title'><b>Kampanija</b></div></td></tr>"
    data = data.replace(b"<div class='forum_thread_title'>Kampanija</div>", b"")
    return data.replace(b"_table'>", b"_table'>" + caption * bool(posts)).replace(
        JUMP.encode(), SECTIONS
    )


@pytest.mark.parametrize("changes", SKINS)
@pytest.mark.parametrize("respell", [bytes, SITES["prefix"].page], ids=["stock", "respelt"])
def test_a_skinned_thread_reads_as_the_stock_one(changes, respell):
    data = respell(stock())
    read, expected = read_page(skinned(data, changes)), read_page(data)
    assert [m.body.text for m in read.messages] == ["Ginuosi", "Sąrašas:\n\nFusilier 10", ""]
    assert read == expected
    assert read.thread.section_address == expected.thread.section_address
    assert read.paging.address == expected.paging.address


@pytest.mark.parametrize("changes", SKINS)
def test_past_its_end_a_skinned_thread_has_no_posts(changes):
    read = read_page(skinned(stock([], current=4), changes))
    assert (read.kind, read.messages) == ("thread", ())


def test_a_post_in_a_block_of_its_own_is_read_up_to_the_forums_comment():
    post = (
        f"<article id='post_5'><footer>{Post.time} {Post.author}</footer>"
        f"<section>{QUOTE}Ginuosi<!--sub_forum_post_message-->Puolu visus</section></article>"
    )
    (read,) = read_page(page(post)).messages
    assert (read.id, read.author.id, read.body.text) == (5, 7, "Ginuosi")


def test_a_button_tells_the_id_where_the_anchor_holds_the_position():
    data = skinned(stock(POSTS[:1])).replace(b"p501", b"p21")
    with pytest.raises(PageError, match="does not tell the posts' ids"):
        read_page(data)
    button = b"<a href='print.php?type=F&amp;post=501'></a><a href='../messages"
    assert read_page(data.replace(b"<a href='../messages", button)).messages[0].id == 501


def test_a_post_without_an_anchor_is_an_error_and_not_a_deletion():
    with pytest.raises(PageError, match="a post that has no id"):
        read_page(skinned(stock()).replace(b"<a id='p503'>#22</a>", b""))


def test_a_skin_that_boxes_an_authors_own_words_is_an_error():
    with pytest.raises(PageError, match="words from a quote"):
        read_page(skinned(stock([Post(html="<div class='text'>Puolu</div>")])))


def test_an_edit_notice_that_runs_on_from_the_text_is_an_error():
    with pytest.raises(PageError, match="where an author's words end"):
        read_page(skinned(stock(), "anchors classes comments rules"))


@pytest.mark.parametrize("side", ["", LOGIN])
@pytest.mark.parametrize("cell", [b"span", b"td"])
def test_posts_with_nothing_to_know_them_by_are_an_error(side, cell):
    data = re.sub(rb"<a id='post_\d+'>#\d+</a>", b"", stock(current=3, side=side, can_reply=False))
    with pytest.raises(PageError, match="looks like a thread"):
        read_page(skinned(re.sub(rb"\btd\b", cell, data)))


def test_a_skin_of_version_9_is_an_error_and_not_an_empty_thread():
    data = thread([Post()], 9).replace(b"post-", b"x-")
    with pytest.raises(PageError, match="looks like a thread"):
        read_page(skinned(data, "anchors"))


def test_comments_on_the_news_are_not_a_thread():
    assert read_page(page("<a name='comments'></a><a id='c5'>#1</a>")).kind == "other"


@pytest.mark.parametrize(
    "data",
    [
        mailbox([(2, "Ėjimas", True), (1, "Labas", False)]),
        letter(POSTS[0]),
        builders.section(),
    ],
    ids=["mailbox", "message", "section"],
)
def test_the_other_pages_read_as_the_stock_ones(data):
    assert read_page(skinned(data)) == read_page(data)
