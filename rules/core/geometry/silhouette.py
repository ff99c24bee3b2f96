"""How much of a figure some terrain hides from a looker."""

import math
from collections.abc import Iterator, Sequence

from rules.core.geometry.plane import spans
from rules.core.geometry.prism import Prism
from rules.core.geometry.sight import eye_height
from rules.core.geometry.space import Body, Point, bearing, offset

_STRIPS = 40
"""The silhouette is an upright rectangle, as wide as the base, and is measured in this many upright strips."""


def hidden_share(prisms: Sequence[Prism], looker: Body, target: Body) -> float:
    """From 0 to 1. What two pieces both hide counts once."""
    if not prisms or not target.height:
        return 0.0
    centre, feet = target.position.point, target.position.z
    across = bearing(looker.position.point, centre) + 90
    hidden = 0.0
    for index in range(_STRIPS):
        strip = offset(centre, across, target.radius * ((2 * index + 1) / _STRIPS - 1))
        reached = feet
        for low, high in sorted(shadow for prism in prisms for shadow in _shadows(prism, looker, strip)):
            high = min(high, feet + target.height)  # noqa: PLW2901
            hidden += max(0.0, high - max(low, reached))
            reached = max(reached, high)
    return round(hidden / _STRIPS / target.height, 4)


def _shadows(prism: Prism, looker: Body, strip: Point) -> Iterator[tuple[float, float]]:
    """The heights at this point between which a piece is in the looker's way."""
    eye = eye_height(looker)

    def cast(z: float, share: float) -> float:
        return eye + (z - eye) / share if share else math.copysign(math.inf, z - eye)

    for span in spans(prism.outline, looker.position.point, strip):
        yield min(cast(prism.base, share) for share in span), max(cast(prism.top, share) for share in span)
