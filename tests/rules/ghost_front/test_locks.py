"""Keeping Locks, Cooldown, traps, entities' base conditions, and the options that change them."""

import pytest

from rules.core.model.refusals import OutOfRange
from rules.ghost_front.battle.locks import at_threshold
from rules.ghost_front.events import ContactScanned, EntityActed
from rules.ghost_front.refusals import HoldsTheLock, InCooldown, NotAtThreshold, TooCloseToFire, TrapAlreadyTried
from tests.support.ghost_front.field import CLOSE, CONTACT_Y, LONG, SHORT, Field
from tests.support.ghost_front.scenarios import LOCKED


@pytest.mark.parametrize(
    ("slot", "y", "options", "holds"),
    [
        (SHORT, 25.3, {}, True),
        (SHORT, 25.4, {}, False),
        (LONG, 29, {}, True),
        (LONG, 29, {"long_lock": "within-10"}, False),
        (CLOSE, 20, {}, True),
        (CLOSE, 20, {"close_lock": "in-contact"}, False),
    ],
)
def test_how_far_a_lock_holds(slot, y, options, holds):
    field = Field(**options).put("Ann", 15, y).lock("Ann", slot).end_round()
    assert (field.locks, field.charges(slot)) == ((LOCKED, 3) if holds else ([], 0))


def test_at_exactly_ten_inches_either_gun_fires():
    assert all(Field().put("Ann", 15, 25.3).do(f"Ann: hit Wisp with {gun}", 3).locks for gun in ("rifle", "repeater"))
    with pytest.raises(TooCloseToFire):
        Field().do("Ann: hit Wisp with rifle")
    assert Field(long_lock="within-10").do("Ann: hit Wisp with rifle", 3).locks


def test_the_last_charge_locks_and_then_the_weapon_needs_a_reload():
    field = Field()
    field["Ann"].counters[SHORT] = 1
    assert field.do("Ann: hit Wisp", 3).end_round().locks == LOCKED
    field.state.locks.clear()
    with pytest.raises(InCooldown):
        field.do("Ann: hit Wisp")


def test_a_new_attack_ends_the_old_lock_even_if_it_misses():
    field = Field().lock("Ann", SHORT)
    with pytest.raises(HoldsTheLock):
        field.do("Ann: hit Wisp")
    assert (field.put("Ann", 15, CONTACT_Y).do("Ann: hit Wisp", 1).locks, field.charges()) == ([], 0)


def test_a_capture_scores_its_size_and_frees_weapons_without_cooldown():
    field = Field().threshold().stats("Wisp", size=3).do("Ann: trap", 4, 5, 6)
    assert (field.locks, field.charges(LONG, "Bob"), field.score()) == ([], 3, 3)


def test_a_trap_needs_threshold_and_ten_inches():
    with pytest.raises(NotAtThreshold) as refusal:
        Field().lock("Bob", LONG).do("Ann: trap")
    assert refusal.value.wanted == (SHORT, CLOSE)
    with pytest.raises(OutOfRange):
        Field().threshold().do("Bob: trap")


def test_the_burst_hurts_through_walls_and_pushes():
    field = Field().threshold().terrain("solid opaque", height=6).do("Cal: trap", 2, 5, 5)
    assert (field.mind(), field.point("Ann"), field.mind("Cal")) == (6, (15, 22), 8)


@pytest.mark.parametrize(("options", "strain"), [({}, 3), ({"strain": False}, None), ({"as_printed": True}, None)])
def test_strain_builds_to_three(options, strain):
    field = Field(**options).threshold().put("Ann", 1, 1)
    for _ in range(4):
        field.again().do("Cal: trap", 1, 1, 1)
    assert field["Wisp"].counters.get("strain") == strain


def test_one_trap_a_round_at_each_entity_is_an_option():
    with pytest.raises(TrapAlreadyTried):
        Field(trap_tries="per-entity").threshold().do("Ann: trap", 1, 1, 1).do("Cal: trap")


@pytest.mark.parametrize(
    ("options", "reached"), [({}, True), ({"short_handed": False}, False), ({"as_printed": True}, False)]
)
@pytest.mark.parametrize("slots", [(SHORT, SHORT, CLOSE), (LONG, SHORT), (SHORT,)])
def test_a_short_handed_squad_needs_fewer_locks(slots, options, reached):
    names = ("Ann", "Bob", "Cal", "Dee")
    field = Field(**options).without(*names[len(slots) :])
    for name, slot in zip(names, slots, strict=False):
        field.lock(name, slot)
    assert at_threshold(field.play.world, field["Wisp"], "squad") is reached


def test_phase_shift_cannot_deny_the_last_lock():
    field = Field().give("Wisp", "phase-shift").without("Cal", "Dee").lock("Bob", LONG)
    assert len(field.do("Ann: hit Wisp", 3).locks) == 2


@pytest.mark.parametrize(
    ("options", "faces", "escapes"), [({}, (4,), True), ({}, (3, 2), False), ({"as_printed": True}, (), True)]
)
def test_an_entity_with_two_locks_breaks_one(options, faces, escapes):
    field = Field(**options).lock("Bob", LONG).lock("Ann", SHORT).haunt(*faces).end_round()
    assert len(field.locks) == 2 - escapes


@pytest.mark.parametrize(("options", "faces", "mind"), [({}, (4,), 7), ({"as_printed": True}, (), 8)])
def test_a_free_entity_attacks_only_by_house_rule(options, faces, mind):
    assert Field(**options).stats("Wisp", combat=9).haunt(3, *faces).mind() == mind


def test_an_entity_that_sees_nobody_heads_for_a_contact():
    field = Field().terrain("solid opaque", (15, 17), (30, 1), height=6).contact(25, 14)
    assert field.haunt().point("Wisp") == (21, 14)


def test_a_locked_entity_in_cover_stays_and_attacks():
    field = Field().terrain("cover").lock("Ann", SHORT)
    assert (field.haunt(4).mind(), field.haunt(5).mind(), field.point("Wisp")) == (8, 7, (15, 14))


def test_at_threshold_it_lashes_out_at_a_hunter_nearby_regardless_of_cover():
    field = Field().threshold().terrain("cover").stats("Wisp", move=1).haunt(4)
    assert (field.play.last(EntityActed).instinct, field.mind()) == ("lashes-out", 7)


def test_an_impossible_row_becomes_stalk():
    assert Field().haunt(5, 1).gap() == 0


@pytest.mark.parametrize(("options", "result"), [({}, "unstable"), ({"as_printed": True}, "false-positive")])
def test_a_modified_one_is_a_false_positive_only_as_printed(options, result):
    field = Field(**options).give(None, "strobe-phantom-field").contact().do("Ann: scan", 2)
    assert field.play.last(ContactScanned).result == result


def test_a_false_positive_leaves_two_tokens_up_to_six():
    assert Field().contact().do("Ann: scan", 1).count("contact") == 2
    crowded = Field().contact()
    for number in range(5):
        crowded.contact(2 + 2 * number, 2, f"Echo {number}")
    assert crowded.do("Ann: scan", 1).count("contact") == 6


def test_a_touched_token_does_not_drift():
    assert Field().contact().begin_entity_phase().point("Blip") == (16, 20)


@pytest.mark.parametrize(("option", "pieces"), [("by-size", 1), ("three", 3)])
def test_how_much_equipment_an_entity_has(option, pieces):
    field = Field(equipment=option).contact().do("Ann: scan", 4, 2, 3, 4, 1)
    held = field.play.world.effects_on(field["Hollow Walker"])
    assert sum(each.entry.kind == "entity-equipment" for each in held) == pieces
