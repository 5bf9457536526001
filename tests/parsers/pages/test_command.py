import json

import pytest
from click.testing import CliRunner

from daemon.cli.pages import read_page
from tests.parsers.pages.builders import Post, letter, mailbox, section, thread


@pytest.fixture
def run(tmp_path):
    def run(pages, *options):
        paths = [tmp_path / f"{number}.html" for number in range(len(pages))]
        for path, data in zip(paths, pages, strict=True):
            path.write_bytes(data)
        return CliRunner().invoke(read_page, [*options, *map(str, paths)])

    return run


def test_a_bad_file_gets_its_error_and_the_others_are_still_read(run):
    result = run([b"", thread([Post()])], "--json")
    error, page = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert error["error"].endswith("0.html: the page is empty")
    assert page["messages"] == [
        {
            "id": 501,
            "author": "Aras",
            "author_id": 7,
            "time": "2011-04-23T11:26",
            "edited": None,
            "subject": None,
            "unread": None,
            "text": "Puolu Bitę.",
        }
    ]


def test_an_outbox_and_a_list_of_threads_are_other_pages(run):
    pages = [
        mailbox([(1, "a", False)], folder="outbox"),
        letter(Post(), folder="outbox"),
        section(),
    ]
    read = map(json.loads, run(pages, "--json").stdout.splitlines())
    assert [(page["kind"], page["messages"]) for page in read] == [("other", [])] * 3


def test_an_ambiguous_date_is_pointed_out_and_can_be_settled(run):
    pages = [thread([Post(time="04/03/2011 11:26")])]
    assert "give --date-format" in run(pages).stdout
    assert run(pages, "--date-format", "%m/%d/%Y").stdout.splitlines() == [
        "Thread page of PHP-Fusion 7; messages: 1",
        "#501 Aras, 2011-04-03T11:26",
        "    Puolu Bitę.",
    ]


def test_a_date_format_without_a_date_is_refused(run):
    result = run([thread([Post()])], "--date-format", "dd/mm/yyyy")
    assert result.exit_code == 2
    assert "day, month and year" in result.stderr
