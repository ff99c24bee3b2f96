"""Seeing what terrain hides from other figures."""

from rules.core.content.clauses import Modify, Permit
from rules.core.effects.moments import Moment
from rules.core.geometry.board import Tag
from rules.core.geometry.sight import sight, sight_blocker
from rules.core.geometry.space import Body, at, bearing, offset
from rules.frostgrave.state import View

_KEEN = ("value eye-height", "value peek", "value see-through")


def sees_past(view: View, about: Moment, eye: Body, target: Body) -> bool:
    """Whether a looker sees a target although its plain line of sight is blocked."""
    if view.has(about, "senses"):
        return True
    if not view.remembered(sees_past, lambda: _anyone_is_keen(view)):
        return False
    height, aside, layers = (view.value(name, about) for name in ("eye-height", "peek", "see-through"))
    vapour = [each.id for each in view.board.terrain if Tag.SOLID not in each.tags and Tag.OPAQUE in each.tags]
    clear = vapour if view.has(about, "sees-through-fog") else []
    eyes = [eye._replace(height=eye.height + height)]
    for turn in (90, -90) if aside else ():
        point = offset(eye.position.point, bearing(eye.position.point, target.position.point) + turn, aside)
        leaning = eyes[0].moved_to(at(*point, eye.position.z))
        eyes += [] if sight_blocker(view.board, eye, leaning) else [leaning]
    return any(_sees_through(view, each, target, [*clear], int(layers)) for each in eyes)


def _anyone_is_keen(view: View) -> bool:
    return any(view.clauses(each, Modify) for each in _KEEN) or bool(view.clauses("grants sees-through-fog", Permit))


def _sees_through(view: View, eye: Body, target: Body, ignored: list[str], layers: int) -> bool:
    for _ in range(layers + 1):
        if (blocker := sight(view.board, eye, target, ignore=ignored).blocker) is None:
            return True
        ignored.append(blocker.id)
    return False
