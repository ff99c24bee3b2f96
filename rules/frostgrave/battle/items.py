"""Using up a potion or one use of an item."""

from rules.core.state.pieces import Piece
from rules.frostgrave.events import ItemUsed
from rules.frostgrave.figures import PACK
from rules.frostgrave.moments import Invoked
from rules.frostgrave.profiles import ItemProfile
from rules.frostgrave.state import Play, View

NOCKED = "nocked"
"""The status of a figure whose next shot is with a magic arrow or bolt."""


def use_item(play: Play, invocation: Invoked, target_name: str = "") -> None:
    user, entry = invocation.user, play.content[invocation.entry]
    if entry.kind == "potion":
        user.counters[PACK + entry.id] -= 1
    elif copies := [held for held in play.effects_on(user) if held.entry.id == entry.id and not held.exhausted]:
        copies[0].effect.spent += 1
    at = invocation.other.ref if invocation.other else None
    play.emit(ItemUsed(piece=user.ref, item=entry.name, target=target_name, at=at))
    if play.content.profile(entry.id, ItemProfile).ammunition:
        user.set_status(NOCKED)
    play.invoke(entry.id, invocation)


def magic_ammunition(view: View, piece: Piece) -> list[str]:
    """The magic arrows and bolts that a figure has left."""
    items = [held.entry.id for held in view.effects_on(piece) if held.entry.kind == "item" and not held.exhausted]
    return [item for item in items if view.content.profile(item, ItemProfile).ammunition]
