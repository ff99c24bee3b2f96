"""Small boards and random layouts for tests of geometry."""

import random

from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.layout import Part, Recipe, scatter
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import Body, at
from rules.core.model import names

WALL = (Tag.SOLID, Tag.OPAQUE, Tag.COVER)
BUILDING = (Tag.SOLID, Tag.OPAQUE, Tag.WALKABLE)


def box(name, west, north, east, south, tags=WALL, height=3, base=0):
    outline = ((west, north), (east, north), (east, south), (west, south))
    return Terrain(id=name, name=name, look=Look.WALL, outline=outline, tags=tags, height=height, base=base)


def board_with(*terrain):
    return Board(width=30, depth=30, terrain=terrain)


def figure(x, y, z=0, surface=None):
    return Body(at(x, y, z, surface), radius=0.5, height=1.5)


def battlefield(seed):
    """Twelve pieces on 30 inches."""
    recipes = [
        Recipe("House", Look.BUILDING, BUILDING, height=2),
        Recipe("Wall", Look.WALL, WALL, depth=(0.5, 0.5), height=1),
        Recipe("Woods", Look.WOODS, (Tag.SCREEN, Tag.COVER, Tag.DIFFICULT), height=3, shape="blob"),
        Recipe("Rock", Look.ROCK, WALL, width=(2, 4), height=2, shape="blob"),
    ]
    return scatter(board_with(), recipes * 3, random.Random(seed))


def ruined_city(seed):
    """Thirty ruins on 36 inches, each with two walls and an upper floor."""
    parts = (
        Part("back", Look.WALL, rectangle((0, -0.44), 1, 0.12), WALL, height=4),
        Part("side", Look.WALL, rectangle((-0.44, 0), 0.12, 1), WALL, height=4),
        Part("floor", Look.FLOOR, rectangle((0, -0.1), 1, 0.8), (Tag.WALKABLE,), height=0.2, base=2.3),
    )
    ruin = Recipe("Ruin", Look.RUIN, (Tag.DIFFICULT,), width=(2.5, 3.5), depth=(2.5, 3.5), parts=parts)
    return scatter(Board(width=36, depth=36), [ruin] * 30, random.Random(seed), spacing=1.2)


class Named:
    """Landmarks from a dictionary of bodies."""

    def __init__(self, bodies=()):
        self.bodies = dict(bodies)

    def names(self):
        return self.bodies

    def exact(self, text):
        return next((body for name, body in self.bodies.items() if names.fold(name) == names.fold(text)), None)

    def forward(self):
        return 0

    def front_of(self, point):
        return 0

    def refuse_absent(self, text):
        pass

    def find(self, text):
        return self.bodies[names.find(text, self.bodies, lambda name: (name,))]
