"""Spells, and the Odd Touches of those who have come back."""

from collections.abc import Mapping, Sequence

from rules.core.geometry.place_refusals import NoRoomAtPlace
from rules.core.geometry.shapes import overlaps
from rules.core.geometry.space import Body, Position
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import ChoiceParameter, NumberParameter, Parameter, PieceParameter
from rules.core.offers.place_parameters import SpotParameter
from rules.core.offers.refusals import Forbidden
from rules.core.state.pieces import Piece
from rules.nightmares.actions.base import DependentParameter, HunterAction, rolled
from rules.nightmares.battle.action_dice import dice_left, lose_dice
from rules.nightmares.battle.casting import barrier_outline, cast, casting, known_spells
from rules.nightmares.battle.movement import mover_for
from rules.nightmares.battle.recipients import OWN_PHASE, recipients
from rules.nightmares.battle.sight import UNLIMITED, require_sight, under_teardrop
from rules.nightmares.events import ItemUsed
from rules.nightmares.figures import afflict, figures, wounds
from rules.nightmares.moments import Unleash
from rules.nightmares.profiles import OddTouchProfile, Spell
from rules.nightmares.refusals import Hindered, ShortOf, Unsuitable
from rules.nightmares.state import ACTING, CHARGES, Play

_TOUCH_DICE = 2
_WALLS_SUGGESTED = 3


def _wall_against(foe: Piece) -> str:
    return f"1.5 toward {typed_name(foe)}"


class Cast(HunterAction):
    verb = "cast"
    in_melee = True
    declares = "spell"

    def check(self) -> None:
        if not self.actor.counters.get(CHARGES):
            raise Hindered(self.actor.name, "no-charges" if CHARGES in self.actor.stats else "no-relic")
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        spells = {spell.id: spell.name for spell in known_spells(self.world, self.actor)}
        return [
            ChoiceParameter("spell", spells, require=self._can_cast),
            DependentParameter("target", self._target, keywords=("on", "at")),
            NumberParameter("weight", self._weights, automatic=True),
            self.die(),
        ]

    def aimed_at(self, enemy: Piece, arguments: Arguments) -> Mapping[str, str]:
        kind = self._spell(arguments).on if "spell" in arguments else None
        return {"target": {"foe": enemy.handle, "place": _wall_against(enemy)}.get(kind or "", "")}

    def check_as_reaction(self, arguments: Arguments) -> None:
        if self._spell(arguments).on in OWN_PHASE:
            raise Unsuitable(self.world.content[arguments.word("spell")].name, "own-phase")

    def _spell(self, arguments: Arguments) -> Spell:
        return self.world.content.profile(arguments.word("spell"), Spell)

    def _can_cast(self, key: str, arguments: Arguments) -> None:
        spell = self.world.content.profile(key, Spell)
        if secret := self.world.forbidder("attack-spell" if spell.on == "foe" else "other-spell", self.actor):
            raise Forbidden(
                self.actor.name, text_key("nightmares.cast", spell=self.world.content[key].name), secret.name
            )
        if spell.lightest > self.actor.counters[CHARGES]:
            raise ShortOf(CHARGES, self.actor.counters[CHARGES], spell.lightest)

    def _target(self, arguments: Arguments) -> Parameter:
        world, actor, kind = self.world, self.actor, self._spell(arguments).on
        if kind != "place":
            return PieceParameter("target", world, actor, recipients(world, actor, kind), require=self._can_reach)
        walls = [_wall_against(foe) for foe in recipients(world, actor, "foe")[:_WALLS_SUGGESTED]]
        return SpotParameter("target", world, actor, lambda _: walls, require=self._has_room)

    def _can_reach(self, target: Piece, arguments: Arguments) -> None:
        require_sight(self.world, self.actor, target.body, target.name, self._spell(arguments).range)

    def _has_room(self, place: Position, arguments: Arguments) -> None:
        square = self.world.board.square_name(place.point)
        require_sight(self.world, self.actor, Body(place, 0, self.actor.height), square, self._spell(arguments).range)
        if any(overlaps(barrier_outline(self.actor, place), piece.body) for piece in figures(self.world)):
            raise Unsuitable(square, "occupied")

    def _weights(self, arguments: Arguments) -> list[int]:
        """The spell's Weights, best first: the least, except that Heal takes what the Wounds need."""
        spell, target = self._spell(arguments), arguments["target"]
        wanted = wounds(self.world, target) if spell.on == "wounded" and isinstance(target, Piece) else 0
        weights = range(spell.lightest, min(spell.heaviest, self.actor.counters[CHARGES]) + 1)
        return sorted(weights, key=lambda weight: abs(weight - wanted))

    def forecast(self, arguments: Arguments) -> Forecast:
        odds, target = self.odds(casting(self.actor), "cast", arguments), arguments["target"]
        sprays = self._spell(arguments).teardrop and isinstance(target, Piece)
        caught = under_teardrop(self.world, self.actor, arguments.piece("target")) if sprays else []
        return self.with_friendly_fire_caution(odds, caught)

    def act(self, context: Play, arguments: Arguments) -> None:
        target = arguments.position("target") if self._spell(arguments).on == "place" else arguments.piece("target")
        spell = context.content[arguments.word("spell")]
        cast(context, self.actor, spell, target, arguments.number("weight"), rolled(arguments))


