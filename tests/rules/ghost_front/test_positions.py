"""The automatic player judges places by range first, and traces sight from few. It must still find the best."""

from random import Random

import pytest

from rules.core.geometry.space import at, bearing, offset
from rules.ghost_front.player import positions
from tests.support.ghost_front.field import LONG, SHORT, Field

MERITS = {
    "long": lambda *who: positions.to_fire(*who, LONG),
    "short": lambda *who: positions.to_fire(*who, SHORT),
    "waiting": lambda *who: positions.to_stand_by(*who, trapping=False),
    "trapping": lambda *who: positions.to_stand_by(*who, trapping=True),
    "harpoon": positions.to_harpoon,
}


@pytest.mark.parametrize("purpose", MERITS)
@pytest.mark.parametrize("seed", range(6))
def test_the_place_chosen_is_the_best_of_every_walk(purpose, seed):
    rng, field = Random(seed), Field().without("Bob", "Cal", "Dee").put("Wisp", 15, 3).put("Ann", 15, 11 + 2 * seed)
    for _ in range(6):
        field.terrain("cover", (rng.uniform(9, 21), rng.uniform(5, 15)), (2, 1))
    world, ann = field.play.world, field["Ann"]
    merit, start = MERITS[purpose](world, ann, field["Wisp"]), field.point("Ann")
    back = bearing(field.point("Wisp"), start)
    ends = [at(*offset(start, back + 22.5 * way, reach)) for reach in (5.95, 2.95) for way in range(16)]
    scores = {f"toward {end.x:g},{end.y:g}": merit.of(ann.body.moved_to(end)) for end in ends}
    scores[""] = None if (here := merit.of(ann.body)) is None else here + 0.5
    best = max((score for score in scores.values() if score is not None), default=None)
    assert scores.get(positions.best_place(world, ann, merit)) == best
