"""The client on sites with addresses of their own: what it learns, and what it never opens."""

from contextlib import ExitStack
from datetime import timedelta
from functools import cache
from urllib.parse import unquote

import pytest
from pydantic import ValidationError
from werkzeug.wrappers import Request, Response

from daemon.forum import errors
from daemon.practice import PASSWORD
from tests.daemon.forum.support import Club, sweep, wait
from tests.support.schemes import SCHEMES, STOCK
from tests.support.site import explore
from tests.support.web import called_directly

URL = "https://club.invalid/"
SITES = {"stock": STOCK, **SCHEMES}
every_scheme = pytest.mark.parametrize("name", SCHEMES)


class Site:
    """A club's forum under a scheme. `edit` may change any answer on its way out."""

    def __init__(self, name):
        self.name, self.scheme = name, SITES[name]
        self.club, self.asked = Club(URL).open(), []
        self.edit = lambda request, response: response

    @Request.application
    def __call__(self, request):
        self.asked.append(f"{request.method} {unquote(request.environ['REQUEST_URI'])}")
        app = self.scheme.before(self.club)
        return self.edit(request, Response.from_app(app, request.environ, buffered=True))

    def address(self, stock):
        return self.club.url + self.scheme.spell(stock)[1:]

    def explore(self, view=""):
        """What `init` finds from this view of the thread. It keeps only the entrances."""
        thread = self.address(f"forum/viewthread.php?thread_id={self.club.thread}{view}")
        login = f"Meistras:{PASSWORD}"
        found, number = explore(thread, self.address("messages.php"), login, self.club.clock)
        kept = found["addresses"].keys() & {"thread", "login", "mailbox"}
        return {name: found["addresses"][name] for name in kept}, number

    def client(self):
        return self.club.client(addresses=entrances(self.name))

    def replace(self, old, new):
        def edit(request, response):
            response.data = response.data.replace(old.encode(), new.encode())
            return response

        self.edit = edit

    def answer_forms_with(self, location):
        def edit(request, response):
            if request.method == "POST":
                response.location = location
            return response

        self.edit = edit


@cache
def entrances(name):
    """What `init` finds under a scheme. It is the same on every club's forum."""
    site = Site(name)
    with called_directly(site, URL):
        return site.explore()[0]


@pytest.fixture
def site_with():
    with ExitStack() as stack:

        def start(name):
            site = Site(name)
            stack.enter_context(called_directly(site, URL))
            return site

        yield start


@every_scheme
@pytest.mark.parametrize("view", ["", "&rowstart=20#post_7", "&rowstart=40", "&pid=2147"])
def test_any_view_of_a_thread_gives_its_id_and_its_first_page(site_with, name, view):
    site = site_with(name)
    site.club.fill(45)
    addresses, thread = site.explore(view)
    first = site.scheme.spell(f"forum/viewthread.php?thread_id={thread}")
    assert thread == site.club.thread
    assert addresses["thread"].format(thread=thread) == first


@every_scheme
def test_a_second_page_is_learnt_when_it_appears_and_an_idle_poll_is_two_requests(site_with, name):
    site = site_with(name)
    club, forum = site.club, site.client()
    forum.posts_after(club.thread, 0)
    forum.mail("inbox")
    posts = club.fill(65)
    assert [post.id for post in forum.posts_after(club.thread, 0)] == posts
    site.asked.clear()
    assert forum.marks([club.thread])[club.thread]
    forum.mail("inbox")
    assert len(site.asked) == 2


@pytest.mark.parametrize("total", [21, 22, 40, 41])
def test_a_sweep_finds_a_deletion_at_the_edge_of_a_numbered_page(site_with, total):
    for place in {18, 19, 20, total - 1}:
        site = site_with("page numbers")
        posts, forum = site.club.fill(total), site.client()
        forum.posts_after(site.club.thread, 0)
        site.club.board.delete(posts[place])
        stretches = sweep(forum, site.club.thread)
        assert [p for p in posts if any(s.lacks(p) for s in stretches)] == [posts[place]]


def test_a_configuration_without_addresses_follows_a_site_that_has_moved_and_then_closed(site_with):
    site = site_with("words, stock moved")
    club, posts = site.club, site.club.fill(25)
    for scheme in (site.scheme, SCHEMES["words"]):
        site.scheme, forum = scheme, club.client()
        assert [post.id for post in forum.posts_after(club.thread, 0)] == posts
        assert forum.log_in().state == "member"
        forum.mail("inbox")
        site.asked.clear()
        assert forum.marks([club.thread])[club.thread]
        forum.mail("inbox")
        assert len(site.asked) == 2


