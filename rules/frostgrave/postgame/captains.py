"""A captain's own experience and training."""

from collections.abc import Sequence

from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.frostgrave.postgame.events import Befell
from rules.frostgrave.postgame.levels import improvable
from rules.frostgrave.rosters.warband import LEVEL, Member, Warband
from rules.frostgrave.sitting.change import Change
from rules.frostgrave.sitting.state import SittingPlay

_FOR_PLAYING = _FOR_STAYING_UP = 10
_FIRST_TRICKS = 2
_FIRST_BOOSTS = {"fight": 1, "health": 2, "move": 1, "shoot": 1}


def reward_captain(play: SittingPlay) -> None:
    captain, report = play.state.warband.captain, play.state.warband.interlude.report
    if captain and captain.name not in report.absent:
        points = _FOR_PLAYING + _FOR_STAYING_UP * (captain.name not in report.down) + report.captains_feats
        captain.experience += points
        play.emit(Befell(what="captain", name=captain.name, detail=str(points)))


class Train(Change):
    """Training a captain: first its starting boost and two tricks, then a stat or a trick for each level."""

    verb = "train"

    def parameters(self) -> Sequence[Parameter]:
        captain = self.warband.captain
        return [ChoiceParameter("skill", self._skills(captain) if captain else {})]

    def change(self, warband: Warband, arguments: Arguments) -> str:
        skill, captain = arguments.word("skill"), warband.captain or warband.wizard
        label = self._skills(captain)[skill]
        if captain.boosts and len(self._known(captain)) >= _FIRST_TRICKS:
            captain.experience -= LEVEL
        if skill in self._untried(captain):
            captain.effects.append(skill)
            label += f": {self.world.content[skill].text}"
        else:
            captain.boosts[skill] = captain.boosts.get(skill, 0) + (1 if captain.boosts else _FIRST_BOOSTS[skill])
        return f"{captain.name}, {label}"

    def _skills(self, captain: Member) -> dict[str, str]:
        if not captain.boosts:
            return {stat: f"+{boost} {stat.capitalize()}" for stat, boost in _FIRST_BOOSTS.items()}
        if len(self._known(captain)) < _FIRST_TRICKS:
            return self._untried(captain)
        stats = improvable(self.world, captain)
        skills = {stat: f"+1 {stat.capitalize()}" for stat in stats} | self._untried(captain)
        return skills if captain.experience >= LEVEL else {}

    def _known(self, captain: Member) -> list[str]:
        return [each for each in captain.effects if self.world.content[each].kind == "trick"]

    def _untried(self, captain: Member) -> dict[str, str]:
        return {each.id: each.name for each in self.world.content.of_kind("trick") if each.id not in captain.effects}
