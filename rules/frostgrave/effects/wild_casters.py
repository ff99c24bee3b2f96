"""How a wild creature that knows spells uses them."""

from rules.core.context.world import nearest_first
from rules.core.effects.nodes import Step
from rules.core.model.refusals import Refusal
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.effects.scopes import Playing
from rules.frostgrave.figures import SPELL, WILD, counted, foes
from rules.frostgrave.magic.aim_parameters import check_figure
from rules.frostgrave.magic.aiming import Aiming
from rules.frostgrave.magic.casting import cast
from rules.frostgrave.magic.foresight import confirm_all_targets
from rules.frostgrave.moments import Invoked
from rules.frostgrave.rosters.catalogue import known


class CastAtPrey(Step, word="cast-at-prey"):
    """A wild bearer that is free spends an action on the best attack spell that it knows, at the nearest target."""

    cost = 100

    def run(self, scope: Playing) -> None:
        play, creature = scope.world, scope.held.piece
        if creature.team != WILD or not activation.has_deed(play, creature) or opponents(play, creature):
            return
        if play.forbidder("cast", creature):
            return
        spells = [
            Aiming(play, creature, spell)
            for spell in known(play.content, "spell")
            if spell.id in counted(creature, SPELL)
        ]
        prey = [foe for foe in nearest_first(creature, foes(play, creature)) if foe.controller]
        for aiming in sorted(filter(_is_simple_harm, spells), key=lambda each: -each.purpose.worth):
            for target in prey:
                try:
                    aiming.check_user()
                    aiming.check_not_barred()
                    check_figure(aiming, target)
                except Refusal:
                    continue
                invocation = Invoked(piece=creature, other=target, entry=aiming.entry.id)
                if confirm_all_targets(play, invocation, invocation.entry):
                    cast(play, invocation)
                    activation.spend(play, creature, deed=True)
                return


def _is_simple_harm(aiming: Aiming) -> bool:
    profile = aiming.profile
    return (
        aiming.purpose.tactic in ("harm", "blast")
        and aiming.purpose.worth > 0
        and profile.target in ("other", "enemy", "figure")
        and profile.to == "nothing"
    )
