import pytest

from parsers.pages import read_page
from tests.parsers.pages.builders import Post, thread


def body(html, version=7):
    return read_page(thread([Post(html=html, signature="Parašas")], version)).messages[0].body


def quote(html):
    return f"<div class='quote'>{html}</div>"


CITED = "<div class='quote'><p class='citation'>Aras</p><blockquote>Puolu</blockquote></div>"
CODE_OF_8 = (
    "<div class='code_bbcode'/><div><strong/>Kodas</strong></div><div><pre>{}</pre></div></div>"
)


@pytest.mark.parametrize(
    ("html", "text", "quotes"),
    [
        (quote("<b>Aras rašė:</b><br>Puolu") + "sėkmės", "sėkmės", ("Puolu",)),
        (quote("<a href='#'><b>Aras rašė:</b></a><br>Puolu") + "sėkmės", "sėkmės", ("Puolu",)),
        (quote("Tikslas <b>toks:</b> laimėti"), "", ("Tikslas toks: laimėti",)),
        (CITED + "sėkmės", "sėkmės", ("Puolu",)),
        (quote(f"a {quote('b')} c") + "savo", "savo", ("a\nc", "b")),
        ("prieš[quote name=Bitė post=3]Puolu[/quote]po", "prieš\n\npo", ("Puolu",)),
        ("[QUOTE=Aras]a [quote=Bitė]b[/quote] c[/Quote] savo", "savo", ("a c", "b")),
        (quote("a [quote=Bitė]b") + " c[/quote] savo", "savo", ("a", "b\nc")),
        (quote(CODE_OF_8.format("a") + CODE_OF_8.format("b") + "c") + "savo", "savo", None),
        ("[quote=Aras] be galo", "[quote=Aras] be galo", ()),
        ("[s]Puolu Arą[/s] Puolu Bitę", "Puolu Bitę", ()),
        ("<del>Arą</del><span style='text-decoration:line-through'>Joną</span>Bitę", "Bitę", ()),
        ("[spoiler=Taikinys]Puolu Bitę[/spoiler]", "Puolu Bitę", ()),
        ("[KM-12] [color=red]a[/color]", "[KM-12] [color=red]a[/color]", ()),
        ("Puolu <img src='smile.gif' alt='Smile'>Bitę", "Puolu Bitę", ()),
        ("j&amp;#371; &amp;lt; u\u0328&nbsp; &lt;b&gt;", "jų &lt; ų <b>", ()),
        (CODE_OF_8.format("Fusilier 10"), "Fusilier 10", ()),
        ("<div class='quote' style='white-space:nowrap'><code>Orc 44</code></div>", "Orc 44", ()),
        ("<b>niekas neuždarė", "niekas neuždarė", ()),
    ],
)
@pytest.mark.parametrize("version", [6, 7])
def test_only_the_authors_own_words_are_his_text(version, html, text, quotes):
    read = body(html, version)
    assert read.text == text
    assert quotes is None or read.quotes == quotes


def test_the_whole_text_keeps_all_that_was_typed():
    assert body(quote("Puolu") + "[s]ne[/s] taip").whole == "Puolu\n[s]ne[/s] taip"


def test_tags_nested_very_deep_are_read():
    assert body("<b>" * 1500 + "giliai" + "</b>" * 1500).text == "giliai"
