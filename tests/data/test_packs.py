import pytest

from data.faults import BadContent
from data.games import game_ids
from data.loader import load_content, read_entries
from data.packs import read_pack, write_pack
from rules.core.content import Content, Level, Provenance

BASE = Content(
    read_entries(
        """
        book = "Armoury"
        level = "auto"
        weapon = [{ name = "Axe", id = "weapon-axe", text = "Heavy.", profile = { damage = 2, hands = 2 } }]
        trait = [{ name = "Keen" }]
        """,
        "base",
    )
)


@pytest.mark.parametrize("game_id", game_ids())
def test_built_in_content_survives_being_written_as_a_pack(game_id):
    entries = load_content(game_id).entries
    assert {entry.id: entry for entry in read_entries(write_pack(entries, load_content(game_id)), "")} == {
        entry.id: entry for entry in entries
    }


def test_a_changed_entry_keeps_what_the_pack_leaves_out():
    (axe,) = read_pack(b'[[weapon]]\nname = "AXE"\nprofile.damage = 3', "pack", BASE)
    assert (axe.id, axe.name, axe.text, axe.profile) == ("weapon-axe", "Axe", "Heavy.", {"damage": 3, "hands": 2})
    assert axe.provenance is Provenance.HOUSE


@pytest.mark.parametrize("change", ['name = "Axe"\ntext = ""', 'name = "Pike"\nlevel = "reference"'])
def test_a_field_set_to_its_default_survives_an_export(change):
    entries = read_pack(f"[[weapon]]\n{change}".encode(), "pack", BASE)
    assert read_pack(write_pack(entries, BASE).encode(), "pack", BASE) == entries


def test_a_new_entry_is_enforced_and_never_displaces_another_kind():
    (keen,) = read_pack(b'[[weapon]]\nname = "Keen"', "pack", BASE)
    assert (keen.id, keen.level, keen.book) == ("weapon-keen", Level.AUTO, "Armoury")
    with pytest.raises(BadContent, match="already a trait"):
        read_pack(b'[[weapon]]\nname = "Blade"\nid = "keen"', "pack", BASE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("quoted", ['"Épée"', "“Épée”"])
def test_it_reads_however_it_was_saved(encoding, quoted):
    (entry,) = read_pack(f"[[weapon]]\r\nname\xa0= {quoted}\r\n".encode(encoding), "pack", BASE)
    assert entry.name == "Épée"


def test_curly_quotes_inside_a_string_stay_as_they_are():
    (entry,) = read_pack('[[weapon]]\nname = "Axe"\ntext = "“Old Bess”"'.encode(), "pack", BASE)
    assert entry.text == "“Old Bess”"


def test_a_pack_copied_from_a_chat_may_keep_its_code_fence():
    (entry,) = read_pack(b'```toml\n[[weapon]]\nname = "Pike"\n```', "pack", BASE)
    assert entry.name == "Pike"
