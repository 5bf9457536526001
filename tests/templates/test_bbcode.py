from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from templates.bbcode import to_html


def tree(bbcode):
    """Fails unless the HTML is well nested."""
    return ElementTree.fromstring(f"<div>{to_html(bbcode)}</div>")


def shown(bbcode):
    return "".join(tree(bbcode).itertext())


@pytest.mark.parametrize(
    ("bbcode", "html"),
    [
        ("[B]a[/b][i]b[/I][u]c[/u]", "<strong>a</strong><i>b</i><u>c</u>"),
        ("[center]a[/center]", '<div class="center">a</div>'),
        ("[small]a[/small]", '<span class="small">a</span>'),
        (
            "[quote][quote]a[/quote]b[/quote]",
            '<div class="quote"><div class="quote">a</div>b</div>',
        ),
        ("[quote]a[quote]b[/quote]", '<div class="quote">a[quote]b</div>'),
        ("[b]a[b]b[/b]c[/b]", "<strong>a[b]b</strong>c[/b]"),
        ("[b][i]a[/b]b[/i]", "<strong><i>a</i></strong><i>b</i>"),
        ("a\r\nb\nc", "a<br />\nb<br />\nc"),
        ("<b>&lt;", "&lt;b&gt;&amp;lt;"),
        ("[mail]a@b.example[/mail]", '<span class="mail">a@b.example</span>'),
        ("[mail=a@b.example]Aras[/mail]", '<span class="mail">a@b.example</span>'),
        (
            "[img]http://a.example/b.png[/img]",
            '<img class="forum-img" alt="http://a.example/b.png" />',
        ),
    ],
)
def test_stock_tags_are_rendered(bbcode, html):
    assert to_html(bbcode) == html
    assert isinstance(to_html(bbcode), Markup)


@pytest.mark.parametrize(
    "bbcode",
    [
        "[KM-12] {0}",
        "[b]unclosed",
        "[/b][b]",
        "[color=red]a[/color] [s]b[/s] [list][*]c[/list]",
        "[quote=Aras]a[/quote]",
        "[ſmall]a[/ſmall]",
        "[url]javascript:alert(1)[/url]",
        "[url=JavaScript:alert(1)]a[/url]",
        "[url=ftp://a.example]a[/url]",
        "[url]two words[/url]",
        "[img]data:a.png[/img]",
    ],
)
def test_everything_else_stays_as_typed(bbcode):
    assert to_html(bbcode) == bbcode


def test_an_empty_pair_breaks_up_a_tag():
    assert shown("[[b][/b]b]a[[b][/b]/b] [[b][/b]quote]b[/quote]") == "[b]a[/b] [quote]b[/quote]"


def test_code_does_not_protect_the_tags_inside_it():
    assert tree("[code][b]a[/b][/code]").find(".//code/strong").text == "a"


@pytest.mark.parametrize(
    ("bbcode", "address", "text"),
    [
        ("[url=https://a.example/?b=1&c=2]čia[/url]", "https://a.example/?b=1&c=2", "čia"),
        ("[url]a.example:81[/url]", "http://a.example:81", "a.example:81"),
        ('[url=a.example/"b="c]d[/url]', 'http://a.example/"b="c', "d"),
        (
            "[url]http://armija.example/sarasai/0123456789[/url]",
            "http://armija.example/sarasai/0123456789",
            "http://armija.exa...0123456789",
        ),
    ],
)
def test_a_link_keeps_its_whole_address(bbcode, address, text):
    link = tree(bbcode).find("a")
    assert (link.get("href"), link.text) == (address, text)


def test_deep_nesting_is_cut_short_and_loses_no_words():
    root = tree("[quote]" * 5000 + "gilu" + "[/quote]" * 5000)
    assert len(root.findall(".//div")) == 20
    assert "gilu" in "".join(root.itertext())


TAGS = ["b", "i", "u", "url", "mail", "img", "center", "small", "code", "quote"]
PIECES = [
    *(f"[{slash}{tag}]" for tag in TAGS for slash in ("", "/")),
    *["[url=", "[url=a]", "[mail=", "http://", "javascript:", "a.png", "<script>", " style=", "{}"],
    *"[]\"'&\n",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_well_nested_html_that_loads_and_runs_nothing(bbcode):
    for element in tree(bbcode).iter():
        assert element.tag in {"a", "br", "code", "div", "i", "img", "span", "strong", "u"}
        assert element.attrib.keys() <= {"alt", "class", "href", "rel"}
        assert element.get("href", "http://").startswith("http://")
