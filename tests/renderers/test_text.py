import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderers.markdown import escape, name_seats, plain, seat_mark
from renderers.reports import Line, event_lines, fit
from renderers.text import percent, wording
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.space import at
from rules.core.model.refusals import UnknownName
from rules.core.offers.offer import Forecast
from rules.core.state.events import Moved
from rules.core.state.pieces import Ref

MARKUP = st.text(alphabet="a \n\\*_~`|[]<>#-@:", max_size=30)


@given(MARKUP)
def test_escaped_text_reads_as_it_was_typed(text):
    assert plain(escape(text)) == text


@given(MARKUP)
def test_typed_text_can_neither_forge_nor_swallow_a_seats_mark(text):
    line = f"{escape(text + '<seat:p2>')}{escape(text)}{seat_mark('p1')}"
    named = name_seats(line, {"p1": "ONE", "p2": "TWO"})
    assert (named.endswith("ONE"), "TWO" in named) == (True, False)


def test_text_is_escaped_once_however_many_macros_it_passes_through():
    said = wording().refusal(UnknownName("{{ 1 + 1 }} @here", ("a_b", "*c*")))
    assert said == "I can't find “{{ 1 + 1 }} @\u200bhere”. Try a\\_b or \\*c\\*."


def test_code_keeps_its_stars_when_read_plainly():
    assert plain("**Roll** `2*3` = *6*") == "Roll 2*3 = 6"


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (1 / 216, "<1%"), (2 / 3, "67%"), (215 / 216, ">99%"), (1, "100%")]
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(chance) == shown


@given(st.lists(st.tuples(st.integers(1, 400), st.booleans()), max_size=60), st.integers(100, 2000))
def test_a_report_always_fits(sizes, room):
    lines = [Line("x" * size, minor) for size, minor in sizes]
    text, shortened = fit(wording(), lines, room)
    assert len(text) <= room
    assert shortened or text == "\n".join(line.text for line in lines)


def test_routine_lines_are_the_first_to_go():
    lines = [Line("walks " * 10, minor=True), Line("hits"), Line("strolls " * 10, minor=True), Line("wins")]
    text, _ = fit(wording(), lines, 60)
    assert text.splitlines()[:2] == ["hits", "wins"]


def test_a_name_that_opens_a_line_takes_a_capital():
    line = f"↩️ {seat_mark('gm')} undoes it, says {seat_mark('gm')}."
    assert name_seats(line, {"gm": "the GM"}) == "↩️ The GM undoes it, says the GM."


def test_two_moves_in_a_row_read_as_one():
    def walk(name, start, end, square):
        leg = Leg(kind="walk", start=at(start, 1), end=at(end, 1), cost=end - start)
        return Moved(piece=Ref(id=name, name=name), path=Path(start=leg.start, legs=(leg,)), square=square)

    lines = event_lines(wording(), [walk("Thug", 0, 6, "D1"), walk("Thug", 6, 9, "E1"), walk("Thief", 0, 7, "D1")])
    assert [plain(line.text) for line in lines] == ['Thug moves 9" to E1.', 'Thief moves 7" to D1.']


@pytest.mark.parametrize(("game", "said"), [("ghost-legions", "5 cm"), ("frostgrave", '5"')])
def test_a_game_is_worded_in_its_own_unit(game, said):
    assert wording(game).say("forecast", Forecast(distance=5)) == said
