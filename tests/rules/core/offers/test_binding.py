import pytest

from rules.core.game.likely_actions import likely_actions
from rules.core.geometry.space import at
from rules.core.model.refusals import AmbiguousName, NoSight, OutOfRange, UnknownName
from rules.core.offers.binding import bind
from rules.core.offers.intent import Arguments
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.parameters import NumberParameter
from rules.core.offers.refusals import (
    BadNumber,
    CannotActNow,
    MissingArgument,
    NotOnBoard,
    NotYourFigure,
    NotYourTurn,
    UnexpectedWords,
    UnknownVerb,
    WhichFigure,
    WrongTarget,
)
from rules.core.orders.reading import read_action
from tests.support.frostgrave import FOE, ME, PAL, duel
from tests.support.tiny.games import tower
from tests.support.tiny.tower import TOWER, Loosed


@pytest.mark.parametrize(
    ("typed", "refusal", "says"),
    [
        ("Blue Archer: done", NotYourFigure, "You have Red Captain and Red Archer"),
        ("Gandalf: done", UnknownName, "Try Red Captain or Red Archer"),
        ("Red: done", AmbiguousName, "could be Red Captain or Red Archer"),
        ("done", WhichFigure, "Red Captain or Red Archer"),
        ("Red Archer: juggle", UnknownVerb, "move, hit, open and done"),
        ("Red Archer: hit", MissingArgument, "such as Blue Archer"),
        ("Red Archer: hit Red Captain", WrongTarget, "Try Blue Archer"),
        ("Red Archer: open Chest", OutOfRange, "17 cm away, and must be in contact"),
        ("Red Archer: hit Rat", OutOfRange, "51.9 cm away, and must be within 30 cm"),
        ("Red Archer: done banana", UnexpectedWords, "“banana”"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(typed, refusal, says):
    play = tower()
    before = play.referee.snapshot
    with pytest.raises(refusal):
        play.do(typed)
    assert says in play.lines[-1]
    assert play.referee.snapshot is before


def test_a_figure_in_mid_activation_must_finish_first_and_needs_no_naming():
    play = tower()
    play.do("Red Archer: move N 2")
    with pytest.raises(CannotActNow):
        play.do("Red Captain: done")
    play.do("shoot blue arch", 1)
    assert play.last(Loosed).attacker.name == "Red Archer"


def test_a_seat_with_nobody_left_to_act_is_told_who_is_awaited():
    play = tower()
    play.orders("rest: hold")
    with pytest.raises(NotYourTurn) as refused:
        play.do("Red Archer: done")
    assert refused.value.waiting == ("p2",)


def test_an_action_that_only_one_figure_can_take_needs_no_figure_or_target():
    play = tower()
    with play.arrange() as context:
        context.piece(play.piece("Red Archer").id).position = at(4, 20)
    play.do("open")
    assert play.state.finished == [play.piece("Red Archer").id]


def test_climbing_to_the_upper_floor_gives_sight_over_it():
    play = tower()
    with play.arrange() as context:
        context.piece(play.piece("Red Captain").id).position = at(22, 30)
        context.piece(play.piece("Blue Captain").id).position = at(50, 30)
    with pytest.raises(NoSight):
        play.do("Red Captain: hit Blue Captain")
    play.do("Red Captain: move on Keep")
    assert play.piece("Red Captain").position.z == 6
    play.do("hit Blue Captain", 4)
    assert play.piece("Blue Captain").counters["health"] == 1


def test_nearest_enemy_is_the_nearest_legal_one():
    play = tower()
    with play.arrange() as context:
        context.piece(play.piece("Red Captain").id).position = at(23.9, 30)
        context.piece(play.piece("Rat").id).position = at(36.1, 30)
        context.piece(play.piece("Blue Archer").id).position = at(10, 45)
    play.do("Red Captain: hit nearest enemy", 1)
    assert play.last(Loosed).target.name == "Blue Archer"


def test_every_listed_action_reads_back_from_its_written_order():
    view = tower().world
    listed = [bound for offer in open_offers(TOWER, view, "p1") for bound in completions(offer, paths=True)]
    assert len(listed) > 20
    for bound in listed:
        assert bind(TOWER, view, "p1", read_action(TOWER, view, "p1", bound.order)).arguments == bound.arguments


def test_listing_finds_no_paths(monkeypatch):
    play = tower()
    monkeypatch.setattr("rules.core.offers.place_parameters.route", lambda *_: pytest.fail("found a path"))
    assert {intent.verb for intent in play.legal()} == {"move", "hit", "done"}


def test_the_buttons_lead_with_the_sensible_action_and_keep_a_way_to_pass():
    likely = likely_actions(TOWER, tower().world, "p1", 3)
    assert [bound.order for bound in likely] == [
        "Red Captain: hit Blue Captain",
        "Red Archer: hit Blue Archer",
        "Red Captain: done",
    ]


@pytest.mark.parametrize(("typed", "value"), [("2", 2), ("the rest", 3), ("up to 9", 3), ("Up to 2", 2)])
def test_amounts(typed, value):
    assert NumberParameter("points", [3, 2, 1]).check(typed, Arguments()) == value


@pytest.mark.parametrize("typed", ["4", "-1", "1.5", "two", "9" * 5000, "²"])
def test_bad_amounts(typed):
    with pytest.raises(BadNumber):
        NumberParameter("points", [3, 2, 1]).check(typed, Arguments())


@pytest.mark.parametrize("typed", ["Me: hit Foe", "Me: move to Foe", "Pal: done"])
def test_a_fallen_figures_name_does_not_pass_to_its_namesake(typed):
    namesake = FOE.but(name="Foe 2", x=18, y=23 if "hit" in typed else 28)
    play = duel(None, ME, PAL, PAL.but(name="Pal 2", x=15), FOE, namesake)
    for piece in play.world.state.pieces.values():
        if piece.name in ("Foe", "Pal"):
            piece.out, piece.position = "casualty", None
    with pytest.raises(NotOnBoard):
        play.do(typed)
