import re

import pytest

from daemon.console.display import marked
from daemon.console.forms import FORMS
from daemon.drafts import approval
from db.mail import MailNote
from rules.facts.messages import Deletion, Edit
from rules.facts.readings import Dispute, Evidence, Join, Unclear
from rules.state.score import standings
from tests.daemon.console.support import Visitor
from tests.support.table import HANDS, attack, target

HOSTILE = """"'><x-evil a="1">{{ 7*7 }}{0}</textarea>[b]&amp;"""


def crawl(visitor):
    """Every page that links lead to, and every form."""
    waiting, pages = ["/", *(f"/actions/{name}?message=pm:101" for name in FORMS)], {}
    kinds = set(map(_kind, waiting))
    while waiting:
        page = pages[url] = visitor.open(url := waiting.pop())
        assert page.status == 200, url
        for link in page.tree.xpath("//a/@href[starts-with(., '/')]"):
            # One of each kind is enough where only a value in the query differs.
            href = link.partition("#")[0]
            if _kind(href) not in kinds:
                kinds.add(_kind(href))
                waiting.append(href)
    return pages


def _kind(url):
    return url if "show=" in url else re.sub("=[^&]*", "", url)


def hostile_campaign(office):
    """Yields at each phase, with the hostile text wherever anyone can put text."""
    evil, store, now = f"A{HOSTILE}", office.books.store, office.books.now
    office.begin(HANDS | {evil: ("Forpostas",)})
    resource = {"name": f"R{HOSTILE}", "points": 1, "scenario": HOSTILE, "note": {"en": HOSTILE}}
    office.do("amend", amendment={"resources": [resource]})
    office.do("give", player=evil, resource=resource["name"], reason=HOSTILE)
    office.do("alias", name="Aras", alias=HOSTILE)
    office.do("open_turn", neutral=[resource["name"]])
    prize = attack(target(evil, resource["name"]))
    doubt = Unclear(reason="unsure_name", candidates=[prize])
    office.pm(evil, HOSTILE, doubt, subject=HOSTILE, quotes=[HOSTILE])
    office.pm("Aras", HOSTILE, prize)
    office.pm("Bitė", HOSTILE, prize)
    joined = office.post(f"B{HOSTILE}", HOSTILE, Join(faction=HOSTILE))
    store.alerts.begin("poll:outage", HOSTILE, now())
    store.mail.save(MailNote(id=1, sender=HOSTILE, seen=now(), was_unread=True, fate="unopened"))
    reply = office.overview.replies[0]
    approval.edit(office.books, reply.id, HOSTILE, f"[url=javascript:alert(1)]{HOSTILE}[/url]")
    yield
    office.do("close_sealed")
    post = int(joined.partition(":")[2])
    office.books.record(Edit(post=post, at=now(), text=HOSTILE * 2), Deletion(post=post, at=now()))
    yield
    office.do("close_planning")
    office.report(evil, "1.1", evil, HOSTILE)
    office.post("Aras", HOSTILE, Dispute())
    yield
    office.do("result", battle="1.1", winner=evil, reason=HOSTILE)
    office.steps("close_turn", "finish")
    yield


@pytest.mark.parametrize("language", ["lt", "en"])
def test_every_page_of_every_phase_is_sound_and_shows_hostile_text_as_text(make_office, language):
    office = make_office(language=language)
    master, showing = Visitor(office).logged_in(), set()
    for _ in hostile_campaign(office):
        for url, page in crawl(master).items():
            found = page.tree.xpath
            assert not found("//x-evil | //@a | //@href[starts-with(., 'javascript')]"), url
            assert not found("//@style | //style"), url
            assert not found("//script[not(starts-with(@src, '/static/'))]"), url
            assert_accessible(page, url)
            if HOSTILE in page.text:
                showing.add(page.path.split("/")[1])
    parts = "drafts questions turn standings players resources journal mail actions write"
    assert showing == {"", *parts.split()}


def assert_accessible(page, url):
    found = page.tree.xpath
    ids, labelled = found("//@id"), found("//label/@for")
    assert (len(found("//h1")), len(ids)) == (1, len(set(ids))), url
    for field in found("//input[not(@type='hidden')] | //select | //textarea"):
        assert field.get("id") in labelled or field.xpath("ancestor::label"), (url, field.name)
    assert all(each.text_content().strip() for each in found("//a | //button | //summary")), url


def test_a_preview_shows_hostile_text_as_text(master):
    page = master.open("/actions/admit").press("Show", player=HOSTILE)
    assert HOSTILE in page.text
    assert not page.html.select("x-evil")


