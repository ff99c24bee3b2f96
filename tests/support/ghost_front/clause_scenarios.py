"""Scenarios for the clauses that an entry's main scenario does not reach, by the entry's id and what they show."""

from rules.core.geometry.space import gap
from tests.support.ghost_front.field import Field
from tests.support.ghost_front.scenarios import LOCKED

SCENARIOS = {}


def shows(entry_id):
    def register(scenario):
        SCENARIOS[f"{entry_id} {scenario.__name__}"] = scenario
        return scenario

    return register


@shows("vortex-stability")
def ignores_friends(play):
    trooper = next(each.id for each in play.content.entries if each.profile.get("hunter_class") == "trooper-class")
    field = Field(play).give("Ann", "vortex-stability", "friends").archetype("Ann", trooper)
    assert field.do("Ann: hit Wisp", 3).locks == LOCKED


def spending(play, facility):
    field = Field(play).give("Ann", facility)
    play.stand("spend", "yes")
    return field


@shows("listening-post")
def adds_one_to_a_scan(play):
    assert spending(play, "listening-post").contact().do("Ann: scan", 3).count("entity") == 2


@shows("trap-foundry")
def adds_one_to_a_trap(play):
    assert spending(play, "trap-foundry").threshold().do("Ann: trap", 3, 3, 3).captured


@shows("wrathful")
def moves_seven_inches(play):
    field = Field(play).give("Wisp", "wrathful").put("Ann", 15, 26)
    before = field["Wisp"].body
    assert round(gap(before, field.haunt(3)["Wisp"].body) + 2 * before.radius, 1) == 7


@shows("shadow-doubt")
def spoils_a_shot_at_a_hunter(play):
    field = Field(play, mode="skirmish").give("Ann", "shadow-doubt").do("Ann: hit Rex", 3)
    assert (field.mind("Rex"), field["Rex"].statuses) == (8, [])


@shows("strobe-phantom-field")
def clusters_the_contacts(play):
    contacts = play.begin(weather="strobe phantom field").world.on_board("contact")
    assert max(gap(one.body, other.body) for one in contacts for other in contacts) < 12


@shows("pristine-containment")
def is_lost_by_a_collapse(play):
    field = Field(play).give(None, "pristine-containment", "bleeding-light").shaken("Ann", 1).threshold()
    assert field.end_round(1).again().do("Cal: trap", 6, 6, 6).score() == 1
