"""The rulings on activation, movement, shooting, melee and victory, each with its option."""

import pytest

from rules.core.game.definition import Reach
from rules.core.model.refusals import NoSight
from rules.ghost_legions import refusals
from rules.ghost_legions.events import MeleeFought, SavesRolled, VolleyFired
from rules.ghost_legions.game import GAME
from tests.support.legions import formation_faults, hits_on, members, size, staged, terrain

LINE = ("Line: 4 foot, musket", 20, 40)
MOB = ("Mob: 4 foot", 20, 34)
SWORDS = ("Line: 4 foot, sword", 20, 40)
SWEEP = (6,) * 8


def change(play, name=None, **fields):
    with play.arrange() as context:
        for field, value in fields.items():
            if name:
                getattr(context.piece(play.piece(name).id), field).update(value)
            else:
                setattr(context.state, field, value)
    return play


def end_round(play, *faces, **fields):
    change(play, turn=None, **fields).run_on(*faces)
    return play.state.outcome


class TestActivation:
    @pytest.mark.parametrize(("began", "roll", "routs"), [(8, 1, True), (7, 1, False), (8, 2, False)])
    def test_half_strength_routs_on_a_one(self, began, roll, routs):
        play = change(staged([LINE], []), "Line", stats={"strength": began})
        play.do("Line: activate", roll)
        assert (play.piece("Line").out == "routed", play.state.score_2) == (routs, routs)

    def test_rout_is_checked_before_saves(self):
        play = staged([LINE], [], hits={"Line": 3})
        play.do("Line: activate buy off 0", 1, 1, 1, 1)
        assert size(play, "Line") == 1

    @pytest.mark.parametrize("machines_rout", [True, False])
    def test_machines_rout_by_damage_points(self, machines_rout):
        play = change(staged([("Tank", 20, 40)], [], machines_rout=machines_rout), "Tank", counters={"damage": 3})
        play.do("Tank: activate", 1)
        assert bool(play.piece("Tank").out) == machines_rout

    def test_flat_saves(self):
        play = staged([LINE], [], hits={"Line": 1}, flat_saves=True)
        play.do("Line: activate buy off 0", 2, 4)
        assert (play.last(SavesRolled).needs, size(play, "Line")) == (4, 4)

    def test_a_unit_that_passes_buys_off_all_that_it_can(self):
        play = staged([LINE], [], hits={"Line": 4})
        play.do("Line: done", 3, 5)
        assert (hits_on(play, "Line"), len(play.last(SavesRolled).dice)) == (0, 1)

    def test_the_cheapest_fall_first_and_the_unit_keeps_its_id(self):
        play = staged([("Team: 5 foot, 2 rifles, 1 MG, 2 SMG", 20, 40)], [], hits={"Team": 4})
        before = play.piece("Team").id
        play.do("Team: activate buy off 0", 6, 1, 1, 1, 1)
        assert play.piece("Team").id == before
        assert [play.state.kits[each.id] for each in members(play.state, play.piece("Team"))] == [("machine-gun",)]

    def test_an_owner_may_choose_but_not_break_the_chain(self):
        play = staged([("Team: 3 foot, 1 rifle, 1 pistol, 1 MG", 20, 40)], [], hits={"Team": 1})
        play.stand("casualties", "ask")
        play.do("Team: activate buy off 0", 6, 1)
        assert list(play.referee.questions["p1"].choices.values()) == ["Rifle", "Machine Gun"]
        play.answer("machine gun")
        assert ("machine-gun",) not in play.state.kits.values()

    def test_sides_alternate_until_one_runs_out(self):
        play = staged([LINE, ("Second: 3 foot", 40, 40), ("Third: 3 foot", 5, 40)], [MOB], reserves=False)
        turns = []
        for name, seat in (("Line", "p1"), ("Mob", "p2"), ("Second", "p1")):
            play.do(f"{name}: done", seat=seat)
            turns.append(play.state.turn)
        assert turns == ["p2", "p1", "p1"]

    def test_a_tied_roll_off_is_rolled_again(self):
        play = staged([LINE], [])
        end_round(play, 3, 3, 2, 5)
        assert (play.state.round, play.state.turn) == (2, "p2")


