"""Setting up, the order of play, the pace of a game by post, and its end."""

import itertools
import math

import pytest

from data.loader import load_content
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.offers.refusals import CannotActNow
from rules.core.rosters.roster import Entrant
from rules.core.simulation.playing import seat_ids
from rules.core.state.events import Moved
from rules.frostgrave.battle.deployment import check_deployment
from rules.frostgrave.events import Fought, PhaseBegan
from rules.frostgrave.figures import figures_of
from rules.frostgrave.game import GAME
from rules.frostgrave.refusals import BadSpot, Unable
from rules.frostgrave.rosters.warband import Warband
from rules.frostgrave.state import BattleOptions
from tests.support.frostgrave import FOE, MARK, ME, PAL, RIVAL, WINS, act, duel, end_turn, rough
from tests.support.playtest import Playtest

ESCORTS = [PAL.but(name=name, x=x, y=25.5) for name, x in (("Ann", 16), ("Bob", 17.5), ("Cy", 19), ("Di", 20.5))]


def ready(play, seat="p1"):
    return [actor.name for actor in GAME.actors(play.world, seat) if actor]


def new_turn(*figures, **options):
    """Turn 2, with p1 first."""
    play = duel(None, *figures, **options)
    end_turn(play, 15, 5)
    return play


@pytest.mark.parametrize(("players", "tokens"), [(2, 5), (3, 7), (4, 9)])
def test_the_board_is_set_by_the_rules(players, tokens):
    play = Playtest(GAME).begin(players, seed=players)
    points = [token.position.point for token in play.world.on_board("treasure")]
    assert len(points) == tokens
    assert all(math.dist(one, other) > 6 for one, other in itertools.combinations(points, 2))
    assert sum(math.dist(point, (18, 18)) <= 8 for point in points) == players + 1
    assert all(9 <= axis <= 27 for point in points for axis in point)
    for seat in play.state.seats:
        for piece in figures_of(play.world, seat)[:10]:
            check_deployment(play.world, seat, piece, piece.position)
    assert play.referee.waiting_on() == play.state.seats


def test_a_figure_deploys_only_in_its_own_zone():
    play = Playtest(GAME).begin(2, faces=(20, 1))
    play.do("deploy Odile to 3,35")
    assert play.piece("Odile").position.point == (3, 35)
    with pytest.raises(BadSpot):
        play.do("deploy Odile to 18,18")


def test_a_tie_for_initiative_is_rolled_again():
    play = duel(None, ME, RIVAL)
    end_turn(play, 7, 7, 3, 12)
    assert play.state.order == ["p2", "p1"]
    assert "".join(play.lines).count("lost the re-roll") == 1


def test_three_nearby_soldiers_may_act_with_the_wizard():
    play = new_turn(ME, *ESCORTS, PAL.but(x=30))
    assert ready(play) == ["Me", "Ann", "Bob", "Cy", "Di"]
    for name in ("Ann", "Bob", "Cy"):
        play.do(f"{name}: done")
    assert ready(play) == ["Me"]
    play.do("Me: done")
    assert (play.state.phase, ready(play)) == ("soldier", ["Di", "Pal", "Reserve"])


def test_one_figure_finishes_before_another_starts_unless_they_are_a_group():
    play = new_turn(ME.but(spells=("glow",)), ESCORTS[0], MARK)
    play.do("Ann: move W 1")
    with pytest.raises(CannotActNow):
        play.do("Me: move E 1")
    play = new_turn(ME.but(spells=("glow",)), ESCORTS[0], MARK)
    play.do("Me: group")
    with pytest.raises(Unable):
        play.do("Me: cast glow at Mark")
    for order in ("Ann: move W 1", "Me: move E 1", "Ann: move W 1"):
        play.do(order)
    assert ready(play) == ["Me"]


