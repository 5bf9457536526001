"""Each way in which a request can fail, put between the client and the practice forum."""

import gzip
import re
import ssl
from datetime import timedelta
from email.utils import format_datetime

import pytest
import requests
import responses
from urllib3.exceptions import MaxRetryError, NewConnectionError, ProtocolError, SSLError

from daemon.forum import errors
from daemon.forum.http import wire
from tests.support.web import called_directly

MINUTE = timedelta(minutes=1)


def retries_spent(reason):
    return MaxRetryError(None, "/", reason)


NEVER_SENT = {
    "refused": {"body": requests.ConnectionError(retries_spent(NewConnectionError(None, "no")))},
    "connect timeout": {"body": requests.ConnectTimeout()},
    "bad certificate": {
        "body": requests.exceptions.SSLError(
            retries_spent(SSLError(ssl.SSLCertVerificationError()))
        )
    },
    "401": {"status": 401},
    "403": {"status": 403},
    "429": {"status": 429},
}
TOO_LARGE = {
    "gzip bomb": {
        "body": gzip.compress(b" " * (wire.MAX_BYTES + 1)),
        "headers": {"Content-Encoding": "gzip"},
    },
    "huge redirect": {
        "status": 302,
        "body": b" " * (wire.MAX_BYTES + 1),
        "headers": {"Location": "index.php"},
    },
}
MAYBE_STORED = {
    "read timeout": {"body": requests.ReadTimeout()},
    "reset": {"body": requests.ConnectionError(ProtocolError("Connection aborted."))},
    "broken TLS": {
        "body": requests.exceptions.SSLError(retries_spent(SSLError(ssl.SSLEOFError())))
    },
    "short body": {"body": b"<html>", "headers": {"Content-Length": "5000"}},
    "broken gzip": {"body": b"not gzip", "headers": {"Content-Encoding": "gzip"}},
    "500": {"status": 500},
    "502": {"status": 502},
    "503": {"status": 503},
}
WRONG_PAGES = {
    "empty": {"body": ""},
    "database error": {"body": "<strong>Unable to establish connection to MySQL</strong>"},
    "another site's page": {"body": "<html><body><h1>Just a moment...</h1></body></html>"},
    "binary": {"body": bytes(range(256))},
    "404": {"status": 404, "body": "<html><body>Not found</body></html>"},
    "redirect without a target": {"status": 302},
}
READS = {
    "viewthread.php": lambda forum, club: forum.posts_after(club.thread, 0),
    "thread_id=": lambda forum, club: forum.reread(club.thread),
    "folder=inbox": lambda forum, club: forum.mail("inbox"),
    "msg_read=": lambda forum, club: forum.open_mail("inbox", club.write().id),
}
WRITES = {
    "post.php": lambda forum, club: forum.post(club.thread, "Tekstas"),
    "msg_send=": lambda forum, club: forum.send_mail(club.aras, "Tema", "Tekstas"),
}


def each(name, table):
    return pytest.mark.parametrize(name, table.values(), ids=table.keys())


def address(part):
    return re.compile(".*" + re.escape(part))


@pytest.fixture
def forum(club):
    forum = club.client()
    with called_directly(club, club.url):
        forum.posts_after(club.thread, 0)
    return forum


@pytest.fixture
def faults(club, forum):
    with responses.RequestsMock() as mock:
        mock.add_passthru(club.url)
        yield mock


@each("fault", NEVER_SENT | MAYBE_STORED)
def test_a_failed_read_is_put_off_and_then_succeeds(club, forum, faults, fault):
    faults.get(address("viewthread.php"), **fault)
    with pytest.raises(errors.UnreachableError) as failure:
        forum.posts_after(club.thread, 0)
    assert len(faults.calls) == 1
    faults.remove("GET", address("viewthread.php"))
    with pytest.raises(errors.UnreachableError):
        club.client().posts_after(club.thread, 0)
    club.clock.sleep((failure.value.not_before - club.clock.now()).total_seconds())
    assert len(forum.posts_after(club.thread, 0)) == 1


