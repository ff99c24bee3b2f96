"""The worked examples and exact chances that settle how the rules are read."""

from fractions import Fraction

import pytest

from rules.core.offers.binding import bind
from rules.core.offers.intent import intend
from rules.ghost_front.battle import trapping
from rules.ghost_front.battle.contacts import landing
from rules.ghost_front.battle.locks import at_threshold, stage
from rules.ghost_front.events import EntityActed, TrapSprung
from rules.ghost_front.game import GAME
from rules.ghost_front.refusals import TooMuchCover
from tests.support.ghost_front.field import CLOSE, LONG, SHORT, Field
from tests.support.ghost_front.scenarios import LOCKED


@pytest.mark.parametrize(("face", "locks"), [(4, LOCKED), (3, [])])
def test_equalling_toughness_locks_and_either_way_a_charge_goes(face, locks):
    field = Field().put("Ann", 15, 22.3).terrain("cover").do("Ann: hit Wisp", face)
    assert (field.locks, field.charges()) == (locks, 2)


def test_short_range_cannot_fire_through_two_pieces_of_cover():
    field = Field().put("Ann", 15, 22.3).terrain("cover").terrain("cover", (15, 19))
    with pytest.raises(TooMuchCover):
        field.do("Ann: hit Wisp")
    assert field.charges() == 3


def test_natural_dice_outrank_modifiers():
    easy = Field().archetype("Wisp", "binder").stats("Wisp", toughness=2).stats("Ann", combat=2)
    assert not easy.do("Ann: hit Wisp", 1).locks
    hard = Field().archetype("Wisp", "echo-shade").stats("Wisp", toughness=6).stats("Ann", combat=0).put("Ann", 15, 27)
    hard.terrain("cover").terrain("cover", (15, 19)).do("Ann: hit Wisp", 6)
    assert [(lock.slot, lock.usable) for lock in hard.state.locks] == [(LONG, False)]


def test_an_unstable_contact_keeps_its_bonus_wherever_it_goes():
    field = Field().put("Wisp", 28, 2).put("Ann", 14, 15).contact(15, 15).do("Ann: scan", 3, 2, 5)
    x, y = field.point("Blip")
    assert ((x - 15) ** 2 + (y - 15) ** 2) ** 0.5 == pytest.approx(9, abs=0.02)
    field.again().put("Ann", x + 1, y).do("Ann: scan", 3, 1, 3, 4, 1, 1, 4, 4, 4, 4, 3, 3, 3, 4)
    assert (field.gap("Ann", "Hollow Walker"), field.mind()) == (0, 7)


def test_an_entity_is_rolled_up_in_order_with_duplicates_rolled_again():
    abilities, equipment = (3, 3, 4, 4, 2, 4, 4, 4, 2, 2, 2, 3), (3, 3, 3, 4, 2, 2, 2, 2)
    entity = Field().contact().do("Ann: scan", 4, 2, 3, 4, 3, 6, *abilities, *equipment, 6)["Hollow Walker"]
    assert entity.stats["size"] == 2
    assert [effect.definition for effect in entity.effects] == [
        "soviet-steel-brigade",
        "eye-of-the-veil",
        "dissonant-feedback",
        "phantasm-blade",
        "deathward-echo",
    ]


def test_a_tie_panics_and_the_next_trap_takes_the_highest_die():
    field = Field(strain=False).threshold().do("Ann: trap", 5, 3, 6, 1)
    assert (field.bears("Wisp", "anchored-fear"), field.mind(), field.captured) == (True, 8, False)
    assert field.do("Cal: trap", 1, 2, 4).captured


@pytest.mark.parametrize(
    ("trap", "strain", "dice", "result"),
    [(6, 0, (6, 6, 6), "captured"), (4, 2, (3, 5, 6), "captured"), (4, 2, (1, 6, 6), "enraged")],
)
def test_the_deciding_die(trap, strain, dice, result):
    field = Field().threshold().stats("Wisp", trap=trap)
    field["Wisp"].counters["strain"] = strain
    assert field.do("Ann: trap", *dice).play.last(TrapSprung).result == result


