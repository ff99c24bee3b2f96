import pytest

from bot.registry import TITLES, game_for
from data.loader import load_content
from rules.core.edits.pieces import Arrival, PlacePieces, RemovePiece
from rules.core.edits.placeable import find_placeable, placeables
from rules.core.game.actions import Conclude
from rules.core.model.refusals import OverLimit, UnknownName
from rules.ghost_legions.battle.scoring import units_at
from tests.support.playtest import Playtest


def found(game_id, text):
    return find_placeable(game_for(game_id), load_content(game_id), text)


@pytest.mark.parametrize("game_id", TITLES)
def test_everything_is_found_by_its_own_name_and_key(game_id):
    for each in placeables(game_for(game_id), load_content(game_id)):
        assert found(game_id, each.key) == each
    assert found(game_id, "markers").name == "Marker"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("treasure tokens", "Treasure"),
        ("Treasure Hunter", "Treasure Hunter"),
        ("ghouls", "Ghoul"),
        ("Armored Skeleton", "Armoured Skeleton"),
        ("warhound", "War Hound"),
        ("Phase Cats", "Phase Cats"),
    ],
)
def test_plurals_spacing_and_variant_spellings_are_the_same_name(text, name):
    assert found("frostgrave", text).name == name


@pytest.mark.parametrize(
    ("game_id", "text", "offered"),
    [
        ("frostgrave", "Demon H", "Demon Hunter"),
        ("frostgrave", "Beer", "Bear"),
        ("frostgrave", "Trap", "Trapper"),
        ("ghost-front", "Soul", "Soul Binder"),
        ("nightmares", "Dog", "Black Dog"),
        ("ghost-legions", "Gun", "Field Gun"),
    ],
)
def test_part_of_a_name_or_a_near_one_is_asked_about(game_id, text, offered):
    with pytest.raises(UnknownName) as refused:
        found(game_id, text)
    assert refused.value.candidates[0] == offered


def test_a_placed_treasure_is_picked_up_and_scored():
    play = Playtest(game_for("frostgrave")).begin(2)
    play.do("done")
    play.do("done", seat="p2")
    (seat,) = play.referee.waiting_on()
    wizard = next(piece for piece in play.world.on_board("wizard") if piece.owner == seat)
    play.edit(PlacePieces(arrival=Arrival(what="Treasure", at=wizard.name, name="Chalice")))
    play.do(f"{wizard.name}: take Chalice", seat=seat)
    play.edit(Conclude(ending="called"))
    assert play.state.outcome.scores[seat] == 1


def test_a_placed_objective_can_be_held():
    play = Playtest(game_for("ghost-legions")).begin(2)
    unit = play.world.on_board("unit")[0]
    play.edit(PlacePieces(arrival=Arrival(what="objective", at=unit.handle, name="Bridge")))
    bridge = play.piece("Bridge")
    assert bridge in play.world.on_board("objective")
    assert unit.id in [each.id for each in units_at(play.world, bridge)]


def test_a_placed_portal_takes_the_number_that_is_free():
    play = Playtest(game_for("nightmares")).begin(1)
    portal = PlacePieces(arrival=Arrival(what="Portal", at="H8"))
    with pytest.raises(OverLimit):
        play.edit(portal)
    play.edit(RemovePiece(piece="Portal 2"))
    play.edit(portal)
    assert play.piece("Portal 2").stats == {"number": 2}
