"""Fitting controls to a phone."""

from hypothesis import given
from hypothesis import strategies as st

from bot.service.common.arranging import arranged
from bot.service.common.controls import Control
from bot.service.common.messages import in_rows


def controls(*labels):
    return [Control(1, "act", label, str(number)) for number, label in enumerate(labels)]


def shown(rows):
    return [(row.is_select, [control.label for control in row.controls]) for row in arranged(rows)]


def test_a_long_choice_is_listed_and_the_first_stays_a_button_with_its_chance():
    first, long = 'Cassia: Cast Bone Dart at Wat · 17.5" · 45%', "Cassia: Cast Mind Control at Giant Rat · 45%"
    assert shown([controls(first, long, "Done"), [Control(1, "menu", "All actions…")]]) == [
        (False, ["Cassia: Cast Bone Dart at Wat · 45%", "Done"]),
        (True, [long]),
        (False, ["All actions…"]),
    ]


def test_a_warning_that_the_first_button_has_no_room_for_can_be_read_in_the_list():
    warned = "⚠ Scout: Hit Murk · 50% · unstable: may disobey"
    assert shown([controls(warned)]) == [(False, ["⚠ Scout: Hit Murk · 50%"]), (True, [warned])]


@given(st.lists(st.integers(1, 90), min_size=1, max_size=24))
def test_every_control_can_be_reached_within_discords_limits(lengths):
    given_rows = [*in_rows(controls(*("x" * length for length in lengths))), [Control(1, "menu", "Back")]]
    rows = arranged(given_rows)
    assert {each.id for row in rows for each in row.controls} == {each.id for row in given_rows for each in row}
    assert len(rows) <= 5
    assert all(len(row.controls) <= (25 if row.is_select else 5) for row in rows)
    assert all(len(each.label) <= 38 for row in rows if not row.is_select for each in row.controls)
