import pytest

from parsers.pages import PageError, read_page
from parsers.pages.model import Member, Paging, Thread
from tests.parsers.pages import builders
from tests.parsers.pages.builders import LOGIN, VERSIONS, Post, page, page_bar, thread

every_version = pytest.mark.parametrize("version", VERSIONS)
ADDRESS = "viewthread.php?thread_id=12"


@every_version
def test_posts_are_read_in_page_order_without_signature_or_edit_notice(version):
    posts = [Post(9, "Vienas", edited="2011-04-24 08:00", signature="Puolu visus"), Post(4, "Du")]
    read = read_page(thread(posts, version))
    first, second = read.messages
    assert (read.kind, read.version) == ("thread", version)
    assert read.thread == Thread(12, 54, "Kampanija", can_reply=True)
    assert (first.id, first.author, first.body.whole) == (9, Member("Aras", 7), "Vienas")
    assert first.time.isoformat() == "2011-04-23T11:26"
    assert first.edited.isoformat() == "2011-04-24T08:00"
    assert (second.id, second.body.text, second.edited) == (4, "Du", None)


@every_version
def test_a_signature_cannot_pose_as_an_edit_notice(version):
    forged = (
        "Redagavo <a href='http://x/profile.php?lookup=1' target='_blank'>KM</a> 2011-01-01 10:00"
    )
    assert read_page(thread([Post(signature=forged)], version)).messages[0].edited is None


@every_version
def test_a_guest_reads_a_thread_beside_the_login_box(version):
    read = read_page(thread([Post()], version, can_reply=False, side=LOGIN))
    assert (read.kind, read.logged_in, read.thread.can_reply) == ("thread", False, False)


@every_version
def test_paging_gives_this_offset_the_last_one_and_the_size(version):
    bar = page_bar(version, ADDRESS, 2, 4, size=15)
    assert read_page(thread([Post()], version, rowstart=15, bar=bar)).paging == Paging(15, 45, 15)


@pytest.mark.parametrize("version", [7, 9])
def test_the_second_of_two_pages_takes_its_offset_from_the_first_post(version):
    bar = page_bar(version, ADDRESS, 2, 2, size=15)
    assert read_page(thread([Post()], version, rowstart=15, bar=bar)).paging == Paging(15, 15)


@every_version
def test_past_its_end_a_thread_has_no_posts(version):
    read = read_page(thread([], version))
    assert (read.kind, read.messages) == ("thread", ())


def test_a_banned_author_is_known_by_the_button_for_writing_to_him():
    assert read_page(thread([Post(author="Aras")])).messages[0].author == Member("Aras", 7)


@every_version
def test_a_post_whose_account_is_gone_does_not_stop_the_rest(version):
    posts = read_page(thread([Post(1, author=""), Post(2)], version)).messages
    assert [post.author.name for post in posts] == ["", "Aras"]


@pytest.mark.parametrize("address", ["profile/7/Aras", "../profile-7/aras"])
def test_search_friendly_profile_links_give_the_id(address):
    read = read_page(thread([Post(author=f"<a href='{address}'>Aras</a>")], 9))
    assert read.messages[0].author == Member("Aras", 7)


def test_a_theme_may_restyle_the_edit_notice_and_a_browser_drop_the_comments():
    data = thread([Post(edited="2011-04-24 08:00", signature="Puolu visus")], 8)
    data = data.replace(
        b"<!--sub_forum_post_message--><hr><span class='small'>", b"<p class='post-edited'>"
    )
    (post,) = read_page(data.replace(b"</span><hr>", b"</p><hr>")).messages
    assert (post.body.text, post.edited.isoformat()) == ("Puolu Bitę.", "2011-04-24T08:00")


def test_a_browser_moves_the_exact_time_out_of_the_tooltip():
    data = thread([Post()], 9).replace(b"title=", b"title='' data-original-title=")
    assert read_page(data).messages[0].time.isoformat() == "2011-04-23T11:26"


def test_an_attachment_is_neither_text_nor_an_edit_notice():
    attachment = f"<hr>{Post.author} prisegė: <a href='?getfile=5'>2011-04-01 10.00</a>"
    marker = "<!--sub_forum_post_message-->"
    data = thread([Post()]).replace(marker.encode(), (marker + attachment).encode())
    (post,) = read_page(data).messages
    assert (post.body.text, post.edited) == ("Puolu Bitę.", None)


def test_the_reply_form_which_repeats_posts_is_not_a_thread():
    preview = "<table class='forum_thread_table'><tr><td class='forum_thread_user_post'>Labas"
    assert read_page(page(f"<textarea></textarea>{preview}</td></tr></table>")).kind == "other"


@every_version
def test_a_post_without_its_id_is_an_error_and_not_a_deletion(version):
    data = thread([Post(1), Post(2)], version).replace(b"post_2", b"other")
    with pytest.raises(PageError, match="shows 2 posts, but 1 have an id"):
        read_page(data)


@pytest.mark.parametrize(
    "markup", ["<article id='post_5'>Labas</article>", "<a id='post_5'>#1</a>"]
)
def test_posts_in_unknown_markup_are_an_error(markup):
    with pytest.raises(PageError, match=r"unknown|not laid out"):
        read_page(page(markup))


@every_version
def test_a_section_lists_what_changes_with_a_new_post(version):
    read = read_page(builders.section(version))
    (row,) = read.threads
    assert (read.kind, read.paging) == ("section", Paging())
    assert (row.id, row.title, row.replies) == (12, "Kampanija", 47)
    assert (row.last_author, row.last_time.isoformat()) == (Member("Aras", 7), "2011-04-23T11:26")
    assert row.last_post_id == (548 if version == 9 else None)


@pytest.mark.parametrize(
    "reason",
    [
        "<a id='reason501'><strong>Priežastis</strong></a><div class='reason_div'>{}</div>",
        "<div class='edit_reason'><a href='#r'>Priežastis</a><div>{}</div></div>",
    ],
    ids=["7.02.00", "7.02.02"],
)
def test_an_edits_reason_is_neither_its_time_nor_the_authors_words(reason):
    below = "</span><br>" + reason.format("Puolu 2011-01-01 10:00")
    data = thread([Post(edited="2011-04-24 08:00")]).replace(b"</span>", below.encode())
    (post,) = read_page(data).messages
    assert (post.body.whole, post.edited.isoformat()) == ("Puolu Bitę.", "2011-04-24T08:00")


def test_a_moderators_reply_button_does_not_open_a_locked_thread():
    data = thread([Post()], 9).replace(b"<h2>", b"<h2><i class='fa fa-lock'></i>")
    found = read_page(data).thread
    assert (found.id, found.can_reply, found.reply_address) == (12, False, None)


@pytest.mark.parametrize("version", [7, 8, 9])
def test_an_edit_notice_tells_who_edited(version):
    editor = "<a href='../profile.php?lookup=3'>Moderatorius</a>"
    data = thread([Post(edited="2011-04-24 08:00"), Post(502)], version)
    data = data.replace(f"Redagavo {Post.author}".encode(), f"Redagavo {editor}".encode())
    edited, untouched = read_page(data).messages
    assert (edited.editor.name, edited.editor.id, untouched.editor) == ("Moderatorius", 3, None)
