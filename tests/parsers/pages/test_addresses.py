from dataclasses import replace

import pytest

from parsers.pages import PageError, read_page
from parsers.pages.model import Member, Paging, Thread
from tests.daemon.practice.club import Club
from tests.parsers.pages import builders
from tests.parsers.pages.builders import (
    LOGIN,
    VERSIONS,
    Post,
    letter,
    mailbox,
    page,
    page_bar,
    row,
    thread,
)
from tests.parsers.pages.sites import SITES, skinned

every_site = pytest.mark.parametrize("site", SITES.values(), ids=SITES)
every_version = pytest.mark.parametrize("version", VERSIONS)
FULL = [Post(n) for n in range(501, 521)]
INDEX = b"<a href='index.php'>Klubas</a> &raquo; <a href='viewforum"
TRACK = "<a href='postify.php?post=on&amp;forum_id=54&amp;thread_id=12'>Sekti</a>"


def with_index(data):
    return data.replace(b"<a href='viewforum", INDEX)


def bar(labels, lead="Puslapis 1 iš 2"):
    links = "".join(f"<a href='{address}'>{n}</a>" for n, address in labels.items())
    return f"<div class='pagenav'>{lead}: {links}</div>"


@every_site
@every_version
@pytest.mark.parametrize("number", [12, 54, 20, 7, 2])
def test_a_thread_is_read_whatever_its_addresses_and_whichever_ids_coincide(site, version, number):
    pages = page_bar(version, "viewthread.php?thread_id=12", 1, 3)
    data = with_index(thread(FULL, version, bar=pages + TRACK)).replace(b"=12", b"=%d" % number)
    read = read_page(site.page(data))
    assert (read.thread, read.logged_in) == (Thread(number, 54, "Kampanija", True), True)
    assert read.thread.reply_address == site.address(f"post.php?action=reply&thread_id={number}")
    assert read.thread.section_address == site.address("viewforum.php?forum_id=54")
    assert read.thread.index_address == site.address("index.php")
    assert read.messages[0].author == Member("Aras", 7)
    assert read.messages[0].author.address == site.address("profile.php?lookup=7")
    assert read.paging == Paging(0, 40, 20)
    third = site.address(f"viewthread.php?thread_id={number}&rowstart=40")
    assert read.paging.address.format(offset=40) == third


@every_site
@pytest.mark.parametrize("number", [12, 13, 2, 40])
@pytest.mark.parametrize(("current", "start", "shown"), [(1, 0, 20), (1, 17, 13), (2, 20, 10)])
def test_a_single_page_link_gives_the_pattern(site, number, current, start, shown):
    address = f"viewthread.php?thread_id={number}"
    pages = page_bar(7, address, current, 2)
    data = thread(FULL[:shown], rowstart=start, bar=pages, can_reply=False)
    paging = read_page(site.page(data)).paging
    assert (paging.rowstart, paging.last_rowstart) == (start, 20)
    assert paging.address.format(offset=60) == site.address(f"{address}&rowstart=60")


@pytest.mark.parametrize(
    ("pages", "start", "paging"),
    [
        (bar({2: "/t/12/2#top"}), 0, Paging(0, 20, 20)),
        (bar({1: "/t/12/1"}, "Puslapis 2 iš 2"), 20, Paging(20, 20, 20)),
        (bar({1: "/t/12", 3: "/t/12/3"}, "Puslapis 2 iš 3"), 20, Paging(20, 40, 20)),
        (bar({2: "/t/12/2", 3: "/t/12/3"}, "Puslapiai"), 0, Paging(0, 40, 20)),
    ],
)
def test_addresses_may_count_pages(pages, start, paging):
    read = read_page(thread(FULL, rowstart=start, bar=pages))
    assert (read.paging, read.paging.address) == (paging, "/t/12/{page}")


def test_the_first_thread_is_not_taken_for_the_first_page():
    pages = bar({1: "/t/1"}, "Puslapis 2 iš 2")
    data = thread([Post()], rowstart=20, bar=pages).replace(b"=12", b"=1")
    assert read_page(data).paging.address is None


def test_the_digits_of_a_title_are_neither_an_id_nor_an_offset():
    pages = bar({2: "/view/12/%C4%97jimas-20-row-20"})
    data = thread(FULL, 9, bar=pages, can_reply=False).replace(b"Kampanija", "Ėjimas 20".encode())
    read = read_page(SITES["dashes"].page(data))
    assert (read.thread.id, read.paging.address) == (12, "/view/12/%C4%97jimas-20-row-{offset}")


