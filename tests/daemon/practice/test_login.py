from zoneinfo import ZoneInfo

import pytest

from tests.daemon.practice.club import Browser


def test_a_login_answers_with_the_requested_page(club):
    response = club.browser().log_in("BITĖ")
    assert response.status_code == 200
    assert b"logout=yes" in response.data


def test_a_login_without_an_earlier_visit_reports_an_error_but_works(club):
    browser = Browser(club.app.test_client())
    assert browser.log_in("Aras").location == "login.php?error=3"
    assert browser.logged_in()


def test_a_wrong_password_leads_to_the_login_page(club):
    browser = club.browser()
    assert browser.log_in("Aras", "ne").location == "login.php?error=1"
    assert not browser.logged_in()


@pytest.mark.parametrize("single", [True, False])
def test_a_second_login_silently_ends_the_first(club, single):
    club.board.settings.single_login = single
    first, second = club.browser("Aras"), club.browser("Aras")
    assert (first.logged_in(), second.logged_in()) == (not single, True)


@pytest.mark.parametrize(("fields", "days"), [({}, 2), ({"remember_me": "y"}, 14)])
def test_a_login_expires_by_the_forums_clock(club, fields, days):
    browser = club.browser()
    browser.log_in("Aras", **fields)
    club.clock.sleep(days * 86_400 - 1)
    assert browser.logged_in()
    club.clock.sleep(1)
    assert browser.get(club.thread_url).location == "../login.php?error=2"
    assert browser.get(club.thread_url).status_code == 200


def test_logging_out_leaves_a_guest_who_is_sent_away_from_the_mail(club):
    browser = club.browser("Aras")
    assert browser.get("/index.php?logout=yes").location == "index.php"
    assert browser.get("/messages.php").location == "index.php"
    assert browser.get("/index.php").location == "news.php"


def test_the_login_page_offers_only_members_with_the_practice_password(club):
    club.board.add_member("Slaptas", password="kitoks")
    buttons = club.browser().soup("/login.php").select("form[name=members] [type=submit]")
    assert [button["value"] for button in buttons] == ["Meistras", "Aras", "Bitė"]


def test_maintenance_drops_what_a_member_sends_and_lets_an_admin_in(club):
    club.board.add_member("Adminas", role="admin")
    member, admin = club.browser("Aras"), club.browser("Adminas")
    club.board.settings.maintenance = True
    sent = member.submit(f"/forum/post.php?action=reply&{club.place}", message="x", postreply="1")
    assert sent.location == "../maintenance.php"
    assert len(club.board.posts(club.thread)) == 1
    assert member.get("/maintenance.php").status_code == 200
    assert admin.get(club.thread_url).status_code == 200


@pytest.mark.parametrize(("zone", "shown"), [(None, "12:01:00"), ("Europe/London", "10:01:00")])
def test_the_header_clock_and_the_date_header_follow_the_forums_clock(club, zone, shown):
    if zone:
        club.board.settings.zone = ZoneInfo(zone)
    browser = club.browser()
    assert browser.soup("/news.php").select_one(".sub-header").text == f"2011-04-01 {shown}"
    assert browser.get("/nothing.php").date == club.clock.now()