def test_a_given_address_is_tried_before_the_sites_own_link(site_with):
    site = site_with("page numbers")
    club = site.club
    given = {"section": "/forum/viewforum.php?forum_id={section}"}
    forum = club.client(addresses=site.explore()[0] | given)
    forum.posts_after(club.thread, 0)
    forum.marks([club.thread])
    assert site.asked[-1] == f"GET /forum/viewforum.php?forum_id={club.section}"


@pytest.mark.parametrize(
    ("addresses", "complaint"),
    [
        ({"thread": "/tema/5"}, "must have {thread}"),
        ({"page": "/tema/{thread}/2"}, "must have {offset}"),
        ({"mailbox": "/pastas/{folder}"}, "cannot have {folder}"),
        ({"login": "//elsewhere.invalid/login"}, "must be on"),
    ],
)
def test_a_given_address_that_cannot_work_is_refused(club, addresses, complaint):
    with pytest.raises(ValidationError, match=complaint):
        club.client(addresses=addresses)


@pytest.mark.parametrize("name", SITES)
def test_the_page_after_a_post_is_opened_as_a_browser_would(site_with, name):
    site = site_with(name)
    post = site.client().post(site.club.thread, "Tekstas")
    assert post == site.club.board.posts(site.club.thread)[-1].id
    assert sum("postify.php" in line for line in site.club.requests) == 1


@every_scheme
def test_a_known_answer_proves_delivery_with_no_outbox_copy(site_with, name):
    site = site_with(name)
    club, forum = site.club, site.client()
    club.board.keep_copies(club.master, False)
    forum.send_mail(club.aras, "Tema", "Tekstas")
    assert len(club.board.folder(club.aras)) == 1
    assert forum.ready_at("pm") < club.clock.now() + timedelta(minutes=1)


@every_scheme
def test_a_full_inbox_is_named_wherever_the_address_holds_its_code(site_with, name):
    site = site_with(name)
    club, forum = site.club, site.client()
    club.board.settings.folder_limit = 1
    club.board.send(club.bite, club.aras, "Tema", "Tekstas")
    with pytest.raises(errors.RecipientFullError):
        forum.send_mail(club.aras, "Tema", "Tekstas")


WRITES = {
    "post": lambda forum, club: forum.post(club.thread, "Tas pats tekstas"),
    "pm": lambda forum, club: forum.send_mail(club.aras, "Tema", "Tas pats tekstas"),
}


@pytest.mark.parametrize("channel", WRITES)
def test_an_unknown_answer_is_a_flood_only_if_the_message_is_not_found(site_with, channel):
    site = site_with("words")
    club, forum = site.club, site.client()
    forum.log_in()
    site.answer_forms_with("/kazkur/kitur")
    WRITES[channel](forum, club)
    assert forum.ready_at(channel) < club.clock.now() + timedelta(minutes=1)

    wait(forum, club.clock, channel)
    club.board.settings.flood_seconds = 600
    with pytest.raises(errors.OutcomeUnknownError):
        WRITES[channel](forum, club)
    assert len(club.board.log("flood")) == 1
    assert min(map(forum.ready_at, WRITES)) > club.clock.now() + timedelta(minutes=12)


@every_scheme
def test_nothing_that_changes_state_is_opened_on_the_way(site_with, name):
    site = site_with(name)
    club, mail = site.club, site.club.write()
    club.say("[url=/forum/post.php?action=reply&forum_id=1&thread_id=1&bait=1]Atsakyti[/url]")
    forum = club.client(addresses=site.explore()[0])
    forum.survey(club.thread)
    forum.try_mail_form()
    forum.post(club.thread, "Tekstas")
    for word in ("logout", "msg_read", "action=edit", "bait"):
        assert not any(word in line for line in club.requests)
    assert not club.board.find_mail(club.master, mail.id).read


def test_the_password_does_not_go_to_a_form_on_another_site(site_with):
    site = site_with("stock")
    site.replace('action="/news.php"', 'action="http://elsewhere.invalid/news.php"')
    with pytest.raises(errors.UnreadableError, match="off the site"):
        site.club.client().log_in()
    assert not any(line.startswith("POST") for line in site.asked)


def test_a_login_form_that_only_a_link_leads_to_is_found(site_with):
    site = site_with("words")

    def no_login_box(request, response):
        if request.path != "/prisijungti":
            response.data = response.data.replace(b"user_pass", b"search")
        return response

    site.edit = no_login_box
    assert site.explore()[0]["login"] == "/prisijungti"


def test_a_logout_link_of_unknown_wording_costs_no_request(site_with):
    site = site_with("words")
    club, forum = site.club, site.client()
    forum.posts_after(club.thread, 0)
    site.replace("/atsijungti/yes", "/iki")
    site.asked.clear()
    assert forum.marks([club.thread])[club.thread]
    assert len(site.asked) == 1