@every_site
def test_a_thread_that_names_itself_nowhere_has_no_id(site):
    side = "<a href='viewthread.php?thread_id=99'>Kita tema</a>"
    assert read_page(site.page(thread([Post()], can_reply=False, side=side))).thread.id is None


@pytest.mark.parametrize(
    ("address", "name", "number"),
    [
        ("/profile/4/tomas1987", "tomas1987", 4),
        ("/profile-6/%C5%BEalias-orkas-2", "Žalias Orkas 2", 6),
        ("/profile/7/7-aras", "7 Aras", 7),
        ("/40k/narys/9", "Nomade_9", 9),
        ("/2011/narys/9", "Nomade_9", 9),
        ("/narys/5/40k", "Aras", 5),
        ("/u5", "u5", 5),
        ("http://w40.example:81/narys/5", "Aras", 5),
        ("/profile/7/ivan2", "Иван2", None),
        ("/profile/7/77", "77", None),
        ("/40k/profile.php?lookup=", "Aras", None),
    ],
)
def test_a_member_has_the_right_id_or_none(address, name, number):
    post = Post(author=f"<a href='{address}'>{name}</a>")
    assert read_page(thread([post], 9)).messages[0].author == Member(name, number)


@every_site
def test_a_banned_author_is_known_by_a_button_spelt_like_the_others(site):
    head, _, tail = thread([Post(1), Post(2, author="Bitė")]).rpartition(b"msg_send=7")
    assert read_page(site.page(head + b"msg_send=8" + tail)).messages[1].author == Member("Bitė", 8)


@every_site
@pytest.mark.parametrize(
    "link",
    [
        TRACK,
        "<a href='post.php?action=edit&amp;forum_id=54&amp;thread_id=12'>Keisti</a>",
        "<a href='post.php?action=reply&amp;thread_id=12&amp;quote=501'>Cituoti</a>",
    ],
)
def test_no_other_button_is_taken_for_the_reply_link(site, link):
    side = "<a href='/view/9/reply'>reply</a>"
    data = thread([Post()], bar=f"<!--pre_forum_buttons-->{link}", can_reply=False, side=side)
    read = read_page(site.page(data))
    assert (read.thread.can_reply, read.thread.reply_address) == (False, None)


@pytest.mark.parametrize(
    "buttons",
    [
        "<p><!--post_forum_buttons--><a href='/nauja/54'>A</a><a href='/atsakyti/54/12'>B</a></p>",
        "<a href='/atsakyti/54/12'><img src='themes/x/forum/reply.gif'></a>",
    ],
)
def test_the_reply_button_is_also_known_by_its_place_or_picture(buttons):
    read = read_page(thread([Post()], bar=buttons, can_reply=False))
    assert read.thread.reply_address == "/atsakyti/54/12"


def test_a_quick_reply_form_is_enough_to_reply():
    form = "<form action='/t/12'><textarea></textarea><input name='postreply'></form>"
    found = read_page(thread([Post()], bar=form, can_reply=False)).thread
    assert (found.can_reply, found.reply_address) == (True, None)


@every_site
@pytest.mark.parametrize("version", [6, 7])
@pytest.mark.parametrize("ids", [[12], [54], [12, 54, 40, 2011]])
def test_a_section_tells_each_threads_id_and_address(site, version, ids):
    addresses = [f"viewthread.php?thread_id={number}" for number in ids]
    rows = (row("", f"<a href='{a}'>Ėjimas 12</a>", "", "9", "3", Post.time) for a in addresses)
    content = (
        f"<p class='smallalt'><a href='index.php'>Klubas</a> | Infinity</p><table>{''.join(rows)}"
        "</table><select name='jump_id'><option value='54' selected>Infinity</option></select>"
    )
    found = read_page(site.page(page(content, version))).threads
    assert [each.id for each in found] == ids
    assert [each.address for each in found] == list(map(site.address, addresses))


@every_site
def test_a_section_of_version_9_keeps_its_rows_page_bars_to_themselves(site):
    read = read_page(site.page(builders.section(9)))
    assert (read.threads[0].id, read.threads[0].last_post_id, read.paging) == (12, 548, Paging())


@every_site
@pytest.mark.parametrize("version", [7, 9])
def test_a_mailbox_tells_where_its_folders_and_messages_are(site, version):
    compose = b"<a href='messages.php?msg_send=0'>Nauja</a>"
    data = mailbox([(7, "Rezultatas 9/10", True)], version, folder="archive")
    data = data.replace(b"</ul>", compose + b"</ul>").replace(b"</tr>", compose + b"</tr>", 1)
    read = read_page(site.page(data))
    assert read.mailbox.folder == "archive"
    assert read.mailbox.addresses == {
        name: site.address(f"messages.php?folder={name}") for name in ("inbox", "archive", "outbox")
    }
    assert read.mailbox.compose_address == site.address("messages.php?msg_send=0")
    assert read.messages[0].address == site.address("messages.php?folder=archive&msg_read=7")