@each("fault", TOO_LARGE)
def test_a_page_over_the_limit_is_unreadable_and_no_outage(club, forum, faults, fault):
    faults.get(address("viewthread.php"), **fault)
    with pytest.raises(errors.UnreadableError, match="larger than the limit of 8 MB"):
        forum.posts_after(club.thread, 0)
    faults.remove("GET", address("viewthread.php"))
    assert len(forum.posts_after(club.thread, 0)) == 1


@pytest.mark.parametrize("part", READS)
@each("fault", WRONG_PAGES)
def test_a_wrong_page_is_neither_no_news_nor_a_lost_login(club, forum, faults, part, fault):
    faults.get(address(part), **fault)
    with pytest.raises(errors.UnreadableError) as failure:
        READS[part](forum, club)
    body = fault.get("body", b"")
    assert failure.value.content == (body.encode() if isinstance(body, str) else body)
    assert forum.login().state == "member"


def test_a_page_that_is_cut_short_is_read_again_by_the_next_poll(club, forum, faults):
    ids = club.fill(5)
    whole = requests.get(f"{club.url}forum/viewthread.php?thread_id={club.thread}").content
    faults.get(address("viewthread.php"), body=whole[: whole.index(b"post_%d" % ids[3])])
    with pytest.raises(errors.UnreadableError):
        forum.posts_after(club.thread, 0)
    faults.remove("GET", address("viewthread.php"))
    assert [post.id for post in forum.posts_after(club.thread, 0)] == ids


def test_an_unreadable_section_sends_the_caller_to_the_threads(club, forum, faults):
    faults.get(address("viewforum.php"), body="Database error")
    assert forum.marks([club.thread]) == {club.thread: None}


@pytest.mark.parametrize("part", WRITES)
@each("fault", NEVER_SENT)
def test_a_write_that_never_arrived_is_not_in_doubt(club, forum, faults, part, fault):
    faults.post(address(part), **fault)
    with pytest.raises(errors.UnreachableError):
        WRITES[part](forum, club)


@pytest.mark.parametrize("part", WRITES)
@each(
    "fault",
    MAYBE_STORED
    | TOO_LARGE
    | WRONG_PAGES
    | {"odd redirect": {"status": 307, "headers": {"Location": "x.php"}}},
)
def test_a_write_without_a_known_answer_is_in_doubt_and_not_repeated(
    club, forum, faults, part, fault
):
    faults.post(address(part), **fault)
    with pytest.raises(errors.OutcomeUnknownError):
        WRITES[part](forum, club)
    assert [call.request.method for call in faults.calls].count("POST") == 1
    with pytest.raises(errors.TooSoonError):
        WRITES[part](club.client(), club)


@pytest.mark.parametrize(
    ("part", "location", "error"),
    [
        ("post.php", "viewforum.php?forum_id={club.section}", errors.FloodError),
        ("post.php", "postify.php?post=reply&error=3&thread_id=1", errors.RefusedError),
        ("post.php", "postify.php?post=reply&error=0&post_id=0", errors.RefusedError),
        ("post.php", "../maintenance.php", errors.MaintenanceError),
        ("post.php", "../login.php?error=2", errors.TryLaterError),
        ("msg_send=", "messages.php?folder=inbox&error=flood", errors.FloodError),
        ("msg_send=", "messages.php?folder=inbox&error=2", errors.RecipientFullError),
        ("msg_send=", "messages.php?folder=inbox&error=noresult", errors.RefusedError),
        ("msg_send=", "messages.php?folder=inbox&error=new", errors.OutcomeUnknownError),
        ("msg_send=", "maintenance.php", errors.MaintenanceError),
        ("msg_send=", "index.php", errors.TryLaterError),
    ],
)
def test_a_refusal_is_known_by_its_redirect(club, forum, faults, part, location, error):
    location = location.format(club=club)
    faults.post(address(part), status=302, headers={"Location": location})
    with pytest.raises(errors.ForumError) as failure:
        WRITES[part](forum, club)
    assert failure.type is error


def test_a_post_with_a_complaint_about_attachments_was_stored(club, forum, faults):
    location = "postify.php?post=reply&error=1&forum_id=1&thread_id=1&post_id=77"
    faults.post(address("post.php"), status=302, headers={"Location": location})
    assert forum.post(club.thread, "Tekstas") == 77


