import gc
import weakref

from rules.core.context.cached_world import remembered_for_each_piece
from rules.core.game.actions import Act
from rules.core.model.base import GM
from rules.core.offers.binding import bind
from rules.core.offers.intent import Intent
from rules.core.offers.place_parameters import RouteParameter
from tests.support.tiny.games import tower
from tests.support.tiny.tower import figure

NORTH = Intent(verb="move", actor="Red Archer", words="N 1")


def test_a_move_that_was_just_checked_is_not_searched_for_again(monkeypatch):
    play, read, searches = tower(), RouteParameter.read, []
    monkeypatch.setattr(RouteParameter, "read", lambda *given: searches.append(1) or read(*given))
    start = play.piece("Red Archer").position.y
    play.referee.act("p1", bind(play.game, play.referee.view("p1"), "p1", NORTH).intent)
    assert (len(searches), play.piece("Red Archer").position.y) == (1, start - 1)


def test_the_same_words_are_checked_afresh_in_another_position():
    play = tower()
    Act(seat="p1", intent=NORTH).checked(play.game, play.referee.view("p1"))
    with play.arrange() as context:
        archer = context.piece(play.piece("Red Archer").id)
        archer.position = figure("Rat", None, 5, 40).position
    play.referee.act("p1", NORTH)
    assert play.piece("Red Archer").position.point == (5, 39)


def test_a_view_remembers_an_answer_only_for_its_own_pieces():
    play, asked = tower(), []

    @remembered_for_each_piece
    def place(world, piece):
        asked.append(piece.id)
        return piece.position

    view, archer = play.referee.view("p1"), play.piece("Red Archer")
    imagined = archer.copy()
    imagined.position = figure("Rat", None, 5, 40).position
    places = [place(view, each) for each in (archer, archer, imagined)]
    assert (places, len(asked)) == ([archer.position, archer.position, imagined.position], 2)


def test_the_gm_does_not_get_the_rules_view_which_leaves_out_lurkers():
    play = tower()
    with play.arrange() as context:
        context.add(rat := figure("Rat", None, 25, 10))
        rat.seen_by = (GM,)
    worlds = play.referee.world, play.referee.view("p1"), play.referee.view(GM)
    assert [bool(world.named(rat.handle)) for world in worlds] == [False, False, True]


def test_a_view_is_freed_by_the_next_step_without_a_collection():
    play = tower()
    gc.disable()
    try:
        view = weakref.ref(play.referee.view("p1"))
        play.referee.act("p1", NORTH)
        play.referee.waiting_on()
        assert view() is None
    finally:
        gc.enable()
