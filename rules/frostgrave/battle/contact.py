"""Who is in combat with whom, and who can see and target whom. All of it is read from the board, never stored."""

from collections.abc import Iterable, Sequence
from functools import partial

from rules.core.context.cached_world import remembered_for_each_piece
from rules.core.effects.moments import Moment
from rules.core.geometry.sight import sight_blocker
from rules.core.geometry.space import Body, gap, within
from rules.core.model.refusals import NoSight, OutOfRange
from rules.core.model.text_keys import Text
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.keen_sight import sees_past
from rules.frostgrave.figures import FIGURES
from rules.frostgrave.moments import Endangering, Incoming, Targeting
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Play, View

CONTACT = 0.1
"""Bases this near count as touching."""
FURTHEST_SIGHT = 24


def near(view: View, body: Body, distance: float) -> list[Piece]:
    """The figures within a distance of a base or a point, including any that stands there."""
    (x, y), span = body.position.point, distance + body.radius + CONTACT
    return [
        piece
        for piece in view.state.pieces.values()
        if (at := piece.position)
        and abs(at.x - x) <= (reach := span + piece.radius)
        and abs(at.y - y) <= reach
        and piece.kind in FIGURES
        and within(gap(body, piece.body), distance)
    ]


@remembered_for_each_piece
def within_reach(view: View, piece: Piece) -> Sequence[Piece]:
    """The enemies that a figure could fight."""
    if piece.position is None:
        return []
    found = [other for other in near(view, piece.body, CONTACT) if other is not piece and piece.is_enemy_of(other)]
    return [other for other in found if not view.has(other, "aloof") and not view.has(piece, "aloof")]


def opponents(view: View, piece: Piece) -> list[Piece]:
    """The enemies that hold a figure in combat."""
    return [
        other for other in within_reach(view, piece) if not view.has(other, "inert") and not view.has(piece, "elusive")
    ]


def brawl(view: View, piece: Piece) -> list[Piece]:
    """Everyone in the same combat, starting with the figure itself."""
    found = [piece]
    for each in found:
        found += [other for other in opponents(view, each) if all(other is not known for known in found)]
    return found


def check_free(view: View, piece: Piece) -> None:
    if held_by := opponents(view, piece):
        raise Unable(piece.name, "in-combat", held_by[0].name)


def sight_limit(view: View, about: Moment) -> float:
    """How far `piece` can see, when it looks at `other` or at a place."""
    glowing = about.other is not None and view.has(about.other, "glowing")
    return FURTHEST_SIGHT if glowing else view.value("sight", about, FURTHEST_SIGHT)


def check_sight(view: View, looker: Piece, target: Piece | Body, name: Text, eye: Body | None = None) -> None:
    body = target.body if isinstance(target, Piece) else target
    about = Moment(piece=looker, other=target if isinstance(target, Piece) else None)
    eye = eye or looker.body
    check_range(eye, body, sight_limit(view, about), name)
    # A list asks this of each target again for every spell and weapon.
    blocker = view.remembered(("blocker", eye, body), partial(sight_blocker, view.board, eye, body))
    if blocker and not sees_past(view, about, eye, body):
        raise NoSight(name, blocker.name)


def can_see(view: View, looker: Piece, target: Piece) -> bool:
    try:
        check_sight(view, looker, target, target.name)
    except (NoSight, OutOfRange):
        return False
    return True


def check_range(origin: Body, target: Body, limit: float | None, name: Text) -> None:
    if limit is not None and not within(distance := gap(origin, target), limit):
        raise OutOfRange(name, distance, limit)


def may_target(view: View, piece: Piece, target: Piece) -> bool:
    return piece.id == target.id or not view.forbidder("target", Moment(piece=piece, other=target))


def check_targetable(view: View, piece: Piece, target: Piece) -> None:
    if piece.id != target.id and (held := view.forbidder("target", Moment(piece=piece, other=target))):
        raise Unable(target.name, "protected", held.name)


def confirm_targeting(play: Play, piece: Piece, target: Piece, how: str = "") -> bool:
    """Whether a figure goes through with singling out another. If not, it has not spent its action."""
    return not play.announce(Targeting(piece=piece, other=target, how=how)).cancelled


def check_may_endanger(view: View, piece: Piece, bystanders: Iterable[Piece]) -> None:
    for other in bystanders:
        if held := view.forbidder("endanger", Moment(piece=piece, other=other)):
            raise Unable(other.name, "not-to-be-risked", held.name)


def confirm_endangering(play: Play, piece: Piece, bystanders: Iterable[Piece]) -> bool:
    """As `confirm_targeting`, for those whom a shooting attack could hit besides its target."""
    return not any(play.announce(Endangering(piece=piece, other=other)).cancelled for other in bystanders)


def confirm_incoming(play: Play, attack: Incoming) -> Piece | None:
    """The figure that an attack is really rolled against, if any."""
    play.announce(attack)
    victim = attack.instead or attack.piece
    return None if attack.cancelled or victim is None or victim.out else victim
