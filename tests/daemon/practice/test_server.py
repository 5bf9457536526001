import threading
from urllib.parse import urljoin, urlsplit

import pytest
import requests

from daemon.practice import PASSWORD, serve
from rules.facts.errors import AdjutantasError


def test_a_real_client_keeps_its_login_though_the_forums_clock_is_years_behind(club):
    with serve(club.app) as url, requests.Session() as session:
        assert url.startswith("http://127.0.0.1:")
        session.get(url)
        session.post(f"{url}news.php", {"user_name": "Aras", "user_pass": PASSWORD, "login": "1"})
        inbox = session.get(f"{url}messages.php")
    assert b"logout=yes" in inbox.content
    assert inbox.headers["Date"] == "Fri, 01 Apr 2011 09:01:00 GMT"
    assert inbox.headers["Content-Type"] == "text/html"


def test_stopping_frees_the_port_and_the_threads_despite_an_open_connection(club):
    before = set(threading.enumerate())
    with requests.Session() as session:
        with serve(club.app) as url:
            session.get(url)
            started = set(threading.enumerate()) - before
        for thread in started:
            thread.join(5)
        assert started
        assert not any(thread.is_alive() for thread in started)
        with serve(club.app, urlsplit(url).port):
            assert session.get(url).ok


def test_a_port_in_use_is_a_clear_error(club):
    with serve(club.app) as url:
        port = urlsplit(url).port
        with pytest.raises(AdjutantasError, match=f"port {port}"), serve(club.app, port):
            pass


def test_every_file_that_a_page_loads_is_served_even_during_maintenance(club):
    club.post(club.aras, ":)")
    browser = club.browser()
    tags = browser.soup(club.thread_url).select("[src], link")
    club.board.settings.maintenance = True
    assert {tag.name for tag in tags} == {"img", "link", "script"}
    for tag in tags:
        with browser.get(urljoin(club.thread_url, tag.get("src") or tag["href"])) as response:
            assert response.status_code == 200
