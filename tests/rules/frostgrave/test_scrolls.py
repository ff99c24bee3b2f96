"""Scrolls of spells that are cast outside a game. Line 478: a scroll is one use of its spell."""

import pytest

from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.game.endings import ABANDONED
from rules.core.model.refusals import Refusal
from rules.frostgrave.figures import figures_of
from rules.frostgrave.rosters.warband import Warband
from tests.support.postgame import band, member, sit, things, to_battle, veterans


def carrying(*items, spells=(), **fields):
    return veterans(*spells, wizard=member("Wiz", "wizard", "staff", *items), **fields)


def home(play, ending=CALLED):
    play.run(Conclude(ending=ending))
    return Warband.model_validate(play.state.outcome.rosters["p1"])


def newcomers(play):
    return [piece.profile for piece in figures_of(play.world, "p1")][4:]


@pytest.mark.parametrize("order", ["prepare scroll of familiar", "done"])
@pytest.mark.parametrize("pace", ["phases", "post"])
def test_a_scroll_of_familiar_gives_two_health_and_is_gone(order, pace):
    """Line 403."""
    play = to_battle(carrying("scroll:familiar"), table=24, pace=pace)
    play.do(order)
    assert play.piece("Wiz").counters["health"] == 14 + 2
    assert home(play).wizard.items == things("staff")


@pytest.mark.parametrize(
    ("spell", "answers", "works"),
    [
        ("awareness", [], lambda play: play.piece("Wiz").effect("awareness")),
        ("reveal secret", [], lambda play: play.state.reports["p1"].secrets_revealed == 1),
        ("brew potion", ["Potion of Strength"], lambda play: play.piece("Wiz").counters["pack:potion-of-strength"]),
        ("raise zombie", [], lambda play: newcomers(play) == ["zombie"]),
        ("illusionary soldier", ["Knight"], lambda play: newcomers(play) == ["knight"]),
        ("animal companion", ["Wolf"], lambda play: newcomers(play) == ["wolf"]),
        ("animate construct", ["Large Construct"], lambda play: newcomers(play) == ["large-construct"]),
    ],
)
def test_every_core_spell_that_comes_before_a_game(spell, answers, works):
    play = to_battle(carrying(f"scroll:{spell.replace(' ', '-')}"), table=24)
    play.do(f"prepare scroll of {spell}")
    for answer in answers:
        play.answer(answer)
    assert works(play)
    with pytest.raises(Refusal):
        play.do(f"prepare scroll of {spell}")
    assert play.state.reports["p1"].casts == []


def test_done_keeps_a_scroll_that_is_not_needed_or_can_be_read_in_the_game():
    scrolls = ("scroll:familiar", "scroll:raise-zombie")
    play = to_battle(carrying(*scrolls, spells=["familiar"], apprentice=None, vault=things("scroll:awareness")))
    play.do("done", 20)
    after = home(play)
    assert (after.wizard.items, after.vault) == (things("staff", *scrolls), things("scroll:awareness"))


@pytest.mark.parametrize(("ending", "left"), [(CALLED, []), (ABANDONED, ["scroll:familiar"])])
def test_one_in_the_vault_can_be_read_and_an_abandoned_game_gives_it_back(ending, left):
    play = to_battle(veterans(vault=things("scroll:familiar")), table=24)
    play.do("prepare scroll of familiar")
    assert (play.piece("Wiz").counters["health"], home(play, ending).vault) == (16, things(*left))


def test_a_scroll_of_nightmare_is_a_scroll():
    """Line 1588."""
    play = to_battle(carrying("pits-scroll-of-nightmare"), table=24, books="pits")
    play.do("prepare scroll of nightmare")
    assert home(play).wizard.items == things("staff")


def test_a_scroll_of_homunculus_still_needs_its_materials():
    """Line 405."""
    play = sit(veterans(vault=things("scroll:thaw-homunculus"), report={}), books="thaw")
    play.do("use scroll of homunculus")
    assert (band(play).gold, band(play).vault) == (450, things("homunculus-in-the-vault"))


@pytest.mark.parametrize(
    ("spell", "order", "left"),
    [("write-scroll", "write scroll for push", ["scroll:push"]), ("thaw-lichdom", "lichdom", [])],
)
def test_a_scroll_is_read_after_a_game(spell, order, left):
    play = sit(veterans(vault=things(f"scroll:{spell}"), report={}), books="thaw")
    play.do(f"use scroll of {order}")
    assert band(play).vault == things(*left)


def test_an_abandoned_game_earns_nothing_from_a_scroll_either():
    play = sit(veterans(vault=things("scroll:absorb-knowledge"), report={"abandoned": True}))
    assert (band(play).interlude.step, band(play).experience) == (None, 0)


def test_a_scroll_enlists_nobody_once_the_warband_is_no_longer_stored():
    """As when a GM winds the round back after a warband that is not kept has accepted the set-up."""
    play = to_battle(carrying("scroll:animal-companion"), table=24)
    with play.arrange() as context:
        context.state.warbands, context.state.brought = {}, {}
    with pytest.raises(Refusal):
        play.do("prepare scroll of animal companion")
    play.do("done")
    assert (newcomers(play), play.piece("Wiz").counters["scroll:animal-companion"]) == ([], 1)
