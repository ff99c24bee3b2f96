"""The mutations that work in the sitting after a game."""

import pytest

from rules.core.edits.effects import AddModifier, Lasting
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.model.refusals import Refusal
from rules.frostgrave.battle.damage import remove
from rules.frostgrave.rosters.warband import Warband
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.enforcement import assert_enforced
from tests.support.postgame import band, member, sit, things, to_battle, veterans

WELL, WOUNDED, DEAD = "well", "badly wounded", "dead"
"""A soldier is dead on 1-4, badly wounded on 5-8 and well on 9 or more."""


def fate(warband):
    return next((WOUNDED if each.absent else WELL for each in warband.soldiers if each.name == "Tom"), DEAD)


def survives(number, faces, expected):
    def scenario(play):
        tom = member("Tom", effects=[f"mutation-{number}"])
        sit(veterans(soldiers=[tom], report={"down": ["Tom"]}), *faces, play=play)
        assert fate(band(play)) == expected

    return scenario


def lays_golden_eggs(play):
    sit(veterans(soldiers=[member("Tom", effects=["mutation-39"])], report={}), play=play)
    assert band(play).gold == 505


def has_slots(number, extra):
    def scenario(play):
        tom = member("Tom", effects=[f"mutation-{number}"])
        sit(veterans(soldiers=[tom], vault=things(*["potion-of-healing"] * 4)), play=play)
        for _ in range(1 + extra):
            play.do("give potion of healing to Tom")
        with pytest.raises(Refusal):
            play.do("give potion of healing to Tom")

    return scenario


SURVIVAL = [
    (13, [9], WOUNDED),
    (404, [10], WOUNDED),
    (762, [11], WOUNDED),
    (38, [20, 4], DEAD),
    (136, [20, 20, 4], DEAD),
    (164, [1, 9], WELL),
    (955, [1, 1, 9], WELL),
    (975, [1], WELL),
    (1000, [1], WELL),
]
SLOTS = [(9, 1), (156, 1), (312, 1), (886, 1), (520, 2), (898, 2)]
SITTINGS = {
    **{f"mutation-{row[0]}": survives(*row) for row in SURVIVAL},
    **{f"mutation-{row[0]}": has_slots(*row) for row in SLOTS},
    "mutation-39": lays_golden_eggs,
}


@pytest.mark.parametrize("entry", SITTINGS)
def test_it_changes_a_sitting(entry):
    assert_enforced(WORKSHOP, entry, SITTINGS[entry])


def test_starting_mutations_are_rolled_at_the_table_if_they_were_not_in_the_workshop():
    play = to_battle(veterans(mutations_rolled=1), table=24, mutations_at_start=2)
    kept = play.state.warbands["p1"]
    assert (kept.mutations_rolled, [len(each.effects) for each in kept.members]) == (2, [0, 0, 0, 1])
    assert play.piece("Dick").effect(kept.named("Dick").effects[0])


def test_a_gm_applies_a_survival_penalty_by_hand_to_a_figure_that_has_fallen():
    play = to_battle(veterans(), table=24)
    with play.arrange() as context:
        remove(context, context.piece(play.piece("Tom").id))
    play.edit(AddModifier(value="survival", amount=-4, piece="Tom", lasting=Lasting.ALWAYS))
    play.run(Conclude(ending=CALLED))
    assert fate(band(sit(Warband.model_validate(play.state.outcome.rosters["p1"]), 8))) == DEAD
