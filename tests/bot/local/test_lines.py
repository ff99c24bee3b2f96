from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.local.lines import Act, ScriptError, parse_line, parse_span, split_values


@pytest.mark.parametrize(
    ("text", "seconds"), [("2d", 172_800), ("1h30m", 5400), ("3 Days", 259_200), ("1.5h", 5400), ("1w 2 mins", 604_920)]
)
def test_spans(text, seconds):
    assert parse_span(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize(
    "line",
    [
        "wait",
        "wait 2",
        "wait -1d",
        "wait 2 months",
        "wait 9999w",
        "in",
        "in thread",
        "bob: /roll",
        "gm: hello",
        "gm: click",
    ],
)
def test_lines_outside_the_grammar_are_refused(line):
    with pytest.raises(ScriptError):
        parse_line(line)


def test_a_hash_within_a_line_is_not_a_comment():
    assert parse_line("gm: /roll dice:d6 # luck") == Act("gm", "slash", "/roll dice:d6 # luck")


@given(st.dictionaries(st.sampled_from(["to", "text", "to-hit"]), st.text('AB :;"#', max_size=12).map(str.strip)))
def test_values_come_back_as_they_were_written(values):
    line = " ".join(f"{name}:{value}" for name, value in values.items())
    assert split_values(line, ["to", "text", "to-hit"]) == ("", values)


@given(
    st.sampled_from(["", "gm: ", "wait ", "wait 1", "in ", "gm: click "]),
    st.text("gmind19.:/#- \t\u00a0٣é", max_size=20),
)
def test_any_text_is_read_or_refused(start, rest):
    with suppress(ScriptError):
        assert (parse_line(start + rest) is None) == ((start + rest).strip()[:1] in {"", "#"})
