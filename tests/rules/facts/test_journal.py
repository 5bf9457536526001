from rules.facts.journal import versions
from tests.rules.play import open_round


def test_a_messages_versions_are_its_own_and_come_oldest_first():
    table = open_round()
    post = table.post("Aras", "Labas")
    table.post("Bitė", "Sveiki")
    table.edit(post, "Labas visiems")
    assert [each.text for each in versions(table.journal, post)] == ["Labas", "Labas visiems"]
