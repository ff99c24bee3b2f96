"""Whom the shooting attack of a spell or item could hit."""

import math

from rules.core.geometry.sight import bodies_between, sight_blocker
from rules.core.geometry.space import Body, gap
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import can_see, near
from rules.frostgrave.figures import figures
from rules.frostgrave.moments import Invocation
from rules.frostgrave.state import View


def caught(view: View, centre: Body, radius: float) -> list[Piece]:
    """The figures that a burst reaches: within its radius, and not behind a wall."""
    origin = centre._replace(height=centre.height or 1)
    return [piece for piece in near(view, centre, radius) if not sight_blocker(view.board, origin, piece.body)]


def lined_up(view: View, invocation: Invocation) -> list[Piece]:
    """The figures in sight on the line from the user to the chosen place, nearest first. It goes no further."""
    user, start, end = invocation.user, invocation.user.body, invocation.user.body.moved_to(invocation.spot)

    def is_on_it(body: Body) -> bool:
        over_the_end = math.dist(body.position.point, end.position.point) < body.radius
        return bool(bodies_between(start, end, [body])) or (over_the_end and gap(body, end) < body.height)

    lined = [piece for piece in figures(view) if piece.id != user.id and is_on_it(piece.body)]
    return sorted((piece for piece in lined if can_see(view, user, piece)), key=lambda piece: gap(start, piece.body))
