"""A Special Action that a hunter might take, with what it is worth from any place."""

import math
from typing import NamedTuple

from rules.core.geometry.space import within
from rules.core.offers.intent import Intent
from rules.core.state.pieces import Piece
from rules.ghost_front.player.positions import Merit
from rules.ghost_front.player.viewpoint import Viewpoint


class Deed(NamedTuple):
    order: Intent
    merit: Merit
    keeps_lock: bool = True
    calm: bool = False
    """It may follow Hold Breath."""


def in_range(target: Piece, reach: float, worth: float) -> Merit:
    return Merit(target.body, lambda away: worth if within(away, reach) else None, worth, lambda _: 0)


def in_sight(view: Viewpoint, target: Piece, reach: float, worth: float) -> Merit:
    return in_range(target, reach, worth)._replace(penalty=lambda body: 0 if view.line(body, target).clear else None)


def anywhere(view: Viewpoint, worth: float) -> Merit:
    return in_range(view.hunter, math.inf, worth)
