"""Through the real apprise, to a webhook on loopback."""

import logging
import sys

import pytest
from werkzeug import Request, Response

from daemon.practice import serve
from daemon.running.notify import notify
from rules.facts.readings import Unclear
from tests.daemon.console.conftest import make_office
from tests.support.table import attack

__all__ = ["make_office"]


class Webhook:
    def __init__(self):
        self.received, self.down = [], set()

    def __call__(self, environ, start_response):
        request = Request(environ)
        failing = request.path in self.down
        if not failing:
            self.received.append((request.path, request.json["message"]))
        return Response(status=500 if failing else 200)(environ, start_response)

    def take(self):
        taken, self.received = self.received, []
        return [message for _, message in taken]


@pytest.fixture
def hook():
    webhook = Webhook()
    with serve(webhook) as url:
        webhook.address = url.replace("http:", "json:")
        yield webhook


@pytest.fixture
def watched(make_office, hook):
    def begin(*paths, **settings):
        addresses = [hook.address + path for path in paths or ["TOKEN"]]
        console = {"url": "https://km.example.org"}
        office = make_office(daemon={"notify": addresses}, console=console, **settings).begin()
        return office.steps("open_turn")

    return begin


def test_what_starts_waiting_is_told_once_in_one_message_with_no_target(watched, hook):
    office = watched()
    notify(office.books)
    assert hook.take() == []
    office.pm("Aras", "Puolu Bitės pretenzijas", attack("Bitė"))
    office.pm("Ežys", "Puolu", Unclear(reason="no_resource", candidates=[attack("Bitė")]))
    office.do("call")
    notify(office.books)
    notify(office.books)
    assert hook.take() == [
        "An announcement awaits your approval: Interim announcement.\n"
        "New questions: 1.\n"
        "New messages to players to approve: 2.\n"
        "https://km.example.org/"
    ]
    office.pm("Cezaris", "Puolu", attack("Aras"))
    notify(office.books)
    assert hook.take() == ["New messages to players to approve: 1.\nhttps://km.example.org/"]


def test_a_fault_is_told_when_it_begins_and_when_it_is_over(watched, hook):
    office = watched(language="lt")
    alerts, now = office.books.store.alerts, office.books.now()
    alerts.begin("poll:outage", "It timed out.", now)
    notify(office.books)
    alerts.begin("poll:outage", "It answered 502.", now)
    notify(office.books)
    alerts.end("poll:outage", now)
    notify(office.books)
    notify(office.books)
    assert [message.splitlines()[0] for message in hook.take()] == [
        "Forumas neatsako. It timed out.",
        "Triktis baigėsi: Forumas neatsako.",
    ]


def test_a_dismissed_fault_is_called_over_only_when_it_is_and_a_notice_never(watched, hook):
    office = watched()
    alerts, now = office.books.store.alerts, office.books.now()
    alerts.begin("backup", "No room.", now)
    alerts.begin("notice:downtime", "Caught up.", now)
    notify(office.books)
    assert len(hook.take()) == 1
    alerts.dismiss(alerts.active()[0])
    alerts.end("notice:downtime", now)
    notify(office.books)
    assert hook.take() == []
    alerts.end("backup", now)
    notify(office.books)
    notify(office.books)
    (over,) = hook.take()
    assert "Over now: The backup failed." in str(over)


def test_a_failure_is_shown_without_the_token_and_retried_for_that_address_alone(
    watched, hook, caplog
):
    caplog.set_level(logging.INFO)
    office = watched("well", "TOKEN")
    office.pm("Aras", "Puolu", attack("Bitė"))
    hook.down.add("/TOKEN")
    notify(office.books)
    (alert,) = office.overview.alerts
    assert alert.text.startswith("Address 2 in daemon.notify did not take")
    assert "TOKEN" not in alert.text + caplog.text
    hook.down.clear()
    notify(office.books)
    assert [path for path, _ in hook.received] == ["/well", "/TOKEN"]
    assert office.overview.alerts == []


def test_an_address_that_apprise_does_not_know_is_an_alert(make_office):
    office = make_office(daemon={"notify": ["TOKEN"]}).begin()
    notify(office.books)
    assert "not one that apprise knows" in office.overview.alerts[0].text


def test_without_apprise_the_alert_says_what_to_install(watched, monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    office = watched()
    office.do("call")
    notify(office.books)
    assert "`notify` extra" in office.overview.alerts[0].text