def test_a_failure_before_the_write_leaves_no_doubt(club, forum, faults):
    faults.get(address("viewthread.php"), status=500)
    with pytest.raises(errors.UnreachableError):
        forum.post(club.thread, "Tekstas")
    assert len(club.board.posts(club.thread)) == 1


def test_a_deletion_that_the_forum_ignores_is_an_error(club, forum, faults):
    mail = club.write()
    faults.post(address("folder=inbox"), status=302, headers={"Location": "messages.php"})
    with pytest.raises(errors.RefusedError, match="ignored"):
        forum.delete_mail("inbox", [mail.id])


def pause_after_failure(club, forum):
    with pytest.raises(errors.UnreachableError) as failure:
        forum.mail("inbox")
    pause = failure.value.not_before - club.clock.now()
    club.clock.sleep(pause.total_seconds())
    return pause


def test_pauses_grow_with_jitter_up_to_a_limit_and_start_anew_after_a_success(club, forum, faults):
    faults.get(address("messages.php"), status=500)
    pauses = [pause_after_failure(club, forum) for _ in range(9)]
    for pause, most in zip(pauses, [1, 2, 4, 8, 16, 30, 30, 30, 30], strict=True):
        assert most * MINUTE / 2 <= pause <= most * MINUTE
    assert len(set(pauses)) == len(pauses)
    forum.posts_after(club.thread, 0)
    assert pause_after_failure(club, forum) <= MINUTE


@pytest.mark.parametrize(("header", "hours"), [("7200", 2), ("999999999", 24), ("date", 3)])
def test_retry_after_is_obeyed_for_up_to_a_day(club, forum, faults, header, hours):
    if header == "date":
        header = format_datetime(club.clock.now() + timedelta(hours=3), usegmt=True)
    faults.get(address("messages.php"), status=503, headers={"Retry-After": header})
    assert pause_after_failure(club, forum) == timedelta(hours=hours)


@pytest.mark.parametrize("header", ["soon", "-5", "²", "Fri, 99 Jan 99999 00:00:00 GMT"])
def test_a_senseless_retry_after_is_ignored(club, forum, faults, header):
    faults.get(address("messages.php"), status=429, headers={"Retry-After": header})
    assert MINUTE / 2 <= pause_after_failure(club, forum) <= MINUTE


@pytest.mark.parametrize(
    "location",
    [
        "http://elsewhere.invalid/messages.php",
        "//elsewhere.invalid/",
        "http://{host}@elsewhere.invalid/",
        "https://{host}/messages.php",
        "ftp://{host}/",
        "http://[broken",
        "index.php?logout=yes",
        "index.php?a=1&%6cogout=yes",
    ],
)
def test_a_redirect_off_the_site_or_to_a_logout_is_not_followed(club, forum, faults, location):
    location = location.format(host=club.url.split("/")[2])
    faults.get(address("folder=inbox"), status=302, headers={"Location": location})
    with pytest.raises(errors.UnreadableError, match="redirects"):
        forum.mail("inbox")
    assert len(faults.calls) == 1


def test_the_password_is_not_sent_on_after_a_redirect(club, forum, faults):
    faults.post(address("news.php"), status=307, headers={"Location": "http://elsewhere.invalid/"})
    with pytest.raises(errors.UnreadableError):
        forum.log_in()
    assert all(call.request.url.startswith(club.url) for call in faults.calls)


def test_a_redirect_loop_ends(club, forum, faults):
    faults.get(address("messages.php"), status=302, headers={"Location": "messages.php"})
    with pytest.raises(errors.UnreadableError, match="do not end"):
        forum.mail("inbox")
    assert len(faults.calls) < 10


def test_cookies_do_not_follow_a_changed_url(club, forum, faults):
    faults.get("https://other.invalid/login.php", status=500)
    with pytest.raises(errors.UnreachableError):
        club.client(url="https://other.invalid").mail("inbox")
    assert "Cookie" not in faults.calls[0].request.headers


def test_the_client_says_who_it_is(club, forum, faults):
    faults.get(address("messages.php"), status=500)
    pause_after_failure(club, forum)
    assert faults.calls[0].request.headers["User-Agent"].startswith("Adjutantas/")
