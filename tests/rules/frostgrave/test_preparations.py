"""The spells that come before a game: one tap casts them all, and `prepare` lets their player choose."""

import pytest

from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.frostgrave.events import SpellRolled
from rules.frostgrave.figures import figures_of
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.warband import Item, Warband
from tests.support.frostgrave import act
from tests.support.playtest import Playtest


def witch(spell, soldiers="4 Thugs, 4 Thieves", **options):
    """A full warband with no apprentice, whose only such spell is this one."""
    play = Playtest(GAME)
    lines = f"""School: Witch
    Spells: {spell}, Fog, Poison Dart, Grenade, Bone Dart, Leap, Heal, Glow
    Wizard: Maud
    Soldiers: {soldiers}"""
    band = GAME.rosters.read(lines, play.content, "Coven")
    return play.begin(rosters=[band, GAME.rosters.ready(play.content)[0]], table=24, **options)


def kinds(play):
    return [piece.profile for piece in figures_of(play.world, "p1")]


def taken_home(play):
    play.run(Conclude(ending=CALLED))
    return Warband.model_validate(play.state.outcome.rosters["p1"])


def test_one_tap_casts_them_with_no_question():
    play = witch("Animal Companion", soldiers="4 Thugs, 3 Thieves")
    play.do("done", 10)
    assert (kinds(play).count("thief"), kinds(play)[-1], play.referee.waiting_on()) == (3, "bear", ("p2",))


@pytest.mark.parametrize("spell", ["Animal Companion", "Animate Construct"])
def test_nobody_is_dismissed_unless_their_player_says_so(spell):
    """Line 165: a permanent creature takes a soldier's slot, and here there is none."""
    play = witch(spell)
    play.do("done")
    assert [soldier.profile for soldier in taken_home(play).soldiers] == ["thug"] * 4 + ["thief"] * 4
    assert sum("has no place" in line for line in play.lines) == 1


def test_a_standing_order_dismisses_nobody_either():
    play = witch("Animal Companion")
    play.stand("preparing", "sensible")
    play.do("prepare animal companion")
    assert [soldier.profile for soldier in taken_home(play).soldiers] == ["thug"] * 4 + ["thief"] * 4


def test_a_player_chooses_the_companion_and_who_makes_way():
    play = witch("Animal Companion")
    play.do("prepare animal companion")
    play.answer("Wolf")
    play.answer("Thug 2", 10)
    play.do("done")
    assert (kinds(play).count("thug"), kinds(play).count("thief"), kinds(play)[-1]) == (3, 4, "wolf")
    assert "Thug 2" not in [soldier.name for soldier in taken_home(play).soldiers]


def test_a_player_may_keep_everybody():
    play = witch("Animal Companion")
    play.do("prepare animal companion")
    play.answer("Wolf")
    play.answer("Nobody")
    play.do("done")
    assert len(taken_home(play).soldiers) == 8
    assert not [event for event in play.events if isinstance(event, SpellRolled)]


def test_by_post_the_first_orders_cast_them():
    play = witch("Familiar", pace="post")
    play.do("done", 10)
    assert play.piece("Maud").counters["health"] == 14 + 2


def test_a_brewed_potion_that_is_not_drunk_goes_to_the_vault():
    play = witch("Brew Potion")
    play.do("prepare brew potion", 12)
    play.answer("Potion of Strength")
    assert taken_home(play).vault == [Item(id="potion-of-strength")]


def test_a_brewed_potion_that_is_drunk_is_gone():
    play = witch("Brew Potion")
    play.do("done", 12)
    play.do("done", seat="p2")
    act(play, "Maud: use potion of healing")
    assert taken_home(play).vault == []
