import pytest

from rules.core.model.base import GM, PUBLIC
from rules.core.model.refusals import UnknownName
from rules.core.state.effect import Effect
from rules.core.state.events import EffectBegan
from rules.core.state.views import view_of
from tests.support.tiny.games import duel, tower
from tests.support.tiny.tower import figure


def with_assassin():
    play = tower()
    with play.arrange() as context:
        assassin = figure("Rat", None, 25, 10)
        assassin.seen_by = (GM,)
        context.add(assassin)
        context.add_effect(Effect(definition="haste", seen_by=("p2",)), context.piece(play.piece("Blue Archer").id))
    return play


def test_states_that_differ_only_in_secrets_look_the_same():
    plain, secretive = tower(), with_assassin()
    for play in (plain, secretive):
        with play.arrange() as context:
            context.add(figure("Rat", None, 5, 55))
    assert view_of(plain.state, "p1") == view_of(secretive.state, "p1")
    assert plain.legal("p1") == secretive.legal("p1")


def test_a_piece_that_only_the_gm_knows_of_takes_no_part_in_play():
    play = with_assassin()
    play.orders("rest: hold")
    play.orders("rest: hold", seat="p2")
    assert (play.state.round, play.piece("hidden-1").last_move) == (2, None)


def test_the_gm_sees_what_the_gm_hid_and_no_players_secret():
    view = view_of(with_assassin().state, GM)
    assert any(piece.seen_by for piece in view.pieces.values())
    assert not any(piece.effects for piece in view.pieces.values())


def test_a_refusal_does_not_admit_that_a_hidden_piece_exists():
    play = with_assassin()
    with pytest.raises(UnknownName) as refused:
        play.do("Red Archer: hit #hidden-1")
    assert "Rat 2" not in refused.value.candidates


def test_an_event_that_names_a_hidden_piece_goes_only_to_those_who_see_it():
    with with_assassin().arrange() as context:
        context.emit(EffectBegan(name="Haste", bearer=context.piece("hidden-1").ref))
    assert context.told[-1].audience == (GM,)


def test_nobody_sees_the_order_of_a_deck_or_anothers_hand():
    one, other = duel(seed=1).state, duel(seed=2).state
    assert one.decks != other.decks
    assert view_of(one, PUBLIC) == view_of(other, PUBLIC)
    assert list(view_of(one, "p2").secrets) == ["p2"]
