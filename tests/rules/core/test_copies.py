from dataclasses import fields

import pytest
from pydantic import ValidationError

from rules.core.geometry.space import at
from rules.core.model.base import Model
from rules.core.state.copies import WorkingCopies, working_copy
from rules.core.state.effect import Control, Effect, Until
from rules.core.state.game_state import Secret
from rules.core.state.pieces import LastMove, Piece
from tests.support.tiny.games import tower


def mutable_parts(value):
    if isinstance(value, Piece | Effect):
        inner = [getattr(value, each.name) for each in fields(value)]
    elif isinstance(value, Model | dict):
        inner = dict(value).values()
    elif isinstance(value, list):
        inner = value
    else:
        return set()
    return {id(value)}.union(*map(mutable_parts, inner))


def test_a_working_copy_is_equal_and_shares_nothing_that_can_change():
    state = tower().state
    effect = Effect(
        definition="haste",
        source="a",
        slot="b",
        area=((0, 0), (1, 0), (0, 1)),
        until=Until(moment="c"),
        spent=1,
        seen_by=("p1",),
        control=Control(seat="p2", side="d"),
        pieces=["e"],
        terrain=["f"],
        memory={"g": [{"h": []}]},
    )
    state.pieces["x"] = Piece(
        id="x",
        kind="a",
        name="b",
        label="c",
        profile="d",
        portrait="e",
        owner="p1",
        side="f",
        group="g",
        position=at(1, 2),
        radius=3,
        height=4,
        stats={"h": 5},
        counters={"i": 6},
        statuses=["j"],
        effects=[effect],
        seen_by=("p2",),
        out="k",
        last_move=LastMove(points=((1, 2),), round=7),
    )
    copy = working_copy(state)
    assert copy == state
    assert mutable_parts(copy).isdisjoint(mutable_parts(state))


def test_a_step_shares_the_pieces_that_it_left_alone():
    play = tower()
    before = play.state.pieces
    play.do("Red Archer: move N 1")
    changed = [piece.name for key, piece in play.state.pieces.items() if piece is not before[key]]
    assert changed == ["Red Archer"]


def test_what_a_failed_step_did_to_its_copy_never_reaches_the_next():
    state, copies = tower().state, WorkingCopies()
    copies.finish(copies.of(state), state)
    for piece in copies.of(state).pieces.values():
        piece.statuses.append("spoilt")
    assert copies.of(state) == state


def test_a_piece_that_could_not_be_loaded_again_fails_its_own_step():
    before = tower().state
    state = working_copy(before)
    next(iter(state.pieces.values())).name = ""
    with pytest.raises(ValidationError):
        WorkingCopies().finish(state, before)


def test_a_step_shares_the_fields_that_it_left_alone_and_changes_none_in_place():
    first, copies = tower().state, WorkingCopies()
    second = copies.of(first)
    second.serials["rat"] = 1
    copies.finish(second, first)
    third = copies.of(second)
    third.serials["rat"] = 2
    third.secrets["plan"] = Secret(value="north")
    assert second.secrets is first.secrets
    assert ("rat" in first.serials, second.serials["rat"], "plan" in second.secrets) == (False, 1, False)
    assert mutable_parts(third).isdisjoint(mutable_parts(second))


def test_the_copy_of_an_earlier_state_takes_nothing_from_a_later_one():
    first, copies = tower().state, WorkingCopies()
    second = copies.of(first)
    second.secrets["plan"] = Secret(value="north")
    copies.finish(second, first)
    copies.finish(copies.of(second), second)
    assert copies.of(first) == first
