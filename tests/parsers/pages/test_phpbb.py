from datetime import UTC, datetime

import pytest

from parsers.pages import PageError, read_page
from parsers.pages.model import Member, Usage
from tests.parsers.pages import phpbb_builders as build
from tests.parsers.pages.phpbb_builders import DATE

PROFILE = "./memberlist.php?mode=viewprofile&amp;u=59&amp;sid=12ab34"
EDITED = 'Edited by <a href="./memberlist.php?u=2">Mod 1</a> on Tue Jan 12, 2027 1:00 am, 2 times'
STYLES = {
    "3.0 prosilver": (
        '<div id="p{n}" class="post"><div class="postbody"><h3><a href="#p{n}">Re</a></h3>'
        '<p class="author"><a href="./viewtopic.php?p={n}#p{n}"><img></a>by <strong>'
        '<a href="{profile}">Aras</a></strong> on {date} </p><div class="content"><blockquote>'
        "<div><cite>B wrote:</cite>Citata</div></blockquote>Puolu"
        '<dl class="codebox"><dt>Code: <a href="#">All</a></dt><dd><code>Uostą</code></dd></dl>'
        '</div><div class="notice">{edited}</div><div class="signature">Parašas</div></div>'
        '<dl class="postprofile"><dd>Joined: Sun Mar 01, 2020 9:00 am</dd></dl></div>'
    ),
    "subsilver2": (
        '<table><tr><td><a name="p{n}"></a><b class="postauthor">Aras</b></td><td><table><tr>'
        '<td class="gensmall"><div><b>Subject:</b> 2020-02-02 10:00</div><div><b>Posted:</b> {date}'
        '</div></td></tr></table></td></tr><tr><td class="profile"><span class="postdetails">'
        'Sun Mar 01, 2020 9:00 am</span></td><td><div class="postbody"><div class="quotetitle">B:'
        '</div><div class="quotecontent">Citata</div>Puolu<div class="codetitle">Code:</div>'
        '<div class="codecontent">Uostą</div></div><div class="postbody"><br>_________________<br>'
        'Parašas</div><span class="gensmall">{edited}</span></td></tr><tr><td>'
        '<div class="gensmall"><a href="{profile}"><img></a></div></td></tr></table>'
    ),
    "cards with rewritten addresses": (
        '<a id="p{n}"></a><article><header><h4>2020-02-02 10:00</h4>'
        '<a class="username" href="https://club.example/aras-u59.html">Aras</a>'
        '<span title="{date}">2 years ago</span></header><div class="post-content">'
        '<div class="content"><blockquote>Citata</blockquote>Puolu Uostą</div>'
        '<div class="notice"><small>{edited}</small></div><div id="sig{n}">Parašas</div></div>'
        "</article>"
    ),
    "a style's own names": (
        '<section id="post{n}"><aside class="postprofile"><dl><dt><a href="/member59.html">Aras</a>'
        '</dt><dd>Sun Mar 01, 2020 9:00 am</dd></dl></aside><div class="postbody"><i>{date}</i>'
        '<div class="post_text"><blockquote>Citata</blockquote>Puolu Uostą</div>'
        '<div class="notice">{edited}</div></div></section>'
    ),
    "a name that is a button, and a number in the byline": (
        '<div id="p{n}" class="post"><div class="postbody"><p class="author"><strong>#{n}</strong>'
        '<a href="#postform">Aras</a></p><div>{date}</div><div class="content">'
        '<blockquote>Citata</blockquote>Puolu <i id="p99">Uostą</i></div>'
        '<div class="notice">{edited}</div></div><dl class="postprofile"><dt><a href="{profile}">'
        "Aras</a></dt><dd>Sun Mar 01, 2020 9:00 am</dd></dl></div>"
    ),
    "a date in the heading, and a code box with its own caption": (
        '<div id="p{n}"><h4><a href="#p{n}">2020-02-02 10:00</a><small><a href="{profile}">Aras</a>'
        ' {date}</small></h4><div class="content"><blockquote>Citata</blockquote>Puolu'
        '<div class="codebox"><span>Code: <a href="#">All</a></span><code>Uostą</code></div></div>'
        '<div class="notice">{edited}</div></div>'
    ),
    "a date in the card": (
        '<div id="p{n}" class="post"><dl class="postprofile"><dt><a href="{profile}">Aras</a></dt>'
        '<dd>Sun Mar 01, 2020 9:00 am</dd><dd class="postdate">{date}</dd></dl>'
        '<div class="content"><blockquote>Citata</blockquote>Puolu Uostą</div>'
        '<div class="notice">{edited}</div></div>'
    ),
    "the card and the buttons inside the text's box": (
        '<div id="p{n}" class="post"><p class="author">{date}</p><div class="content">'
        '<div id="profile{n}">by <a href="{profile}">Aras</a> (3)</div>'
        '<ul class="post-buttons"><li>Quote</li></ul><blockquote>Citata</blockquote>Puolu Uostą'
        '</div><div class="notice">{edited}</div></div>'
    ),
    "version 2": (
        '<table><tr><td><span class="name"><a name="{n}"></a><b>Aras</b></span>'
        '<span class="postdetails">Joined: 01 Mar 2020</span></td><td><table><tr><td>'
        '<span class="postdetails">Posted: {date}<span>&nbsp;</span>Subject:</span></td></tr>'
        '<tr><td><span class="postbody"></span><table><tr><td>B wrote:</td></tr><tr>'
        '<td class="quote">Citata</td></tr></table><span class="postbody">Puolu Uostą<br>'
        '_________________<br>Parašas</span><span class="gensmall">{edited}</span></td></tr>'
        '</table></td></tr><tr><td><a href="{profile}"><img></a></td></tr></table>'
    ),
}


