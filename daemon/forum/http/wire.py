"""One HTTP request, bounded in time and size. It follows no redirect and repeats nothing."""

import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3 import HTTPHeaderDict
from urllib3.exceptions import NewConnectionError

from daemon.forum.settings import is_loopback
from rules.facts.text import Translatable

DEADLINE_SECONDS = 45.0
MAX_BYTES = 8 * 2**20
USER_AGENT = f"Adjutantas/{version('adjutantas')} (a campaign master's aide; automated)"
_HEADERS = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip", "Cache-Control": "no-cache"}


@dataclass(frozen=True)
class Response:
    status: int
    headers: HTTPHeaderDict = field(repr=False)
    content: bytes = field(repr=False)


class WireError(Exception):
    """A request got no whole response."""

    def __init__(self, cause: str, *, sent: bool = True) -> None:
        super().__init__(cause)
        self.sent = sent
        """False only where the server certainly never got the request."""


class TooLargeError(WireError):
    def __init__(self) -> None:
        limit = MAX_BYTES // 2**20
        super().__init__(
            Translatable("the page is larger than the limit of {value} MB", value=limit)
        )


def exchange(url: str, headers: dict[str, str], body: bytes | None) -> Response:
    """Makes a GET request, or posts a form, and returns the whole answer.

    Each has a connection of its own: a kept one can be closed under a POST, and then nobody knows
    whether the message was stored.
    """
    headers = {**_HEADERS, **headers}
    if body is not None:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
    with closing(_Adapter(time.monotonic() + DEADLINE_SECONDS)) as adapter:
        try:
            request = requests.Request("GET" if body is None else "POST", url, headers, data=body)
            response = _receive(adapter, request.prepare(), url)
        except OSError as error:
            raise _explained(error, adapter) from None
        if adapter.expired.is_set():
            # Without a Content-Length, a body that the watchdog cut looks complete.
            raise _late()
        return response


def _receive(adapter: HTTPAdapter, request: requests.PreparedRequest, url: str) -> Response:
    # Not through the session, which reads a redirect's body whatever its size.
    with requests.Session() as session:
        options: dict[str, Any] = {**session.merge_environment_settings(url, {}, True, None, None)}
    if is_loopback(url):
        options["proxies"] = {}
    with adapter.send(request, timeout=DEADLINE_SECONDS, **options) as response:
        if (response.raw.length_remaining or 0) > MAX_BYTES:
            raise TooLargeError
        content = bytearray()
        for chunk in response.iter_content(8192):
            content += chunk
            if len(content) > MAX_BYTES:
                raise TooLargeError
        return Response(response.status_code, response.raw.headers, bytes(content))


def _explained(error: OSError, adapter: "_Adapter") -> WireError:
    """Words a failed request's error anew, since the library's may quote a cookie."""
    if adapter.expired.is_set():
        return _late()
    reason = getattr(error.args[0], "reason", None) if error.args else None
    if isinstance(next(iter(getattr(reason, "args", ())), None), ssl.SSLCertVerificationError):
        return WireError(Translatable("its TLS certificate is not valid"), sent=False)
    if adapter.unconnected and isinstance(error, requests.exceptions.ProxyError):
        return WireError(Translatable("no connection through the proxy"), sent=False)
    refused = isinstance(error, requests.ConnectTimeout) or isinstance(reason, NewConnectionError)
    if refused or adapter.unconnected:
        return WireError(Translatable("no connection"), sent=False)
    if isinstance(error, requests.Timeout):
        return _late()
    return WireError(Translatable("the exchange broke off ({name})", name=type(error).__name__))


def _late() -> WireError:
    seconds = f"{DEADLINE_SECONDS:g}"
    return WireError(
        Translatable("no whole answer within {deadline_seconds} s", deadline_seconds=seconds)
    )


class _Adapter(HTTPAdapter):
    """A transport that shuts its socket at the deadline.

    A timeout alone starts anew with every dripped byte.
    """

    def __init__(self, deadline: float) -> None:
        super().__init__()
        self.expired = threading.Event()
        self.unconnected = False
        """Whether connecting failed, be it at a proxy, its tunnel or the TLS handshake."""
        self._deadline = deadline
        self._watchdog: threading.Timer | None = None

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        adapter = self

        class Watched(pool.ConnectionCls):  # type: ignore[misc]
            def connect(self) -> None:
                adapter.unconnected = True
                super().connect()
                adapter.unconnected = False
                adapter.watch(self.sock)

        pool.ConnectionCls = Watched
        return pool

    def watch(self, sock: socket.socket) -> None:
        def expire() -> None:
            self.expired.set()
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)

        self._watchdog = threading.Timer(self._deadline - time.monotonic(), expire)
        self._watchdog.daemon = True
        self._watchdog.start()

    def close(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        super().close()
