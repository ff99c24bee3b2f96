"""Files that would cost far more than their size are refused by name. `tests/benchmarks/limits.py` times them."""

import json

import pytest

from bot.service.exports.importing import prepare
from bot.service.rosters.files import KIND, from_file, from_text, read_file
from data.loader import load_content
from renderers.markdown import plain
from renderers.text import wording
from rules.core.model.refusals import Refusal
from tests.support import bombs


def refusal_of(read, *arguments, game=None):
    with pytest.raises(Refusal) as refused:
        read(*arguments)
    return plain(wording(game).refusal(refused.value))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: bombs.game_with_pictures(9, 2000), "35 megapixels"),
        (lambda: bombs.game_with_repeated_positions(10_000), "400 MB of positions"),
        (lambda: b'["veilpost game",' + b"[]," * 1_250_000 + b"[]]", "2,500,000 values"),
    ],
)
def test_a_game_file(make, said):
    assert said in refusal_of(prepare, make())


@pytest.mark.parametrize(
    ("game", "roster", "said"),
    [
        ("ghost-legions", {"units": [{"kit": {"bow": 2**31}}]}, "units.0.kit.bow"),
        ("ghost-front", {"faction": "any", "analysis_points": 2**64}, "analysis_points"),
    ],
)
def test_a_roster_file_with_a_vast_number(game, roster, said):
    file = read_file(json.dumps({"kind": KIND, "format": 1, "game": game, "roster": {"name": "A", **roster}}).encode())
    assert said in refusal_of(from_file, file, load_content(game), "")


def test_a_warband_of_thousands():
    said = refusal_of(from_text, "frostgrave", "9 Thug," * 1000, load_content("frostgrave"), "A", game="frostgrave")
    assert "60 figures" in said
