"""Where a wizard comes from: a dead one's apprentice, a fresh start, or a past played elsewhere."""

from collections.abc import Sequence
from math import ceil

from rules.core.model.text_keys import Text, text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Claim, Forecast, Irreversible
from rules.core.offers.parameters import NumberParameter, Parameter
from rules.frostgrave.home.legality import problems
from rules.frostgrave.postgame.levels import true_stat
from rules.frostgrave.rosters.catalogue import recruit
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import LEVEL, LEVELS_A_GAME, Interlude, Item, Warband
from rules.frostgrave.sitting.change import Change, rolled_start
from rules.frostgrave.sitting.state import HIRING, LEVELS, SUCCESSION, TREASURE

_LEVELS_BEHIND = 6
_APPRENTICES_OWN = ("fight", "will", "health")
_SWAPPED = {"apprentice": "wizard", "wizard": "apprentice"}


class Promote(Change):
    verb = "promote"
    phases = (SUCCESSION,)

    def check(self) -> None:
        super().check()
        if self.warband.apprentice is None or self.warband.level < _LEVELS_BEHIND:
            raise WarbandFault("no-heir", limit=_LEVELS_BEHIND)

    def irreversible(self, arguments: Arguments) -> Irreversible:
        return Irreversible(what="promote", name=self.warband.wizard.name, loses=False)

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        """Make the apprentice the wizard.

        The heir keeps the stats that it had, and none of its master's unspent experience.
        """
        heir, content = warband.apprentice or warband.wizard, self.world.content
        heir.boosts = dict(warband.wizard.boosts)
        had = {stat: true_stat(heir, stat, content) for stat in _APPRENTICES_OWN}
        heir.profile = warband.wizard.profile
        for stat, value in had.items():
            heir.boosts[stat] = heir.boosts.get(stat, 0) + value - true_stat(heir, stat, content)
        warband.interlude.close_casualty(warband.wizard.name)
        warband.wizard, warband.apprentice, warband.interlude.resume = heir, None, None
        warband.interlude.first_time("experience")
        for soldier in warband.soldiers:
            soldier.master = _SWAPPED.get(soldier.master, "")
        warband.level, warband.experience = warband.level - _LEVELS_BEHIND, 0
        warband.interlude.wizard_dead, warband.interlude.step = False, TREASURE
        return heir.name


class Restart(Change):
    verb = "restart"
    phases = (SUCCESSION,)

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(caution="restart")

    def irreversible(self, arguments: Arguments) -> Irreversible:
        return Irreversible(what="restart", name=self.warband.wizard.name)

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        wizard = recruit(self.world.content["wizard"], (), items=[Item(id="staff")])
        for field, value in Warband(name=warband.name, school=warband.school, wizard=wizard):
            setattr(warband, field, value)
        return warband.name


class Veteran(Change):
    """Starting a wizard at a higher level.

    Ours: each level brings its experience and one treasure token, and two levels count as a game.
    """

    verb = "veteran"
    phases = (HIRING,)
    seasoned = False

    def check(self) -> None:
        super().check()
        if not self.state.options.starting_level:
            raise WarbandFault("option-off", "starting-level")
        for fault in problems(self.warband, self.world.content):
            raise fault

    def parameters(self) -> Sequence[Parameter]:
        return [NumberParameter("level", range(self.state.options.starting_level, 0, -1))]

    def claim(self, arguments: Arguments) -> Claim | None:
        return rolled_start(self.warband)

    def change(self, warband: Warband, arguments: Arguments) -> Text:
        level = arguments.number("level")
        games = warband.games = ceil(level / LEVELS_A_GAME)
        warband.experience += level * LEVEL
        warband.interlude = Interlude(step=LEVELS, stat_rises=games, spell_rises=games, tokens=["ordinary"] * level)
        return text_key("frostgrave.level", level=level)
