"""How creatures choose, move and fight. Line numbers are the rulebook's."""

from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import at
from rules.core.state.effect import Effect
from rules.core.state.events import Attack, Moved
from rules.nightmares.battle.mission import open_nexus
from rules.nightmares.battle.sight import screening
from rules.nightmares.battle.waves import place_creature
from rules.nightmares.figures import adjacent_foes
from tests.support.nightmares.street import (
    BESIDE,
    CONCEALMENT,
    change,
    foe,
    foe_acts,
    health,
    hunter,
    next_turn,
    street,
    wall,
    where,
)


def rivals(play, name):
    return [piece.name for piece in adjacent_foes(play.world, play.piece(name))]


def test_the_nearest_creature_acts_first():
    play = street(None, None, foe("vermin", (2, 12)), foe("vermin", (12, 15)))
    assert [event.attacker.name for event in foe_acts(play, 1) if isinstance(event, Attack)] == ["Foe 2"]


def test_it_passes_an_engaged_hunter_for_one_in_reach_who_is_not():
    play = street(None, None, foe("vermin", BESIDE), foe("vermin", (12, 14)), friends=[(hunter("Bo"), (12, 19))])
    change(play, "Foe", "acted")
    foe_acts(play, 1)
    assert rivals(play, "Foe 2") == ["Bo"]


def test_a_tie_goes_to_the_most_wounded_and_the_fallen_are_ignored():
    friends = [(hunter("Bo"), (12, 4)), (hunter("Cy"), (14, 8))]
    play = street(None, None, foe("vermin", (12, 8)), friends=friends)
    change(play, "Bo", health=2)
    change(play, "Cy", "down", health=0)
    foe_acts(play, 1)
    assert rivals(play, "Foe") == ["Bo"]


def test_there_is_never_a_fourth_attacker():
    play = street(None, None, *(foe("vermin", spot) for spot in ((5, 12), (3, 12), (4, 11), (4, 15))), place=(4, 12))
    for name in ("Foe", "Foe 2", "Foe 3"):
        change(play, name, "acted")
    foe_acts(play, 1)
    assert len(rivals(play, "Ann")) == 3


def test_one_that_cannot_arrive_ends_in_cover():
    play = street(None, None, foe("vermin", (1, 12)), place=(22, 12), terrain=[wall((13, 14), CONCEALMENT)])
    change(play, "Zed", "down", health=0)
    foe_acts(play, 4)
    assert where(play, "Foe") != (13, 12)
    assert screening(play.world, play.piece("Ann").body, play.piece("Foe").body).concealment


def test_a_prone_creature_spends_a_die_to_stand():
    play = street(None, None, foe("horde", BESIDE))
    change(play, "Foe", "prone")
    assert sum(isinstance(event, Attack) for event in foe_acts(play, 1)) == 1


def block(place, width, depth, height, *tags):
    outline = rectangle(place, width, depth)
    return Terrain(id=f"block-{width}", name="Block", look=Look.WALL, outline=outline, tags=tags, height=height)


def blows(events):
    return [(event.attacker.name, event.how) for event in events if isinstance(event, Attack)]


def on_top(play, name, terrain):
    with play.arrange() as context:
        piece = context.piece(play.piece(name).id)
        piece.position = at(*piece.position.point, terrain.top, terrain.id)


def test_it_passes_a_hunter_whom_it_cannot_get_to():
    # Ruling 39: the nearest reachable Hunter. No Move of 6" pays for a climb of 4".
    tower = block((12, 12), 2, 2, 4, Tag.WALKABLE)
    play = street(None, None, foe("vermin", (14, 12)), friends=[(hunter("Bo"), (20, 12))], terrain=[tower])
    on_top(play, "Ann", tower)
    foe_acts(play, 1)
    assert rivals(play, "Foe") == ["Bo"]


