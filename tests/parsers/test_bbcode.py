import pytest

from parsers import bbcode


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("a[quote]b[quote=Aras]c[/quote]d[/QUOTE]e", "ae"),
        ("a[quote name=Aras]b[/quote]c[s]d[/s]", "ac"),
        ('a[quote="[LT]Šaras"]b[/quote]c', "ac"),
        ("a[quote]b[s]c[/quote]d[/s]e", "ae"),
        ("a[quote]b[quote]c[/quote]d", "a[quote]bd"),
        ("a[/s]b[s ir t]c[/s]", "a[/s]b[s ir t]c[/s]"),
    ],
)
def test_a_pair_goes_with_its_words_and_a_lone_tag_is_text(typed, left):
    assert bbcode.without_pairs(typed, "quote", "s") == left


def test_a_block_tag_parts_words_and_any_other_does_not():
    typed = "pu[b]o[/b]lu[quote]Arą [[u][/u]i][2] [ne visai]"
    assert bbcode.without_tags(typed) == "puolu Arą [2] [ne visai]"