def test_a_group_is_of_the_soldiers_named_and_three_at_most():
    play = new_turn(ME, *ESCORTS)
    with pytest.raises(Unable):
        play.do("Me: group with Ann and Bob and Cy and Di")
    play.do("Me: group with Ann and Di")
    assert ready(play) == ["Me", "Ann", "Di"]


def test_fast_act_puts_a_friend_last_in_the_phase():
    play = new_turn(ME.but(spells=("fast-act",)), ESCORTS[0], PAL.but(x=30))
    play.do("Me: cast fast act at Pal", 19)
    play.do("Me: done")
    assert ready(play) == ["Ann", "Pal"]
    play.do("Pal: done")
    assert play.state.phase == "soldier"


def test_fast_act_brings_a_creature_into_the_wizard_phase():
    play = new_turn(ME.but(spells=("fast-act",)), MARK.but(profile="zombie", seat=None, y=12), RIVAL.but(y=34, x=34))
    start = play.piece("Mark").position
    play.do("Me: cast fast act at Mark", 19)
    play.do("done")
    assert (play.state.phase, play.piece("Mark").position != start) == ("wizard", True)


def test_in_solo_play_great_creatures_act_after_the_wizard_and_the_rest_before_the_soldiers():
    beasts = [MARK.but(seat=None, y=3), FOE.but(seat=None, y=3, health=10)]
    play = duel(None, ME, PAL.but(profile="apprentice", x=30), *beasts, scenario="reliquary")
    play.referee.own_state.automatic = ["p2"]
    for _ in range(3):
        play.do("done")
    phases = [event.phase for event in play.events if isinstance(event, PhaseBegan)]
    assert phases == ["wizard", "great creature", "apprentice", "creature", "soldier"]


def test_one_post_covers_all_three_phases():
    play = new_turn(ME, PAL.but(name="Lad", profile="apprentice", x=30), ESCORTS[0], PAL.but(x=25), RIVAL.but(y=5))
    play.orders("Me: move S 1; Lad: move S 1; Pal: move S 1; rest: hold")
    play.orders("rest: hold", seat="p2")
    assert [play.piece(name).position.y for name in ("Me", "Lad", "Pal")] == [25, 25, 25]
    assert play.state.round == 3


def test_by_post_a_turn_waits_once_for_everybody_and_a_stale_order_holds():
    play = duel(None, PAL, FOE.but(y=20), ME, pace="post")
    end_turn(play)
    assert (play.state.phase, play.referee.waiting_on()) == ("orders", ("p1", "p2"))
    play.orders("Pal: move to Foe, hit Foe; Me: hit Foe")
    assert (play.referee.waiting_on(), play.piece("Pal").position.y) == (("p2",), 24)
    play.orders("Rearguard: move S 1", seat="p2")
    assert play.last(Fought).attacker.name == "Pal"
    assert (play.state.round, play.state.phase, play.referee.waiting_on()) == (3, "orders", ("p1", "p2"))


def test_as_printed_turns_the_pace_back():
    play = new_turn(ME, RIVAL, pace="post", as_printed=True)
    assert play.state.phase == "wizard"


@pytest.mark.parametrize(("face", "score"), [(15, 2), (14, 1)])
def test_the_last_warband_keeps_what_it_carries_and_rolls_for_the_rest(face, score):
    play = duel(None, PAL.but(carrying=True), FOE.but(health=1))
    with play.arrange() as context:
        context.delete(context.piece(play.piece("Rearguard").id))
    act(play, *WINS, face)
    outcome = play.state.outcome
    assert (outcome.ending, outcome.winners, outcome.scores["p1"]) == ("last-standing", ("p1",), score)


def test_at_the_turn_limit_carried_treasure_counts():
    play = duel(None, MARK.but(carrying=True), round_limit=1)
    end_turn(play)
    assert (play.state.outcome.ending, play.state.outcome.winners) == ("turn-limit", ("p2",))