def test_reach_is_measured_round_a_wall():
    long_wall = block((12, 10), 22, 0.5, 4, Tag.SOLID)
    play = street(None, None, foe("vermin", (12, 8)), friends=[(hunter("Bo"), (12, 2))], terrain=[long_wall])
    foe_acts(play, 1)
    assert rivals(play, "Foe") == ["Bo"]


def test_a_flier_rises_for_nothing():
    # Line 393. The gap on the ground is exactly its 6".
    van = block((12, 12), 4, 4, 3, Tag.WALKABLE)
    play = street(None, None, foe("vermin", (5, 12), "flight"), terrain=[van])
    on_top(play, "Ann", van)
    assert blows(foe_acts(play, 1)) == [("Foe", "")]


def test_a_flier_that_must_go_round_something_tall_still_flies():
    # Round the post is under 6" by air, and about twice that through the mud.
    terrain = [block((9, 12), 0.5, 0.5, 4, Tag.SOLID), block((9, 12), 12, 12, 0, Tag.DIFFICULT)]
    play = street(None, None, foe("vermin", (6, 12), "flight"), terrain=terrain)
    assert blows(foe_acts(play, 1)) == [("Foe", "")]
    assert len(play.last(Moved).path.legs) > 1


def repelled(play, name="Foe"):
    with play.arrange() as context:
        context.piece(play.piece(name).id).effects.append(Effect(definition="repelled", memory={"centre": [12, 12]}))
    return play


def test_a_repelled_flier_flies():
    play = street(None, None, foe("vermin", (14, 12), "flight"), terrain=[block((17, 12), 1, 20, 2, Tag.SOLID)])
    foe_acts(repelled(play), 1)
    assert where(play, "Foe") == (20, 12)


def test_a_creature_that_is_driven_out_of_melee_suffers_the_free_attack():
    # Line 149: it defends at -1, so a 4 fails.
    play = repelled(street(None, None, foe("vermin", BESIDE)))
    assert (blows(foe_acts(play, 4, 4)), health(play, "Foe")) == ([("Ann", "parting")], 0)


def lured(*foes, **extras):
    play = street(None, hunter("Ann", "lure", calling="wright"), *foes, **extras)
    play.do("Ann: throw lure at 12,19", 5)
    return play


def test_a_lured_creature_makes_no_savage_charge_and_stops_in_melee():
    # Line 269: the whole activation is spent moving.
    play = lured(foe("horde", (5, 19), "savage"), friends=[(hunter("Bo"), (11, 20))])
    assert (blows(foe_acts(play)), rivals(play, "Foe")) == ([], ["Bo"])


def test_a_lure_makes_no_fourth_attacker():
    # Line 458.
    mob = [foe("vermin", spot) for spot in ((10, 20), (11, 21), (12, 20))]
    play = lured(*mob, foe("vermin", (5, 19)), friends=[(hunter("Bo"), (11, 20))])
    for name in ("Foe", "Foe 2", "Foe 3"):
        change(play, name, "acted")
    foe_acts(play)
    assert (len(rivals(play, "Bo")), where(play, "Foe 4") != (5, 19)) == (3, True)


def test_nor_does_an_arrival():
    mob = [foe("vermin", spot) for spot in ((11, 12), (13, 12), (12, 13))]
    play = street(None, None, *mob)
    with play.arrange() as context:
        place_creature(context, context.content["crawler"], at(12, 11.2))
    assert len(rivals(play, "Ann")) == 3


def test_one_that_is_knocked_down_as_it_charges_must_stand_before_it_fights():
    # Line 425: standing costs one of a Horde's two actions, and nothing prone makes a Savage attack.
    play = street(None, hunter("Ann", "knife"), foe("horde", (7, 12), "tenacious", "savage"))
    play.do("Ann: overwatch")
    assert blows(foe_acts(play, 4, 1, 1, 1)) == [("Ann", "overwatch"), ("Foe", "")]
    assert "prone" not in play.piece("Foe").statuses


