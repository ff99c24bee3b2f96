"""Setting up, secrets, endings and the GM's edits."""

import math
from itertools import combinations
from random import Random

import pytest

from data.loader import load_content
from rules.core.geometry.board import Board
from rules.core.geometry.layout import connected
from rules.core.model.base import PUBLIC
from rules.core.model.refusals import UnknownName
from rules.ghost_front.battle.contacts import contact_slots
from rules.ghost_front.battle.scoring import objective
from rules.ghost_front.events import ObjectiveRevealed
from rules.ghost_front.game import GAME
from rules.ghost_front.rosters.rules import SQUADS
from rules.ghost_front.setup import maps
from rules.ghost_front.setup.deployment import front_rank, in_zone
from tests.support.ghost_front.entity_scenarios import reveals
from tests.support.ghost_front.field import LONG, SHORT, Field
from tests.support.ghost_front.scenarios import retaliates
from tests.support.playtest import Playtest

CONTENT = load_content(GAME.id)


def assert_meets_the_guidance(board):
    def count(*tags):
        return sum(any(tag in piece.tags for tag in tags) for piece in board.terrain)

    pieces = len(board.terrain)
    assert pieces >= 10
    assert 0.25 <= maps.coverage(board) <= 0.30
    assert count("opaque", "screen") * 2 >= pieces
    assert min(count("cover"), count("difficult")) * 3 >= pieces
    assert 1 <= count("dangerous") <= 2


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_mission_follows_the_book(seed):
    world = Playtest(GAME).begin(seed=seed, weather="none").world
    board, tokens = world.board, [piece.position.point for piece in world.on_board("contact")]
    assert_meets_the_guidance(board)
    assert maps.open_lanes(board) == []
    assert 3 <= len(tokens) <= 5
    assert all(6 <= number <= 24 for point in tokens for number in point)
    assert all(math.dist(*pair) >= 10 for pair in combinations(tokens, 2))
    assert all(in_zone(board, "south", hunter.body) for hunter in world.on_board("hunter"))
    assert connected(board, [piece.position.point for piece in world.on_board()], 0.5)


@pytest.mark.parametrize("entry", CONTENT.of_kind("map"), ids=lambda entry: entry.id)
def test_a_ready_map_follows_the_book(entry):
    board = maps.ready_map(CONTENT, entry, Board(width=30, depth=30))
    assert_meets_the_guidance(board)
    assert connected(
        board, [*contact_slots(board), *front_rank(board, "south", 4), *front_rank(board, "north", 4)], 0.8
    )


def test_an_empty_board_is_all_open_lanes():
    assert len(maps.open_lanes(Board(width=30, depth=30))) == 30


@pytest.mark.parametrize("seed", range(20))
def test_strobe_contacts_lie_two_to_six_inches_from_another(seed):
    points = maps.contact_points(Board(width=30, depth=30), 5, Random(seed), clustered=True)
    nearest = [min(math.dist(point, other) for other in points if other != point) - 1 for point in points]
    assert all(2 <= distance <= 6 for distance in nearest)


def test_teammates_share_one_squad_and_rivals_bring_their_own():
    team = Playtest(GAME).begin(3, tutorial=True).world
    assert [hunter.owner for hunter in team.on_board("hunter")] == ["p1", "p2", "p3", "p1"]
    rivals = Playtest(GAME).begin(3, mode="skirmish", secondaries=False).world
    assert (len(rivals.on_board("hunter")), rivals.board.width) == (12, 36)


@pytest.mark.parametrize(
    ("others", "relation"),
    [(["Hungarian"], "foes"), (["French"], "friends"), (["Hungarian", "French"], None), (["Canadian"], None)],
)
def test_friends_and_foes_come_from_the_squad(others, relation):
    lines = ["Faction: British", "Ann: Trooper", *(f"Scout, {faction}" for faction in others)]
    play = Playtest(GAME).begin(rosters=[SQUADS.read("\n".join(lines), CONTENT, "Mixed")], tutorial=True)
    assert [name for name in ("foes", "friends") if play.piece("Ann").effect(name)] == [relation] * bool(relation)


def test_an_unknown_weather_is_refused_with_the_choices():
    with pytest.raises(UnknownName) as refusal:
        Playtest(GAME).begin(weather="snow")
    assert "Omen Rain" in refusal.value.candidates


def skirmish(first_choice):
    play = Playtest(GAME).begin(2, mode="skirmish", map="village", round_limit=1)
    assert all(question.secret for question in play.referee.questions.values())
    play.answer(list(play.referee.questions["p1"].choices)[first_choice])
    play.answer(play.referee.questions["p2"].sensible, seat="p2")
    return play


