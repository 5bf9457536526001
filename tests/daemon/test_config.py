import os

import pytest

from daemon.config import PASSWORD_VARIABLE, forum_secret, load_config
from daemon.system.files import TYPED_LIMIT
from rules.facts.errors import AdjutantasError

GOOD = """
[forum]
url = "https://forum.example"
account = "Živilė"
password_file = "password.txt"
[threads]
rules = 1
results = [3, 1]
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)

    def write(content, name="adjutantas.toml", mode=0o600):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        path.chmod(mode)
        return path

    return write


def complaint(action):
    with pytest.raises(AdjutantasError) as raised:
        action()
    return str(raised.value)


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.replace("\n", "\r\n\r\n").encode("cp1257"),
        GOOD.replace("Ž", "Z\u030c").replace("[forum]", "[Forum]").replace("rules", "RULES"),
    ],
)
def test_a_configuration_reads_the_same_however_it_was_saved(write, saved):
    plain = load_config(write(GOOD))
    assert (plain.forum.account, plain.threads.every) == ("Živilė", (1, 3))
    assert load_config(write(saved)) == plain


def test_every_wrong_key_is_named_and_no_value_is_repeated(write):
    wrong = """
    [forum]
    url = "https://me:hunter2@forum.example"
    password = "hunter2"
    [threads]
    rules = ["hunter2"]
    [campaign]
    time_zone = "hunter2"
    [daemon]
    poll_minutes = 0
    send_automatically = ["summary"]
    notify = "hunter2"
    """
    said = complaint(lambda: load_config(write(wrong)))
    keys = "forum.url forum.account forum.password threads.rules campaign.time_zone"
    for key in f"{keys} daemon.poll_minutes daemon.send_automatically daemon.notify".split():
        assert key in said
    assert "hunter2" not in said


def test_broken_toml_names_the_file_and_line(write):
    said = complaint(lambda: load_config(write('[forum]\nurl = "unclosed\n')))
    assert "adjutantas.toml" in said
    assert "line 2" in said


def test_a_missing_or_huge_configuration_says_so(write, tmp_path):
    assert "adjutantas init" in complaint(lambda: load_config(tmp_path / "none.toml"))
    assert "limit of 2 MB" in complaint(lambda: load_config(write("#" * (TYPED_LIMIT + 1))))


def test_the_password_comes_from_the_environment_before_the_file(write, monkeypatch):
    config = load_config(write(GOOD))
    write(" slaptas ž\r\n".encode("utf-8-sig"), "password.txt")
    assert forum_secret(config) == " slaptas ž"
    monkeypatch.setenv(PASSWORD_VARIABLE, "kitas")
    assert forum_secret(config) == "kitas"


def test_with_no_password_the_error_says_where_to_put_one(write):
    config = load_config(write(GOOD.replace("password_file", "# ")))
    assert PASSWORD_VARIABLE in complaint(lambda: forum_secret(config))


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_a_password_file_that_others_can_read_is_refused(write):
    write("slaptas", "password.txt", 0o644)
    assert "chmod 600" in complaint(lambda: forum_secret(load_config(write(GOOD))))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("[daemon]\npol_minutes = 3", "poll_minutes"), ("[consol]\nport = 1", "console")],
)
def test_a_mistyped_key_gets_a_suggestion(write, typed, meant):
    assert f"(did you mean {meant!r}?)" in complaint(lambda: load_config(write(GOOD + typed)))
