import quopri

import pytest

from parsers.pages import PageError, read_page
from parsers.pages.encoding import served_charset
from parsers.pages.model import Form, Member, Notice
from tests.parsers.pages.builders import LOGIN, LOGOUT, Post, page, row, thread

LEGACY = thread([Post(html="Ąžuolas puola šešis")], charset="windows-1257")
RESAVED = LEGACY.decode("cp1257")
SINGLE_FILE = (
    b"MIME-Version: 1.0\nContent-Type: multipart/related; boundary=B\n\n--B\n"
    b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n%s\n--B--\n"
)
UNNAMED = LEGACY.replace(b"<meta charset='windows-1257'>", b"")


@pytest.mark.parametrize(
    ("data", "header"),
    [(LEGACY, None), (LEGACY, "utf-8"), (LEGACY, "latin1"), (LEGACY, "rot13"), (UNNAMED, None)],
    ids=["meta", "wrong header", "default header", "bad header", "unnamed"],
)
def test_letters_survive_however_the_page_was_served(data, header):
    charset = served_charset(data, header)
    read = read_page(data, charset=charset)
    assert (read.messages[0].body.text, charset) == ("Ąžuolas puola šešis", "cp1257")


@pytest.mark.parametrize(
    "data",
    [
        LEGACY,
        UNNAMED,
        RESAVED.encode(),
        RESAVED.encode("utf-8-sig"),
        RESAVED.encode("utf-16"),
        SINGLE_FILE % quopri.encodestring(LEGACY),
    ],
    ids=["meta", "unnamed", "utf-8", "bom", "utf-16", "mhtml"],
)
def test_letters_survive_however_the_page_was_saved(data):
    assert read_page(data).messages[0].body.text == "Ąžuolas puola šešis"


@pytest.mark.parametrize("charset", [None, "utf-8"], ids=["saved", "served"])
def test_a_broken_letter_does_not_spoil_a_utf8_page(charset):
    data = thread([Post(html="Ąžuolas")], side="@").replace(b"@", b"\xc5...")
    assert served_charset(data, None) == "utf-8"
    assert read_page(data, charset=charset).messages[0].body.text == "Ąžuolas"


def test_latin_1_is_read_as_browsers_read_it():
    assert served_charset(page(side="", charset="iso-8859-1"), None) == "cp1252"


@pytest.mark.parametrize(
    ("frame", "kind", "logged_in"),
    [
        ({"side": LOGOUT}, "other", True),
        ({"side": LOGIN}, "login", False),
        ({"side": f"{LOGIN}<a href='/?logout=yes' target='_blank'>x</a>"}, "login", False),
        ({"side": LOGIN, "body": "<body class='maintenance'>"}, "maintenance", False),
        ({"side": "", "body": "<body class='tbl2'>"}, "maintenance", False),
    ],
)
def test_a_page_without_messages_says_why(frame, kind, logged_in):
    read = read_page(page(**frame))
    assert (read.kind, read.logged_in) == (kind, logged_in)


def test_the_notice_after_a_login_is_a_redirect_and_not_maintenance():
    refresh = "<meta http-equiv='refresh' content='2; url=news.php'>"
    read = read_page(page(head=refresh, body="<body class='tbl2'>"))
    assert (read.kind, read.redirect) == ("other", "news.php")


def test_a_script_redirects_only_if_that_is_what_it_does_first():
    assert read_page(b"<script>document.location.href='a?b&amp;c'</script>").redirect == "a?b&c"
    assert (
        read_page(page("<script>function f(){document.location.href='a'}</script>")).redirect
        is None
    )


def test_a_form_keeps_its_hidden_fields_and_its_token_names_the_account():
    read = read_page(
        page(
            "<a class='profile-link' href='profile.php?lookup=2'>Balys</a>"
            "<form id='reply' action='?a=1&amp;b=2'><input type='hidden' name='fusion_x'>"
            "<input type='hidden' name='fusion_token' value='2-9-f'><button name='send'/></form>"
        )
    )
    hidden = {"fusion_x": "", "fusion_token": "2-9-f"}
    assert read.form_with("send") == Form("reply", "?a=1&b=2", hidden, frozenset({*hidden, "send"}))
    assert read.form_with("user_pass") is None
    assert (read.account, read.version) == (Member("Balys", 2), 9)


def test_notices_have_their_level_and_the_javascript_warning_is_none():
    read = read_page(
        page(
            "<div class='alert alert-danger noscript-message'>JavaScript</div>"
            "<div class='admin-message alert alert-danger'><button>×</button>Palaukite</div>"
        )
    )
    assert read.notices == (Notice("danger", "Palaukite"),)


def test_a_refusal_by_flood_control_is_told_by_its_countdown():
    assert read_page(page("<div class='alert'>Palaukite <abbr>9 s</abbr></div>")).notices[0].timed


@pytest.mark.parametrize(
    ("style", "clock"),
    [("tbl-border", "2011-04-23T11:26"), ("tbl-border forum_thread_table", None)],
)
def test_a_preview_shows_the_clock_and_an_older_post_does_not(style, clock):
    rows = row("Kampanija") + row(Post.author, f"Parašyta {Post.time}")
    form = "<form><textarea></textarea><input name='postreply'></form>"
    preview = f"<div class='forum_breadcrumbs'></div><table class='{style}'>{rows}</table>{form}"
    read = read_page(page(preview))
    assert (read.clock and read.clock.isoformat()) == clock


def test_the_clock_is_read_only_where_it_is_certain():
    data = page("<div class='sub-header'><a href='a'>2011-01-01 10:00</a>04/03/2011 11:26</div>")
    assert read_page(data).clock is None
    assert read_page(data, date_format="%m/%d/%Y").clock.isoformat() == "2011-04-03T11:26"


@pytest.mark.parametrize(
    "profile",
    [
        f"<table>{row('<!--profile_user_name-->A')}{row('2010-01-01')}{row(Post.time)}</table>",
        f"<div class='cat-field' id='profile_user_visit'><b>Lankėsi</b>{Post.time}</div>",
    ],
)
def test_a_profile_shows_the_last_visit(profile):
    assert read_page(page(profile)).last_visit.isoformat() == "2011-04-23T11:26"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b" ", "empty"), (b"Puolu", "not a web page"), (thread([Post()])[:-40], "cut short")],
)
def test_what_is_not_a_whole_page_is_an_error(data, cause):
    with pytest.raises(PageError, match=cause):
        read_page(data)


def test_an_empty_saved_page_is_refused_and_logs_nothing(caplog):
    with pytest.raises(PageError, match="empty"):
        read_page(b"")
    assert caplog.text == ""
