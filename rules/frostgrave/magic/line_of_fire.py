"""Whom the shooting attack of a spell or item could hit."""

import math

from rules.core.content.entries import Entry
from rules.core.geometry.sight import bodies_between, sight_blocker
from rules.core.geometry.space import Body, gap
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import brawl, can_see, confirm_endangering, confirm_targeting, near
from rules.frostgrave.figures import figures
from rules.frostgrave.moments import Invocation
from rules.frostgrave.profiles import Aimed
from rules.frostgrave.state import Play, View

_AT_ONE_FIGURE = ("bolt", "hurl-comet", "sound-wave")
"""The reactions that shoot at a figure, and so at anyone in its combat."""


def caught(view: View, centre: Body, radius: float) -> list[Piece]:
    """The figures that a burst reaches: within its radius, and not behind a wall."""
    origin = centre._replace(height=centre.height or 1)
    return [piece for piece in near(view, centre, radius) if not sight_blocker(view.board, origin, piece.body)]


def blast_centre(invocation: Invocation) -> Body:
    return invocation.other.body if invocation.other else Body(invocation.spot, 0, 1)


def lined_up(view: View, invocation: Invocation) -> list[Piece]:
    """The figures in sight on the line from the user to the chosen place, nearest first. It goes no further."""
    user, start, end = invocation.user, invocation.user.body, invocation.user.body.moved_to(invocation.spot)

    def is_on_it(body: Body) -> bool:
        over_the_end = math.dist(body.position.point, end.position.point) < body.radius
        return bool(bodies_between(start, end, [body])) or (over_the_end and gap(body, end) < body.height)

    lined = [piece for piece in figures(view) if piece.id != user.id and is_on_it(piece.body)]
    return sorted((piece for piece in lined if can_see(view, user, piece)), key=lambda piece: gap(start, piece.body))


def may_stray(entry: Entry) -> bool:
    return any(clause.do in _AT_ONE_FIGURE for clause in entry.react)


def bystanders(view: View, invocation: Invocation) -> list[Piece]:
    """The figures that an invocation could hit without being aimed at them."""
    entry = view.content[invocation.entry]
    found = brawl(view, invocation.target) if may_stray(entry) else []
    for clause in entry.react:
        if clause.do == "blast" and isinstance(radius := clause.args["radius"], int | float):
            found += caught(view, blast_centre(invocation), radius)
        elif clause.do == "beam":
            found += lined_up(view, invocation)
    return [piece for piece in found if piece.id not in (invocation.target.id, invocation.user.id)]


def friends_at_risk(view: View, invocation: Invocation, profile: Aimed) -> tuple[str, ...]:
    """The names of those on the user's own side whom an invocation could harm, aimed at or not."""
    user, found = invocation.user, bystanders(view, invocation)
    if profile.tactic in ("harm", "blast") and invocation.other:
        found.insert(0, invocation.other)
    for clause in view.content[invocation.entry].react:
        if clause.do in ("burst", "quake") and isinstance(radius := clause.args["radius"], int | float):
            found += [piece for piece in caught(view, user.body, radius) if piece.id != user.id]
    return tuple(dict.fromkeys(piece.name for piece in found if piece.team == user.team))


def confirm_all_targets(play: Play, invocation: Invocation, how: str = "") -> bool:
    """Whether the user goes through with it, for all whom it singles out or puts at risk."""
    user, targets = invocation.user, filter(None, (invocation.other, invocation.partner))
    if not all(confirm_targeting(play, user, each, how) for each in targets):
        return False
    return (
        not user.position
        or invocation.target.out is not None
        or confirm_endangering(play, user, bystanders(play, invocation))
    )
