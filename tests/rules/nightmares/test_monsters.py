from rules.core.events import Attack
from rules.nightmares.figures import adjacent_foes
from rules.nightmares.sighting import screening
from tests.support.nightmares.street import (
    BESIDE,
    CONCEALMENT,
    change,
    foe,
    foe_acts,
    hunter,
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
