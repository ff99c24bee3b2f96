"""Whom a spell or an item can be used on."""

from collections.abc import Callable

from rules.core.context.world import nearest_first
from rules.core.state.pieces import Piece
from rules.nightmares.figures import foes, is_up, wounds
from rules.nightmares.profiles import Recipient
from rules.nightmares.state import ACTED, HUNTER, View

OWN_PHASE: tuple[Recipient, ...] = ("ready", "acted")
"""What is used on these gives actions, and so is of use only in the Hunters' phase."""
_FITS: dict[Recipient, Callable[[View, Piece, Piece], bool]] = {
    "self": lambda world, user, hunter: hunter.id == user.id,
    "hunter": lambda world, user, hunter: is_up(hunter),
    "ally": lambda world, user, hunter: is_up(hunter) and hunter.id != user.id,
    "ready": lambda world, user, hunter: is_up(hunter) and ACTED not in hunter.statuses,
    "acted": lambda world, user, hunter: (
        is_up(hunter) and ACTED in hunter.statuses and not hunter.effect("second-wind")
    ),
    "wounded": lambda world, user, hunter: is_up(hunter) and wounds(world, hunter) > 0,
    "fallen": lambda world, user, hunter: not is_up(hunter),
}


def recipients(world: View, user: Piece, kind: Recipient) -> list[Piece]:
    """The figures that a spell or item of this kind can be used on, nearest first, at any range."""
    if kind == "foe":
        return nearest_first(user, foes(world, user))
    fitting = [each for each in world.on_board(HUNTER) if each.team == user.team and _FITS[kind](world, user, each)]
    return nearest_first(user, sorted(fitting, key=lambda hunter: hunter.id != user.id))
