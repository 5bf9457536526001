"""The forum that a suite runs against, where the environment names one."""

import os

from daemon.forum.engines import client_for, find_site
from daemon.forum.settings import ForumSettings
from daemon.system.memory import Forgetful


def named(setting):
    return os.environ.get(f"ADJUTANTAS_TEST_{setting}")


def explore(thread, mailbox, login, clock):
    """The site's settings and the thread's id, found as `init` finds them."""
    name, password = login.split(":", 1)
    url, engine = find_site([thread], clock)
    settings = ForumSettings(url=url, engine=engine, account=name)
    forum = client_for(settings, password, Forgetful(), clock)
    forum.explorer.find_login(thread)
    assert forum.explorer.find_mailbox(thread, mailbox), "set ADJUTANTAS_TEST_MAILBOX"
    [number] = forum.explorer.find_threads([thread])
    addresses = {each.name: each.spelling for each in forum.addresses(number) if each.is_known}
    return {"url": url, "engine": engine, "addresses": addresses}, number
