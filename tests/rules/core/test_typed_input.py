import hashlib
import hmac
from collections import Counter
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.words import worded
from rules.core.dice.source import commitment, seeded_face
from rules.core.game.options import BadOption, option_suggestions, read_options, split_options
from rules.core.model.names import clean_name, find
from rules.core.model.refusals import AmbiguousName, OverLimit, UnknownName
from rules.core.model.typed_numbers import UnreadNumbers, read_numbers
from rules.core.state.game_state import Options
from tests.support.tiny.tower import Tower

NAMES = {"Thug": "T", "Thug 2": "T2", "Pale Revenant": "P", "Zoë O'Hara": "Z", "Sniper": "S", "Scout": "C"}
FIELDS = {"combat": ("cb",), "toughness": ("tough", "vs"), "cover": ()}


def lookup(text):
    return find(text, NAMES, lambda name: (name, NAMES[name]))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("thug", "Thug"),
        ("t2", "Thug 2"),
        ("s", "Sniper"),
        ("rev", "Pale Revenant"),
        ("ZOE OHARA", "Zoë O'Hara"),
        ("snpier", "Sniper"),
        ("plae revenat", "Pale Revenant"),
    ],
)
def test_names_match_by_case_label_prefix_or_near_spelling(typed, name):
    assert lookup(typed) == name


def test_an_ambiguous_name_lists_the_candidates_and_a_wrong_number_finds_nothing():
    with pytest.raises(AmbiguousName) as refused:
        lookup("thu")
    assert refused.value.candidates == ("Thug", "Thug 2")
    with pytest.raises(UnknownName):
        lookup("Thug 3")


@pytest.mark.parametrize("typed", ["Contact B", "Resurrect Ann"])
def test_a_wrong_word_is_not_a_slip(typed):
    with pytest.raises(UnknownName):
        find(typed, ["Contact A", "Resurrect Tom"], lambda name: (name,))


def test_a_name_is_one_line_within_the_limit():
    assert clean_name(" Old\n\x00Tom ") == "Old Tom"
    with pytest.raises(OverLimit):
        clean_name("x" * 65)


@pytest.mark.parametrize(
    "text",
    ["combat +1 toughness 4 cover 2", "1 4 2", "+1 vs 4, cover=2", "1 combat, 4 tough, 2 cover", "CB 1 toughnes 4 2"],
)
def test_numbers_read_the_same_however_they_are_typed(text):
    assert read_numbers(text, FIELDS) == {"combat": 1, "toughness": 4, "cover": 2}


def test_switches_and_minus_signs():
    assert read_numbers("combat −1 very suitable", FIELDS, ["suitable", "very suitable"]) == {
        "combat": -1,
        "very suitable": 1,
    }


@pytest.mark.parametrize(
    "text", ["combat", "combat 1 combat 2", "1 2 3 4", "combat 1 banana", "combat 1.5", "combat 1234567"]
)
def test_no_number_or_word_is_silently_dropped(text):
    with pytest.raises(UnreadNumbers):
        read_numbers(text, FIELDS)


@given(st.text(max_size=40))
def test_any_text_gives_numbers_or_a_refusal(text):
    try:
        assert set(read_numbers(text, FIELDS)) <= set(FIELDS)
    except UnreadNumbers:
        assert text.strip()


class Tuned(Options):
    quota: Literal[1, 2, 3] = 2
    mode: Literal["co-op", "rival squads"] = "co-op"


class TunedTower(Tower):
    options_type = Tuned
    presets = {"tutorial": {"quota": 1}}  # noqa: RUF012


@pytest.mark.parametrize(
    "text", ["tutorial, mode=rival squads, as-printed", "Quota = 1 MODE:rival-squads as_printed=yes round-limit=none"]
)
def test_options_read_as_people_type_them(text):
    assert read_options(TunedTower(), split_options([text])) == Tuned(quota=1, mode="rival squads", as_printed=True)


def test_a_bad_option_is_named_with_what_would_do():
    with pytest.raises(BadOption) as refused:
        read_options(TunedTower(), {"quota": "7"})
    assert (refused.value.name, "1, 2 or 3" in worded(refused.value.problem)) == ("quota", True)
    assert option_suggestions(TunedTower(), "tutorial, quo") == [f"tutorial, quota={n}" for n in (1, 2, 3)]


def test_a_die_is_the_documented_hmac_of_its_index():
    seed = bytes(range(32))
    digest = hmac.new(seed, b"7:0", hashlib.sha256).hexdigest()
    assert seeded_face(seed, 7, 20) == int(digest, 16) % 20 + 1
    assert commitment(seed) == hashlib.sha256(seed).hexdigest()


def test_seeded_dice_are_even():
    counts = Counter(seeded_face(b"seed", index, 6) for index in range(6000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # The 99.9th percentile with five degrees of freedom.


def test_things_of_one_name_are_listed_by_what_tells_them_apart():
    with pytest.raises(AmbiguousName) as refused:
        find("Poison", [("Poison", "poison-potion"), ("Poison", "poison-trait")], lambda names: names)
    assert refused.value.candidates == ("poison-potion", "poison-trait")


def test_when_there_are_too_many_to_list_the_nearest_are_offered():
    with pytest.raises(UnknownName) as refused:
        find("hit", [*(letter * 5 for letter in "abcdefgjklmnop"), "fight"], lambda name: (name,))
    assert refused.value.candidates[0] == "fight"
