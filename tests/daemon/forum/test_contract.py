"""What the client must do on any forum, seen only through the forum's own pages.

It always runs against the practice forum, under several schemes of addresses. To run it against
another forum, set:

    ADJUTANTAS_TEST_THREAD         the address of a public thread of more than one page
    ADJUTANTAS_TEST_LOCKED_THREAD  the id of a locked thread
    ADJUTANTAS_TEST_MASTER         NAME:PASSWORD of an ordinary member
    ADJUTANTAS_TEST_PLAYER         NAME:PASSWORD of another
    ADJUTANTAS_TEST_MAILBOX        the address of the inbox, if it is not found
    ADJUTANTAS_TEST_FLOOD_SECONDS  the forum's flood interval, if it is not 15

Use a throwaway forum of either engine, whose mail folders hold 20 messages and whose charset has
the Lithuanian letters. The tests differ only by the habits that the engine declares. They post,
empty both accounts' mail, end their logins, and meet flood control twice, which needs an interval
of 10 seconds or more. On PHP-Fusion five times within 12 minutes would ban the account.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

import pytest

from daemon.forum import errors
from daemon.forum.engines import client_for
from daemon.forum.settings import ForumSettings
from daemon.practice import PASSWORD, serve
from daemon.system.clock import SystemClock
from daemon.system.memory import Forgetful
from tests.daemon.forum.support import Club, wait
from tests.support.schemes import SCHEMES, STOCK
from tests.support.site import explore, named
from tests.support.web import called_directly

SITES = {"stock": STOCK, **SCHEMES} | ({"named": None} if named("THREAD") else {})
AWKWARD = '[b]Ėjimas[/b]: „ąčęėįšųūž“ – <a> & "x" :) b) KM:Puolu\n[quote]Citata[/quote]\nPabaiga'


@dataclass
class Stage:
    site: dict
    thread: int
    locked: int
    logins: dict
    clock: object
    flood_seconds: int = 15
    memories: dict = field(default_factory=lambda: {"master": Forgetful(), "player": Forgetful()})

    def client(self, role, *, memory=None, secret=None, **settings):
        name, password = self.logins[role].split(":", 1)
        settings = {"login": "separate", "flood_seconds": self.flood_seconds, **settings}
        memory = self.memories[role] if memory is None else memory
        settings = ForumSettings(account=name, **self.site, **settings)
        return client_for(settings, secret or password, memory, self.clock)

    def post(self, forum, text):
        forum.posts_after(self.thread, 2**31)
        wait(forum, self.clock, "post")
        return forum.post(self.thread, text)

    def send(self, forum, recipient, subject, text):
        forum.mail("inbox")
        wait(forum, self.clock, "pm")
        forum.send_mail(recipient, subject, text)

    def is_now(self, at):
        return abs(self.clock.now() - at) < timedelta(minutes=2)


@contextmanager
def reached(app, *, by_socket):
    """Yields a site's URL. One scheme is enough to show the client's HTTP on a real socket."""
    with serve(app) as url, called_directly(app, url, unless=lambda: by_socket):
        yield url


@pytest.fixture(scope="module", params=SITES)
def stage(request):
    scheme = SITES[request.param]
    if scheme is None:
        logins = {role: named(role.upper()) for role in ("master", "player")}
        found = explore(named("THREAD"), named("MAILBOX"), logins["master"], SystemClock())
        flood_seconds = int(named("FLOOD_SECONDS") or 15)
        yield Stage(*found, int(named("LOCKED_THREAD")), logins, SystemClock(), flood_seconds)
        return
    club = Club().open()
    club.fill(45)
    locked = club.add_thread()
    club.board.lock_thread(locked)
    with reached(scheme.before(club), by_socket=scheme is STOCK) as url:
        logins = {"master": f"Meistras:{PASSWORD}", "player": f"Bite:{PASSWORD}"}
        thread, mailbox = (
            url + scheme.spell(address)[1:]
            for address in (f"forum/viewthread.php?thread_id={club.thread}", "messages.php")
        )
        found = explore(thread, mailbox, logins["master"], club.clock)
        yield Stage(*found, locked, logins, club.clock)


@pytest.fixture
def master(stage):
    forum = stage.client("master")
    forum.log_in()
    return forum


@pytest.fixture
def player(stage):
    forum = stage.client("player")
    forum.log_in()
    return forum


def id_of(forum):
    return forum.login().account.id


def test_a_login_tells_whose_it_is(master, player):
    assert master.login().state == "member"
    assert None not in (id_of(master), id_of(player))
    assert id_of(master) != id_of(player)


def test_a_wrong_password_is_named_and_the_thread_is_still_read(stage):
    forum = stage.client("master", memory=Forgetful(), secret="not-the-password", time_zone="UTC")
    with pytest.raises(errors.LoginFailedError):
        forum.mail("inbox")
    assert forum.posts_after(stage.thread, 0)
    assert forum.login().state == "guest"


def test_a_survey_finds_the_software_and_the_offset(stage, master):
    survey = master.survey(stage.thread)
    assert survey.software.startswith(("PHP-Fusion ", "phpBB"))
    assert survey.offset is not None
    assert survey.title
    assert survey.can_reply


def test_reading_backwards_and_page_by_page_give_the_same_posts(stage, master):
    posts = master.posts_after(stage.thread, 0)
    stretches = [master.reread(stage.thread)]
    while stretches[-1].next is not None:
        stretches.append(master.reread(stage.thread, stretches[-1].next))
    assert len(stretches) > 1
    assert posts == sorted({p for s in stretches for p in s.posts}, key=lambda post: post.id)
    assert all(post.at and post.author.id and post.body.whole for post in posts)
    for post in posts:
        assert any(post.id in stretch.covers for stretch in stretches)
        assert not any(stretch.lacks(post.id) for stretch in stretches)
    assert master.posts_after(stage.thread, posts[4].id) == posts[5:]
    assert master.posts_after(stage.thread, posts[-1].id) == []


def test_a_page_past_the_end_proves_nothing(stage, master):
    stretch = master.reread(stage.thread, 1_000_000)
    assert (stretch.posts, len(stretch.covers), stretch.next) == ((), 0, None)


def test_a_post_changes_the_mark_and_is_read_as_it_was_written(stage, master, player):
    last = master.posts_after(stage.thread, 0)[-1].id
    mark = master.marks([stage.thread])[stage.thread]
    assert mark is not None
    post_id = stage.post(player, AWKWARD)
    assert master.marks([stage.thread])[stage.thread] not in (mark, None)
    [post] = master.posts_after(stage.thread, last)
    assert (post.id, post.author.id) == (post_id, id_of(player))
    assert 'Ėjimas: „ąčęėįšųūž“ – <a> & "x" :) b) KM:Puolu' in post.body.text
    assert post.body.quotes == ("Citata",)
    assert stage.is_now(post.at)
    assert master.shows(AWKWARD, post.body)
    assert not master.shows(AWKWARD + " ir dar", post.body)


def test_an_edit_changes_an_own_post_in_place_and_no_other(stage, master, player):
    first = master.posts_after(stage.thread, 0)[0].id
    own = stage.post(master, "Rikiuotė: Aras 3")
    others = stage.post(player, "Puolu")
    wait(master, stage.clock, "post")
    master.edit(stage.thread, own, AWKWARD)
    edited, untouched = master.posts_after(stage.thread, own - 1)
    assert (edited.id, untouched.id, untouched.body.text) == (own, others, "Puolu")
    assert master.shows(AWKWARD, edited.body, exactly=True)
    assert "Rikiuotė" not in edited.body.whole
    wait(master, stage.clock, "post")
    for post_id in (others, first - 1, others + 1000):
        with pytest.raises(errors.RefusedError):
            master.edit(stage.thread, post_id, "Kita")


def test_mail_is_sent_listed_opened_left_unread_and_deleted(stage, master, player):
    for forum in (master, player):
        for folder in ("inbox", "outbox"):
            forum.delete_mail(folder, [row.id for row in forum.mail(folder).rows])
    stage.send(player, id_of(master), 'Ėjimas "1" ' + "ž" * 200, AWKWARD)

    inbox = master.mail("inbox")
    [row] = inbox.rows
    assert (row.unread, inbox.used, inbox.limit) == (True, 1, 20)
    assert row.subject.startswith('Ėjimas "1" žž')
    letter = master.open_mail("inbox", row.id)
    assert letter.correspondent.id == id_of(player)
    assert ":) b) KM:Puolu" in letter.body.text
    assert stage.is_now(letter.at)
    assert master.mail("inbox").rows[0].unread is not master.habits.opening_marks_read
    master.mark_unread("inbox", [row.id])
    assert master.mail("inbox").rows[0].unread

    [copy] = player.mail("outbox").rows
    sent = player.open_mail("outbox", copy.id)
    assert sent.correspondent.id == id_of(master)
    assert player.shows(AWKWARD, sent.body)

    if master.habits.one_flood_timer:
        stage.post(master, "Gavau")
    with pytest.raises(errors.TooSoonError):
        master.send_mail(id_of(player), "Gauta", "Per anksti")
    stage.send(master, id_of(player), "Gauta", "Ačiū")
    assert [row.subject for row in player.mail("inbox").rows] == ["Gauta"]

    master.delete_mail("inbox", [row.id])
    assert master.mail("inbox").rows == ()
    with pytest.raises(errors.NoAccessError):
        master.open_mail("inbox", row.id)
    archive = master.mail("archive")
    # An engine that holds mail back has no archive until the owner makes one.
    assert (archive.rows, archive.limit) == ((), None if master.habits.holds_mail else 20)


def test_a_missing_thread_is_not_an_empty_one(master):
    with pytest.raises(errors.NoAccessError):
        master.posts_after(8_000_000, 0)


def test_a_locked_thread_is_read_but_takes_no_reply(stage, master):
    assert master.posts_after(stage.locked, 0)
    wait(master, stage.clock, "post")
    with pytest.raises(errors.LockedError):
        master.post(stage.locked, "Ar galima?")


def test_mail_to_nobody_is_refused(stage, master):
    with pytest.raises(errors.RefusedError):
        stage.send(master, 8_000_000, "Niekam", "Tekstas")


def test_a_post_refused_as_a_flood_stops_all_sending_for_long(stage, player):
    wait(player, stage.clock, "post")
    hasty = stage.client("player", memory=Forgetful(), flood_seconds=0)
    first = stage.post(hasty, "Pirmas")
    with pytest.raises(errors.FloodError):
        stage.post(hasty, "Antras")
    assert hasty.posts_after(stage.thread, first) == []
    assert hasty.ready_at("pm") > stage.clock.now() + timedelta(minutes=12)
    player.log_in()
    player.posts_after(stage.thread, first)


def test_mail_refused_as_a_flood_is_not_taken_for_sent(stage, master, player):
    stage.clock.sleep(stage.flood_seconds)
    hasty = stage.client("master", memory=Forgetful(), flood_seconds=0)
    stage.send(hasty, id_of(player), "Pirmas", "Tekstas")
    with pytest.raises(errors.FloodError):
        stage.send(hasty, id_of(player), "Antras", "Tekstas")
    assert player.mail("inbox").rows[-1].subject == "Pirmas"


def test_the_masters_own_login_is_left_alone_and_threads_are_still_read(stage):
    daemon = stage.client("master", memory=Forgetful(), login="shared")
    posts = daemon.posts_after(stage.thread, 0)
    browser = stage.client("master", memory=Forgetful(), login="shared")
    browser.log_in()
    try:
        daemon.mail("inbox")
    except errors.DisplacedError:
        assert daemon.login().state == "displaced"
    else:
        if daemon.habits.one_login:
            pytest.skip("this release allows several logins at once")
        assert browser.mail("inbox").limit == 20
        assert daemon.login().state == browser.login().state == "member"
        return
    assert daemon.habits.one_login
    # On 9 the daemon's one request with its dead cookie has ended the browser's login too.
    browser.log_in()
    assert [p.at for p in daemon.posts_after(stage.thread, 0)] == [p.at for p in posts]
    with pytest.raises(errors.DisplacedError):
        daemon.post(stage.thread, "Tekstas")
    for _ in range(2):
        assert browser.mail("inbox").limit == 20
    assert daemon.log_in().state == "member"
