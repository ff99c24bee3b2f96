import pytest

from rules.core.content.clauses import Modify
from rules.core.content.entries import Entry
from rules.core.edits.amounts import UnreadableAmount
from rules.core.edits.effects import AddEffect, AddModifier, Lasting, RemoveEffect
from rules.core.edits.notices import AlreadyHidden, ComesIntoView, UnreadableSize
from rules.core.edits.pieces import Arrival, HidePiece, MovePiece, PlacePieces, RemovePiece, RevealPiece
from rules.core.edits.terrain import AddTerrain, EditTerrain, RemoveTerrain, TerrainDescription
from rules.core.edits.values import GivePiece, SetGameNumber, SetValue
from rules.core.effects.moments import StepEnd
from rules.core.engine.gm_play import act_for, force_next_phase
from rules.core.geometry.board import Look, Tag
from rules.core.geometry.space import gap
from rules.core.model.base import GM, PUBLIC, sees
from rules.core.model.ranges import ValueOutOfRange
from rules.core.model.refusals import OverLimit, UnknownName
from rules.core.model.tally import Tally
from rules.core.state.events import Event, GmChangedSomething
from rules.freeform.game import GAME
from tests.support.playtest import Playtest


class Sprinted(Event, tag="tests.sprinted"):
    roll: Tally


HASTE = Entry(id="haste", kind="spell", name="Haste", book="Test", modify=(Modify(value="move", add=2),))


@pytest.fixture
def play():
    play = Playtest(GAME)
    play.content = play.content.plus([HASTE])
    play.begin(2).do("add Knight at C4")
    with play.arrange() as context:
        knight = context.piece("figure-1")
        knight.stats, knight.counters = {"health": 10, "move": 6}, {"health": 10}
    return play


def place(what="Figure", at="H8", **more):
    return PlacePieces(arrival=Arrival(what=what, at=at, **more))


def heard_by(play, viewer, edit):
    play.referee.edit(edit)
    return [told.event for told in play.referee.steps.pop().told if sees(viewer, told.audience)]


def test_several_creatures_stand_apart_with_names_of_their_own(play):
    play.edit(place("large figure", name="Ogre", count=3))
    ogres = [play.piece(name) for name in ("Ogre", "Ogre 2", "Ogre 3")]
    assert ogres[0].position.point == (15, 15)
    assert len({ogre.position for ogre in ogres}) == 3
    assert all(gap(ogres[0].body, ogre.body) < 0.5 for ogre in ogres)


@pytest.mark.parametrize(
    "edit",
    [
        place(name="Second", hidden=True),
        MovePiece(piece="Spy", to="A1"),
        RemovePiece(piece="Spy"),
        HidePiece(piece="Knight"),
        SetValue(piece="Spy", name="ammo", to="3"),
        SetValue(piece="Spy", name="name", to="Mole"),
        GivePiece(piece="Spy", owner="p1"),
        AddEffect(name="Haste", piece="Spy"),
        AddEffect(name="Haste", piece="Knight", hidden=True),
        AddModifier(value="move", amount=1, piece="Spy"),
    ],
)
def test_a_hidden_change_is_announced_without_its_detail(play, edit):
    play.edit(place(name="Spy", hidden=True, stats={"move": 4}))
    assert heard_by(play, "p2", edit) == [GmChangedSomething()]


def test_a_hidden_piece_leaves_no_trace_on_a_public_one(play):
    play.edit(place(name="Orc", hidden=True))
    play.edit(place(name="Orc"))
    public = play.referee.view(PUBLIC).in_play()[-1]
    assert (public.name, public.position.point) == ("Orc", (15, 15))
    assert play.edit(RevealPiece(piece="#hidden-1"))[0].piece.name == "Orc 2"
    assert play.last(ComesIntoView).startling


def test_an_owner_still_sees_their_hidden_figure(play):
    play.edit(HidePiece(piece="Knight"))
    assert [len(play.referee.view(viewer).in_play()) for viewer in ("p1", GM, "p2")] == [1, 1, 0]
    with pytest.raises(AlreadyHidden):
        play.edit(HidePiece(piece="Knight"))


def test_the_gm_cannot_reach_a_players_secret(play):
    play.do("add Assassin at A1")
    with play.arrange() as context:
        context.piece("figure-2").seen_by = ("p1",)
    for attempt in (
        lambda: play.edit(MovePiece(piece="Assassin", to="B2")),
        lambda: play.edit(MovePiece(piece="Knight", to="Assassin")),
        lambda: act_for(play.referee, "p1", "Assassin: remove"),
    ):
        with pytest.raises(UnknownName) as refused:
            attempt()
        assert "Assassin" not in refused.value.candidates


def test_a_unit_moves_in_formation(play):
    play.do("add Squire at D4")
    with play.arrange() as context:
        context.piece("figure-2").group = "figure-1"
    play.edit(MovePiece(piece="Knight", to="S 10"))
    assert [piece.position.point for piece in play.world.on_board()] == [(5, 17), (7, 17)]


