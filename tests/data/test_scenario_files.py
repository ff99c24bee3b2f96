import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.scenario_files import UnreadableScenario, read_scenario, read_scenario_file, validated, write_scenario
from rules.core.model.formats import NewerFormat
from rules.core.model.refusals import OverLimit
from rules.core.scenarios.notices import BadScenario

TEXT = 'name = "Château"\ngame = "freeform"\n\n[[piece]]\nwhat = "marker"\nat = "H4"\n'
EXPECTED = validated({"name": "Château", "game": "freeform", "piece": [{"what": "marker", "at": "H4"}]})


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        f"```toml\n{TEXT}```".encode(),
        TEXT.encode("cp1252"),
        TEXT.replace(" = ", "\xa0=\xa0").replace('"H4"', "“H4”").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert read_scenario_file(content) == (EXPECTED, None)


@given(st.text("ab \n\t\"'\\#[]=“”é🎲", min_size=1, max_size=30).filter(str.strip))
def test_any_words_survive_the_round_trip(words):
    table = {"name": "T", "dice": "d2", "rows": [{"low": 1, "high": 2, "text": words}]}
    creature = {"name": "C", "base": "Figure", "stats": {words: 1.5}, "traits": [words]}
    scenario = validated({"name": "S", "game": "g", "briefing": words, "table": [table], "creature": [creature]})
    assert read_scenario(write_scenario(scenario, b"\x00picture")) == (scenario, b"\x00picture")


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (b"name = ", UnreadableScenario),
        (bytes(range(256)), UnreadableScenario),
        (b"x = " + b"[" * 5000, UnreadableScenario),
        (b"", BadScenario),
        (b"format = 4", NewerFormat),
        (b'picture = "a digest from another server"\n' + TEXT.encode(), BadScenario),
        (b" " * 2**24, OverLimit),
    ],
    ids=["cut short", "binary", "nested", "empty", "newer", "digest", "oversized"],
)
def test_a_bad_file_is_refused(content, refusal):
    with pytest.raises(refusal):
        read_scenario_file(content)


def test_a_file_typed_on_a_phone_reads_as_a_clean_one():
    typed = """
        Name = “Château” # working title
        Game = “freeform”
        Keep = “Terrain”
        [Terrain]
        Look = “Woods”
        Size = 6
        [[creature]]
        Name = “Grey”
        Base = “Wolf”
        Traits = “Undead”
        [[Piece]]
        What = “marker”
        At = “H4”
        Hidden = True
        [[trigger]]
        When = “round 2”
        End = “Players win”
    """
    clean = {"name": "Château", "game": "freeform", "keep": "terrain", "terrain": [{"look": "woods", "size": "6"}]}
    clean["creature"] = [{"name": "Grey", "base": "Wolf", "traits": ["Undead"]}]
    clean["piece"] = [{"what": "marker", "at": "H4", "hidden": True}]
    clean["trigger"] = [{"when": "round 2", "end": "players win"}]
    assert read_scenario(typed) == (validated(clean), None)


def test_a_line_of_a_long_text_is_not_taken_for_a_field():
    scenario, _ = read_scenario('name = “A”\ngame = "freeform"\nbriefing = """\npassword = “True”\n"""')
    assert scenario.briefing == "password = “True”"


def test_an_export_keeps_a_creatures_stats_and_a_tables_row_on_one_line_each():
    table = {"name": "Omens", "dice": "d2", "rows": [{"low": 1, "high": 2, "text": "Two crows. " * 30}]}
    creature = {"name": "Grey", "base": "Wolf", "stats": {"fight": 4}, "traits": ["Undead", "Large"]}
    written = write_scenario(validated({"name": "A", "game": "freeform", "creature": [creature], "table": [table]}))
    row = f'  {{ low = 1, high = 2, text = "{"Two crows. " * 30}" }},'
    assert {"stats = { fight = 4 }", 'traits = ["Undead", "Large"]', row} <= set(written.splitlines())