def test_an_objective_is_secret_until_the_end():
    one, other = skirmish(0), skirmish(1)
    assert objective(one.referee.view("p1"), "p1") != objective(other.referee.view("p1"), "p1")
    assert all(one.referee.view(viewer).state == other.referee.view(viewer).state for viewer in ("p2", PUBLIC))
    for seat in ("p1", "p2"):
        one.orders("rest: hold", seat=seat)
    assert [event.seat for event in one.events if isinstance(event, ObjectiveRevealed)] == ["p1", "p2"]


@pytest.mark.parametrize("seed", range(3))
def test_co_op_draws_no_objective_that_needs_a_rival(seed):
    play = Playtest(GAME).begin(4, seed=seed, secondaries=True, map="village")
    drawn = [CONTENT[key].roll[0] for question in play.referee.questions.values() for key in question.choices]
    assert len(drawn) == 8
    assert set(drawn) <= {1, 2, 3, 4, 5, 9}


def test_rivals_rank_by_captures_then_objective_then_points():
    field = Field(mode="skirmish").objective("blackout")
    ours, theirs = field.state.sides.values()

    def winners():
        return GAME.outcome(field.play.world, "time").winners

    assert winners() == ()
    theirs.earned.append(("Soul Capture", 5))
    assert winners() == ("p2",)
    ours.feats["blackout"] = 1
    assert winners() == ("p1",)
    theirs.captures.append("Rex")
    assert winners() == ("p2",)


def test_feats_that_fall_short_earn_nothing():
    assert Field().objective("frequency-lock").contact().end_round().score() == 0
    assert Field().give(None, "coordinated-strike").do("Ann: hit Wisp", 3).do("Bob: hit Wisp", 3).score() == 0
    assert retaliates(Field().give(None, "iron-mind").shaken("Ann", 4), 3).score() == 0
    broken = retaliates(Field().give(None, "pristine-containment").shaken("Ann", 1), 3, 1)
    assert broken.again().threshold().do("Cal: trap", 6, 6, 6).score() == 1
    shaken = Field().objective("controlled-sample").threshold().stats("Wisp", size=2).do("Cal: trap", 1, 1, 1)
    assert shaken.do("Ann: trap", 6, 6, 6).score() == 2
    late = Field().give(None, "rapid-extraction").threshold().shaken("Bob", 1)
    late.state.round = 5
    assert late.do("Ann: trap", 6, 6, 6).mind("Bob") == 1


def test_a_rival_scan_spoils_a_blackout():
    field = Field(mode="skirmish").objective("blackout").do("Ann: blackout").contact(24, 2)
    assert field.rival("Rex: scan", 4).end_round().score() == 0


@pytest.mark.parametrize(
    ("options", "ending"),
    [({"captures": 1}, "contained"), ({"captures": "all"}, "cleared"), ({"as_printed": True}, "cleared")],
)
def test_a_last_capture_wins(options, ending):
    outcome = Field(**options).threshold().do("Ann: trap", 6, 6, 6).step().state.outcome
    assert (outcome.ending, outcome.winners) == (ending, ("p1",))


def test_an_empty_board_short_of_the_quota_gains_a_contact():
    field = Field().threshold().do("Ann: trap", 6, 6, 6).end_round()
    assert (field.state.outcome, field.count("contact")) == (None, 1)


def test_a_new_contact_does_not_take_a_spent_ones_letter():
    play = Playtest(GAME).begin(tutorial=True)
    with play.arrange() as context:
        context.piece(play.piece("Medic").id).position = play.piece("A").position
    before = {piece.label for piece in play.world.on_board("contact")}
    play.do("Medic: scan", 1)
    assert len({piece.label for piece in play.world.on_board("contact")} - before) == 2


def test_training_entities_are_small():
    entity = Field(training=True).contact().do("Ann: scan", 4, 2, 6)["Hollow Walker"]
    assert entity.stats["size"] == 1


def test_the_rules_are_repaired_after_an_edit():
    field = Field().lock("Ann", SHORT).lock("Bob", LONG).shaken("Cal", 0).terrain("solid opaque", height=6)
    with field.play.arrange() as context:
        context.delete(context.piece("Bob"))
        GAME.reconcile(context)
    assert (field.locks, field.charges(), field["Cal"].position) == ([], 0, None)


def test_a_hidden_entity_takes_its_locks_out_of_the_view():
    field = reveals(Field().lock("Bob", LONG))
    field["Wisp"].seen_by = ("gm",)
    assert field.play.referee.view("p1").state.locks == []
    assert field.play.legal()


@pytest.mark.parametrize(("entry", "kind"), [("murk", "entity"), ("sniper", "hunter"), ("contact-token", "contact")])
def test_the_gm_can_spawn_pieces(entry, kind):
    play = Playtest(GAME).begin(tutorial=True)
    before = len(play.world.on_board(kind))
    with play.arrange() as context:
        context.add(GAME.spawn(context, CONTENT[entry], play.piece("A").position, None))
        GAME.reconcile(context)
    play.orders("rest: hold")
    assert (play.state.round, len(play.world.on_board(kind))) == (2, before + 1)
