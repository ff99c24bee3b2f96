"""Entities' conduct in awkward positions. Lines are the book's."""

import math

import pytest

from rules.core.geometry.shapes import overlaps
from rules.core.state.pieces import LastMove
from rules.ghost_front.events import EntityActed, EntityAttacked, EntityThwarted
from tests.support.ghost_front.behaviour_scenarios import at_bay, two_locks
from tests.support.ghost_front.field import CLOSE, CONTACT_Y, LONG, SHORT, Field
from tests.support.ghost_front.scenarios import retaliates

START = (15, 14)


def attacked(field):
    return [event.target.name for event in field.play.events if isinstance(event, EntityAttacked)]


# Base conditions


def test_in_cover_it_stays_still_even_if_its_locker_cannot_be_attacked():
    # Line 458. No row is rolled.
    field = Field().terrain("cover").lock("Ann", SHORT).do("Ann: hold breath", 6).haunt()
    assert (field.play.last(EntityActed).instinct, field.point("Wisp"), attacked(field)) == ("waits", START, [])


def test_it_breaks_a_lock_by_the_shortest_move():
    # Line 468; ruling 35. Cal is 9.7" off, so a little over 0.3" will do.
    field = Field().put("Cal", 4, 14).lock("Cal", CLOSE).lock("Ann", SHORT).haunt(4)
    assert 0.3 < math.dist(field.point("Wisp"), START) < 0.5
    assert field.end_round().locks == [("Ann", "Wisp")]


def test_it_breaks_a_lock_that_takes_its_whole_move():
    # Line 468. Ann is 4.1" off to the south-west, so only going straight away gets it past 10".
    field = Field(as_printed=True).put("Ann", 13.6, 19.22).lock("Ann", SHORT).lock("Bob", LONG).haunt()
    assert field.end_round().locks == [("Bob", "Wisp")]


def test_seeking_goes_for_the_weaker_of_two_hunters_as_near():
    # Rulings 36 and 37.
    field = Field().give(None, "dense-veil-fog").without("Cal", "Dee").put("Ann", 1, 14).put("Bob", 29, 14)
    assert field.shaken("Bob", 5).haunt().point("Wisp") == (21, 14)


# Rows


def test_it_mirrors_the_weaker_of_two_hunters_as_near():
    # Line 454; ruling 37.
    field = Field().put("Bob", 15, 8).shaken("Bob", 5)
    field["Ann"].last_move = LastMove(points=((0, 0), (3, 0)), round=1)
    field["Bob"].last_move = LastMove(points=((3, 0), (0, 0)), round=1)
    assert field.haunt(4).point("Wisp") == (12, 14)


def test_with_no_cover_to_shift_into_it_stalks_and_does_not_attack():
    # Line 462; ruling 37.
    field = Field().lock("Ann", SHORT).haunt(2)
    assert (field.gap(), attacked(field)) == (0, [])


def test_shifting_rules_out_a_polterstrike():
    # Line 462. The only cover in reach is beside Bob.
    field = Field().give("Wisp", "polterstrike-node").terrain("cover", (10, 14), (0.5, 0.5), 0).put("Bob", 10, 12.2)
    field.lock("Ann", SHORT).haunt(2)
    assert (field.gap("Bob") <= 1, attacked(field)) == (True, [])


def test_it_is_not_said_to_stalk_with_nobody_within_twelve_inches():
    # Line 453.
    field = Field().put("Ann", 15, 29).haunt(5)
    assert not field.play.last(EntityThwarted).stalks
    assert "so it stalks" not in field.play.lines[-1]


@pytest.mark.parametrize("row", [1, 3, 6])
def test_what_holds_it_still_is_named(row):
    assert Field().give("Wisp", "summoned").haunt(row).play.last(EntityThwarted).by == "Summoned"


def test_a_reckless_charge_makes_both_rolls_though_the_first_pushes():
    # Lines 486 and 426.
    assert at_bay(Field()).give("Wisp", "vibral-lash").haunt(6, 4, 4).mind() == 6


@pytest.mark.parametrize("row", [1, 6])
def test_going_through_walls_does_not_end_inside_one(row):
    # Lines 481 and 486.
    field = Field().threshold().put("Cal", 1, 1).put("Dee", 29, 1).put("Bob", 15, 0.5).put("Ann", 15, 27)
    field.terrain("solid opaque", (15, 23), (20, 5), height=6).haunt(row)
    assert field.point("Wisp")[1] > 19
    assert not overlaps(field.state.board.terrain[0].outline, field["Wisp"].body._replace(radius=0.7))


# Whom it attacks


