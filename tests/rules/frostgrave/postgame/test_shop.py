"""What may be bought and sold, and for how much. Numbers are lines of the rulebook."""

import pytest

from data.loader import load_content
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.model.refusals import Refusal
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import Item, Warband
from tests.support.postgame import band, member, sit, things, to_battle, veterans

ORB = "orb-of-power-6"


def test_a_drained_orb_cannot_be_sold():
    """1539"""
    with pytest.raises(WarbandFault) as caught:
        sit(veterans(vault=[Item(id=ORB, spent=6)])).do("sell orb")
    assert caught.value.why == "drained"


@pytest.mark.parametrize(
    ("warband", "gold"),
    [
        (veterans(vault=[Item(id=ORB, spent=5)]), 200),
        (veterans(vault=things("dark-orb-plinth")), 500),  # 1991-1992
        (veterans(vault=things("dark-potion-of-persistence")), 350),  # 2001
        (veterans("blood-magnify", "blood-runic-stone", vault=things("blood-the-grimoire-of-fin-dalka")), 800),  # 1786
        (veterans(vault=things("grimoire:push"), soldiers=[member("Dog", "magazine-bookhound")]), 270),  # 768
        (veterans(vault=things("scroll:malcor-alignment", "malcor-book-of-the-pentangle")), 40),  # 1634
        (veterans(vault=things("scroll:heal", "malcor-book-of-the-pentangle")), 30),
    ],
)
def test_what_it_fetches(warband, gold):
    play = sit(warband, books="all")
    play.do("sell")
    assert band(play).gold - 500 == gold


def test_each_of_two_orbs_keeps_its_own_charge():
    play = to_battle(veterans(wizard=member("Wiz", "wizard", ORB, ORB)), table=24)
    with play.arrange() as context:
        context.piece(play.piece("Wiz").id).effect(ORB).spent = 6
    play.run(Conclude(ending=CALLED))
    assert [item.spent for item in Warband.model_validate(play.state.outcome.rosters["p1"]).wizard.items] == [6, 0]


@pytest.mark.parametrize("spell", ["homunculus", "lichdom", "revenant"])
def test_three_grimoires_can_only_be_found(spell):
    """1563"""
    play = sit(veterans(), books="thaw")
    with pytest.raises(Refusal):
        play.do(f"buy grimoire for {spell}")
    play.do(f"buy scroll for {spell}")
    assert band(play).gold == 250


def test_the_black_market_has_none_of_them_either():
    play = sit(veterans(report={}), 1, 1, 1, books="thaw", black_market=True)
    play.do("browse lich lord treasure", 9)
    assert band(play).interlude.market == []


@pytest.mark.parametrize(
    ("table", "faces", "gold", "detail"),
    [
        ("forgotten pacts", [13], 300, ""),  # 1909
        ("rangifer", [14], 500, ""),  # 2116
        ("rangifer", [7], 80, "for a Hand Weapon (+1 Damage)"),  # 2109
        ("fireheart", [20, 2], 300, "for the Glass Man"),  # 2080
    ],
)
def test_the_black_market_sells_what_its_row_says_at_its_price(table, faces, gold, detail):
    play = sit(veterans(report={}), 1, 1, 1, books="all", black_market=True)
    play.do(f"browse {table} treasure", *faces)
    play.do("buy")
    assert (500 - band(play).gold, band(play).vault[0].detail) == (gold, detail)


def test_learning_a_spell_uses_up_its_grimoire():
    """479"""
    play = sit(veterans(experience=60, vault=things("grimoire:heal", "grimoire:heal"), report={}))
    play.do("study heal")
    assert band(play).vault == things("grimoire:heal")


def test_a_gun_is_not_free_gear():
    """172 and 483: only General Arms are replaced after a close call, and a pistol costs 50gc."""
    armed = member("App", "apprentice", "magazine-pistol", "staff")
    assert band(sit(veterans(apprentice=armed, report={"down": ["App"]}), 7)).apprentice.items == things("staff")
    play = sit(veterans(apprentice=armed), black_powder=True)
    play.do("unequip App of pistol")
    assert band(play).vault == things("magazine-pistol")


def test_every_resource_has_the_books_price():
    """235-295"""
    printed = {
        50: "Carrier Pigeons, Homunculus Jar, Weapons Rack",
        100: "Arcane Candle, Summoning Candle, Lectern, Protected Bookcase, Protected Scrollcase, Crow Roost",
        150: "Alchemical Cupboard, Mirror of Preening",
        200: "Scriptorium, Enchanted Clock, Recovery Room, Sacrificial Altar, Shrine",
        250: "Giant Cauldron, Crystal Ball, Celestial Telescope",
        300: "Summoning Circle, Sarcophagus of Healing, Construct Repair Tools, Stable, Breeding Cages",
        400: "Kennel, Enchanter's Workshop, Construct Forge, Alchemical Workshop",
        500: "Gondola Repair Shop",
        600: "Haven Box",
        800: "Talking Head",
    }
    prices = {entry.name: entry.profile["price"] for entry in load_content("frostgrave").of_kind("base-resource")}
    assert prices == {name: gold for gold, names in printed.items() for name in names.split(", ")}
