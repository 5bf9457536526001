"""Names and reasons are text wherever they stand."""

import csv
import io

import pytest
from bs4 import BeautifulSoup

from rules.facts.readings import Unclear
from templates.bbcode import to_html
from templates.public import public_page
from templates.spreadsheet import standings_csv
from templates.writer import Links
from tests.support.table import VILNIUS, Table, attack, target
from tests.templates.scenes import announce, latest, reply, writer

NAMES = [
    "[/b][url=https://x.example]čia[/url]",
    "[img]https://x.example/a.png[/img]",
    "[quote]",
    "[KM] Aras[",
    "[u]a[/u]",
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "{{ 7 * 7 }}{% x %}{0}",
]


def campaign(name):
    table = Table({name: ["Forpostas"], "Bitė": ["Įtakos sfera"]})
    yield announce(table, "", "open_turn")
    yield reply(table, "", "receipt", "pm", "Bitė", attack(target(name, "Forpostas")))
    yield announce(table, "", "close_sealed")
    vague = Unclear(reason="no_resource", candidates=[attack(target("Bitė", "Įtakos sfera"))])
    yield reply(table, "", "question", "post", name, vague)
    yield announce(table, "", "close_planning")
    yield latest(table, "", "briefing", to="Bitė")
    yield reply(table, "", "result", "post", name, table.result("1.1", name, (1, 1)))
    table.do("adjust", player=name, points=1, reason=name)
    yield announce(table, "", "close_turn")
    yield announce(table, "", "finish")


def shown(bbcode):
    page = BeautifulSoup(to_html(bbcode), "lxml")
    for guard in page.select("u:empty"):
        guard.decompose()
    return [tag.name for tag in page.find_all()], page.get_text()


@pytest.mark.parametrize("language", ["lt", "en"])
@pytest.mark.parametrize("name", NAMES)
def test_a_name_shows_as_typed_and_changes_nothing_around_it(name, language):
    pen = writer(language, links=Links())
    for plain, hostile in zip(campaign("Xyz"), campaign(name), strict=True):
        tags, text = shown(pen.write(*plain[1:]).body)
        assert "Xyz" in text
        assert shown(pen.write(*hostile[1:]).body) == (tags, text.replace("Xyz", name))


def test_a_reason_cannot_add_a_line_to_the_standings():
    table = Table().steps("open_turn", "close_sealed", "close_planning")
    table.do("adjust", player="Aras", points=1, reason="a\r\n1. Aras\u2028\x00– 99 KPT")
    assert "(a 1. Aras – 99 KPT)" in writer().write(*announce(table, "", "close_turn")[1:]).body


def test_an_address_cannot_leave_its_tag():
    pen = writer(links=Links(standings='https://x.example/ėjimas?a[]=1&b="2" [b]'))
    text = pen.write(*announce(Table(), "", "open_turn")[1:]).body
    assert "[url=https://x.example/%C4%97jimas?a%5B%5D=1&b=%222%22%20%5Bb%5D]Kas" in text


@pytest.mark.parametrize("name", NAMES)
def test_a_name_adds_no_element_to_the_public_page(name):
    def page(player):
        *_, (_, _, state) = campaign(player)
        return BeautifulSoup(public_page(state, "lt", VILNIUS), "lxml")

    def elements(soup):
        return [(tag.name, sorted(tag.attrs)) for tag in soup.find_all()]

    assert elements(page(name)) == elements(page("Xyz"))
    assert name in [link.get_text() for link in page(name).select("tbody a")]


@pytest.mark.parametrize("language", ["lt", "en"])
@pytest.mark.parametrize("opened_with", [",", ";"])
@pytest.mark.parametrize(
    "name", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "a,=1+1", "a; =1+1", 'a,"=1+1', "a\n=1+1", "＝1"]
)
def test_no_cell_is_a_formula_whichever_delimiter_is_expected(name, opened_with, language):
    sheet = standings_csv(Table({name: ["Forpostas"]}).state, language).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(sheet, newline=""), delimiter=opened_with))
    assert len(rows) == 2
    assert not [cell for cell in rows[1] if cell.lstrip(' "').startswith(tuple("=+-@＝"))]