def read(html):
    return read_page(html.encode())


def only(html):
    [message] = read(html).messages
    return message


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("style", STYLES)
def test_posts_are_read_in_every_style(style, count):
    ids = list(range(7, 7 + count))
    posts = (STYLES[style].format(n=n, profile=PROFILE, date=DATE, edited=EDITED) for n in ids)
    page = read(build.thread(posts))
    assert (page.engine, [message.id for message in page.messages]) == ("phpbb", ids)
    for message in page.messages:
        assert message.author == Member("Aras", 59)
        assert message.time.isoformat() == "2027-01-11T12:05"
        assert message.editor == Member("Mod 1", 2)
        assert message.edited.isoformat() == "2027-01-12T01:00"
        assert (message.body.text.split(), message.body.quotes) == (["Puolu", "Uostą"], ("Citata",))


@pytest.mark.parametrize(
    ("language", "date"),
    [
        ("de", "Do 11. Mär 2027, 12:05"),
        ("fr", "jeu. 11 mars 2027 12:05"),
        ("nl", "do mrt 11, 2027 12:05 pm"),
        ("ru", "Чт мар 11, 2027 12:05"),
        ("zh-cmn-hans", "2027年3月11日, 12:05"),
        ("en", "March 11th, 2027, 12:05 pm"),
    ],
)
def test_dates_are_read_in_the_pages_language(language, date):
    message = only(build.thread([build.post(1, date=date)], language=language))
    assert message.time.isoformat() == "2027-03-11T12:05"


@pytest.mark.parametrize(("word", "month"), [("červen", 6), ("červenec", 7)])
def test_a_months_name_may_begin_anothers(word, month):
    post = build.post(1, date=f"11. {word} 2027 12:05")
    assert only(build.thread([post], language="cs")).time.at.month == month


def test_a_php_warning_before_the_page_does_not_hide_its_language():
    html = build.thread([build.post(1, date="11 мар 2027, 12:05")], language="ru")
    assert only(f"<b>Warning</b>: x<br>{html}").time.isoformat() == "2027-03-11T12:05"


@pytest.mark.parametrize("zone", ["Europe/Vilnius", "Europa/Vilna"])
@pytest.mark.parametrize("date", [DATE, "Yesterday, 12:05", "17 minutes ago"])
def test_the_exact_time_stands_in_for_a_relative_date(date, zone):
    post = build.post(1, date=date, exact="2027-01-11T10:05:30+00:00")
    time = only(build.thread([post], zone=zone)).time
    assert time.isoformat() == "2027-01-11T12:05"
    assert time.exact == datetime(2027, 1, 11, 10, 5, 30, tzinfo=UTC)


@pytest.mark.parametrize(("posted", "edited"), [("01/11", "02/03"), ("11/01", "03/02")])
def test_an_exact_time_settles_the_order_of_day_and_month_for_an_edit(posted, edited):
    notice = f'<div class="notice">{build.name("Aras")} {edited}/2027 10:00, 1 time</div>'
    exact = "2027-01-11T10:05:30+00:00"
    page = read(
        build.thread([build.post(1, date=f"{posted}/2027 12:05", exact=exact, below=notice)])
    )
    assert (page.messages[0].edited.isoformat(), page.date_ambiguous) == ("2027-02-03T10:00", False)


@pytest.mark.parametrize("box", ["notice", "foot"])
@pytest.mark.parametrize(
    "sentence", ["a {name} b {date}, c 2 d", "a {date} b {name}, c 2 d", "a 2 b {name} {date}-c"]
)
def test_an_edit_is_read_in_any_order_of_its_parts(sentence, box):
    notice = sentence.format(name=build.name("Bitė"), date="Tue Jan 12, 2027 1:00 pm")
    message = only(build.thread([build.post(1, below=f'<div class="{box}">{notice}</div>')]))
    assert (message.editor.id, message.edited.isoformat()) == (60, "2027-01-12T13:00")


