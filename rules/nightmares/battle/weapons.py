"""The weapons that a figure can fight with."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.content.entries import Content
from rules.core.context.cached_world import remembered_for_each_piece
from rules.core.model.text_keys import text_key
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.nightmares.battle.effect_memory import recalled_count
from rules.nightmares.profiles import Weapon
from rules.nightmares.state import HUNTER, View

TEARDROP_LENGTH, TEARDROP_WIDTH = 8, 3
CHORES = "chores"
"""In a weapon's memory: how many times it must be cleared or reloaded before it works again."""


class CarriedWeapon(NamedTuple):
    """A weapon as one figure carries it. `key` tells two of a kind apart, and is the slot of the weapon's keywords."""

    key: str
    name: str
    weapon: Weapon
    effect: Effect | None = None

    @property
    def chores(self) -> int:
        return recalled_count(self.effect, CHORES) if self.effect else 0


UNARMED = "unarmed"
CLAWS = CarriedWeapon("claws", "", Weapon(slots=0))
_GRANTED = {
    "shoot": ("shot", text_key("nightmares.flurry"), Weapon(slots=0, range=12)),
    "spew": ("spew", text_key("nightmares.spew"), Weapon(slots=0, range=TEARDROP_LENGTH, spray=True)),
}


def bare_hands(content: Content) -> CarriedWeapon:
    return CarriedWeapon(UNARMED, content.word("nightmares.bare-hands"), CLAWS.weapon)


@remembered_for_each_piece
def weapons_of(world: View, piece: Piece) -> Sequence[CarriedWeapon]:
    if piece.kind != HUNTER:
        granted = [arm for flag, arm in _GRANTED.items() if world.has(piece, flag)]
        return [CLAWS, *(CarriedWeapon(key, world.content.worded(name), weapon) for key, name, weapon in granted)]
    carried = [effect for effect in piece.effects if not effect.inline and _is_weapon(world.content, effect)]
    return [*(_arm(world.content, effect) for effect in carried), bare_hands(world.content)]


def weapon_named(world: View, piece: Piece, key: str) -> CarriedWeapon:
    return next(arm for arm in weapons_of(world, piece) if arm.key == key)


def give_weapon(content: Content, piece: Piece, weapon_id: str, honed: int = 0) -> None:
    taken = {effect.slot for effect in piece.effects}
    keys = (weapon_id, *(f"{weapon_id}-{number}" for number in range(2, len(taken) + 3)))
    key = next(key for key in keys if key not in taken)
    piece.effects.append(Effect(definition=weapon_id, slot=key, memory={"honed": honed} if honed else {}))
    piece.effects += [Effect(definition=word, slot=key) for word in content.profile(weapon_id, Weapon).keywords]


def mount_loose_weapons(content: Content, piece: Piece) -> None:
    """Give a slot and its keywords to each weapon that a GM has handed over as a bare effect."""
    for effect in [each for each in piece.effects if not each.inline and not each.slot and _is_weapon(content, each)]:
        piece.effects.remove(effect)
        give_weapon(content, piece, effect.definition)


def discard_weapon(piece: Piece, arm: CarriedWeapon) -> None:
    piece.effects = [effect for effect in piece.effects if effect.slot != arm.key]


def _is_weapon(content: Content, effect: Effect) -> bool:
    return content[effect.definition].kind == "weapon"


def _arm(content: Content, effect: Effect) -> CarriedWeapon:
    weapon = content.profile(effect.definition, Weapon)
    if honed := recalled_count(effect, "honed"):
        weapon = weapon.model_copy(update={"damage": weapon.damage + honed})
    key = effect.slot or effect.definition
    name = content[effect.definition].name + key.removeprefix(effect.definition).replace("-", " ")
    return CarriedWeapon(key, name, weapon, effect)
