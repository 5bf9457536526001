import re
import socket
import time
import unicodedata
from datetime import timedelta

import pytest
import requests
from click.testing import CliRunner

from daemon.cli import adjutantas
from daemon.config import ConsoleTable
from daemon.console.access import Access
from daemon.console.app import MAX_REQUEST
from daemon.console.forms import FORMS
from daemon.console.server import Demo, serving
from rules.facts.errors import AdjutantasError
from tests.daemon.console.support import Visitor

PASSWORD = "žalias ąžuolas"
OPEN_TO_ALL = {"/static/1", "/healthz", "/login", "/welcome/1", "/language"}


def every_route(app):
    for rule in app.url_map.iter_rules():
        for name in FORMS if "<name>" in rule.rule else ["1"]:
            path = re.sub("<.*?>", "1", rule.rule.replace("<name>", name))
            yield from ((method, path) for method in rule.methods - {"OPTIONS"})


def choose_password(office, password=PASSWORD, again=None):
    visitor = Visitor(office)
    page = visitor.open(f"/welcome/{Access(office.books.store).new_link()}")
    return visitor, page.press("Save and enter", password=password, again=again or password)


@pytest.fixture
def later(monkeypatch):
    """Moves real time on."""

    def move(**span):
        for name in ("time", "monotonic"):
            moment = getattr(time, name)() + timedelta(**span).total_seconds()
            monkeypatch.setattr(time, name, lambda moment=moment: moment)

    return move


def test_every_route_but_the_door_sends_a_stranger_to_log_in(office):
    visitor = Visitor(office, Demo("http://127.0.0.1:9/", office.wake))
    token = visitor.open("/login").html.find(attrs={"name": "csrf_token"})["value"]
    closed = [route for route in every_route(visitor.app) if route[1] not in OPEN_TO_ALL]
    assert len(closed) > 3 * len(FORMS)
    for method, path in closed:
        response = visitor.client.open(path, method=method, data={"csrf_token": token})
        assert (response.status_code, response.location[:6]) == (303, "/login"), path
    assert (len(office.books.journal()), office.wakes) == (1, 0)


@pytest.mark.parametrize("foreign", [False, True])
def test_every_post_without_this_sessions_token_is_refused(office, master, foreign):
    token = Visitor(office).open("/login").html.find(attrs={"name": "csrf_token"})["value"]
    master.open("/")
    posts = [path for method, path in every_route(master.app) if method == "POST"]
    assert len(posts) > len(FORMS)
    for path in posts:
        response = master.client.post(path, data={"csrf_token": token} if foreign else {})
        assert response.status_code == 400, path
        assert "nothing was changed" in response.text
    assert (len(office.books.journal()), office.wakes) == (1, 0)


def test_the_first_link_sets_the_password_and_works_once(office):
    link = f"/welcome/{Access(office.books.store).new_link()}"
    first, second = Visitor(office).open(link), Visitor(office).open(link)
    assert first.press("Save", password=PASSWORD, again=PASSWORD).path == "/"
    assert second.press("Save", password="x" * 12, again="x" * 12).status == 403
    assert Visitor(office).open("/").press("Log in", password=PASSWORD).path == "/"


@pytest.mark.parametrize(
    ("password", "again", "problem"), [("trumpas", None, "at least 10"), (PASSWORD, "x", "differ")]
)
def test_a_bad_new_password_is_refused_and_the_link_still_works(office, password, again, problem):
    _, page = choose_password(office, password, again)
    assert problem in page.texts("#problem")[0]
    assert page.press("Save", password=PASSWORD, again=PASSWORD).path == "/"


def test_a_link_dies_after_a_day_or_when_another_is_made(office, later):
    access = Access(office.books.store)
    old, new = access.new_link(), access.new_link()
    assert (access.is_link(old), access.is_link(new)) == (False, True)
    later(hours=25)
    assert not access.is_link(new)


def test_with_no_password_set_nothing_logs_in(office):
    visitor = Visitor(office)
    page = visitor.open("/")
    assert "adjutantas login-link" in page.text
    token = page.html.find(attrs={"name": "csrf_token"})["value"]
    assert visitor.client.post("/login", data={"csrf_token": token}).status_code == 403


def test_the_store_holds_no_password_link_or_session(office):
    visitor, _ = choose_password(office)
    link = Access(office.books.store).new_link()
    with visitor.client.session_transaction() as session:
        secrets = PASSWORD, link, session["login"]
    rows = office.books.store.connection.run("SELECT key, value FROM memory")
    assert not [secret for secret in secrets if secret in str(rows)]
    assert {key for key, _ in rows if not key.startswith("console.")} == {"poll.last_ok"}


def test_a_password_is_the_same_however_its_letters_are_composed(office):
    choose_password(office)
    assert Access(office.books.store).is_password(unicodedata.normalize("NFD", PASSWORD))


def test_five_wrong_passwords_close_the_door_for_five_real_minutes(office, later):
    choose_password(office)
    page = Visitor(office).open("/drafts")
    assert [page.press("Log in", password="ne").status for _ in range(5)] == [403] * 5
    office.clock.sleep(3600)
    refused = page.press("Log in", password=PASSWORD)
    assert refused.status == 429
    assert 0 < int(refused.response.headers["Retry-After"]) <= 300
    later(minutes=5)
    assert page.press("Log in", password=PASSWORD).path == "/drafts"