def test_a_byline_below_the_text_is_no_edit():
    byline = f"<p>#1 {build.name('Aras')} {DATE}</p>"
    message = only(build.thread([f'<div id="p1"><div class="content">a</div>{byline}</div>']))
    assert (message.time.isoformat(), message.edited) == ("2027-01-11T12:05", None)


def test_a_relative_date_alone_is_refused_with_the_mend():
    with pytest.raises(PageError, match="choose a date format"):
        read(build.thread([build.post(1, date="Today, 12:05")]))


@pytest.mark.parametrize(
    "notice",
    [
        f"Bumped by {build.name('Aras')} on {DATE}.",
        f"<dl><dd>Thanks: {build.name('Bitė')} ({DATE}) 1</dd></dl>",
    ],
)
def test_other_notices_are_no_edits(notice):
    post = build.post(1, below=f'<div class="notice">{notice}</div>')
    assert only(build.thread([post])).edited is None


def test_a_deleted_account_does_not_take_the_id_of_one_it_quotes():
    post = build.post(1, f"<blockquote><cite>{build.name('Bitė')}</cite>a</blockquote>", who="X")
    assert only(build.thread([post])).author == Member("X")


def test_posts_that_only_a_moderator_sees_are_counted_and_left_out():
    queued = build.post(2, above='<p class="post-notice unapproved">x</p>')
    page = read(build.thread([build.post(1), queued]))
    assert ([message.id for message in page.messages], page.thread.withheld) == ([1], 1)


@pytest.mark.parametrize(("start", "total", "last"), [(0, 45, 40), (10, 15, 10), (40, 45, 40)])
def test_a_thread_tells_its_place(start, total, last):
    page = read(build.thread([build.post(1)], start=start, total=total))
    assert (page.paging.rowstart, page.paging.last_rowstart) == (start, last)
    assert (page.thread.id, page.thread.forum_id, page.thread.title) == (21, 2, "Žygis")


@pytest.mark.parametrize(
    "posts",
    [
        [],
        [build.post(1).replace('class="content"', 'class="x"')],
        [build.post(1), build.post(2).replace('id="p2"', "")],
        [build.post(1), f'<p><a name="p2"></a>{build.name("Bitė")} is ignored</p>'],
    ],
    ids=["no posts", "no text", "no id", "a foe's post without its text"],
)
def test_a_thread_that_cannot_be_read_is_an_error(posts):
    with pytest.raises(PageError):
        read(build.thread(posts))


def test_a_thread_without_breadcrumbs_tells_its_section_and_a_title_in_a_small_heading():
    html = build.page(
        '<h3><a href="./viewonline.php">Online</a></h3>'
        f'<h4><a href="./viewtopic.php?t=21">Žygis</a></h4>{build.post(1)}'
        '<a href="./viewforum.php?f=5" accesskey="r">x</a>'
    )
    about = read(html.replace("breadcrumbs", "x")).thread
    assert (about.id, about.forum_id, about.title) == (21, 5, "Žygis")


def test_a_link_to_the_first_page_teaches_no_spelling_of_the_others():
    html = build.thread([build.post(1)], start=10, total=11).replace("?t=21", "?f=1&amp;t=21")
    assert read(html).paging.address is None


def test_a_banner_with_a_posts_kind_of_id_is_no_post():
    assert only(build.thread(['<div id="p1"><img></div>', build.post(7)])).id == 7


def test_a_link_to_a_phpbb_board_does_not_make_a_page_phpbbs():
    page = read('<html><body><a href="/old/viewtopic.php?t=1#p5">x</a></body></html>')
    assert page.engine == "phpfusion"


def test_a_section_tells_each_threads_last_post():
    [row] = read(build.section([(21, 44, 145)])).threads
    assert (row.id, row.replies, row.last_post_id) == (21, 44, 145)


@pytest.mark.parametrize(
    ("status", "usage"),
    [("5% (1 / 20)", Usage(1, 20)), ("20 / 1, %5", Usage(1, 20)), ("0% 1 / 0", Usage(1, None))],
)
def test_a_folder_tells_how_full_it_is_and_what_it_holds_back(status, usage):
    mailbox = read(build.folder([build.row(3)], held=2, status=status)).mailbox
    assert (mailbox.usage, mailbox.held) == ({"inbox": usage}, 2)


def test_a_withdrawn_message_has_no_link_since_that_would_delete_it():
    assert only(build.folder([build.row(3, withdrawn=True)])).address is None


def test_the_form_for_an_answer_shows_the_message_with_a_time_that_no_sender_can_forge():
    typed = '[quote="A time=1] \\"" time=1799661930 user_id=59] time=2 user_id=59][/quote]'
    [message] = read(build.answer_form(3, "Puolu", typed=typed)).review
    assert (message.id, message.author.id, message.body.text) == (3, 59, "Puolu")
    assert message.time.exact == datetime(2027, 1, 11, 10, 5, 30, tzinfo=UTC)
