"""Fury and other compulsions: a figure under one must close on the nearest thing of some sort that it can see.

In a fury that is any enemy whom nobody else is fighting. Otherwise it is any enemy or loose treasure token for which,
as `other`, the figure is granted `compelled`.
"""

from rules.core.content.clauses import Permit
from rules.core.context.world import nearest_first
from rules.core.effects.moments import Moment
from rules.core.geometry.path import Path
from rules.core.geometry.space import gap
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import CONTACT, can_see, may_target, opponents
from rules.frostgrave.battle.treasure import has_room
from rules.frostgrave.figures import TREASURE, foes
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import View


def quarry(view: View, piece: Piece) -> Piece | None:
    furious = view.has(piece, "furious")
    if not (furious or view.clauses("grants compelled", Permit, piece)) or opponents(view, piece):
        return None
    loot = view.on_board(TREASURE) if has_room(view, piece) else []
    lures = (
        each
        for each in nearest_first(piece, [*foes(view, piece), *loot])
        if (furious and each.side and not opponents(view, each))
        or view.has(Moment(piece=piece, other=each), "compelled")
    )
    found = next((each for each in lures if may_target(view, piece, each) and can_see(view, piece, each)), None)
    return None if found and not found.side and gap(piece.body, found.body) <= CONTACT else found


def _refusal(view: View, piece: Piece, foe: Piece) -> Unable:
    return Unable(piece.name, "furious" if view.has(piece, "furious") else "compelled", foe.name)


def check_calm(view: View, piece: Piece) -> None:
    if foe := quarry(view, piece):
        raise _refusal(view, piece, foe)


def check_charge(view: View, piece: Piece, path: Path) -> None:
    foe = quarry(view, piece)
    if foe and gap(piece.body.moved_to(path.end), foe.body) > gap(piece.body, foe.body):
        raise _refusal(view, piece, foe)
