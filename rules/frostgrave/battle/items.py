"""Using up a potion or one use of an item, and losing a weapon."""

from rules.core.content.entries import Content, Entry
from rules.core.state.pieces import Piece
from rules.frostgrave.events import ItemUsed, Noted
from rules.frostgrave.figures import PACK
from rules.frostgrave.moments import Invoked, Used
from rules.frostgrave.profiles import AbilityProfile, ItemProfile
from rules.frostgrave.state import Play, View

NOCKED = "nocked"
"""The status of a figure whose next shot is with a magic arrow or bolt."""


def is_a_figure(entry: Entry) -> bool:
    return entry.kind in ("spellcaster", "soldier", "creature", "captain")


def use_profile(content: Content, entry_id: str) -> ItemProfile:
    """How an entry is aimed and used. A soldier or a creature has this under `use` in its profile."""
    entry = content[entry_id]
    if is_a_figure(entry):
        return ItemProfile.model_validate(entry.profile.get("use") or {})
    return content.profile(entry_id, ItemProfile if entry.kind in ("item", "potion") else AbilityProfile)


def use_item(play: Play, invocation: Invoked, target_name: str = "") -> None:
    user, entry = invocation.user, play.content[invocation.entry]
    used = None
    if entry.kind == "potion":
        user.counters[PACK + entry.id] -= 1
    elif copies := [held for held in play.effects_on(user) if held.entry.id == entry.id and not held.exhausted]:
        used = copies[0].effect
        used.spent += 1
    at = invocation.other.ref if invocation.other else None
    play.emit(ItemUsed(piece=user.ref, item=entry.name, target=target_name, at=at))
    if use_profile(play.content, entry.id).ammunition:
        user.set_status(NOCKED)
    play.invoke(entry.id, invocation, used)
    play.announce(Used(**vars(invocation)))


def magic_ammunition(view: View, piece: Piece) -> list[str]:
    """The magic arrows and bolts that a figure has left."""
    items = [held.entry.id for held in view.effects_on(piece) if held.entry.kind == "item" and not held.exhausted]
    return [item for item in items if view.content.profile(item, ItemProfile).ammunition]


def destroy_weapon(play: Play, piece: Piece, weapon: str) -> None:
    """Destroy one copy of a weapon, with any spell that was on it."""
    broken = piece.effect(weapon)
    piece.effects = [effect for effect in piece.effects if effect is not broken and effect.slot != weapon]
    play.emit(Noted(what="weapon-lost", piece=piece.ref, detail=play.content[weapon].name))
