"""The one place that knows which engines there are: it tells a site's, and makes its client."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

from daemon.forum import urls
from daemon.forum.common.client import Client
from daemon.forum.common.explorer import thread_url
from daemon.forum.common.site import MOST_REDIRECTS, BaseSite
from daemon.forum.errors import UnreachableError, UnreadableError
from daemon.forum.http.web import Web
from daemon.forum.phpbb.client import PhpBB
from daemon.forum.phpfusion.client import PhpFusion
from daemon.forum.protocol import Habits
from daemon.forum.settings import ForumSettings
from daemon.system.clock import Clock
from daemon.system.memory import Forgetful, Memory
from parsers.pages.model import Engine

log = logging.getLogger(__name__)

_CLIENTS: dict[Engine, type[PhpFusion | PhpBB]] = {"phpfusion": PhpFusion, "phpbb": PhpBB}


def client_for(settings: ForumSettings, secret: str | None, memory: Memory, clock: Clock) -> Client:
    """Returns the client for one account. `secret` is its password, or the browser's cookie."""
    for warning in settings.warnings:
        log.warning(warning)
    return _CLIENTS[settings.engine](settings, secret, memory, clock)


def habits_of(engine: Engine) -> Habits:
    return _CLIENTS[engine].habits


def find_site(threads: Sequence[str], clock: Clock) -> tuple[str, Engine]:
    """Returns the front address that the site of these threads prefers, and the site's engine.

    It asks as a guest. If any of the addresses is https, the answer is too.
    """
    best = min(map(thread_url, threads), key=lambda url: (url[0] == "/", "https:" not in url))
    url = _settled(best, clock)
    root, engine = _by_address(url)
    site = BaseSite(_guest_at(url, clock), lambda: _CLIENTS[engine].layouts[0])
    with suppress(UnreadableError):
        view = site.get(url)
        # A page with no sign of any engine is read as PHP-Fusion's, but has no version.
        if view.page.engine != "phpfusion" or view.page.version:
            engine = view.page.engine
        if view.page.root is not None:
            root = site.link(view, view.page.root or "./") or root
        form = site.login_form(view)
        if form and form.action.startswith("https:") and urls.same_host(form.action, root):
            root = urljoin(urls.origin(form.action), urlsplit(root).path)
    return root, engine


def _by_address(thread: str) -> tuple[str, Engine]:
    """Guesses a site's front address and engine from the URL of one of its threads."""
    for engine, client in _CLIENTS.items():
        for layout in client.layouts:
            if root := layout.root_of(thread):
                return root, engine
    return urls.origin(thread), "phpfusion"


def _settled(url: str, clock: Clock) -> str:
    """Follows a site's redirects between its own spellings: `www` or not, and up to https."""
    if url.startswith("//"):
        with suppress(UnreachableError):
            return _settled(f"https:{url}", clock)
        url = f"http:{url}"
    page = url
    for _ in range(MOST_REDIRECTS):
        location = _guest_at(url, clock).request(url).location
        with suppress(ValueError):
            target = urljoin(url, location or url)
            downgrades = url.startswith("https:") and not target.startswith("https:")
            if target != url and urls.same_host(target, url) and not downgrades:
                url = target
                continue
        break
    return urljoin(url, urlsplit(page)._replace(scheme="", netloc="").geturl())


def _guest_at(url: str, clock: Clock) -> Web:
    return Web(ForumSettings(url=urls.origin(url), account="guest"), Forgetful(), clock)
