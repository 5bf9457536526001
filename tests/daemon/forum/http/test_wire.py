"""The deadline, against real sockets on loopback."""

import socket
import threading
from contextlib import contextmanager, suppress

import pytest

from daemon.forum.http import wire

OK = b"HTTP/1.1 200 OK\r\n"


@contextmanager
def server(at_once, drip=b""):
    """It answers one request, and then sends `drip` over and over until the block ends."""
    done = threading.Event()

    def answer():
        with suppress(OSError), listener.accept()[0] as connection:
            connection.recv(65536)
            connection.sendall(at_once)
            while drip is not None and not done.wait(0.02):
                connection.sendall(drip)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=answer, daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            done.set()
            thread.join(5)


@pytest.mark.parametrize(
    ("at_once", "drip"),
    [
        pytest.param(b"", b"", id="silence"),
        pytest.param(OK + b"X-Slow: ", b"a", id="headers"),
        pytest.param(OK + b"Content-Length: 999999\r\n\r\n", b"a", id="body"),
        pytest.param(OK + b"Connection: close\r\n\r\n", b"a", id="body of no stated length"),
        pytest.param(OK + b"Transfer-Encoding: chunked\r\n\r\n", b"1\r\na\r\n", id="chunks"),
    ],
)
def test_an_answer_that_never_ends_meets_the_deadline(monkeypatch, at_once, drip):
    monkeypatch.setattr(wire, "DEADLINE_SECONDS", 0.3)
    with (
        server(at_once, drip) as url,
        pytest.raises(wire.WireError, match=r"within 0\.3 s") as late,
    ):
        wire.exchange(url, {}, b"a=1")
    assert late.value.sent


@pytest.mark.parametrize(
    "at_once", [b"", b"not HTTP\r\n\r\n", OK + b"Content-Length: 9\r\n\r\nabc"]
)
def test_a_dropped_answer_may_follow_a_stored_message(at_once):
    with server(at_once, None) as url, pytest.raises(wire.WireError, match="broke off") as dropped:
        wire.exchange(url, {}, b"a=1")
    assert dropped.value.sent


def test_a_refused_connection_sent_nothing():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(wire.WireError, match="no connection") as refused:
            wire.exchange(f"http://127.0.0.1:{deaf.getsockname()[1]}/", {}, b"a=1")
    assert not refused.value.sent


@pytest.fixture
def use_proxy(monkeypatch):
    """Sends even the requests for this computer through a proxy."""
    monkeypatch.setattr(wire, "is_loopback", lambda url: False)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)

    def use(url):
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, url)

    return use


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_proxy_that_takes_no_connection_sent_nothing(use_proxy, scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        use_proxy(f"http://{place}")
        with pytest.raises(wire.WireError, match="through the proxy") as refused:
            wire.exchange(f"{scheme}://{place}/", {}, b"a=1")
    assert not refused.value.sent


@pytest.mark.parametrize("answer", [b"HTTP/1.1 403 No\r\n\r\n", b"HTTP/1.1 502 No\r\n\r\n", b""])
def test_a_proxy_that_opens_no_tunnel_sent_nothing(use_proxy, answer):
    with server(answer, None) as url:
        use_proxy(url)
        with pytest.raises(wire.WireError, match="no connection") as refused:
            wire.exchange(url.replace("http", "https"), {}, b"a=1")
    assert not refused.value.sent


def test_a_proxy_that_hangs_up_on_a_request_may_have_passed_it_on(use_proxy):
    with server(b"", None) as url:
        use_proxy(url)
        with pytest.raises(wire.WireError, match="broke off") as dropped:
            wire.exchange(url, {}, b"a=1")
    assert dropped.value.sent


def test_a_page_said_to_be_over_the_limit_is_refused_unread():
    with (
        server(OK + b"Content-Length: 99999999\r\n\r\n", None) as url,
        pytest.raises(wire.TooLargeError, match="limit of 8 MB"),
    ):
        wire.exchange(url, {}, None)


def test_a_forum_on_this_computer_is_reached_without_the_proxy(monkeypatch):
    with socket.socket() as deaf, server(OK + b"Content-Length: 2\r\n\r\nok", None) as url:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert wire.exchange(url, {}, None).content == b"ok"