def test_a_kept_warband_takes_home_its_report_and_loses_what_it_drank():
    content = Playtest(GAME).content
    lines = GAME.rosters.write(GAME.rosters.ready(content)[0], content).replace("Ivo", "Ivo (Potion of Healing)")
    band = GAME.rosters.read(lines, content, "Kept")
    play = Playtest(GAME).begin(rosters=[band, GAME.rosters.ready(content)[1]], table=24)
    play.do("done", seat="p2")
    play.do("done", 15, 5)
    play.do("Odile: cast fleet feet on Ranger", 19)
    act(play, "Archer: use potion of healing")
    with play.arrange() as context:
        context.piece(play.piece("Tam").id).counters["health"] = 0
        GAME.reconcile(context)
    play.run(Conclude(ending=CALLED))
    after = Warband.model_validate(play.state.outcome.rosters["p1"])
    (report,) = after.unsettled
    assert (after.games, report.casts, report.down) == (1, [("fleet-feet", 10)], ["Tam"])
    assert [item for each in after.soldiers for item in each.items] == []


def test_treasure_outlives_a_carrier_whom_the_gm_deletes():
    play = duel(None, PAL.but(carrying=True))
    with play.arrange() as context:
        context.delete(context.piece(play.piece("Pal").id))
        GAME.reconcile(context)
    assert play.piece("Treasure 9").position is not None


def test_a_seal_breaks_on_14_and_the_last_one_wins():
    play = Playtest(GAME).begin(1, scenario="three-seals")
    play.do("done")
    with play.arrange() as context:
        first, *others = [sign for sign in context.on_board("sign") if sign.profile == "seal"]
        for piece in (*others, *context.on_board("creature")):
            context.delete(piece)
        context.piece(play.piece("Odile").id).position = first.position
    play.do("Odile: break", 10)
    assert (play.state.outcome.ending, play.state.outcome.winners) == ("seals-broken", ("p1",))


def test_an_undefended_beacon_goes_out():
    play = Playtest(GAME).begin(1, scenario="last-beacon", table=24)
    play.do("done")
    with play.arrange() as context:
        beacon = context.piece(play.piece("Beacon").id)
        beacon.counters["flame"] = 1
        context.on_board("creature")[0].position = beacon.position
        context.end_round()
    play.run_on()
    assert (play.state.outcome.ending, play.state.outcome.winners) == ("beacon-out", ())


def test_in_co_op_each_wizard_brings_200gc_and_all_play_at_once():
    play = Playtest(GAME).begin(2, scenario="reliquary")
    assert [piece.profile for piece in figures_of(play.world, "p1")] == [
        "wizard",
        "apprentice",
        "treasure-hunter",
        "thug",
        "thug",
        "thug",
    ]
    play.do("done")
    play.do("done", seat="p2")
    assert (play.state.phase, play.referee.waiting_on()) == ("wizard", ("p1", "p2"))


@pytest.mark.parametrize(
    ("wishes", "edges"),
    [
        ((None, None), (0, 180)),
        (("west", "east"), (270, 90)),
        (("east", "east"), (270, 90)),
        (("north", "north", "east"), (180, 0, 90)),
    ],
)
def test_edges_are_chosen_in_the_order_of_the_roll_off_with_no_wait(wishes, edges):
    seats = seat_ids(len(wishes))
    standing = {seat: {"edge": wish} for seat, wish in zip(seats, wishes, strict=True) if wish}
    referee_state = RefereeState(seed="07" * 32, supplied=[9, 15, 4][: len(seats)], standing=standing)
    referee = Referee.begin(
        GAME, load_content("frostgrave"), referee_state, BattleOptions(), [Entrant(seat=s) for s in seats]
    )
    assert not referee.questions
    assert tuple(referee.state.edges[seat] for seat in seats) == edges


def test_a_carrier_runs_for_it_through_rough_ground():
    play = duel(None, PAL.but(carrying=True), terrain=[rough(21, 24, 30)])
    play.orders("Pal: auto")
    assert play.last(Moved).path.length == pytest.approx(3, abs=0.03)