class TestMovement:
    @pytest.mark.parametrize(("rough_ground", "y"), [(False, 28), (True, 34)])
    def test_woods_slow_only_by_option(self, rough_ground, y):
        play = staged([SWORDS], [], land=[terrain("woods", (25, 35), 30, 30)], rough_ground=rough_ground)
        play.do("Line: move north", 4)
        assert play.piece("Line").position.y == pytest.approx(y, abs=0.05)

    def test_a_unit_files_round_a_building(self):
        play = staged([("Line: 8 cavalry", 15, 45)], [], land=[terrain("building", (22, 36), 8, 6)])
        play.do("Line: move to 15,20", 6)
        assert play.piece("Line").position.y < 30
        assert formation_faults(play.state) == []

    def test_friends_may_be_passed_but_not_enemies(self):
        wall = ("Wall: 10 foot", 12, 35)
        friendly, hostile = staged([SWORDS, wall], []), staged([SWORDS], [wall])
        for play in (friendly, hostile):
            play.do("Line: move north", 4)
            assert formation_faults(play.state) == []
        assert friendly.piece("Line").position.y == 28
        assert all(figure.position.y > 35 for figure in members(hostile.state, hostile.piece("Line")))

    @pytest.mark.parametrize("rolled_first", [False, True])
    def test_a_unit_goes_round_friends_that_it_cannot_clear(self, rolled_first):
        ours = [("Line: 3 foot", 20, 40), ("Front: 3 cavalry", 20, 37.2), ("Van: 3 cavalry", 20, 34)]
        play = staged(ours, [], objectives=[(21, 15)])
        if rolled_first:
            play.do("Line: activate", 2)
        play.do("Line: move toward objective 1", *[2] * (not rolled_first))
        assert (play.piece("Line").position.y < 38, formation_faults(play.state)) == (True, [])

    def test_a_move_at_an_enemy_stops_a_centimetre_short(self):
        play = staged([SWORDS], [MOB])
        play.do("Line: move to Mob", 6)
        assert play.piece("Line").position.y == pytest.approx(36.5, abs=0.05)

    def test_guns_do_not_move_and_nobody_leaves(self):
        play = staged([("Field Gun", 40, 40), ("Line: 3 foot", 3, 40)], [])
        with pytest.raises(refusals.GunsStayPut):
            play.do("Field Gun: move north")
        with pytest.raises(refusals.NoLeavingTheField):
            play.do("Line: move off west edge")

    def test_reach_is_the_best_charge_and_each_figures_range(self):
        play = staged([LINE, ("Field Gun", 40, 40)], [], objectives=[(30, 30)])
        reaches = [GAME.reach(play.world, play.piece(name)) for name in ("Line", "Field Gun", "Objective 1")]
        assert reaches == [Reach(15, 15), Reach(None, 60), Reach()]


class TestShooting:
    def test_one_attack_an_activation(self):
        play = staged([LINE], [MOB])
        play.do("Line: shoot Mob with 1", 6)
        for order in ("shoot Mob", "charge Mob"):
            with pytest.raises(refusals.OneAttackOnly):
                play.do(order)

    def test_shoot_then_charge_goes_without_the_bonus(self):
        play = staged([LINE], [MOB, ("Far: 3 foot", 33, 46)], shoot_then_charge=True)
        play.do("Line: shoot Mob with 1", 5)
        with pytest.raises(refusals.ChargeTooFar):
            play.do("charge Far")
        play.do("charge Mob")
        assert play.last(MeleeFought).target.name == "Mob"

    def test_rifles_cannot_hurt_armour(self):
        with pytest.raises(refusals.NoFirePower):
            staged([LINE], [("Tank", 20, 30)]).do("Line: shoot Tank")

    @pytest.mark.parametrize("option", ["zero_fp", "as_printed"])
    def test_as_printed_they_roll_for_their_ap(self, option):
        play = staged([LINE], [("Tank", 20, 30)], **{option: True})
        play.do("Line: shoot Tank", 5)
        assert len(play.last(VolleyFired).dice) == 3

    def test_a_vehicle_fires_everything_and_body_armour_is_a_soft_target(self):
        play = staged([("Tank", 20, 45)], [("Knights", 20, 20)])
        play.do("Tank: shoot Knights", 2)
        assert play.last(VolleyFired).fp.total == 3 + 5

    @pytest.mark.parametrize("look", ["woods", "ruin", "building", "hill"])
    def test_terrain_hides_what_is_beyond_it_even_from_a_mortar_with_a_friend(self, look):
        ours = [("Piece: gun, mortar", 22, 45), ("Eyes: 3 foot", 40, 20)]
        with pytest.raises(NoSight):
            staged(ours, [("Mob: 3 foot", 20, 20)], land=[terrain(look, (22, 32), 14, 4)]).do("Piece: shoot Mob")

    def test_the_shooters_own_wood_is_no_cover_and_enemies_do_not_screen(self):
        theirs = [("Mob: 4 foot", 20, 28), ("Screen: 4 foot", 20, 32)]
        play = staged([LINE], theirs, land=[terrain("woods", (23, 40), 12, 6)])
        play.do("Line: shoot Mob", 2)
        assert play.last(VolleyFired).needs == 3

    @pytest.mark.parametrize(("means", "ap"), [("muskets", 5), ("all", 5), ("2 AP", 2), ("6", 5)])
    def test_a_volley_is_given_a_ceiling_or_a_weapon(self, means, ap):
        play = staged([LINE], [MOB])
        play.do(f"Line: shoot at Mob with {means}", 5)
        assert play.last(VolleyFired).ap == ap

    def test_hit_is_a_charge_for_a_unit_with_nothing_to_shoot(self):
        play = staged([SWORDS], [MOB])
        play.do("Line: hit Mob", 6)
        assert play.last(MeleeFought).attacker.name == "Line"


