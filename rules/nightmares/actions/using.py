"""Using an item, and throwing one."""

from collections.abc import Mapping, Sequence

from rules.core.content.entries import Entry
from rules.core.geometry.space import Position, touching
from rules.core.model.tally import Tally
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter
from rules.core.offers.place_parameters import SpotParameter
from rules.core.state.pieces import Piece
from rules.nightmares.actions.base import AIMING, INTERACT_DICE, HunterAction, rolled
from rules.nightmares.actions.payment import DIE, keywords, payable
from rules.nightmares.battle.action_dice import FREE, holds
from rules.nightmares.battle.attacks import conclude, throw, throw_bonus, throw_weapon, throwing
from rules.nightmares.battle.mission import interact, interacting
from rules.nightmares.battle.recipients import OWN_PHASE, recipients
from rules.nightmares.battle.sight import under_blast
from rules.nightmares.battle.weapons import CarriedWeapon, weapons_of
from rules.nightmares.events import ItemUsed
from rules.nightmares.figures import adjacent_foes, distance, relieve
from rules.nightmares.moments import Brewing, Unleash
from rules.nightmares.profiles import ITEMS, SATCHEL, Item
from rules.nightmares.refusals import Hindered, NotInContact, Unsuitable
from rules.nightmares.state import Play, View

_NOTHING = "nothing"


def usable_items(world: View, hunter: Piece) -> dict[str, Item]:
    carried = [held.entry.id for held in world.effects_on(hunter) if held.entry.kind in ITEMS]
    return {item: profile for item in carried if (profile := world.content.profile(item, Item)).on}


def _use_up(context: Play, user: Piece, entry: Entry, other: Piece | None, place: Position | None) -> None:
    if effect := user.effect(entry.id):
        user.effects.remove(effect)
    strength = context.announce(Brewing(piece=user)).strength if entry.kind in SATCHEL else 1
    blast = context.content.profile(entry.id, Item).blast
    if strength:
        context.invoke(entry.id, Unleash(piece=user, other=other, position=place, strength=strength, blast=blast))


class Use(HunterAction):
    """Using an item.

    On oneself in place of the Free Move. On an ally, or put down at one's feet, it takes an Interact.
    """

    verb = "use"
    aliases = ("drink", "give", "plant")
    pays_with = ()
    in_melee = while_prone = keeps_aim = True
    declares = "item"

    def _item(self, arguments: Arguments) -> Item:
        return self.world.content.profile(arguments.word("item"), Item)

    def parameters(self) -> Sequence[Parameter]:
        world, actor = self.world, self.actor
        items = [key for key, item in usable_items(world, actor).items() if item.on != "place" or item.placed]
        return [
            ChoiceParameter("item", {key: world.content[key].name for key in items}, require=self._has_a_use),
            PieceParameter(
                "target", world, actor, self._targets, keywords=("on",), automatic=True, require=self._is_by
            ),
            ChoiceParameter(DIE, self._payments, keywords=keywords(free=holds(actor, FREE)), automatic=True),
        ]

    def check_as_reaction(self, arguments: Arguments) -> None:
        if self._item(arguments).on in OWN_PHASE:
            raise Unsuitable(self.world.content[arguments.word("item")].name, "own-phase")

    def _has_a_use(self, key: str, arguments: Arguments) -> None:
        item, engaged = self.world.content.profile(key, Item), len(adjacent_foes(self.world, self.actor))
        if item.escapes and not 0 < engaged <= item.escapes:
            raise Unsuitable(self.world.content[key].name, "too-many" if engaged else "no-melee")

    def _targets(self, arguments: Arguments) -> list[Piece]:
        kind = self._item(arguments).on
        return recipients(self.world, self.actor, "self" if kind in (None, "place") else kind)

    def _is_by(self, target: Piece, arguments: Arguments) -> None:
        actor = self.actor
        if not touching(actor.body, target.body):
            raise NotInContact(actor.name, target.name, distance(actor, target))
        if not self._is_personal(target, arguments) and adjacent_foes(self.world, actor):
            raise Hindered(actor.name, "engaged")

    def _is_personal(self, target: Piece, arguments: Arguments) -> bool:
        return target.id == self.actor.id and not self._item(arguments).placed

    def _payments(self, arguments: Arguments) -> dict[str, str]:
        if self._item(arguments).instant:
            return {_NOTHING: _NOTHING}
        keys = (FREE, *INTERACT_DICE) if self._is_personal(arguments.piece("target"), arguments) else INTERACT_DICE
        return payable(self.world, self.actor, keys)

    def forecast(self, arguments: Arguments) -> Forecast:
        chancy = arguments[DIE] != _NOTHING
        return self.odds(interacting(self.actor, self.verb), "interact", arguments) if chancy else Forecast()

    def act(self, context: Play, arguments: Arguments) -> None:
        actor, target, die = self.actor, arguments.piece("target"), arguments.word(DIE)
        entry = context.content[arguments.word("item")]
        if die != _NOTHING:
            relieve(context, actor, AIMING)
        if die in (FREE, _NOTHING) or interact(context, actor, self.verb, die, entry.name):
            other = target.ref if target.id != actor.id else None
            context.emit(ItemUsed(piece=actor.ref, item=entry.name, on=other.name if other else "", at=other))
            _use_up(context, actor, entry, target, actor.position)


class Throw(HunterAction):
    verb = "throw"
    aliases = ("lob",)
    keeps_aim = True
    declares = "item"

    def _grenades(self) -> dict[str, CarriedWeapon]:
        return {arm.key: arm for arm in weapons_of(self.world, self.actor) if arm.weapon.blast}

    def parameters(self) -> Sequence[Parameter]:
        world, actor = self.world, self.actor
        things = {key: arm.name for key, arm in self._grenades().items()}
        things |= {
            key: world.content[key].name for key, item in usable_items(world, actor).items() if item.on == "place"
        }
        return [
            ChoiceParameter("item", things),
            SpotParameter("target", world, actor, keywords=("at",), require=self._in_range),
            self.die(),
        ]

    def aimed_at(self, enemy: Piece, arguments: Arguments) -> Mapping[str, str]:
        return {"target": enemy.handle}

    def _in_range(self, place: Position, arguments: Arguments) -> None:
        self._bonus(place, arguments)

    def _bonus(self, place: Position, arguments: Arguments) -> Tally:
        arm = self._grenades().get(arguments.word("item"))
        return throw_bonus(self.world, self.actor, place, arm.key if arm else None, arm.weapon.range if arm else 0)

    def forecast(self, arguments: Arguments) -> Forecast:
        place, arm = arguments.position("target"), self._grenades().get(arguments.word("item"))
        odds = self.odds_with(throwing(self.actor), self._bonus(place, arguments), arguments)
        return self.with_friendly_fire_caution(
            odds, under_blast(self.world, place.point, arm.weapon.blast) if arm else []
        )

    def act(self, context: Play, arguments: Arguments) -> None:
        actor, place, key = self.actor, arguments.position("target"), arguments.word("item")
        if arm := self._grenades().get(key):
            throw_weapon(context, actor, arm, place, rolled(arguments))
            return
        entry, bonus = context.content[key], self._bonus(place, arguments)
        landing, roll = throw(context, throwing(actor), entry.name, place, rolled(arguments), bonus)
        conclude(context, throwing(actor), roll)
        _use_up(context, actor, entry, None, landing)