def test_no_page_of_the_sealed_round_shows_a_target_until_it_is_unfolded(office, master):
    office.do("open_turn")
    secret = attack(target("Bitė", "Ginkluotės gamykla"))
    office.pm("Aras", "SLAPTA", secret, subject="SLAPTA")
    office.post("Ežys", "SLAPTA", secret)
    office.do("settle", message=office.pm("Cezaris", "SLAPTA"), move=secret, reason="SLAPTA")
    office.do("enter", player="Dundulis", move=secret)
    office.do("call")
    master.open(f"/drafts/{office.overview.replies[0].id}").press("Mark as sent")
    pages = crawl(master)
    pages["undo"] = master.open("/actions/undo").press("Show", entry="9")
    pages["leave"] = master.open("/actions/leave").press("Show", player="Aras")
    # These list every resource, whoever wants it.
    lists = ("/standings", "/players", "/resources", "/actions/")
    for url, page in pages.items():
        assert "SLAPTA" not in page.in_sight, url
        assert url.startswith(lists) or "gamykla" not in page.in_sight.split("<main")[1], url
        assert not page.tree.xpath("//details[contains(@class, 'sealed')][@open]"), url
    for url in ("/turn", "/drafts", "/questions", "/journal", "undo", "leave"):
        assert "Ginkluotės gamykla" in pages[url].text, url
    office.do("close_sealed")
    assert "SLAPTA" in master.open("/journal").in_sight


def test_the_first_page_puts_the_most_urgent_first(office, master):
    office.do("open_turn")
    office.pm("Aras", "Puolu", attack("Bitė"))
    office.pm("Bitė", "Hm", Unclear(reason="no_target"))
    office.do("call")
    office.books.store.alerts.begin("inbox:full", "Full.", office.books.now())
    page = master.open("/")
    assert page.texts("#waiting :is(h3, strong)") == [
        "The forum inbox is full",
        "1 question needs your answer",
        "Interim announcement",
        "2 messages to players",
    ]
    assert page.texts(".chips li") == ["Bitė", "Cezaris", "Dundulis", "Ežys"]
    assert "Deadline: 15 January, 22:00 (in 4 days)" in page.text


def test_nothing_waits_is_said_only_while_the_forum_is_being_read(office, master):
    office.do("open_turn")
    assert "Nothing is waiting for you" in master.open("/").text
    office.clock.sleep(3 * 3600)
    page = master.open("/")
    assert "Nothing is waiting for you" not in page.text
    assert "Last read 3 hours ago" in page.text


def test_the_turn_shows_who_outran_whom_and_both_sides_of_a_dispute(office, master):
    office.do("open_turn")
    office.pm("Aras", "Puolu", attack("Bitė"))
    office.pm("Ežys", "Puolu", attack("Bitė"))
    office.do("close_sealed")
    page = master.open("/turn")
    assert re.search("Ežys → Bitė.*earlier.*Aras: pm:101.*12:21.*Ežys: pm:102.*12:28", page.text)
    assert page.texts(".facts dt") == ["Aras", "Cezaris", "Dundulis", "Ežys"]
    office.do("close_planning")
    office.report("Aras", "1.1", "Aras", "Aš laimėjau", (7, 3))
    office.report("Bitė", "1.1", "Bitė", "Ne, aš")
    aras, bite = master.open("/").follow("Battle 1.1 is disputed").texts(".stance")
    assert aras.startswith("Aras Says that Aras won, 7:3 Aš laimėjau")
    assert bite.startswith("Bitė Says that Bitė won Ne, aš")


def test_each_score_opens_into_points_that_add_up_and_lead_to_their_source(office, master):
    office.do("adjust", player="Aras", points=-9, reason="Vėlavo")
    page = master.open("/standings")
    sums = [sum(int(b.text) for b in row.select("b")) for row in page.html.select(".standing")]
    assert sums == [row.kpt for row in standings(office.state)]
    assert page.follow("Vėlavo").texts(".deed") == ["Adjust the KPT of Aras by -9"]


def test_the_journal_is_paged_without_gaps(office, master):
    for turn in range(1, 46):
        office.do("last_turn", turn=turn)
    first = master.open("/journal?show=decisions")
    listed = first.texts(".deed") + first.follow("Older entries").texts(".deed")
    assert listed == [f"Make turn {turn} the last" for turn in range(45, 0, -1)]


@pytest.mark.parametrize(
    "url", ["/drafts/99", f"/drafts/{10**30}", "/turn/5", "/actions/x", "/actions/settle"]
)
def test_what_is_not_there_is_a_plain_not_found(master, url):
    page = master.open(url)
    assert (page.status, "no such page" in page.text) == (404, True)


def test_a_campaign_that_has_not_begun_says_how_to_begin(make_office):
    assert "adjutantas start" in Visitor(make_office()).logged_in().open("/").text


def test_the_language_can_be_switched_on_any_page(master):
    page = master.open("/standings").press("Lietuviškai")
    assert (page.html.html["lang"], page.texts("h1")) == ("lt", ["Rikiuotė"])


def test_evidence_that_overlaps_or_no_longer_fits_never_garbles_the_text():
    spans = [(0, 5, "Puolu"), (0, 9, "Puolu Arą"), (6, 9, "Arą"), (10, 14, "Bitę")]
    evidence = [Evidence(part="text", start=s, end=e, words=w, role="cue") for s, e, w in spans]
    pieces = list(marked("Puolu Arą rytoj", evidence, "text"))
    assert "".join(text for text, _ in pieces) == "Puolu Arą rytoj"
    assert [text for text, found in pieces if found] == ["Puolu Arą"]
