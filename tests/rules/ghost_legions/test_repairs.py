"""A battle survives the GM."""

from rules.core.content.entries import Entry
from rules.core.edits.pieces import Arrival, MovePiece, PlacePieces, RemovePiece
from rules.core.edits.values import SetGameNumber
from rules.core.state.effect import Effect
from tests.support.legions import formation_faults, members, size, staged


def battle():
    return staged([("Line: 5 foot", 20, 40)], [("Mob: 5 foot", 20, 20)])


def test_a_unit_dropped_on_another_is_formed_up_legally():
    play = battle()
    play.edit(MovePiece(piece="Line", to="22,20"))
    assert formation_faults(play.state) == []


def test_removing_a_middle_figure_closes_the_ranks():
    play = battle()
    play.edit(RemovePiece(piece=members(play.state, play.piece("Line"))[2].handle))
    assert (size(play, "Line"), formation_faults(play.state)) == (4, [])


def test_removing_the_acting_unit_takes_its_figures_and_passes_the_turn():
    play = battle()
    play.do("Line: activate", 3)
    play.edit(RemovePiece(piece="Line"))
    assert [piece.owner for piece in play.world.on_board()].count("p1") == 3
    assert (play.referee.waiting_on(), play.state.activation, play.state.score_2) == (("p2",), None, 0)


def test_reinforcements_arrive_as_a_whole_unit_that_can_act():
    play = battle()
    play.edit(PlacePieces(arrival=Arrival(what="knights", at="40,40", owner="p1")))
    play.do("Knights: move north", 2)
    assert (size(play, "Knights"), play.piece("Knights").position.y, formation_faults(play.state)) == (5, 30, [])


def test_an_effect_changes_the_ap_roll():
    play = battle()
    orders = Entry(kind="effect", name="Orders", book="", modify=({"value": "ap", "add": 2},))
    with play.arrange() as context:
        context.add_effect(Effect(definition=orders.id, inline=orders), context.piece(play.piece("Line").id))
    play.do("Line: activate", 3)
    assert play.state.activation.ap == 5


def test_the_score_can_be_set_and_may_end_the_battle():
    play = battle()
    play.edit(SetGameNumber(name="score 2", to="6"))
    assert play.state.outcome.winners == ("p2",)