def test_a_new_password_logs_every_other_browser_out(office, master):
    assert master.open("/").path == "/"
    choose_password(office)
    assert master.open("/").path == "/login"


def test_a_copied_cookie_is_worthless_after_logging_out(office, master):
    page, name = master.open("/"), master.app.config["SESSION_COOKIE_NAME"]
    copy = Visitor(office)
    copy.client.set_cookie(name, master.client.get_cookie(name).value)
    assert copy.open("/").path == "/"
    page.press("Log out")
    assert copy.open("/").path == "/login"


def test_a_session_ends_by_real_time_and_not_by_the_campaigns(office, master, later):
    office.clock.sleep(timedelta(days=90).total_seconds())
    assert master.open("/").path == "/"
    later(days=31)
    assert master.open("/").path == "/login"


@pytest.mark.parametrize(
    "asked", ["//example.org", "/\\example.org", "https://example.org", "/\t/example.org", ""]
)
def test_logging_in_never_leads_to_another_site(master, asked):
    assert master.client.get("/login", query_string={"next": asked}).location == "/"


@pytest.mark.parametrize(("url", "secure"), [(None, False), ("https://km.example.org", True)])
def test_the_cookie_is_hidden_from_scripts_and_secure_behind_tls(make_office, url, secure):
    visitor = Visitor(make_office(console={"url": url}).begin())
    cookie = visitor.client.get("/login").headers["Set-Cookie"]
    assert "HttpOnly; " in cookie
    assert "SameSite=Lax" in cookie
    assert ("Secure" in cookie) is secure


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("KM.example.org", 200),
        ("127.0.0.1:8470", 200),
        ("[::1]:8470", 200),
        ("example.org", 400),
        ("km.example.org.example.net", 400),
        ("[", 400),
    ],
)
def test_only_its_own_names_are_answered(make_office, host, status):
    visitor = Visitor(make_office(console={"url": "https://km.example.org"}).begin())
    response = visitor.client.get("/healthz", environ_overrides={"HTTP_HOST": host})
    assert response.status_code == status


@pytest.mark.parametrize("path", ["/", "/no-such-page", "/healthz"])
def test_every_answer_has_a_strict_policy_and_is_not_cached(master, path):
    headers = master.client.get(path).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall("'(.*?)'", policy)) == {"none", "self"}
    assert headers["Cache-Control"] == "no-store"


def test_a_request_over_the_limit_is_refused_with_the_limit(master):
    page = master.open("/actions/amend").press("Show", pasted="x" * (MAX_REQUEST + 1))
    assert (page.status, "2 MB" in page.text) == (413, True)


def test_health_says_whether_the_forum_is_being_read_and_no_more(office):
    client = Visitor(office).client
    well = client.get("/healthz")
    office.clock.sleep(3600)
    ill = client.get("/healthz")
    assert (well.status_code, well.json) == (200, {"polling": True})
    assert (ill.status_code, ill.json) == (503, {"polling": False})


def test_the_server_prints_a_link_until_there_is_a_password_and_then_frees_its_port(office):
    with serving(office.books, office.wake) as link:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/welcome/[\w-]{32}", link)
        assert "Choose a password" in requests.get(link, timeout=10).text
    with pytest.raises(requests.ConnectionError):
        requests.get(link, timeout=10)
    choose_password(office)
    with serving(office.books, office.wake) as home:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", home)


def test_a_port_in_use_is_a_clear_error(make_office):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        office = make_office(console={"port": port}).begin()
        with (
            pytest.raises(AdjutantasError, match=f"port {port} is in use"),
            serving(office.books, office.wake),
        ):
            pass


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "http://127.0.0.1:8470/"),
        ({"host": "0.0.0.0"}, "http://127.0.0.1:8470/"),
        ({"host": "::1", "port": 9}, "http://[::1]:9/"),
        ({"url": "https://km.example.org"}, "https://km.example.org/"),
    ],
)
def test_the_address_is_one_that_a_browser_can_open(settings, expected):
    assert ConsoleTable(**settings).address() == expected


def test_login_link_prints_a_link_that_resets_the_password(office, tmp_path):
    choose_password(office)
    config = tmp_path / "adjutantas.toml"
    config.write_text(
        'forum = { url = "http://127.0.0.1:9/", account = "null", login = "separate" }\n'
        "threads = { rules = 1 }\n"
    )
    printed = CliRunner().invoke(adjutantas, ["--config", str(config), "login-link"]).stdout
    page = Visitor(office).open(printed.strip().removeprefix("http://127.0.0.1:8470"))
    assert page.press("Save", password="naujas raktas", again="naujas raktas").path == "/"
    assert not Access(office.books.store).is_password(PASSWORD)


def test_only_the_demo_lets_a_link_in_and_skips_time(office, master):
    demo = Visitor(office, Demo("http://127.0.0.1:9/", office.wake))
    page = demo.open(f"/welcome/{Access(office.books.store).new_link()}")
    assert (page.press("Skip ahead").path, office.wakes) == ("/", 1)
    token = master.open("/").html.find(attrs={"name": "csrf_token"})["value"]
    assert master.client.post("/skip", data={"csrf_token": token}).status_code == 404
