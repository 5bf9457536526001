import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daemon.forum.phpfusion import text


@pytest.mark.parametrize(
    ("written", "charset", "sent"),
    [
        ("e\u0307jimas\r\nantra", "cp1257", "ėjimas\nantra"),
        ("Núñez", "cp1257", "Nunez"),
        ("ėjimą", "cp1252", "ejima"),
        ("Жук 🎲", "cp1257", "&#1046;&#1091;&#1082; &#127922;"),
        ("Жук 🎲", "utf-8", "Жук 🎲"),
        ("［b］ [\u200bb]", "cp1257", "&#65339;b&#65341; [&#8203;b]"),
        ("[\0b]a\ud800", "utf-8", "[ b]a"),
    ],
)
def test_a_text_is_sent_in_the_forums_charset_and_gains_no_tag(written, charset, sent):
    assert text.for_forum(written, charset) == sent


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.text('aė"<🎲 \n', min_size=1, max_size=12),
    st.integers(1, 12000),
    st.sampled_from(["cp1257", "utf-8"]),
)
def test_the_parts_of_a_text_fit_and_lose_nothing(piece, times, charset):
    parts = text.split(piece * times, charset)
    assert "".join("".join(parts).split()) == "".join((piece * times).split())
    for part in parts:
        assert 0 < text.stored_size(text.for_forum(part, charset), charset) <= text.BODY_BYTES


def test_a_text_is_cut_between_paragraphs_where_it_can_be():
    paragraph = "[quote]" + "eilutė\n" * 900 + "[/quote]"
    parts = text.split("\n\n".join([paragraph] * 20), "cp1257")
    assert len(parts) == 2
    assert all(part.endswith("[/quote]") for part in parts)


def test_a_subject_is_one_line_that_fits_once_escaped():
    assert text.subject_line("Du\r\nžodžiai", "utf-8") == "Du žodžiai"
    assert text.subject_line('"' * 30, "utf-8") == '"' * 16 + "..."
