from random import Random

import pytest

from rules.core.engine.stand_in import sensible_intent
from rules.core.orders.suggesting import suggested_orders
from rules.core.simulation.playing import Policy, play_game
from rules.core.state.game_state import Secret
from rules.ghost_front.battle.scoring import objective_key
from rules.ghost_front.battle.sight import line_between
from rules.ghost_front.events import HunterShot, WeaponFired
from rules.ghost_front.game import GAME
from tests.support.ghost_front.field import CLOSE, LONG, SHORT, Field
from tests.support.playtest import Playtest


def choice(field, name=None):
    """The expert plays for a person."""
    among = [field[name]] if name else field.play.world.commanded_by("p1")
    return sensible_intent(field.play.referee, "p1", among)


def act(field, name):
    intent = choice(field, name)
    field.play._give(lambda: field.play.referee.act("p1", intent, live=False), (), run_on=False)
    return intent.verb


def activate(field, name):
    """Plays one hunter's activation, and returns its verbs."""
    verbs = []
    while not field.state.turn(field[name]).done:
        verbs.append(act(field, name))
    return verbs


def rooted(field, *names):
    for name in names:
        field.state.turn_for(field[name]).movement_spent = True
    return field


def contested():
    """The rivals hold one of the two Locks that a pair needs. Ann's squad is far from Threshold."""
    return Field(mode="skirmish").put("Rex", 12, 6).put("Sam", 18, 6)


@pytest.mark.parametrize("locker", ["Rex", "Sam"])
def test_it_shoots_the_rival_whose_lock_matters(locker):
    field = rooted(contested().lock(locker, SHORT), "Ann")
    activate(field, "Ann")
    assert field.play.last(HunterShot).target.name == locker


def test_it_does_not_shoot_a_rival_who_is_already_stunned_while_another_stands():
    for stunned, standing in (("Rex", "Sam"), ("Sam", "Rex")):
        field = rooted(contested().without("Wisp"), "Ann")
        field[stunned].set_status("stunned")
        assert choice(field, "Ann").arguments["target"] == f"#{standing}"


def test_it_completes_its_own_threshold_rather_than_shoot_a_rival():
    field = contested().put("Bob", 15, 26).put("Cal", 8, 14).lock("Bob", LONG).lock("Cal", CLOSE)
    activate(field, "Ann")
    fired = field.play.last(WeaponFired)
    assert (fired.target.name, fired.weapon) == ("Wisp", "Static Repeater")


def test_the_hunter_who_can_make_threshold_goes_before_those_who_could_then_trap():
    field = Field().put("Bob", 15, 26).put("Cal", 8, 14).put("Ann", 3, 28).put("Dee", 22, 14)
    field.lock("Bob", LONG).lock("Cal", CLOSE).state.turn_for(field["Ann"]).done = True
    assert choice(field).actor == "#Dee"


def test_it_brings_a_weapon_that_the_squad_lacks():
    field = rooted(Field().put("Bob", 15, 26).put("Cal", 8, 14).lock("Bob", LONG).lock("Cal", SHORT), "Ann")
    assert choice(field.put("Ann", 15, 15.3), "Ann").arguments["weapon"] == CLOSE


def test_it_gives_up_a_lock_on_another_entity_to_join_its_squad():
    field = Field().entity("Stray", 20, 24).put("Bob", 15, 2).put("Cal", 8, 14).lock("Bob", LONG).lock("Cal", CLOSE)
    field.lock("Ann", LONG).state.locks[-1].entity = "Stray"
    assert choice(rooted(field, "Ann"), "Ann").arguments == {"target": "#Wisp", "weapon": SHORT}


@pytest.mark.parametrize(("round_number", "hands_over"), [(40, False), (41, True)])
def test_it_leaves_an_endless_mission_to_the_normal_player(round_number, hands_over):
    field = Field().threshold()
    field.state.round = round_number
    view = field.play.referee.view("p1")
    assert (choice(field, "Ann") == GAME.choose(view, "p1", [view.piece("Ann")], Random(0))) == hands_over


def test_it_steps_out_of_the_burst_to_trap():
    field = Field().threshold()
    assert act(field, "Ann") == "move"
    assert 6 < field.gap() <= 10
    assert act(field, "Ann") == "trap"


