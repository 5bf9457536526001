"""Where 7.01, 8 and 9 differ from the practice forum. Their pages are given as already read."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from urllib.parse import parse_qsl

import pytest
import responses
from responses.matchers import query_string_matcher

from daemon.forum import errors
from daemon.forum.common import site
from daemon.forum.phpfusion.client import PhpFusion
from daemon.forum.settings import ForumSettings
from daemon.system.clock import ManualClock
from daemon.system.memory import Forgetful
from parsers.pages import model
from parsers.pages.model import Form, Notice, Page, Paging
from tests.daemon.forum.support import START

URL = "https://club.invalid/"
FIRST_9 = "infusions/forum/viewthread.php?thread_id=5"
THREAD_9 = f"{FIRST_9}&"
REPLY_9 = "infusions/forum/viewthread.php?action=reply&forum_id=3&thread_id=5"
TAIL_8 = "forum/viewthread.php?thread_id=5&pid=2147483647"
HOUR = timedelta(hours=1)
ONE_PAGE = Paging()
LOGIN_COOKIE = {"Set-Cookie": "x_user=2.9999999999.abc; Max-Age=1209600"}
TOKEN = {"fusion_token": "2-1-abc", "form_id": "inputform", "fusion_Xy": ""}


def shown(at, hours):
    return model.ShownTime((at + hours * HOUR).replace(tzinfo=None), "second")


def written(post_id):
    return START - 100 * HOUR + post_id * timedelta(minutes=7)


def thread(ids, *, hours=2, paging=ONE_PAGE, member=True):
    author = model.Member("Aras", 3)
    posts = tuple(model.ShownMessage(n, author, shown(written(n), hours)) for n in ids)
    about = model.Thread(5, 3, "Tema", can_reply=member)
    return Page("thread", logged_in=member, messages=posts, paging=paging, thread=about)


def other(**parts):
    return Page("other", logged_in=True, **parts)


def form(control, *notices):
    return other(forms=(Form("inputform", "", TOKEN, frozenset({control})),), notices=notices)


def row(number):
    return model.ShownMessage(number, model.Member("Aras"), None, address=f"?msg_read={number}")


def inbox(*rows, folder="inbox", **parts):
    mailbox = model.Mailbox(folder, {folder: model.Usage(len(rows), 20)})
    return Page("mailbox", logged_in=True, messages=rows, mailbox=mailbox, **parts)


class Script:
    """Answers by address. Several for one address come in turn, and the last one stays."""

    def __init__(self, mock, version):
        self.mock, self.version, self.pages = mock, version, []
        self.clock, self.memory = ManualClock(START), Forgetful()
        self.on("login.php", Page("login", forms=form("user_pass").forms))

    def on(self, path, answer, *, method="GET", headers=None):
        """An answer is a page, or the target of a redirect."""
        headers = dict(headers or {})
        if method == "POST" and self.version >= 8:
            path = path.replace("?", "?plain=1&")
        match = [query_string_matcher(path.partition("?")[2])]
        add = partial(self.mock.add, method, URL + path.partition("?")[0], match=match)
        if isinstance(answer, str):
            add(status=302, headers=headers | {"Location": answer})
        else:
            self.pages.append(replace(answer, version=self.version))
            add(str(len(self.pages) - 1), headers=headers)

    def client(self, **settings):
        settings = ForumSettings(url=URL, account="Meistras", **settings)
        return PhpFusion(settings, "secret", self.memory, self.clock)

    def last_form(self):
        body = [call.request.body for call in self.mock.calls if call.request.body][-1]
        return dict(parse_qsl(body.decode(), keep_blank_values=True))


@pytest.fixture
def script(monkeypatch):
    def start(version):
        made = Script(mock, version)
        monkeypatch.setattr(site, "read_page", lambda data, **_: made.pages[int(data)])
        return made

    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        yield start


@pytest.fixture
def nine(script):
    nine = script(9)
    nine.on("login.php", "/login.php", method="POST", headers=LOGIN_COOKIE)
    nine.on("profile.php?lookup=2", other(last_visit=shown(START, 2)))
    return nine


@pytest.fixture
def eight(script):
    eight = script(8)
    eight.on("login.php", other(), method="POST", headers=LOGIN_COOKIE)
    eight.on("profile.php?lookup=2", other())
    return eight


def test_9_is_read_from_its_newest_posts_back_in_pages_plus_three_requests(nine):
    nine.on(THREAD_9 + "sort_post=latest", thread(range(45, 25, -1), paging=Paging(0, 40, 20)))
    nine.on(THREAD_9 + "rowstart=20", thread(range(21, 41), paging=Paging(20, 40, 20)))
    nine.on(FIRST_9, thread(range(1, 21), paging=Paging(0, 40, 20)))
    posts = nine.client().posts_after(5, 0)
    assert [(post.id, post.at) for post in posts] == [(n, written(n)) for n in range(1, 46)]
    assert len(nine.mock.calls) == 3 + 3
    assert nine.client().post_url(5, 41) == URL + THREAD_9 + "rowstart=35&pid=41#post_41"


def test_9s_wrap_around_ends_a_sweep_and_proves_nothing(nine):
    nine.on(THREAD_9 + "rowstart=51", thread(range(1, 21), paging=Paging(0, 20, 20)))
    stretch = nine.client().reread(5, 51)
    assert (stretch.lacks(25), stretch.next) == (False, None)


def test_a_page_link_that_the_sites_own_rewriting_breaks_is_gone_round_and_not_tried_again(eight):
    plain, friendly = "forum/viewthread.php?thread_id=5", "forum/thread/view/5/tema"
    pages = Paging(0, 20, 20, f"/{plain}&rowstart={{offset}}")
    first = replace(thread(range(1, 21), paging=pages), clock=shown(START, 2))
    for old, new in ((TAIL_8, "-end"), (plain, ""), (f"{plain}&rowstart=20", "-row-20")):
        eight.mock.get(URL + old, status=301, headers={"Location": f"/{friendly}{new}"})
        eight.on(friendly + new, first)
    second = thread([21], paging=replace(pages, rowstart=20))
    eight.on(f"{friendly}?rowstart=20", replace(second, clock=first.clock))
    assert len(eight.client().posts_after(5, 0)) == 21
    eight.mock.calls.reset()
    assert eight.client().reread(5, 20).posts[0].id == 21
    assert len(eight.mock.calls) == 1


def test_a_missing_thread_that_redirects_in_a_loop_is_missing(eight):
    eight.on(TAIL_8, "index.php")
    eight.on("forum/index.php", "index.php")
    with pytest.raises(errors.NoAccessError):
        eight.client().posts_after(5, 0)


def test_9s_history_keeps_its_times_when_the_clocks_change(nine):
    for hours in (2, 3):
        nine.on(FIRST_9, thread([1], hours=hours))
    nine.on("profile.php?lookup=2", other(last_visit=shown(START + HOUR, 3)))
    forum = nine.client()
    before = forum.reread(5)
    nine.clock.sleep(3600)
    assert forum.reread(5) == before


def test_on_9_a_dead_cookie_is_shown_once_and_a_guests_offset_comes_from_known_posts(nine):
    tail, as_guest = THREAD_9 + "sort_post=latest", thread([4, 3, 2, 1], hours=-5, member=False)
    nine.on(tail, thread([3, 2, 1]))
    nine.on(tail, as_guest, headers={"Set-Cookie": "x_user=deleted; Max-Age=0"})
    forum = nine.client()
    forum.posts_after(5, 0)
    nine.mock.calls.reset()
    assert [post.at for post in forum.posts_after(5, 3)] == [written(4)]
    # The second request is the look at the account's profile.
    assert ["Cookie" in call.request.headers for call in nine.mock.calls] == [True, False, False]


def test_9_gets_its_token_and_an_empty_honeypot_and_the_page_after_the_post_is_fetched(nine):
    nine.on(THREAD_9 + "sort_post=latest", thread([1]))
    nine.on(REPLY_9, form("post_reply"))
    after = "postify.php?post=reply&error=0&post_id=9"
    nine.on(REPLY_9, after, method="POST")
    nine.on(f"infusions/forum/{after}", other())
    assert nine.client().post(5, "Ėjimas") == 9
    fields = {"post_message": "Ėjimas", "post_reply": "1", "post_smileys": "1"}
    assert nine.last_form() == TOKEN | fields
    assert nine.mock.calls[-1].request.url.endswith(after)


def test_a_moderator_whom_9_turns_away_from_its_reply_button_is_told_of_the_lock(nine):
    nine.on(THREAD_9 + "sort_post=latest", thread([1]))
    nine.on(REPLY_9, "index.php")
    nine.on("infusions/forum/index.php", other())
    with pytest.raises(errors.LockedError):
        nine.client().post(5, "Ėjimas")
    assert not nine.client().survey(5).can_reply


@pytest.mark.parametrize(
    ("notices", "post_error", "mail_error"),
    [
        ([], errors.TryLaterError, errors.TryLaterError),
        ([Notice("danger", "Palaukite", timed=True)], errors.FloodError, errors.FloodError),
        ([Notice("danger", "Pilna")], errors.FloodError, errors.RecipientFullError),
    ],
)
def test_9_refuses_by_showing_the_form_again(nine, notices, post_error, mail_error):
    nine.on(THREAD_9 + "sort_post=latest", thread([1]))
    for folder in ("inbox", "outbox"):
        nine.on(f"messages.php?folder={folder}", inbox(folder=folder))
    for path, control in ((REPLY_9, "post_reply"), ("messages.php?msg_send=new", "send_pm")):
        nine.on(path, form(control))
        nine.on(path, form(control, *notices), method="POST")
    with pytest.raises(errors.ForumError) as post:
        nine.client().post(5, "Tekstas")
    nine.clock.sleep(3600)
    with pytest.raises(errors.ForumError) as mail:
        nine.client().send_mail(3, "Tema", "Tekstas")
    assert (post.type, mail.type) == (post_error, mail_error)


def test_9s_mail_is_deleted_through_its_form(nine):
    nine.on("messages.php?folder=inbox", inbox(row(7), forms=form("selectedPM").forms))
    nine.on("messages.php?folder=inbox", inbox())
    nine.on("messages.php?folder=inbox", "messages.php", method="POST")
    nine.client().delete_mail("inbox", [7, 8])
    assert nine.last_form() == TOKEN | {"selectedPM": "7", "delete_pm": "1"}


def test_a_mailbox_that_lists_less_than_it_counts_is_unreadable(nine):
    counted = model.Mailbox("inbox", {"inbox": model.Usage(3, 20)})
    nine.on("messages.php?folder=inbox", replace(inbox(), mailbox=counted))
    with pytest.raises(errors.UnreadableError, match="counts 3"):
        nine.client().mail("inbox")


def test_mail_of_one_second_that_swaps_places_across_a_pages_edge_is_all_listed(eight):
    counted = model.Mailbox("inbox", {"inbox": model.Usage(5, None)})
    pages = {0: [5, 4, 3, 1], 4: [1], 1: [4, 3, 2, 1], 2: [3, 2, 1]}
    for start, ids in pages.items():
        rows = map(row, ids)
        page = replace(inbox(*rows, paging=Paging(start, 4, 4)), mailbox=counted)
        eight.on("messages.php?folder=inbox" + (f"&rowstart={start}" if start else ""), page)
    assert [row.id for row in eight.client().mail("inbox").rows] == [1, 2, 3, 4, 5]


def test_an_upgrade_to_9_is_followed(eight):
    eight.on("messages.php?folder=inbox", inbox(), headers={"X-Powered-By": "PHPFusion 9.10.30"})
    forum = eight.client()
    forum.mail("inbox")
    assert "/infusions/forum/" in forum.post_url(5, 1)


def test_8_without_a_clock_is_timed_by_a_preview(eight):
    eight.on(TAIL_8, thread([1], hours=3))
    preview = "forum/post.php?action=reply&forum_id=3&thread_id=5"
    eight.on(preview, form("postreply"))
    eight.on(preview, other(clock=shown(START, 3)), method="POST")
    assert eight.client().posts_after(5, 0)[0].at == written(1)
    assert eight.last_form() == TOKEN | {"message": "", "previewreply": "1"}


def test_an_offset_that_nothing_tells_is_not_guessed(eight):
    eight.on(TAIL_8, thread([1], hours=3))
    with pytest.raises(errors.UnknownOffsetError, match="time_zone"):
        eight.client(read_only=True).posts_after(5, 0)
    assert eight.client(time_zone="Etc/GMT-3").posts_after(5, 0)[0].at == written(1)


def test_mail_is_not_opened_while_it_could_not_be_timed(eight):
    eight.on("messages.php?folder=inbox", inbox())
    with pytest.raises(errors.UnknownOffsetError):
        eight.client().open_mail("inbox", 7)
    assert not any("msg_read" in call.request.url for call in eight.mock.calls)


def test_the_first_page_in_place_of_a_later_one_is_an_error(eight):
    first = thread(range(1, 21), paging=Paging(0, 20, 20))
    eight.on(TAIL_8, first)
    eight.on("forum/viewthread.php?thread_id=5&rowstart=20", first)
    with pytest.raises(errors.UnreadableError, match="another page"):
        eight.client().posts_after(5, 20)


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ("setuser.php?error=8", errors.LoginFailedError),
        ("setuser.php?error=3", errors.LoginFailedError),
        ("/vartotojas/klaida/8", errors.LoginFailedError),
        (Page("other", redirect="setuser.php?error=4&id=2"), errors.BannedError),
        (Page("other", redirect="setuser.php?error=1&id=2"), errors.BannedError),
    ],
)
def test_7_00_and_7_01_refuse_a_login_through_another_page(script, answer, error):
    seven = script(7)
    seven.on("login.php", answer, method="POST")
    with pytest.raises(error):
        seven.client().mail("inbox")


def test_7_00_is_refused_by_name(script):
    seven = script(7)
    seven.on("login.php", other(), method="POST", headers={"Set-Cookie": "fusion_user=2.abc"})
    seven.on(TAIL_8, replace(thread([1]), release="7.00"))
    with pytest.raises(errors.UnsupportedError, match=r"PHP-Fusion 7\.00"):
        seven.client().survey(5)


def test_7_01_displaces_nobody_so_a_lost_login_is_simply_renewed(script):
    seven = script(7)
    welcome = Page("other", redirect="setuser.php?user=Meistras")
    seven.on("login.php", welcome, method="POST", headers={"Set-Cookie": "fusion_user=2.abc"})
    gone = {"Set-Cookie": "fusion_user=deleted; expires=Thu, 01-Jan-1970 00:00:01 GMT"}
    seven.on("messages.php?folder=inbox", Page("other", redirect="index.php"), headers=gone)
    seven.on("messages.php?folder=inbox", inbox())
    assert seven.client().mail("inbox").limit == 20
