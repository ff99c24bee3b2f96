"""What paths and sight cost, against one shapely line test. Run `python -m tests.benchmarks.geometry`.

`unseen` is `approach` on a board that the process has not met before.
"""

import random
from dataclasses import replace
from time import process_time

import shapely

from rules.core.geometry.mover import Mover
from rules.core.geometry.sight import sight
from tests.support.terrain import battlefield, figure, ruined_city


def crowd(board, count, rng):
    bodies = []
    while len(bodies) < count:
        spot = rng.choice(board.surfaces((rng.uniform(1, board.width - 1), rng.uniform(1, board.depth - 1))))
        body = figure(*spot.point, spot.z, spot.surface)
        if Mover(board, body, 0, obstacles=bodies).can_stand(spot):
            bodies.append(body)
    return bodies


def renamed(board, number):
    """The same layout, as a board that no cache has met."""
    first, *others = board.terrain
    return board.with_terrain([first.model_copy(update={"name": f"Piece {number}"}), *others])


def seconds_each(job, cases):
    started = process_time()
    for case in cases:
        job(*case)
    return (process_time() - started) / len(cases)


def measure(board, figures):
    rng, cases = random.Random(1), []
    for _ in range(150):
        body, *others = crowd(board, figures, rng)
        cases.append((Mover(board, body, 6, obstacles=others[::2], occupied=others[1::2]), others[0]))
    outlines = [shapely.Polygon(piece.outline) for piece in board.terrain]

    def line_test(mover, target):
        return shapely.intersects(shapely.LineString([mover.body.position.point, target.position.point]), outlines)

    unit = seconds_each(line_test, cases * 20)
    jobs = {
        "sight": (lambda mover, target: sight(board, mover.body, target), cases * 20),
        "approach": (Mover.approach, cases),
        "reachable": (lambda mover, _: mover.reachable(), cases),
    }
    unseen = [(replace(mover, board=renamed(board, n)), target) for n, (mover, target) in enumerate(cases[:40])]
    jobs["unseen"] = (Mover.approach, unseen)
    for name, (job, some) in jobs.items():
        each = seconds_each(job, some)
        print(f"  {name:10} {each * 1000:7.3f} ms {each / unit:7.1f} line tests")


if __name__ == "__main__":
    for make, figures in ((battlefield, 6), (ruined_city, 20)):
        layout = make(1)
        print(f"{make.__name__}: {len(layout.terrain)} pieces, {figures} figures")
        measure(layout, figures)
