"""Attacking, Aim, Concentrate Fire and reloading."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from rules.core.context.world import nearest_first
from rules.core.geometry.space import touching, within
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter, Suggestion
from rules.core.offers.refusals import Forbidden
from rules.core.state.pieces import Piece
from rules.nightmares.actions.base import AIMING, CHEAPEST_FIRST, HunterAction, rolled, sides
from rules.nightmares.actions.payment import DIE, payment, reaction_dice
from rules.nightmares.battle.action_dice import BONUS, FREE, dice_left, lose_dice
from rules.nightmares.battle.attacks import attack, throw_bonus, throw_weapon, throwing
from rules.nightmares.battle.mission import interact, interacting
from rules.nightmares.battle.rolls import ACTION, UNCHAINED, doing, roll_dice
from rules.nightmares.battle.sight import sees, under_blast
from rules.nightmares.battle.targeting import Strike, best_strike, friends_at_risk, harm_chance, line_up, odds
from rules.nightmares.battle.weapons import CHORES, CarriedWeapon, weapon_named, weapons_of
from rules.nightmares.effects.scars import QUARRY
from rules.nightmares.events import ActionTried, StanceChanged
from rules.nightmares.figures import adjacent_foes, afflict, distance, figures, foes
from rules.nightmares.moments import Doing
from rules.nightmares.refusals import Hindered, Unsuitable
from rules.nightmares.state import HUNTER, PRONE, Phase, Play
from rules.nightmares.topics import JOIN, agrees

_CALLING_RANGE = 8
_OUTCOMES = {
    "miss": text_key("nightmares.odds-miss"),
    "blocked": text_key("nightmares.odds-blocked"),
    "through": text_key("nightmares.odds-through"),
}


def _simple_roll(hunter: Piece, action: str) -> Doing:
    return doing(hunter, ACTION, UNCHAINED, action)


def _attempt(context: Play, hunter: Piece, action: str, dice: Sequence[int]) -> bool:
    situation = _simple_roll(hunter, action)
    roll = roll_dice(context, action, situation, dice, context.tally("action", situation))
    context.emit(ActionTried(piece=hunter.ref, action=action, roll=roll))
    return roll.success


@dataclass
class _RankedChoice(ChoiceParameter):
    """A choice whose options are ranked only when the player has not named one."""

    ranked: Callable[[Arguments], list[CarriedWeapon]]

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion(arm.key, arm.name) for arm in self.ranked(arguments)]


class Hit(HunterAction):
    verb = "hit"
    aliases: ClassVar[tuple[str, ...]] = ("attack", "shoot", "strike")
    in_melee = keeps_aim = True

    def parameters(self) -> Sequence[Parameter]:
        targets = nearest_first(self.actor, foes(self.world, self.actor))
        names = {arm.key: arm.name for arm in weapons_of(self.world, self.actor)}
        return [
            PieceParameter("target", self.world, self.actor, targets, require=self._is_fair_game),
            _RankedChoice(
                "weapon", names, self._best_weapons, keywords=("with", "using"), automatic=True, require=self._can_use
            ),
            self.die(),
        ]

    def aimed_at(self, enemy: Piece, arguments: Arguments) -> Mapping[str, str]:
        return {"target": enemy.handle}

    def _is_fair_game(self, target: Piece, arguments: Arguments) -> None:
        bloodlust = self.world.forbidder("switch-target", self.actor)
        quarry = self.state.pieces.get(str(bloodlust.effect.memory.get(QUARRY))) if bloodlust else None
        if bloodlust and quarry and quarry.id != target.id and quarry.position and self._within_reach(quarry):
            raise Forbidden(self.actor.name, text_key("nightmares.leave", name=quarry.name), bloodlust.name)

    def _within_reach(self, quarry: Piece) -> bool:
        engaged = adjacent_foes(self.world, self.actor)
        return any(foe.id == quarry.id for foe in engaged) if engaged else sees(self.world, self.actor, quarry.body)

    def _best_weapons(self, arguments: Arguments) -> list[CarriedWeapon]:
        """The actor's weapons, the likeliest to do harm first. Failing that a ranged one, whose refusal says most."""
        target, die = arguments.piece("target"), max(reaction_dice(self.world, self.actor) or dice_left(self.actor))

        def merit(arm: CarriedWeapon) -> tuple[float, float]:
            with suppress(Refusal):
                if not arm.weapon.blast:
                    strike = line_up(self.world, self.actor, target, arm)
                    return (0 if friends_at_risk(self.world, strike) else 1 + harm_chance(self.world, strike, die)), 0
            return -1, 0 if arm.weapon.blast else arm.weapon.range

        return sorted(weapons_of(self.world, self.actor), key=merit, reverse=True)

    def _can_use(self, key: str, arguments: Arguments) -> None:
        arm, target = weapon_named(self.world, self.actor, key), arguments.piece("target")
        if arm.weapon.blast:
            throw_bonus(self.world, self.actor, target.body.position, key, arm.weapon.range)
        else:
            line_up(self.world, self.actor, target, arm)

    def arm(self, arguments: Arguments) -> CarriedWeapon:
        return weapon_named(self.world, self.actor, arguments.word("weapon"))

    def strike(self, arguments: Arguments) -> Strike:
        return line_up(self.world, self.actor, arguments.piece("target"), self.arm(arguments))

    def forecast(self, arguments: Arguments) -> Forecast:
        world, actor, arm, target = self.world, self.actor, self.arm(arguments), arguments.piece("target")
        if arm.weapon.blast:
            bonus = throw_bonus(world, actor, target.body.position, arm.key, arm.weapon.range)
            odds_of_throw = self.odds_with(throwing(actor, arm.key), bonus, arguments)
            return self.with_friendly_fire_caution(
                odds_of_throw, under_blast(world, target.body.position.point, arm.weapon.blast)
            )
        strike = self.strike(arguments)
        chances, friends = odds(world, strike, sides(arguments)), friends_at_risk(world, strike)
        return Forecast(
            distance=None if touching(actor.body, target.body) else distance(actor, target),
            chance=float(1 - chances["miss"]),
            roll=strike.bonus(world),
            outcomes=tuple((_OUTCOMES[name], float(chance)) for name, chance in chances.items()),
            caution="hopeless" if chances["miss"] == 1 else "friends" if friends else None,
            endangers=tuple(friend.name for friend in friends),
        )

    def act(self, context: Play, arguments: Arguments) -> None:
        arm = self.arm(arguments)
        if arm.weapon.blast:
            throw_weapon(context, self.actor, arm, arguments.piece("target").body.position, rolled(arguments))
        else:
            how = "overwatch" if context.state.phase == Phase.SPAWN else ""
            attack(context, self.strike(arguments), rolled(arguments), how)