def test_moving_brings_back_a_piece_that_has_left(play):
    with play.arrange() as context:
        context.take_out(context.piece("figure-1"), "fled")
    play.edit(MovePiece(piece="Knight", to="A1"))
    assert [piece.name for piece in play.world.on_board()] == ["Knight"]


@pytest.mark.parametrize(
    ("name", "to", "field", "expected"),
    [
        ("health", "−3", "counters", {"health": 7}),
        ("Health", "= -1", "counters", {"health": -1}),
        ("max health", "12", "stats", {"health": 12, "move": 6}),
        ("move", "+0.5", "stats", {"health": 10, "move": 6.5}),
        ("Ammo", "３", "counters", {"health": 10, "ammo": 3}),
        ("Stunned", "ON", "statuses", ["stunned"]),
        ("name", "Sir Kay", "name", "Sir Kay"),
    ],
)
def test_anything_on_a_piece_can_be_set(play, name, to, field, expected):
    play.edit(SetValue(piece="K", name=name, to=to))
    assert getattr(play.piece("figure-1"), field) == expected


@pytest.mark.parametrize(
    ("name", "to", "refusal"),
    [("health", "lots", UnreadableAmount), ("health", "1.5", ValueOutOfRange), ("label", "LONG", OverLimit)],
)
def test_a_bad_value_changes_nothing(play, name, to, refusal):
    before = play.state
    with pytest.raises(refusal):
        play.edit(SetValue(piece="Knight", name=name, to=to))
    assert play.state is before


def test_the_round_can_be_set(play):
    play.edit(SetGameNumber(name="round", to="+4"))
    assert play.state.round == 5


def test_removing_an_effect_restores_the_stat(play):
    play.edit(AddEffect(name="hast", piece="Knight"))
    assert play.world.stat(play.piece("Knight"), "move") == 8
    play.edit(RemoveEffect(name="Haste", piece="Knight"))
    assert play.world.stat(play.piece("Knight"), "move") == 6


@pytest.mark.parametrize(
    ("lasting", "expected"), [(Lasting.ACTION, [9, 6, 6]), (Lasting.ROUND, [9, 9, 6]), (Lasting.ALWAYS, [9, 9, 9])]
)
def test_a_modifier_lasts_as_long_as_was_said(play, lasting, expected):
    play.edit(AddModifier(value="move", amount=3, piece="Knight", lasting=lasting))
    moves = [play.world.stat(play.piece("Knight"), "move")]
    for seat in ("p1", "p2"):
        play.do("done", seat=seat)
        moves.append(play.world.stat(play.piece("Knight"), "move"))
    assert moves == expected


def test_terrain_is_added_changed_and_removed(play):
    play.edit(AddTerrain(form=TerrainDescription(look=Look.BUILDING, at="C4", size='4" × 2"')))
    assert set(play.state.board.terrain[0].outline) == {(3, 6), (7, 6), (7, 8), (3, 8)}
    play.edit(MovePiece(piece="Knight", to="on Building"))
    play.edit(EditTerrain(terrain="building", form=TerrainDescription(rotate=90, height=5, tags="-cover +dangerous")))
    (building,) = play.state.board.terrain
    assert set(building.outline) == {(4, 5), (6, 5), (6, 9), (4, 9)}
    assert (Tag.COVER in building.tags, Tag.DANGEROUS in building.tags) == (False, True)
    assert play.piece("Knight").position.z == 5
    play.edit(RemoveTerrain(terrain="Building"))
    assert play.piece("Knight").position.z == 0


@pytest.mark.parametrize("look", Look)
def test_every_look_can_be_added_at_the_least_size(play, look):
    play.edit(AddTerrain(form=TerrainDescription(look=look, at="H8")))
    play.edit(AddTerrain(form=TerrainDescription(look=look, at="M12", size="0.5", rotate=33)))
    assert [piece.name for piece in play.state.board.terrain] == [look.capitalize(), f"{look.capitalize()} 2"]


@pytest.mark.parametrize("size", ["big", "0", "6x", "500x2"])
def test_a_bad_size_is_refused(play, size):
    with pytest.raises(UnreadableSize):
        play.edit(AddTerrain(form=TerrainDescription(look=Look.WALL, at="H8", size=size)))


def test_forcing_the_phase_still_runs_queued_orders(play):
    play.edit(place(name="Orc", owner="p2"))
    play.orders("Orc: move E 2", seat="p2")
    force_next_phase(play.referee, sensibly=False)
    assert (play.state.round, play.piece("Orc").position.point) == (2, (17, 15))


def test_a_modifier_for_one_roll_waits_until_it_has_shown_in_the_working(play):
    play.edit(AddModifier(value="move", amount=3, piece="Knight"))
    with play.arrange() as context:
        knight = context.piece("figure-1")
        context.announce(StepEnd())
        assert context.stat(knight, "move") == 9
        context.emit(Sprinted(roll=context.tally("move", knight, 4)))
        context.announce(StepEnd())
        assert context.stat(knight, "move") == 6