@pytest.mark.parametrize(
    ("slots", "reached"),
    [
        ((LONG, SHORT, SHORT), False),
        ((SHORT, SHORT, CLOSE, CLOSE), True),
        ((LONG, LONG, CLOSE, CLOSE), True),
        ((CLOSE,) * 4, True),
        ((CLOSE,) * 3, False),
    ],
)
def test_patterns_of_locks(slots, reached):
    field = Field()
    for name, slot in zip(("Ann", "Bob", "Cal", "Dee"), slots, strict=False):
        field.lock(name, slot)
    assert stage(field.play.world, field["Wisp"]) == (3 if reached else 2)
    if reached:
        assert field.do("Ann: trap", 4, 4, 4, 4).captured


def test_unsuitable_and_rival_locks_do_not_count():
    unsuitable = Field().lock("Bob", LONG, usable=False).lock("Ann", SHORT).lock("Cal", CLOSE)
    shared = Field(mode="skirmish").lock("Bob", LONG).lock("Ann", SHORT).lock("Rex", CLOSE)
    assert not any(at_threshold(each.play.world, each["Wisp"], "squad") for each in (unsuitable, shared))
    assert shared.haunt(1, 2).play.last(EntityActed).stage == 2


def test_drift_stays_on_a_ten_and_stops_at_an_edge():
    field = Field().contact(26.5, 5)
    assert landing(field.play.world, field["Blip"], 90, 7).point == (29.5, 5)
    assert field.begin_entity_phase(10).point("Blip") == (26.5, 5)


@pytest.mark.parametrize(("damage", "stunned", "lost"), [(1, False, 0), (2, True, 0), (3, True, 1), (6, True, 2)])
def test_shooting_a_hunter(damage, stunned, lost):
    field = Field(mode="skirmish").lock("Ann", SHORT).put("Rex", 15, 2).give("Rex", "tesla-lance", slot=LONG)
    field.rival("Rex: hit Ann", 3, damage)
    assert ("stunned" in field["Ann"].statuses, 8 - field.mind()) == (stunned, lost)
    assert (field.locks, field.charges()) == (([], 0) if stunned else (LOCKED, 3))


@pytest.mark.parametrize(
    ("trap", "dice", "strain", "panicked", "captured", "tied"),
    [
        (2, 3, 0, False, 64, 61),
        (3, 3, 0, False, 27, 37),
        (4, 3, 0, False, 8, 19),
        (5, 3, 0, False, 1, 7),
        (6, 3, 0, False, 1, 0),
        (3, 4, 0, False, Fraction(216, 16), Fraction(175, 6)),
        (3, 3, 0, True, 189, 19),
        (4, 3, 0, True, 152, 37),
        (6, 3, 0, True, 91, 0),
        (4, 3, 1, False, 27, 37),
        (4, 3, 2, False, 64, 61),
        (4, 3, 3, False, 125, 0),
    ],
)
def test_trap_chances_out_of_216(trap, dice, strain, panicked, captured, tied):
    field = Field().stats("Wisp", trap=trap)
    field["Wisp"].counters["strain"] = strain
    field["Wisp"].set_status("panicked", panicked)
    world = field.play.world
    chances = trapping.trap_chances(world, trapping.trap_roll(world, field["Ann"], field["Wisp"], dice))
    assert (chances["captured"] * 216, chances["panicked"] * 216) == (captured, tied)


@pytest.mark.parametrize(("effects", "chance"), [((), 1 / 2), (("recon-master", "haunt-tracker"), 8 / 9)])
def test_a_forecast_counts_free_rerolls(effects, chance):
    field = Field().contact().give("Ann", *effects)
    bound = bind(GAME, field.play.world, "p1", intend("scan", field["Ann"]))
    assert bound.forecast().chance == pytest.approx(chance)