class Concentrate(Hit):
    verb = "concentrate"
    aliases = ("concentrate-fire", "focus")
    in_melee = keeps_aim = False

    def _can_use(self, key: str, arguments: Arguments) -> None:
        arm, target = weapon_named(self.world, self.actor, key), arguments.piece("target")
        if arm.weapon.template:
            raise Unsuitable(arm.name, "template")
        line_up(self.world, self.actor, target, arm)
        if not self._helpers(target):
            raise Unsuitable(target.name, "no-helpers")

    def _helpers(self, target: Piece) -> list[Piece]:
        world, caller = self.world, self.actor
        friends = [each for each in figures(world, HUNTER) if caller.is_ally_of(each) and dice_left(each)]
        return [
            each
            for each in friends
            if within(distance(caller, each), _CALLING_RANGE)
            and PRONE not in each.statuses
            and not (adjacent_foes(world, each) or world.forbidder(self.verb, each))
            and best_strike(world, each, target, dice_left(each)[-1])
        ]

    def forecast(self, arguments: Arguments) -> Forecast:
        return self.odds(_simple_roll(self.actor, self.verb), "action", arguments)

    def act(self, context: Play, arguments: Arguments) -> None:
        target, spent = arguments.piece("target"), [sides(arguments)]
        if not _attempt(context, self.actor, self.verb, rolled(arguments)):
            return
        for helper in self._helpers(target):
            if agrees(context, helper, JOIN, target.name):
                spent.append(dice_left(helper)[-1])
                lose_dice(helper, spent[-1:])
                context.emit(StanceChanged(piece=helper.ref, stance="joins"))
        attack(
            context,
            self.strike(arguments).modified(text_key("nightmares.together"), len(spent), -len(spent)),
            [max(spent)],
        )


class Aim(HunterAction):
    verb = "aim"
    pays_with = CHEAPEST_FIRST
    in_melee = True

    def check(self) -> None:
        super().check()
        if self.actor.effect(AIMING):
            raise Hindered(self.actor.name, AIMING)
        if len(dice_left(self.actor)) == 1 and not reaction_dice(self.world, self.actor):
            raise Hindered(self.actor.name, "two-dice")

    def parameters(self) -> Sequence[Parameter]:
        return [payment(self.world, self.actor, self.pays_with, alone=True)]

    def forecast(self, arguments: Arguments) -> Forecast:
        return self.odds(_simple_roll(self.actor, self.verb), "action", arguments)

    def act(self, context: Play, arguments: Arguments) -> None:
        if _attempt(context, self.actor, self.verb, rolled(arguments)):
            afflict(context, self.actor, AIMING)


class Reload(HunterAction):
    verb = "reload"
    aliases = ("clear", "unjam")
    pays_with = (FREE, BONUS, *CHEAPEST_FIRST)
    in_melee = while_prone = True

    def check(self) -> None:
        if not self._empty():
            raise Hindered(self.actor.name, "loaded")
        super().check()

    def _empty(self) -> dict[str, str]:
        return {arm.key: arm.name for arm in weapons_of(self.world, self.actor) if arm.chores}

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("weapon", self._empty(), automatic=True), self.die()]

    def forecast(self, arguments: Arguments) -> Forecast:
        return self.odds(interacting(self.actor, self.verb), "interact", arguments)

    def act(self, context: Play, arguments: Arguments) -> None:
        arm, die = weapon_named(context, self.actor, arguments.word("weapon")), arguments.word(DIE)
        if arm.effect and (die == FREE or interact(context, self.actor, self.verb, die, arm.name)):
            arm.effect.memory[CHORES] = arm.chores - 1
            context.emit(StanceChanged(piece=self.actor.ref, stance="cleared" if arm.chores else "reloaded"))
