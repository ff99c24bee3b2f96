import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.scenario_files import UnreadableScenario, read_scenario, read_scenario_file, validated, write_scenario
from rules.core.engine.match import NewerFormat
from rules.core.refusals import OverLimit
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
        (b"format = 3", NewerFormat),
        (b'picture = "a digest from another server"\n' + TEXT.encode(), BadScenario),
        (b" " * 2**24, OverLimit),
    ],
    ids=["cut short", "binary", "nested", "empty", "newer", "digest", "oversized"],
)
def test_a_bad_file_is_refused(content, refusal):
    with pytest.raises(refusal):
        read_scenario_file(content)
