"""Our dice against two independent libraries, and against any text at all."""

from fractions import Fraction
from random import Random
from unittest.mock import patch

import d20
import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from renderers.dice import ROOM, describe_roll
from renderers.text import wording
from rules.core.dice.notation import parse_expression, simple_expression
from rules.core.dice.odds import distribution
from rules.core.dice.request import parse_request
from rules.core.dice.results import roll_request
from rules.core.dice.rolling import roll
from rules.core.dice.source import RandomDice
from rules.core.model.refusals import Refusal

MODIFIERS = [
    "",
    "kh2",
    "kl1",
    "ph1",
    "pl2",
    "k>2",
    "p1",
    "k1k2",
    "e4",
    "e>3",
    "ro1",
    "rol1",
    "rr<3",
    "ra4",
    "mi2",
    "ma3",
]
dice = st.builds(
    "{}d{}{}{}".format,
    st.integers(0, 5),
    st.just(4),
    st.sampled_from(MODIFIERS),
    st.sampled_from(["", "mi2", "ro2", "e1", "p3"]),
)
expressions = st.recursive(
    dice | st.integers(0, 20).map(str),
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from(["+", "-", "*", ">=", "<", "=="]), inner),
        st.builds("({}){}".format, inner, st.sampled_from(["", "/2", "//3", "%3", "*1.5", "[fire]"])),
        st.builds("({}, {}){}".format, inner, inner, st.sampled_from(["", "kh1", "pl1"])),
        st.builds("-({})".format, inner),
    ),
    max_leaves=4,
)
FRAGMENTS = [
    *"d6201 +-*/x()[],;!#<>=%.Ft\n²٣é`",
    "d20",
    "4d6",
    "kh",
    "rr",
    "ro",
    "e",
    " vs ",
    " adv",
    "4+",
    "3x ",
    "mi",
]


@settings(max_examples=300)
@given(expressions, st.integers(0, 10_000))
def test_the_same_faces_give_the_same_total_as_d20(text, seed):
    with patch("random.randrange", Random(seed).randrange):
        expected = d20.roll(text).total
    assert roll(parse_expression(text), RandomDice(Random(seed))).total == expected


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_any_text_gives_a_result_or_a_worded_refusal(text):
    try:
        reply = describe_roll(roll_request(parse_request(text), RandomDice(Random(1))))
    except Refusal as refusal:
        reply = wording().refusal(refusal)
    assert 0 < len(reply) <= ROOM


@pytest.mark.parametrize("text", ["d20", "1d20+5", "2D6 - 3", "d66+01", "0d6", "999d999999"])
def test_the_short_cut_reads_as_the_grammar_does(text):
    assert simple_expression(text) == parse_expression(text)


@pytest.mark.parametrize("text", ["4d6kh3", "4D8K3", "8d6e6", "d66!", "5d6k3d1", "3d6ro1mi2", "6d10t7", "d6x10"])
def test_a_lone_group_reads_as_it_does_before_a_comment(text):
    alone, commented = parse_request(text), parse_request(f"{text} # words")
    assert (alone.lines[0].expression, alone.noted) == (commented.lines[0].expression, commented.noted)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("30d6-2", lambda: 30 @ d(6) - 2),
        ("3d20", lambda: 3 @ d(20)),
        ("d66", lambda: 10 * d(6) + d(6)),
        ("4dF", lambda: 4 @ (d(3) - 2)),
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("20d10kl4", lambda: d(10).lowest(20, 4)),
        ("5d6dl1dh1", lambda: d(6).middle(5, 3)),
        ("4d6ro1kh3", lambda: d(6).reroll([1], depth=1).highest(4, 3)),
        ("3d6rr<3", lambda: 3 @ d(6).reroll([1, 2], depth="inf")),
        ("3d6mi2ma5", lambda: 3 @ d(6).clip(2, 5)),
        ("(d6,d8,d10)kh2", lambda: icepool.highest(d(6), d(8), d(10), keep=2)),
        ("2d6rol1", lambda: d(6).highest(2, 1) + d(6)),
        ("d6*d4//3", lambda: d(6) * d(4) // 3),
        ("2d6!", lambda: 2 @ d(6).explode(depth=17)),
    ],
)
def test_exact_odds_match_icepool(text, oracle):
    die = oracle()
    expected = {total: Fraction(weight, die.denominator()) for total, weight in die.items()}
    assert distribution(parse_expression(text)) == expected