class TestMelee:
    @pytest.mark.parametrize("free_melee", [False, True])
    def test_fighting_costs_an_ap(self, free_melee):
        play = staged([SWORDS], [MOB], free_melee=free_melee)
        play.do("Line: charge Mob", 2)
        assert any(isinstance(event, MeleeFought) for event in play.events) == free_melee

    @pytest.mark.parametrize(
        ("kit", "each"), [("rifle", 1), ("pistol", 2), ("pistol, sword", 3), ("pistol, pike, shield, armour", 5)]
    )
    def test_weapons_add_two_at_most(self, kit, each):
        play = staged([(f"Line: 4 foot, {kit}", 20, 40)], [MOB])
        play.do("Line: charge Mob", 6)
        assert play.last(MeleeFought).attack.mp.total == 4 * each

    def test_the_stronger_side_doubles_and_a_machine_rolls_three_or_six(self):
        play = staged([("Tank", 20, 42)], [MOB])
        play.do("Tank: charge Mob", 6)
        assert (len(play.last(MeleeFought).attack.dice), len(play.last(MeleeFought).defence.dice)) == (6, 4)

    def test_the_loser_falls_back_and_loses_its_activation(self):
        play = staged([SWORDS], [MOB])
        play.do("Line: charge Mob", 6, *SWEEP, 1, 1, 1, 1)
        mob = play.piece("Mob")
        assert (mob.position.point, mob.statuses, hits_on(play, "Mob"), size(play, "Mob")) == (
            (20, 26),
            ["activated"],
            8,
            4,
        )

    @pytest.mark.parametrize(("fresh_hits", "won"), [(False, True), (True, False)])
    def test_old_hits_count_and_a_winning_defender_may_still_act(self, fresh_hits, won):
        play = staged([SWORDS], [MOB], hits={"Mob": 3}, fresh_hits=fresh_hits)
        play.do("Line: charge Mob", 6, *[1] * 8, 6, 6, 1, 1)
        assert (play.last(MeleeFought).hit, "activated" in play.piece("Mob").statuses) == (won, won)

    def test_a_tie_goes_to_the_higher_mp(self):
        play = staged([SWORDS], [MOB])
        play.do("Line: charge Mob", 6, *[1] * 12)
        assert play.last(MeleeFought).hit

    def test_falling_off_the_board_destroys(self):
        play = staged([("Line: 4 foot, sword", 20, 12)], [("Mob: 4 foot", 20, 8.5)])
        play.do("Line: charge Mob", 6, *SWEEP)
        assert (play.piece("Mob").out, play.state.score_1) == ("driven-off", 1)

    @pytest.mark.parametrize(("guns_stand", "out"), [(False, "overrun"), (True, None)])
    def test_a_beaten_gun(self, guns_stand, out):
        play = staged([SWORDS], [("Field Gun", 22, 33)], guns_stand=guns_stand)
        play.do("Line: charge Field Gun", 6, *SWEEP)
        assert (play.piece("Field Gun").out, formation_faults(play.state)) == (out, [])


class TestVictory:
    def overrun(self, **scores):
        play = change(staged([SWORDS], [("Field Gun", 22, 33)]), **scores)
        play.do("Line: charge Field Gun", 6, *SWEEP)
        return play

    def test_a_kill_that_makes_six_wins_at_once(self):
        outcome = self.overrun(score_1=5, score_2=5).state.outcome
        assert (outcome.ending, outcome.winners) == ("victory", ("p1",))

    def test_level_on_six_only_the_end_of_a_round_decides(self):
        play = self.overrun(score_1=6, score_2=6)
        assert play.state.outcome is None
        assert end_round(play).winners == ("p1",)

    def test_both_reaching_six_together_play_on(self):
        play = staged([LINE], [("Mob: 3 foot", 20, 10)], objectives=[(20, 45), (20, 5)])
        assert end_round(play, score_1=5, score_2=5) is None
        assert play.state.scores == {"p1": 6, "p2": 6}

    def test_one_unit_may_hold_two_objectives(self):
        play = staged([LINE], [], objectives=[(15, 40), (31, 40)])
        end_round(play)
        assert play.state.score_1 == 2

    def test_forced_saves_come_before_objectives(self):
        play = staged([LINE], [MOB], objectives=[(20, 37)], hits={"Mob": 10})
        end_round(play, 1, 1, 1, 1)
        assert play.state.scores == {"p1": 2, "p2": 0}

    def test_a_side_with_no_units_loses_whatever_the_score(self):
        play = staged([LINE], [MOB], hits={"Mob": 10}, reserves=False)
        outcome = end_round(play, 1, 1, 1, 1, score_2=5)
        assert (outcome.ending, outcome.winners) == ("wipe-out", ("p1",))

    @pytest.mark.parametrize(
        ("theirs", "score", "winners"), [(MOB[0], 1, ("p2",)), (MOB[0], 0, ("p1",)), ("Mob: 4 foot, bow", 0, ())]
    )
    def test_after_round_twelve_score_decides_and_then_points_standing(self, theirs, score, winners):
        outcome = end_round(staged([LINE], [(theirs, 20, 10)]), round=12, score_2=score)
        assert (outcome.ending, outcome.winners) == ("round-limit", winners)
