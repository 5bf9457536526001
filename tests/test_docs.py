"""The manual must keep up with the product."""

import re
import shlex
from pathlib import Path
from typing import get_args

import click
import pytest
from click.testing import CliRunner

from daemon.books.ingest import ingest
from daemon.cli import adjutantas
from daemon.config import Settings, load_config
from daemon.forum.settings import GivenAddresses
from parsers.pack import builtin_pack, read_pack
from parsers.roster import read_sheet_roster, read_toml_roster
from parsers.transcript import read_transcript
from rules.facts import pack
from rules.facts.actions import Action
from rules.facts.messages import Deletion, Edit, Message, ReadingEntry, Sent
from rules.facts.setup import Seat, Setup

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(text, language):
    return [block.encode() for block in re.findall(rf"```{language}\n(.*?)```", text, re.S)]


def in_code(text):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", text))))


def parse(line):
    """Raises if click would refuse the command line. It runs nothing."""
    words = shlex.split(line.partition(" > ")[0], comments=True)[1:]
    name, *arguments = words[2:] if words[0] == "--config" else words
    adjutantas.commands[name].make_context(name, arguments)


@pytest.mark.parametrize("name", adjutantas.commands)
def test_a_command_and_its_flags_are_documented_with_a_working_example(name):
    command, reference = adjutantas.commands[name], page("commands")
    (row,) = re.findall(rf"^\| `{name}[ `].*", reference, re.M)
    (section,) = (section for section in reference.split("\n## ") if row in section)
    shared = section.partition("\n|")[0]  # The flags of a whole table stand above it.
    for option in (p for p in command.params if isinstance(p, click.Option)):
        assert option.help
        assert option.opts[0] in in_code(row + shared)
    examples = command.help.partition("Example:")[2].replace("\\\n", "").strip().split("\n")
    assert any(f"adjutantas {name}" in example for example in examples)
    for example in examples:
        parse(example)


def commands_in(guide):
    return re.findall(r"(?:^|`)(adjutantas [a-z][^`\n]*)", page(guide), re.M)


@pytest.mark.parametrize("guide", ["guide", "guide.lt"])
def test_the_commands_in_a_guide_are_real(guide):
    found = commands_in(guide)
    assert len(found) > 30
    for line in found:
        parse(line.replace(" ID", " 1"))


def test_the_two_guides_give_the_same_commands_in_the_same_order():
    english, lithuanian = (
        [line.split()[1] for line in commands_in(guide)] for guide in ("guide", "guide.lt")
    )
    assert english == lithuanian


@pytest.mark.parametrize("table", Settings.model_fields)
def test_every_setting_is_documented(table):
    section = page("configuration").partition(f"## [{table}]")[2].partition("\n## ")[0]
    documented = set(re.findall(r"^\| `(\w+)[ `]", section, re.M))
    assert documented == set(Settings.model_fields[table].annotation.model_fields)


def test_every_address_is_documented():
    section = page("configuration").partition("## [forum.addresses]")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `(\w+)`", section, re.M)) == set(GivenAddresses.model_fields)


def test_every_key_of_a_pack_is_documented():
    models = pack.Pack, pack.Calendar, pack.Options, pack.Resource, pack.Effects, pack.Scenario
    keys = {key for model in (*models, pack.Objective) for key in model.model_fields}
    assert keys <= in_code(page("packs"))


def test_every_key_of_a_transcript_is_documented():
    actions = get_args(get_args(Action)[0])
    models = Setup, Seat, Message, Edit, Deletion, ReadingEntry, Sent, *actions
    keys = {key for model in models for key in model.model_fields}
    keys |= {do for action in actions for do in get_args(action.model_fields["do"].annotation)}
    assert keys <= in_code(page("formats"))


def test_the_example_files_can_be_read(tmp_path):
    (tmp_path / "a.toml").write_bytes(blocks(page("configuration"), "toml")[0])
    assert load_config(tmp_path / "a.toml").forum.account == "null"
    own_pack, toml_roster = blocks(page("packs"), "toml")
    assert read_pack(own_pack).red_hand.name == "Piratai"
    from_csv = read_sheet_roster(blocks(page("packs"), "csv")[0], builtin_pack())
    assert read_toml_roster(toml_roster, builtin_pack()).players[0] == from_csv.players[0]
    state = ingest(read_transcript(blocks(page("formats"), "jsonl")[0]).journal).state
    assert state.battles["1.1"].sides == ("Aras", "Bitė")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_to_a_section_find_its_heading(path):
    for file, anchor in re.findall(r"]\((?!https?:)([^)#]*)#([^)]+)", path.read_text("utf-8")):
        text = (path.parent / file if file else path).read_text("utf-8")
        assert anchor in re.findall(r"^#+-(.*)", text.lower().replace(" ", "-"), re.M)


def test_the_shell_completes_commands():
    environment = {"_ADJUTANTAS_COMPLETE": "bash_complete", "COMP_CWORD": "1"}
    environment["COMP_WORDS"] = "adjutantas stan"
    assert CliRunner().invoke(adjutantas, env=environment).output == "plain,standings\n"