@pytest.mark.parametrize("faces", [(1, 1, 4), (6, 4)], ids=["pulse", "charge"])
def test_a_spectral_veil_is_no_shield_for_the_only_hunter_in_range(faces):
    # Line 130. Everybody else is further off than its Move.
    field = Field().give("Ann", "spectral-veil")
    assert attacked((two_locks(field) if len(faces) == 3 else field.without("Bob", "Cal")).haunt(*faces)) == ["Ann"]


def test_a_spectral_veil_turns_it_to_another_hunter_in_range():
    assert attacked(two_locks(Field()).give("Ann", "spectral-veil").put("Cal", 8, 14).haunt(1, 1, 4)) == ["Cal"]


def test_long_limbs_do_not_reach_through_a_wall():
    # Lines 189 and 425 and 586.
    field = Field().give("Wisp", "unfolding-limbs").put("Ann", 15, 17).terrain("solid opaque", (15, 15.6), (30, 1), 6)
    assert attacked(field.put("Bob", 15, 1).lock("Bob", LONG).haunt(3)) == ["Bob"]


def test_a_polterstrike_does_not_go_through_a_wall():
    # Lines 189 and 420 and 586.
    field = Field().give("Wisp", "polterstrike-node").put("Ann", 15, 18).put("Bob", 15, 1).shaken("Ann", 7)
    field.without("Cal", "Dee").terrain("solid opaque", (15, 17.2), (30, 0.4), 6).haunt(6)
    assert (field.gap() < 1, attacked(field)) == (True, [])


def test_a_polterstrike_out_of_contact_allows_for_cover():
    # Line 189. A 4 makes 5, and Toughness 5 is 6 in cover.
    field = Field().give("Wisp", "polterstrike-node").put("Ann", 15, 22).without("Bob", "Cal", "Dee")
    field.terrain("cover", (15, 22), (1, 1), 0).haunt(6, 4)
    assert (attacked(field), field.mind()) == (["Ann"], 8)


# Abilities, equipment and panics


@pytest.mark.parametrize(
    ("power", "mark"), [("flicker-step", None), ("howl-engine", "deafened"), ("shadow-bind", "shadow-bound")]
)
def test_a_skipped_activation_is_skipped_entirely(power, mark):
    # Line 436.
    field = Field().put("Ann", 15, CONTACT_Y).give("Wisp", "corrupted-loop", power).haunt(2)
    assert (field.point("Wisp"), field.bears("Ann", mark), field.bears("Wisp", "corrupted-loop")) == (
        START,
        False,
        False,
    )


@pytest.mark.parametrize("power", ["flicker-step", "howl-engine", "polterstrike-node"])
def test_scattering_is_all_that_it_does(power):
    # Line 441. Wherever its 2" take it, it is within 1" of somebody.
    field = Field().give("Wisp", "scatter-pattern", power)
    field.put("Ann", 15, 16.5).put("Bob", 15, 11.5).put("Cal", 12.5, 14).put("Dee", 17.5, 14).haunt(5, 1, 1)
    assert [event.kind for event in field.play.events] == ["chanced", "moved", "dice_supplied"]


def test_a_summoned_entity_does_not_scatter_but_an_anchored_one_does():
    # Line 211 forbids any move, and line 434 only a willing one.
    assert Field().give("Wisp", "scatter-pattern", "summoned").haunt(5).point("Wisp") == START
    assert Field().give("Wisp", "scatter-pattern", "anchored-fear").haunt(5, 1, 1).point("Wisp") != START


def test_flickering_form_ends_as_the_next_activation_starts():
    # Line 439.
    assert attacked(retaliates(Field().give("Wisp", "flickering-form"))) == ["Ann"]


def test_an_echo_returns_once_the_last_lock_has_failed_its_check():
    # Lines 191 and 391.
    field = Field().give("Wisp", "echo-loop").lock("Bob", SHORT)
    field.state.spent_contacts = 1
    assert field.end_round().count("contact") == 1


@pytest.mark.parametrize(("as_printed", "locks"), [(True, 0), (False, 1)])
def test_phase_shift_spares_the_last_hunter_only_by_house_rule(as_printed, locks):
    # Line 400.
    field = Field(as_printed=as_printed).without("Bob", "Cal", "Dee").give("Wisp", "phase-shift")
    assert len(field.do("Ann: hit Wisp", 6).locks) == locks


@pytest.mark.parametrize("cause", ["burst", "shove"])
def test_hunters_in_file_are_each_pushed_the_whole_way(cause):
    # Lines 300 and 403.
    field = Field().put("Ann", 15, 17).put("Bob", 15, 19)
    if cause == "burst":
        field.give(None, "omen-rain").end_round(1)
    else:
        field.give("Wisp", "telekinetic-shove").do("Ann: hit Wisp", 6)
    assert (field.point("Ann"), field.point("Bob")) == ((15, 19), (15, 21))
