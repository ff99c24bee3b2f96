"""Invented scenes that between them use everything a picture can show."""

import math
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

from renderers.icon_words import figure_icon, status_mark
from renderers.pictures.scene import Card, Hue, Link, LinkStyle, Meter, Scene, Section, Shape, Token, Trail, Zone
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.space import at

ROOF = (Tag.SOLID, Tag.WALKABLE)


def box(x, y, length, width, degrees=0):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    steps = [(u * length / 2, v * width / 2) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return tuple((x + u * cos - v * sin, y + u * sin + v * cos) for u, v in steps)


def blob(x, y, across, down=None):
    random = Random(x + y)
    turns = [(step * math.tau / 12, random.uniform(0.88, 1.08)) for step in range(12)]
    return tuple((x + math.cos(a) * across * r, y + math.sin(a) * (down or across) * r) for a, r in turns)


def ell(x, y, length, width):
    return (
        (x, y),
        (x + length, y),
        (x + length, y + width),
        (x + width, y + width),
        (x + width, y + length),
        (x, y + length),
    )


def piece(name, look, outline, height=0, tags=(), base=0):
    return Terrain(id=name, name=name, look=look, outline=outline, height=height, tags=tags, base=base)


def figure(label, name, x, y, z=0, radius=0.5, marks=(), **details):
    badges = tuple(map(status_mark, marks))
    return Token(label, name, at(x, y, z), radius, marks=badges, icon=figure_icon([name]), id=label or name, **details)


def portrait():
    image = Image.new("RGB", (200, 260), "#51677a")
    pen = ImageDraw.Draw(image)
    pen.ellipse((10, 170, 190, 360), "#4d5a33")
    pen.ellipse((52, 50, 148, 180), "#d9a67e")
    pen.chord((40, 25, 160, 150), 180, 360, "#39432a")
    for x in (82, 118):
        pen.circle((x, 108), 6, "#222222")
    buffer = BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def village():
    """Every look, on a 36" board."""
    terrain = (
        piece("Farmhouse", Look.BUILDING, ell(2, 2, 7, 3.6), 4, (Tag.SOLID,)),
        piece("Tower", Look.BUILDING, box(31, 18, 4, 4, 12), 6, ROOF),
        piece("Chapel", Look.RUIN, box(17, 6, 7, 5, -8), 2),
        piece("Old corner", Look.RUIN, ell(11, 15, 5.5, 0.6), 3, ROOF),
        piece("Loft", Look.FLOOR, box(13.3, 17.3, 3.4, 3.4), 0.2, (Tag.WALKABLE,), base=2.8),
        piece("Yard wall", Look.WALL, box(6, 12, 7, 0.5, 5), 1, ROOF),
        piece("Millpond", Look.WATER, blob(7, 25, 5, 2.4)),
        piece("Footbridge", Look.BRIDGE, box(7, 25, 6.5, 1.8, 80), 0.3, (Tag.WALKABLE,)),
        piece("Gun pit", Look.SANDBAGS, ell(21, 24, 3.5, 0.7), 0.8),
        piece("Stores", Look.CRATES, box(8.5, 8.5, 2.8, 1.9, 10), 1),
        piece("Wreck", Look.WRECK, box(23, 14, 3.6, 1.9, 30), 1.5),
        piece("Memorial", Look.STATUE, box(19, 20, 1.8, 1.8), 3),
        piece("Boulders", Look.ROCK, blob(3, 17, 1.8, 1.4), 2),
        piece("Hill 60", Look.HILL, blob(30, 29, 5, 4), 1.5, (Tag.WALKABLE,)),
        piece("Copse", Look.WOODS, blob(30, 5.5, 4.5, 3.8), 4),
        piece("Hedgerow", Look.HEDGE, box(29, 11.5, 8, 0.8, -6), 1),
        piece("Crater", Look.CRATER, blob(15, 26, 2.2)),
        piece("Rubble", Look.RUBBLE, blob(12, 11, 2, 1.5)),
        piece("Mire", Look.MUD, blob(21, 31, 2.8, 1.8)),
        piece("Ice", Look.ICE, blob(3, 31, 2, 1.6)),
        piece("Wire", Look.WIRE, box(12, 30.5, 7, 0.9, 8), 0.8),
        piece("Sump", Look.TOXIC, blob(23, 3, 1.6)),
        piece("Blaze", Look.FIRE, blob(23.5, 8.5, 1.4)),
        piece("Mist", Look.FOG, blob(25.5, 20, 3, 2.5), 3),
        piece("Ward", Look.ARCANE, box(7.5, 17.5, 5, 0.6, 70), 3),
    )
    return Board(width=36, depth=36, terrain=terrain)


def skirmish():
    ours, theirs = {"hue": Hue.SIDE_1}, {"hue": Hue.SIDE_2, "shape": Shape.SQUARE}
    monster = {"hue": Hue.MONSTER, "shape": Shape.SPIKED}
    tokens = (
        figure("A", "Sgt Ashdown", 17, 23, health=Meter("Health", 3, 3, 1), portrait=portrait(), **ours),
        figure("B", "Pte Bellamy", 13.5, 17.5, 3, health=Meter("Health", 2, 3, 1), **ours),
        figure("C", "Cpl Okonkwo", 19, 12, health=Meter("Health", 1, 3, 1), marks=("Shaken",), **ours),
        figure("D", "Жуков", 25, 20.5, health=Meter("Health", 3, 3, 1), spent=True, **ours),
        figure("E", "Scout", 9, 33.5, hidden=True, **ours),
        figure("W", "Wizard", 31, 18, 6, hue=Hue.SIDE_2, shape=Shape.SQUARE, health=Meter("Health", 9, 14, 4)),
        figure("T1", "Thug", 20, 12, health=Meter("Health", 4, 10, 4), marks=("Poisoned", "Loot"), **theirs),
        figure("T2", "Thief", 19.5, 11.1, health=Meter("Health", 10, 10, 4), spent=True, **theirs),
        figure("G1", "Wailing Shade", 23, 27, health=Meter("Health", 5, 6), marks=("Locked",), **monster),
        figure("G2", "Trench Horror", 31, 28, 1.5, 1, health=Meter("Health", 12, 12), **monster),
        figure("K", "Construct", 5, 14.5, hue=Hue.SIDE_3, shape=Shape.HEXAGON, health=Meter("Health", 6, 12)),
        figure("1", "Treasure", 16, 4.5, hue=Hue.PRIZE, shape=Shape.HEXAGON),
        figure("?", "Contact", 28, 14.5, shape=Shape.DIAMOND),
    )
    return Scene(
        "The Mill at Saint-Aubin",
        "Round 3 · Ashdown's squad to act",
        village(),
        tokens,
        trails=(
            Trail(((17, 34), (18.3, 28), (17, 23)), Hue.SIDE_1),
            Trail(((9, 33.5), (6, 30), (6.5, 28.5)), Hue.SIDE_1, True),
        ),
        links=(
            Link((17, 23), (23, 27), LinkStyle.BEAM, Hue.SIDE_1),
            Link((31, 28), (23, 27), LinkStyle.CHAIN, Hue.MONSTER),
            Link((31, 18), (25, 20.5), LinkStyle.MISS, Hue.SIDE_2),
            Link((13.5, 17.5), (5, 14.5), LinkStyle.SHOT, Hue.SIDE_1),
            Link((20, 12), (28, 14.5), LinkStyle.MEASURE, label='7.4"'),
        ),
        zones=(Zone(box(18, 34.5, 36, 3), Hue.SIDE_1, "Way out"),),
        focus=((19, 12), (13.5, 17.5), (23, 14)),
    )


def battle():
    """A hundred figures in ten units, on 90 by 60 cm."""
    terrain = (
        piece("Barrow", Look.HILL, blob(45, 30, 11, 8), 3, (Tag.WALKABLE,)),
        piece("Dark Wood", Look.WOODS, blob(14, 29, 10, 8), 10),
        piece("Marsh", Look.WATER, blob(76, 31, 8, 5)),
    )
    tokens = []
    for unit in range(10):
        hue, shape = (Hue.SIDE_1, Shape.CIRCLE) if unit < 5 else (Hue.SIDE_2, Shape.SQUARE)
        for rank in range(10):
            x, y = 8 + unit % 5 * 16 + rank % 5 * 2.5, (48 if unit < 5 else 10) + rank // 5 * 2.5
            label = "ABCDEFGHJK"[unit] if rank == 2 else ""
            health = Meter("Figures", 10, 10) if label else None
            tokens.append(figure(label, f"Company {unit + 1}", x, y, radius=1.25, hue=hue, shape=shape, health=health))
    return Scene(
        "Barrow Field", "Turn 1", Board(width=90, depth=60, unit="cm", square=5, terrain=terrain), tuple(tokens)
    )


def throng():
    """As many labelled tokens as a board may hold."""
    random = Random(1)
    tokens = tuple(
        figure(
            str(number),
            f"Figure {number}",
            random.uniform(0.5, 35.5),
            random.uniform(0.5, 35.5),
            hue=list(Hue)[number % 5],
            shape=list(Shape)[number % 5],
            health=Meter("Health", random.randint(1, 10), 10, 2),
            marks=("Stunned",) * (number % 9 == 0),
        )
        for number in range(200)
    )
    return Scene("Throng", "", village(), tokens)


def sergeant():
    gear = (
        ("Sten gun", 'Range 12". Re-roll one miss at close quarters.'),
        ("Field lantern", "Shows whatever hides within six inches, until the end of the round or until it is dropped."),
    )
    return Card(
        "Sgt Edith Ashdown",
        "Squad leader · Veteran",
        "A",
        Shape.CIRCLE,
        Hue.SIDE_1,
        stats=(("Move", '6"'), ("Fight", "+2"), ("Shoot", "+1"), ("Armour", "11"), ("Will", "+4")),
        meters=(Meter("Health", 9, 14, 4), Meter("Nerve", 1, 3, 1)),
        marks=("Shaken", "Carrying treasure"),
        sections=(
            Section("Gear", gear),
            Section("Story", (("", "Came back alone from the mill, and will not say why."),)),
        ),
        footer="120 XP · 4 missions",
        icon="chevron_triple_up",
    )
