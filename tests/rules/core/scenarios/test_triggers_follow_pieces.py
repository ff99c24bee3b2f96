import pytest

from data.scenario_files import validated
from rules.core.edits.pieces import Arrival, HidePiece, PlacePieces, RemovePiece
from rules.core.edits.values import GivePiece, SetValue
from rules.core.scenarios.loading import LoadScenario
from rules.core.scenarios.notices import ScenarioArrivals, StepFailed
from rules.frostgrave.game import GAME as FROSTGRAVE
from rules.ghost_front.game import GAME as GHOST_FRONT
from rules.nightmares.game import GAME as NIGHTMARES
from tests.rules.core.scenarios.test_scenarios import ALTAR, loaded, next_round, scenario, stories
from tests.support.playtest import Playtest

BOSS = {"what": "Figure", "at": "H8", "name": "Boss"}
DEFEAT = {"when": "defeat Boss", "narrate": "Won"}


def rename(play, piece, to):
    play.edit(SetValue(piece=piece, name="name", to=to))


def test_a_renamed_piece_is_still_the_one_to_defeat():
    play = loaded(piece=[BOSS, BOSS | {"name": "Minion"}], trigger=[DEFEAT])
    rename(play, "Boss", "Grimjaw")
    rename(play, "Grimjaw", "Old Grimjaw")
    rename(play, "Minion", "Boss")
    play.edit(RemovePiece(piece="Boss"))
    assert not stories(play)
    play.edit(RemovePiece(piece="Old Grimjaw"))
    assert stories(play) == ["Won"]


def test_contact_reveal_and_at_follow_a_renamed_piece():
    does = {"reveal": "Boss", "spawn": "Figure", "at": "Altar"}
    play = loaded(piece=[ALTAR, BOSS | {"hidden": True}], trigger=[{"when": "contact Altar", **does}])
    rename(play, "Altar", "Shrine")
    rename(play, "Boss", "Grimjaw")
    play.do("Knight: move to M4")
    assert (play.piece("Grimjaw").seen_by, play.last(ScenarioArrivals).square) == (None, "H4")


def test_hiding_changing_sides_and_removal_while_hidden_are_no_defeat():
    play = loaded(piece=[BOSS], trigger=[DEFEAT])
    for edit in (GivePiece(piece="Boss", owner="p1"), GivePiece(piece="Boss", owner=None), HidePiece(piece="Boss")):
        play.edit(edit)
    play.edit(RemovePiece(piece="Boss"))
    assert not stories(play)
    play.edit(PlacePieces(arrival=Arrival(**BOSS)))
    play.edit(RemovePiece(piece="Boss"))
    assert stories(play) == ["Won"]


@pytest.mark.parametrize(("order", "sprung"), [("move off the west edge", False), ("remove", True)])
def test_walking_off_the_board_is_no_defeat(order, sprung):
    play = loaded(piece=[BOSS | {"player": 1}], trigger=[DEFEAT])
    play.do(f"Boss: {order}")
    assert ([piece.name for piece in play.world.in_play()], bool(stories(play))) == (["Knight"], sprung)


def test_a_players_figure_of_the_same_name_neither_springs_it_nor_holds_it_back():
    play = loaded(
        creature=[{"name": "Knight", "base": "Figure"}],
        trigger=[{"when": "round 2", "spawn": "Knight", "at": "P16"}, {"when": "defeat Knight", "narrate": "Won"}],
    )
    play.do("Knight: remove")
    play.do("add Knight at C4")
    play.do("Knight: remove")
    play.do("add Knight at C4")
    next_round(play)
    assert not stories(play)
    play.edit(RemovePiece(piece="Knight 2"))
    assert stories(play) == ["Won"]


def test_what_a_new_scenario_clears_away_is_not_defeated():
    play = loaded(piece=[BOSS], trigger=[DEFEAT])
    play.edit(LoadScenario(scenario=scenario(keep="nothing", trigger=[DEFEAT])))
    assert not stories(play)


def test_a_piece_can_be_defeated_in_the_step_after_it_appears():
    spawn = {"when": "round 1", "spawn": "Figure", "at": "H8"}
    play = loaded(trigger=[{"when": "defeat Large figure", "narrate": "Won"}, spawn | {"spawn": "Large figure"}])
    play.edit(RemovePiece(piece="Large figure"))
    assert stories(play) == ["Won"]


def test_a_renamed_creature_that_falls_by_the_rules_is_defeated():
    play = Playtest(FROSTGRAVE).begin(1, scenario="tutorial")
    fields = {"name": "Hunt", "game": "frostgrave", "piece": [BOSS | {"what": "Ghoul"}], "trigger": [DEFEAT]}
    play.edit(LoadScenario(scenario=validated(fields)))
    rename(play, "Boss", "Grimjaw")
    assert not stories(play)
    play.edit(SetValue(piece="Grimjaw", name="health", to="0"))
    assert stories(play) == ["Won"]


def test_scanning_a_contact_examines_it():
    play = Playtest(GHOST_FRONT).begin(1)
    hunter = play.world.on_board("hunter")[0]
    blip = {"what": "Contact", "at": hunter.name, "name": "Blip"}
    fields = {"name": "Hum", "game": "ghost-front", "piece": [blip], "trigger": [{"when": "take Blip", "narrate": "!"}]}
    play.edit(LoadScenario(scenario=validated(fields)))
    play.do(f"{hunter.name}: scan Blip")
    assert stories(play) == ["!"]


def test_a_spawn_that_fails_half_way_leaves_nothing_unannounced():
    play = Playtest(NIGHTMARES).begin(1)
    trigger = {"when": "defeat Portal 2", "spawn": "Portal", "count": 2}
    play.edit(LoadScenario(scenario=validated({"name": "Rift", "game": "nightmares", "trigger": [trigger]})))
    play.edit(RemovePiece(piece="Portal 2"))
    assert (len(play.world.in_play("portal")), play.last(StepFailed).reason.kind) == (3, "over_limit")