def test_it_closes_rather_than_take_a_shot_that_cannot_hit():
    # Beyond 12" a D6 would need an 8 (line 111).
    play = street(None, None, foe("vermin", (1, 12), "flurry"), place=(23, 12))
    change(play, "Zed", "down", health=0)
    assert (blows(foe_acts(play, 4)), where(play, "Foe")) == ([], (13, 12))


def test_a_shooter_that_cannot_get_at_its_quarry_takes_a_target_of_opportunity():
    # Line 457.
    screen = block((12, 10), 3, 0.5, 4, Tag.SOLID, Tag.OPAQUE)
    play = street(None, None, foe("vermin", (12, 8), "flurry"), friends=[(hunter("Bo"), (3, 8))], terrain=[screen])
    change(play, "Foe", effects=["snared"])
    assert [event.target.name for event in foe_acts(play, 1) if isinstance(event, Attack)] == ["Bo"]


def test_a_shooter_shoots_from_cover():
    # Line 455, and ruling 39.
    play = street(None, None, foe("horde", (1, 12), "flurry"), place=(16, 12), terrain=[wall((7, 14), CONCEALMENT)])
    foe_acts(play, 1, 1)
    assert screening(play.world, play.piece("Ann").body, play.piece("Foe").body).concealment


def test_the_burst_of_a_dreadful_creature_counts_double():
    # Line 385.
    play = street(None, None, foe("vermin", BESIDE, "explosive-convulsions", "dreadful"))
    play.do("Ann: hit Foe", 4, 1, 6)
    assert play.piece("Ann").counters["hits"] == 2


def test_an_atrocity_raises_the_dead_before_it_charges():
    # Ruling 40: it raises minions when unengaged. One that a GM brings to an earlier Incident does too.
    for incident in (6, 1):
        foes = foe("atrocity", (7, 12), "resurrect-minion"), foe("vermin", (7, 15))
        play = street(None, hunter("Ann", "pistol"), *foes, incident=incident)
        play.do("Ann: hit Foe 2", 4, 1)
        foe_acts(play, 4, 1, 1)
        assert where(play, "Vermin 2") == (7, 15)


def spewing(*powers):
    friends = [(hunter("Bo"), (14, 12.5))]
    play = street(None, None, foe("atrocity", (8, 12), "spew", *powers), friends=friends)
    change(play, "Foe", effects=["snared"], health=2)
    return play


def test_an_atrocitys_spew_is_defended_on_a_four():
    # Line 417.
    play = spewing()
    foe_acts(play, 4, 4, 3)
    assert (health(play), health(play, "Bo")) == (4, 3)


def test_vampiric_touch_heals_whichever_hunter_the_attack_wounds():
    # Line 451.
    play = spewing("vampiric-touch")
    foe_acts(play, 4, 6, 1)
    assert health(play, "Foe") == 3


def test_an_atrocity_of_a_family_with_no_profile_for_it_has_an_ability():
    # Line 373.
    play = street(incident=6)
    with play.arrange() as context:
        context.state.family = "homemade"
        open_nexus(context)
    assert [held.entry.kind for held in play.world.effects_on(play.piece("Atrocity"))] == ["caste", "atrocity-ability"]


def possessed(ann, bo_at, *faces):
    play = street(None, ann, friends=[(hunter("Bo"), bo_at)], incident=6, place=(2, 12))
    change(play, "Zed", "down", health=0)
    change(play, "Ann", effects=["cursed"])
    next_turn(play, 3)
    return play, foe_acts(play, *faces)


def test_a_possessed_hunter_has_critical_fails_and_critical_moves():
    # Line 9.
    _, events = possessed(hunter("Ann", "knife", calling="warden"), (3, 12), 1, 1)
    assert blows(events) == [("Ann", "")]
    play, _ = possessed(hunter(), (22, 12), 10, 1, 1)
    assert where(play) == (2 + 4 + 5, 12)
