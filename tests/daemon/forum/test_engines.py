"""Finding a site's front address from those of its threads."""

import re

import pytest
import responses

from daemon.forum.common.explorer import NotAThreadError
from daemon.forum.engines import find_site
from tests.parsers.pages.builders import mailbox

PAGE = (
    "<html><head><script src='{}includes/jscript.js'></script></head><body>"
    "<form action='{}'><input name='user_pass'></form></body></html>"
)


@pytest.mark.parametrize(
    ("given", "moves", "site"),
    [
        (["http://a.invalid/lt/t/5#post_1"], {}, "http://a.invalid/"),
        (["http://a.invalid/t/5"], {"http://a": "https://www.a"}, "https://www.a.invalid/"),
        (["https://www.a.invalid/t/5"], {"https://www.a": "https://a"}, "https://a.invalid/"),
        (["https://a.invalid/t/5"], {"https://a": "http://a"}, "https://a.invalid/"),
        (["http://www.a.invalid/t/5", "https://a.invalid/t/6"], {}, "https://a.invalid/"),
        (["www.a.invalid/t/5"], {}, "https://www.a.invalid/"),
        (["http://a.invalid/t/5"], {"http://a": "http://b"}, "http://a.invalid/"),
    ],
)
def test_the_site_is_the_spelling_that_it_prefers_but_never_a_less_safe_one(
    club, given, moves, site
):
    def answer(request):
        for old, new in moves.items():
            if request.url.startswith(old):
                return 301, {"Location": request.url.replace(old, new)}, ""
        return 200, {}, PAGE.format("/", "")

    with responses.RequestsMock() as mock:
        mock.add_callback("GET", re.compile(".*"), answer)
        assert find_site(given, club.clock) == (site, "phpfusion")
        assert not any("b.invalid" in call.request.url for call in mock.calls)


@pytest.mark.parametrize(
    ("path", "page", "site"),
    [
        ("k/tema/5", PAGE.format("../", ""), "http://a.invalid/k/"),
        ("k/tema/5", PAGE.format("../", "https://a.invalid/k/in"), "https://a.invalid/k/"),
        ("k/infusions/forum/viewthread.php?thread_id=5", "", "http://a.invalid/k/"),
        ("forum/forum/viewthread.php?thread_id=5", "", "http://a.invalid/forum/"),
    ],
)
def test_the_sites_folder_comes_from_the_page_or_a_stock_address(club, path, page, site):
    with responses.RequestsMock() as mock:
        mock.get(f"http://a.invalid/{path}", page)
        assert find_site([f" http://a.invalid/{path}\n"], club.clock) == (site, "phpfusion")


@pytest.mark.parametrize("address", ["", "http://[", "https://a.invalid/forum/", "ftp://a/5"])
def test_what_cannot_be_a_thread_is_refused_without_a_request(club, address):
    with pytest.raises(NotAThreadError):
        find_site([address], club.clock)


def test_links_with_http_or_www_are_followed_on_the_configured_site(club):
    login = PAGE.format("/", "http://www.a.invalid/in")
    with responses.RequestsMock() as mock:
        mock.get("https://a.invalid/login.php", login)
        mock.post("https://a.invalid/in", headers={"Set-Cookie": "x_user=2.9999999999.abc"})
        mock.get("https://a.invalid/messages.php", mailbox([], 7))
        assert club.client(url="https://a.invalid/").log_in().state == "member"
