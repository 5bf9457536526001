import pytest

from parsers.text import WESTERN, BadFileError, decode


def test_the_same_bytes_are_other_letters_on_a_western_windows():
    assert (decode(b"Mu\xf1oz"), decode(b"Mu\xf1oz", WESTERN)) == ("Muńoz", "Muñoz")


def test_an_empty_file_is_empty_text_and_logs_nothing(caplog):
    assert (decode(b""), caplog.text) == ("", "")


@pytest.mark.parametrize(
    "data", ["Kęstas".encode("utf-16-le"), "Šarūnas ir šuo".encode() + b"\xc5"]
)
def test_an_undocumented_encoding_is_refused_and_not_guessed(data):
    with pytest.raises(BadFileError, match="save it as UTF-8"):
        decode(data)
