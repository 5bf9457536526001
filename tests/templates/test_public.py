import csv
import io
import re
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

from templates.chart import chart_css, kpt_chart
from templates.public import public_page
from templates.spreadsheet import standings_csv
from tests.support.table import VILNIUS, Table, attack
from tests.templates.scenes import scenes

QUIET_TURN = ("open_turn", "close_sealed", "close_planning", "close_turn")


def page(state, language="lt"):
    return BeautifulSoup(public_page(state, language, VILNIUS), "lxml")


def after(name):
    return next(state for scene, _, state in scenes() if scene == name)


def said(tag):
    return " ".join(tag.get_text(" ").split())


@pytest.mark.parametrize("language", ["lt", "en"])
def test_the_page_stands_alone_in_every_phase(language):
    for _, due, state in scenes():
        if due.step or due.kind in ("registration", "deal"):
            soup = page(state, language)
            assert not soup.select("script, link, img, iframe, [src], [style]")
            assert not re.search(r"url\(|@import|None", str(soup))
            ids = {tag["id"] for tag in soup.select("[id]")}
            assert {link["href"].removeprefix("#") for link in soup.select("a")} <= ids


def test_each_score_is_the_sum_of_the_lines_under_it():
    cards = page(after("last turn, with corrections and a quitter")).select("article[id]")
    assert len(cards) == 7
    for card in cards:
        total = sum(int(line.get_text()) for line in card.select("li > b"))
        assert card.select_one(".kpt").get_text() == f"{total} KPT"


def test_a_resources_history_follows_it_from_hand_to_hand():
    soup = page(after("last turn, with corrections and a quitter"), "en")
    history = next(d for d in soup.select("#history details") if "Teisėtos" in d.summary.text)
    assert [said(move) for move in history.select("li")] == [
        "Start goes to Bitė",
        "Turn 1 Bitė → Aras ( battle 1.1 )",
        "Turn 1 Aras → Bitė ( battle 1.1 )",
        "Turn 2 Bitė → Aras ( battle 2.1 )",
    ]


def test_a_private_message_and_a_reason_leave_nothing_but_that_they_exist():
    def published(days, reason):
        table = Table().steps("open_turn")
        table.pm("Aras", attack("Bitė"))
        table.steps("close_sealed", "close_planning")
        table.wait(days=days)
        table.pm("Aras", table.result("1.1", "Aras"), subject=reason)
        table.wait(days=9 - days)
        table.do("adjust", player="Aras", points=1, reason=reason)
        return public_page(table.steps("close_turn").state, "lt", VILNIUS)

    assert published(1, "paslaptis") == published(5, "kita")
    assert "asmeninė žinutė" in published(1, "paslaptis")


@pytest.mark.parametrize("players", [1, 8, 40])
def test_the_chart_draws_everyone_and_its_labels_never_overlap(players):
    table = Table({f"Nr{n}": [] for n in range(players)})
    table.do("adjust", player="Nr0", points=-3)
    chart = BeautifulSoup(kpt_chart(table.steps(*QUIET_TURN).state, "en"), "lxml")
    assert len(chart.select(".kpt-line")) == players
    assert "Nr0: -3, -3" in chart.desc.get_text()
    heights = sorted(float(label["y"]) for label in chart.select(".kpt-line text"))
    assert len(heights) == min(players, 8)
    assert all(lower - upper >= 15 for upper, lower in pairwise(heights))
    assert heights[0] > 0
    assert heights[-1] < int(chart.svg["height"])


def test_the_chart_is_styled_by_its_stylesheet_alone():
    chart = BeautifulSoup(kpt_chart(after("a bit of everything"), "lt"), "lxml")
    assert (chart.svg["role"], chart.svg["aria-label"]) == ("img", "KPT po kiekvieno ėjimo")
    assert not chart.select("style, [style]")
    used = {name for tag in chart.select("[class]") for name in tag["class"]}
    assert used <= set(re.findall(r"\.(kpt-\w+)", chart_css()))


def test_before_the_first_summary_there_is_a_sentence_in_place_of_the_chart():
    assert "first turn’s summary" in kpt_chart(Table().steps("open_turn").state, "en")


def test_the_spreadsheet_opens_in_lithuanian_excel_and_keeps_numbers_as_numbers():
    sheet = standings_csv(after("a bit of everything"), "lt")
    assert sheet.startswith("\ufeffVieta;Žaidėjas;Frakcija;KPT;".encode())
    assert "\r\n7;Ežys;;2;3;0;-1;0;Apgaulingas planavimas\r\n".encode() in sheet


def test_the_english_spreadsheet_has_commas():
    sheet = standings_csv(Table().state, "en").decode("utf-8-sig")
    leader = next(csv.DictReader(io.StringIO(sheet)))
    assert (leader["Player"], leader["KPT"]) == ("Bitė", "6")
    assert leader["Resources"] == "Ginkluotės gamykla, Teisėtos pretenzijos"
