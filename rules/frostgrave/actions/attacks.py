"""Fighting, shooting and reloading."""

from collections.abc import Sequence

from rules.core.context.world import nearest_first
from rules.core.geometry.space import gap
from rules.core.model.base import PieceId
from rules.core.model.lazy import lazy
from rules.core.model.refusals import OutOfRange
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.base import Action
from rules.frostgrave.battle import melee, shooting
from rules.frostgrave.battle.contact import brawl, check_free, opponents, within_reach
from rules.frostgrave.battle.rolls import contest_odds
from rules.frostgrave.figures import foes, health, weapons
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Play


class Hit(Action):
    """A round of combat against an enemy in contact, or a shot at any other."""

    verb = "hit"
    aliases = ("fight", "attack", "shoot", "fire")
    fuzz_weight = 5

    def parameters(self) -> Sequence[Parameter]:
        close = sorted(self._close.values(), key=health)
        others = [foe for foe in nearest_first(self.actor, foes(self.world, self.actor)) if not self._is_close(foe)]
        return [
            PieceParameter(
                "target", self.world, self.actor, close + others, keywords=("at",), require=self._check_target
            ),
            ChoiceParameter(
                "weapon", self._weapons, keywords=("with", "using"), automatic=True, require=self._check_weapon
            ),
        ]

    def forecast(self, arguments: Arguments) -> Forecast:
        view, target, weapon = self.world, arguments.piece("target"), arguments.word("weapon")
        close = self._is_close(target)
        mine, theirs = (melee.bonuses if close else shooting.shot_bonuses)(view, self.actor, target, weapon)
        win, tie, loss = contest_odds(mine.bonus - theirs.bonus, criticals=view.state.options.criticals)
        if close:
            return Forecast(
                chance=win,
                roll=mine,
                against=theirs,
                outcomes=(
                    (text_key("frostgrave.odds-win"), win),
                    (text_key("frostgrave.odds-tie"), tie),
                    (text_key("frostgrave.odds-lose"), loss),
                ),
            )
        share = win / len(brawl(view, target))
        return Forecast(
            distance=gap(self.actor.body, target.body),
            chance=share,
            roll=mine,
            against=theirs,
            outcomes=((text_key("frostgrave.odds-hit"), share), (text_key("frostgrave.odds-miss"), 1 - share)),
            caution="into-combat" if opponents(view, target) else None,
            endangers=tuple(each.name for each in brawl(view, target) if self.actor.is_ally_of(each)),
        )

    def act(self, play: Play, arguments: Arguments) -> bool:
        target, weapon = arguments.piece("target"), arguments.word("weapon")
        if any(foe.id == target.id for foe in within_reach(play, self.actor)):
            melee.fight(
                play, self.actor, target, weapon if weapon in melee.melee_weapons(play, self.actor, target) else None
            )
            return True
        # Starting the activation may have parted the two, or cost the figure its weapon.
        armed = weapon in weapons(play, self.actor, ranged=True)
        return armed and target.position is not None and shooting.shoot(play, self.actor, target, weapon)

    @lazy
    def _close(self) -> dict[PieceId, Piece]:
        """The enemies within reach as the offer is checked. Starting the activation may change them."""
        return {foe.id: foe for foe in within_reach(self.world, self.actor)}

    @lazy
    def _ranged(self) -> list[str]:
        return list(weapons(self.world, self.actor, ranged=True))

    def _is_close(self, target: Piece) -> bool:
        return target.id in self._close

    def _weapons(self, arguments: Arguments) -> dict[str, str]:
        target = arguments.piece("target")
        ranged = [] if self._is_close(target) else self._ranged
        names = {key: self.world.content[key].name for key in ranged}
        return names or melee.melee_weapons(self.world, self.actor, target)

    def _check_target(self, target: Piece, _: Arguments) -> None:
        if self._is_close(target):
            return
        if self._close:
            check_free(self.world, self.actor)
        if not (ranged := self._ranged):
            raise OutOfRange(target.name, gap(self.actor.body, target.body), 0)
        if len(ranged) == 1:
            shooting.check_shot(self.world, self.actor, target, ranged[0])

    def _check_weapon(self, weapon: str, arguments: Arguments) -> None:
        if len(self._ranged) > 1 and not self._is_close(arguments.piece("target")):
            shooting.check_shot(self.world, self.actor, arguments.piece("target"), weapon)


class Reload(Action):
    verb = "reload"
    aliases = ("load",)
    deed = False

    def check(self) -> None:
        if shooting.UNLOADED not in self.actor.statuses:
            raise Unable(self.actor.name, "loaded")
        super().check()
        check_free(self.world, self.actor)

    def act(self, play: Play, arguments: Arguments) -> bool:
        shooting.reload(play, self.actor)
        return True
