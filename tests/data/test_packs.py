import pytest

from data.faults import BadContent
from data.games import game_ids
from data.loader import load_content, read_entries
from data.packs import read_pack, write_pack
from rules.core.content.entries import Content, Level, Provenance
from rules.core.model.refusals import OverLimit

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
        entry.id: entry.as_written() for entry in entries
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


THUG = '[[soldier]]\nname = "Thug"\nprofile.cost = 10\nprofile.specialist = true\nprofile.gear = ["dagger", "bow"]\n'


@pytest.mark.parametrize(
    "typed",
    [
        THUG.replace("10", '"10"'),
        THUG.replace("10", "10.0"),
        THUG.replace("true", '"true"'),
        THUG.replace("true", '"Yes"'),
        THUG.replace("true", "True"),
        THUG.replace("[[soldier]]", "[Soldier]").replace("name", "Name").replace("profile", "Profile"),
        THUG.replace('"dagger", "bow"', "“dagger”, ‘bow’"),
        THUG.replace('"Thug"', '"Thug”  # the “cheap” one'),
        THUG + 'level = "Auto"',
    ],
)
def test_a_pack_as_a_gm_types_it_reads_as_a_clean_one(typed):
    (thug,) = read_pack(typed.encode(), "pack", load_content("frostgrave"))
    assert repr([thug.profile[key] for key in ("cost", "specialist", "gear")]) == "[10, True, ['dagger', 'bow']]"
    assert (thug.id, thug.level) == ("thug", Level.AUTO)


def test_false_in_quotes_is_false_and_a_label_of_digits_stays_text():
    pack = """
        [[soldier]]
        name = "Knight"
        profile = { specialist = "false", label = "12" }
    """
    (knight,) = read_pack(pack.encode(), "pack", load_content("frostgrave"))
    assert (knight.profile["specialist"], knight.profile["label"]) == (False, "12")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("“Bess’s “True” axe, mended”", "Bess’s “True” axe, mended"),
        ('“A 3" haft” # short', 'A 3" haft'),
        ('"True, “Bess’s” own"', "True, “Bess’s” own"),
        ("“““One\nTrue “two”.”””", "One\nTrue “two”."),
    ],
)
def test_mending_the_quotes_leaves_the_words_alone(typed, text):
    (axe,) = read_pack(f"[[weapon]]\nname = “Axe”\ntext = {typed}\n".encode(), "pack", BASE)
    assert axe.text == text


@pytest.mark.parametrize(
    ("typed", "said"),
    [('[[weapon]]\nname = "Axe"\ntext = "a"\nText = "b"', "a second time"), ('{"weapon": []}', "JSON")],
)
def test_a_refusal_names_its_cause(typed, said):
    with pytest.raises(BadContent, match=said):
        read_pack(typed.encode(), "pack", BASE)


def test_an_export_has_a_line_for_each_field_and_no_heading_to_capture_another():
    pack = '[[weapon]]\nname = "Axe"\nroll = [1, 2]\nprofile.damage = 3\nprofile.edge = { keen = ["a", "b"] }'
    written = write_pack(read_pack(pack.encode(), "pack", BASE), BASE)
    assert set(pack.splitlines()) <= set(written.splitlines())
    assert read_pack(f"{written}uses = 2".encode(), "pack", BASE)[0].uses == 2


def test_nested_tables_neither_swell_an_export_nor_go_on_for_ever():
    inner = ", ".join(f"k{number} = {{ a = 1 }}" for number in range(200))
    pack = f'[[weapon]]\nname = "Axe"\nprofile.{"x" * 5000} = {{ {inner} }}'
    assert len(write_pack(read_pack(pack.encode(), "pack", BASE), BASE)) < len(pack) + 200
    with pytest.raises(OverLimit):
        read_pack(f'[[weapon]]\nname = "Axe"\nprofile.x = {"{ a = " * 200}1{" }" * 200}'.encode(), "pack", BASE)
