"""The way that a thrown figure goes: over anything half an inch high or less, and on after a fall."""

import math
from dataclasses import replace

from rules.core.geometry.board import Tag
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.shapes import terrain_at
from rules.core.geometry.space import TOLERANCE, Body, at, offset
from rules.core.geometry.terrain_index import terrain_index

_SKIMMED = 0.5
_SLIDE = 0.05


def trajectory(mover: Mover, degrees: float, distance: float, lifted: float = 0) -> Path:
    """The path of a thrown figure. `lifted` is how far it has risen by the end."""
    path, left = Path.stay(mover.body.position), distance
    while left > TOLERANCE:
        here = mover.after(path)
        onward = _slide(here, degrees, _before_obstacle(here, degrees, left, lifted / distance))
        path, left = path.then(onward), left - math.dist(onward.start.point, onward.end.point)
        if not onward.fallen:
            break
    return path


def _slide(mover: Mover, degrees: float, distance: float) -> Path:
    board, z = mover.board, mover.body.position.z
    low = [prism.terrain for prism in terrain_index(board).prisms if prism.solid and z < prism.top <= z + _SKIMMED]
    if not low:
        return mover.straight(degrees, distance)
    cleared = replace(mover, board=board.with_terrain(piece for piece in board.terrain if piece not in low))
    path = cleared.straight(degrees, distance)
    landing = None if mover.can_stand(path.end) else mover.free_space.nearest(path.end.point, path.end.z)
    return path.cut(len(path.legs) - 1, path.legs[-1].ending(landing)) if landing and path.legs else path


def _before_obstacle(mover: Mover, degrees: float, distance: float, slope: float) -> float:
    """How far a figure slides before it meets something that could be stepped over, but is too high to skim."""
    body, board = mover.body, mover.board
    already_in = terrain_at(board, body._replace(radius=0))
    for step in range(math.ceil(distance / _SLIDE)):
        nose = Body(at(*offset(body.position.point, degrees, body.radius + (step + 1) * _SLIDE), body.position.z))
        ahead = [each for each in terrain_at(board, nose) if each not in already_in and Tag.COVER in each.tags]
        if any(each.top - body.position.z - slope * step * _SLIDE > _SKIMMED for each in ahead):
            return step * _SLIDE
    return distance
