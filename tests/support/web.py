"""A short cut to the forum, for the many tests that are not about HTTP itself."""

from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

from requests.utils import requote_uri
from urllib3 import HTTPHeaderDict
from werkzeug.test import create_environ, run_wsgi_app

from daemon.forum.http import wire


@contextmanager
def called_directly(app, root, unless=lambda: False):
    """The forum client's requests under `root` call this WSGI application, with no socket."""
    over_a_socket = wire.exchange

    def exchange(url, headers, body):
        if unless() or not url.startswith(root):
            return over_a_socket(url, headers, body)
        parts = urlsplit(requote_uri(url))
        environ = create_environ(
            parts.path,
            f"{parts.scheme}://{parts.netloc}",
            parts.query,
            "GET" if body is None else "POST",
            headers=headers,
            data=body,
            content_type=None if body is None else "application/x-www-form-urlencoded",
        )
        environ["REQUEST_URI"] = parts._replace(scheme="", netloc="").geturl()
        chunks, status, answered = run_wsgi_app(app, environ, buffered=True)
        return wire.Response(int(status[:3]), HTTPHeaderDict(list(answered)), b"".join(chunks))

    with patch.object(wire, "exchange", exchange):
        yield
