"""Fury: a figure in one must go for the nearest enemy that it can see and that nobody else is fighting."""

from rules.core.context.world import nearest_first
from rules.core.geometry.path import Path
from rules.core.geometry.space import gap
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import can_see, may_target, opponents
from rules.frostgrave.figures import foes
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import View


def quarry(view: View, piece: Piece) -> Piece | None:
    if not view.has(piece, "furious") or opponents(view, piece):
        return None
    free = (foe for foe in nearest_first(piece, foes(view, piece)) if not opponents(view, foe))
    return next((foe for foe in free if may_target(view, piece, foe) and can_see(view, piece, foe)), None)


def check_calm(view: View, piece: Piece) -> None:
    if foe := quarry(view, piece):
        raise Unable(piece.name, "furious", foe.name)


def check_charge(view: View, piece: Piece, path: Path) -> None:
    foe = quarry(view, piece)
    if foe and gap(piece.body.moved_to(path.end), foe.body) > gap(piece.body, foe.body):
        raise Unable(piece.name, "furious", foe.name)