class OddTouch(HunterAction):
    """Using an Odd Touch: once in an Engagement, before anything else, for the two poorest dice."""

    verb = "touch"
    aliases = ("odd-touch",)
    in_melee = while_prone = True

    def _touches(self) -> dict[str, str]:
        held = self.world.effects_on(self.actor)
        return {
            each.entry.id: each.entry.name for each in held if each.entry.kind == "odd-touch" and not each.exhausted
        }

    def check(self) -> None:
        if not self._touches():
            raise Hindered(self.actor.name, "no-touch")
        if ACTING in self.actor.statuses:
            raise Hindered(self.actor.name, "begun")
        if len(dice_left(self.actor)) < _TOUCH_DICE:
            raise Hindered(self.actor.name, "two-dice")

    def _range(self, key: str) -> float:
        return self.world.content.profile(key, OddTouchProfile).range

    def parameters(self) -> Sequence[Parameter]:
        world, actor, touches = self.world, self.actor, self._touches()
        which = ChoiceParameter("power", touches, automatic=True)
        if not any(map(self._range, touches)):
            return [which]
        friends = recipients(world, actor, "hunter")
        return [
            which,
            PieceParameter("target", world, actor, friends, keywords=("on",), automatic=True, require=self._is_seen),
            DependentParameter("to", self._destination),
        ]

    def _is_seen(self, target: Piece, arguments: Arguments) -> None:
        require_sight(self.world, self.actor, target.body, target.name, UNLIMITED)

    def _destination(self, arguments: Arguments) -> Parameter:
        if not self._range(arguments.word("power")):
            return ChoiceParameter("to", {"here": "here"})
        return SpotParameter("to", self.world, arguments.piece("target"), require=self._can_land)

    def _can_land(self, place: Position, arguments: Arguments) -> None:
        traveller, square = arguments.piece("target"), self.world.board.square_name(place.point)
        reach = self._range(arguments.word("power")) - traveller.radius
        require_sight(self.world, traveller, Body(place, 0, traveller.height), square, reach)
        if not mover_for(self.world, traveller).can_stand(place):
            raise NoRoomAtPlace(square)

    def act(self, context: Play, arguments: Arguments) -> None:
        actor, key = self.actor, arguments.word("power")
        lose_dice(actor, dice_left(actor)[-_TOUCH_DICE:])
        context.spend(next(held for held in context.effects_on(actor) if held.entry.id == key))
        context.emit(ItemUsed(piece=actor.ref, item=context.content[key].name))
        afflict(context, actor, "lucid", this_turn=True)
        if self._range(key):
            moment = Unleash(piece=actor, other=arguments.piece("target"), position=arguments.position("to"))
        else:
            moment = Unleash(piece=actor)
        context.invoke(key, moment)