def test_tabs_without_the_softwares_words_are_in_its_order():
    data = mailbox([(7, "Labas", True)])
    for word, own in ((b"inbox", b"gautos"), (b"archive", b"siustos"), (b"outbox", b"senos")):
        data = data.replace(b"messages.php?folder=" + word, b"/" + own)
    found = read_page(data).mailbox
    assert found.folder == "inbox"
    assert found.addresses == {"inbox": "/gautos", "outbox": "/siustos", "archive": "/senos"}


@every_site
@pytest.mark.parametrize("number", [101, 7, 40])
@pytest.mark.parametrize("author", [Post.author, "Aras"])
def test_an_opened_message_is_not_taken_for_its_sender(site, number, author):
    data = letter(Post(number, author=author)).replace(b"msg_id", b"msg_send=7&amp;msg_id")
    data = data.replace(b"</form>", b"<a href='messages.php?folder=inbox'>Atgal</a></form>")
    assert read_page(site.page(data)).messages[0].id == number


def test_an_opened_message_whose_form_names_only_the_sender_is_an_error():
    data = letter(Post(101)).replace(b"messages.php?folder=inbox&amp;msg_id=101", b"/m/7/reply")
    with pytest.raises(PageError, match="does not tell its id"):
        read_page(data)


@pytest.mark.parametrize(
    ("link", "logged_in"),
    [
        ("<a href='/40k/iseiti-yes.html'>Išeiti</a>", True),
        ("<a href='/logout'>Logout</a>", True),
        ("<a href='/view/9/yes'>Yes!</a>", False),
        ("<a href='/profile/9/logout'>logout</a>", False),
        ("<a href='/eyes'>Akys</a>", False),
    ],
)
def test_a_respelt_logout_link_is_told_from_a_title(link, logged_in):
    assert read_page(page(side=LOGIN + link)).logged_in is logged_in


@pytest.mark.parametrize("root", ["", "../", "/sub/", "http://club.example/"])
def test_a_page_tells_its_root_its_base_and_its_links(root):
    data = page(head="<base href='/sub/'>").replace(b"src='", f"src='{root}".encode())
    read = read_page(data)
    assert (read.root, read.base, read.links) == (root, "/sub/", ("index.php?logout=yes",))


@pytest.mark.parametrize(
    ("style", "separator", "script", "release"),
    [
        ("tbl2", "::", b"jquery.js", "7.00"),
        ("tbl2 forum_breadcrumbs", "&raquo;", b"jquery.js", None),
        ("tbl2", "::", b"jquery/jquery.js", None),
    ],
)
def test_release_7_00_is_told_by_its_breadcrumbs(style, separator, script, release):
    trail = (
        f"<!--pre_forum--><div class='{style}'><a href='i'>Klubas</a> {separator} Infinity</div>"
    )
    assert read_page(page(trail).replace(b"jquery.js", script)).release == release


@pytest.fixture(scope="module")
def practice_pages():
    """Each kind of page of the practice forum, by its address, with what is read from it."""
    club = Club()
    for n in range(24):
        club.post(club.aras, f"[quote]Ginuosi[/quote]Nr. {n}")
    sent = club.send(club.aras, club.bite)
    browser = club.browser("Bitė")
    addresses = (
        club.thread_url,
        f"{club.thread_url}&rowstart=20",
        f"{club.thread_url}&rowstart=40",
        f"/forum/viewforum.php?forum_id={club.section}",
        "/messages.php?folder=inbox",
        "/messages.php?folder=archive",
        f"/messages.php?folder=inbox&msg_read={sent.id}",
    )
    served = {address: browser.get(address).data for address in addresses}
    return {address: (data, read_page(data)) for address, data in served.items()}


@every_site
@pytest.mark.parametrize("change", [bytes, skinned], ids=["stock", "skinned"])
def test_the_practice_forum_reads_the_same_at_any_address(practice_pages, site, change):
    for address, (data, expected) in practice_pages.items():
        read = read_page(change(site.page(data)))
        for name in ("kind", "logged_in", "messages", "thread", "threads", "paging", "mailbox"):
            found, wanted = getattr(read, name), getattr(expected, name)
            if name == "messages":
                found, wanted = ([replace(m, address=None) for m in ms] for ms in (found, wanted))
            assert found == wanted, (address, name)