@pytest.mark.parametrize("x", [11, 19])
def test_it_closes_in_to_fire_by_way_of_cover(x):
    field = Field(mode="skirmish").without("Wisp", "Sam").put("Rex", 15, 8).put("Ann", 15, 21)
    field["Ann"].counters[LONG] = 0
    field.stats("Ann", combat=3).shaken("Rex", 4).terrain("cover", (x, 16.1), (3, 0.8))
    activate(field, "Ann")
    assert field.play.last(HunterShot).target.name == "Rex"
    assert line_between(field.play.world, field["Rex"], field["Ann"]).cover == 1


def test_a_hunter_who_is_near_breaking_reloads_out_of_sight():
    field = contested().without("Wisp").shaken("Ann", 4).terrain("solid opaque", (20, 18), (4, 1), 6)
    field["Ann"].counters |= {LONG: 0, SHORT: 0}
    assert activate(field, "Ann") == ["move", "reload"]
    assert not any(line_between(field.play.world, field[rival], field["Ann"]).clear for rival in ("Rex", "Sam"))


def test_it_keeps_its_lock_when_it_moves():
    field = Field().put("Ann", 15, 16).lock("Ann", SHORT).terrain("solid opaque", (15, 19), (8, 1), 6)
    activate(field, "Ann")
    assert field.gap() > 0.7
    assert field.end_round().locks == [("Ann", "Wisp")]


def test_a_medic_sees_to_the_unstable_before_the_scratched():
    field = Field().archetype("Ann", "medic").put("Bob", 14, 24).put("Cal", 19, 24).shaken("Bob", 7).shaken("Cal", 3)
    assert activate(field, "Ann") == ["move", "recover"]
    assert (field.mind("Bob"), field.mind("Cal")) == (7, 6)


def test_it_goes_round_a_wall_to_a_contact():
    field = Field().without("Wisp", "Bob", "Cal", "Dee").contact(15, 12).terrain("solid opaque", (15, 18), (16, 1), 6)
    assert any("scan" in activate(field.again(), "Ann") for _ in range(4))


@pytest.mark.parametrize(
    ("tool", "arrange"),
    [
        ("static-bait", lambda field: field.without("Wisp").contact(2, 2)),
        ("ecto-anchor", lambda field: field.put("Bob", 15, 2).put("Cal", 6, 14).lock("Bob", LONG).lock("Cal", SHORT)),
        ("psychic-suppressor", lambda field: field.give("Ann", "lock-blink")),
        ("psychic-dissonator", lambda field: field.shaken("Ann", 3)),
        ("inversion-token", lambda field: field.give("Ann", "friends")),
        ("field-beacon", lambda field: field.give("Ann", "friends")),
    ],
)
def test_a_tool_is_kept_until_it_is_needed(tool, arrange):
    field = Field().give("Ann", tool).shaken("Ann", 7)
    assert "tool" not in choice(field, "Ann").arguments
    assert choice(arrange(field), "Ann").arguments["tool"] == tool


def test_its_choice_owes_nothing_to_the_seed_or_to_a_rivals_secret():
    def chosen(seed, objective):
        field = contested()
        field.state.secrets[objective_key("p2")] = Secret(value=objective, seen_by=("p2",))
        field.give(None, "signal-intercept", "mark-and-withdraw").play.referee.own_state.seed = seed * 32
        return choice(field)

    assert chosen("01", "signal-intercept") == chosen("02", "mark-and-withdraw")


def test_a_draft_declares_a_blackout_once():
    view = Field(mode="skirmish").objective("blackout").play.referee.view("p1")
    assert suggested_orders(GAME, view, "p1", {}, Random(0)).count("blackout") == 1


def test_a_draft_names_no_coordinates_and_can_be_sent_as_it_is():
    play = Playtest(GAME).begin(2, mode="skirmish", pace="post", secondaries=False)
    for _ in range(3):
        for seat in play.state.seats:
            draft = suggested_orders(GAME, play.referee.view(seat), seat, {}, Random(0))
            assert "." not in draft
            play.orders(draft, seat=seat)
    assert play.state.round == 4


@pytest.mark.parametrize("seed", range(4))
def test_it_plays_legally_under_any_options(seed):
    rng, content = Random(seed), Playtest(GAME).content
    options = {**GAME.random_options(rng), "round_limit": 4}
    assert play_game(GAME, content, rng, Policy.EXPERT, options, 2 + seed % 3).referee.state.outcome
