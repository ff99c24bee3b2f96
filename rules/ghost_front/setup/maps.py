"""Setting up the board: a ready map or a generated one, and where the contacts start."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random

import shapely

from rules.core.content.entries import Content, Entry
from rules.core.geometry.board import Board, Tag, Terrain
from rules.core.geometry.layout import Recipe, connected, scatter
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import blob, circle, rectangle
from rules.core.geometry.space import Body, Point, at, offset
from rules.core.model.names import slug
from rules.ghost_front.battle.contacts import contact_slots
from rules.ghost_front.battle.manifesting import ENTITY_RADIUS
from rules.ghost_front.profiles import Kind, MapProfile, TerrainProfile

STANDARD_SIDE, LARGE_SIDE = 30, 36
COVERAGE = 0.25, 0.30
LONGEST_LANE = 12

_JITTER = 0.6
_LANE, _OPEN_LANE = 1.8, 0.4
_CLEARING = 1.2
_CLUSTER = 3.0, 6.0
"""Between centres, so that the bases are at least 2" apart."""
_TRIES = 30
_PLUG = "thicket"


def contact_points(board: Board, count: int, rng: Random, *, clustered: bool) -> list[Point]:
    slots = rng.sample(contact_slots(board), count)
    points = [offset(slot, rng.uniform(0, 360), rng.uniform(0, _JITTER) * 0.8) for slot in slots]
    if not clustered:
        return points
    centre, first = offset((board.width / 2, board.depth / 2), rng.uniform(0, 360), _JITTER), rng.uniform(0, 360)
    around = [offset(centre, first + 90 * index, rng.uniform(*_CLUSTER) * 0.9 + 0.3) for index in range(count - 1)]
    return [centre, *around]


def ready_map(content: Content, entry: Entry, board: Board) -> Board:
    """The board with a ready map's terrain, which is drawn for the standard size and spread out to fit a larger one."""
    scale, pieces = board.width / STANDARD_SIDE, []
    rows = content.profile(entry.id, MapProfile).pieces
    for index, (kind, x, y, width, depth, degrees) in enumerate(rows):
        profile, centre = content.profile(kind, TerrainProfile), (x * scale, y * scale)
        outline = {
            "rectangle": rectangle(centre, width * scale, depth * scale, degrees),
            "circle": circle(centre, width * scale / 2),
            "blob": blob(centre, width * scale / 2, Random(index)),
        }[profile.shape]
        same = [place for place, row in enumerate(rows) if row[0] == kind]
        name = content[kind].name + (f" {same.index(index) + 1}" if len(same) > 1 else "")
        pieces.append(_terrain(name, profile, outline))
    return board.with_terrain(pieces)


def generate(content: Content, board: Board, rng: Random, open_points: Sequence[Point], squads: int = 1) -> Board:
    """A map that meets the book's guidance, with a way on foot between all the `open_points`."""
    recipes = _recipes(content, board.width / STANDARD_SIDE, squads)
    solid = [recipe for recipe in recipes if Tag.SOLID in recipe.tags]
    clearings = [Body(at(*point), _CLEARING) for point in open_points]
    best = board
    for _ in range(_TRIES):
        walled = scatter(board, solid, rng, clearings, _LANE)
        hazards = [recipe for recipe in recipes if Tag.DANGEROUS in recipe.tags and recipe not in solid]
        laid = scatter(walled, [r for r in recipes if r not in solid and r not in hazards], rng, spacing=_OPEN_LANE)
        laid = _plug_lanes(content, scatter(laid, hazards, rng, clearings, _OPEN_LANE), rng)
        guided = len(walled.terrain) == len(solid) and COVERAGE[0] <= coverage(laid) <= COVERAGE[1]
        # A content pack's pieces may never add up to the guidance, so a playable map is kept meanwhile.
        if (guided or not best.terrain) and connected(laid, open_points, ENTITY_RADIUS):
            if guided:
                return laid
            best = laid
    return best


def open_lanes(board: Board) -> list[list[Point]]:
    """Each stretch of a grid row or column that runs further than 12" with no terrain, as its squares' centres."""
    half, ground = board.square / 2, shapely.union_all([shapely.Polygon(piece.outline) for piece in board.terrain])
    rows = [[((2 * x + 1) * half, (2 * y + 1) * half) for x in range(board.columns)] for y in range(board.rows)]
    centres = [centre for row in rows for centre in row]
    squares = [shapely.box(x - half, y - half, x + half, y + half) for x, y in centres]
    taken = {centre for centre, hit in zip(centres, shapely.intersects(ground, squares), strict=True) if hit}
    runs = (
        list(run)
        for line in (*rows, *zip(*rows, strict=True))
        for met, run in groupby(line, taken.__contains__)
        if not met
    )
    return [run for run in runs if len(run) * board.square > LONGEST_LANE]


def _plug_lanes(content: Content, board: Board, rng: Random) -> Board:
    """The board with a thicket wherever one breaks up most of the open lanes, until there are none."""
    profile, lanes = content.profile(_PLUG, TerrainProfile), open_lanes(board)
    plugs: list[Terrain] = []
    while lanes:
        worth: Counter[Point] = Counter()
        for lane in lanes:
            worth.update({centre: min(place, len(lane) - 1 - place, 3) + 1 for place, centre in enumerate(lane)})
        best = max(worth, key=worth.__getitem__)
        name = f"{content[_PLUG].name} {len(plugs) + 1}"
        plugs.append(_terrain(name, profile, blob(best, board.square * 0.49, rng)))
        runs = (list(run) for lane in lanes for met, run in groupby(lane, best.__eq__) if not met)
        lanes = [run for run in runs if len(run) * board.square > LONGEST_LANE]
    return board.with_terrain([*board.terrain, *plugs])


def _terrain(name: str, profile: TerrainProfile, outline: Outline) -> Terrain:
    return Terrain(
        id=slug(name), name=name, look=profile.look, outline=outline, tags=profile.tags, height=profile.height
    )


def coverage(board: Board) -> float:
    return float(sum(shapely.Polygon(piece.outline).area for piece in board.terrain)) / (board.width * board.depth)


def _recipes(content: Content, scale: float, squads: int) -> list[Recipe]:
    recipes = []
    for entry in content.of_kind(Kind.TERRAIN):
        profile = content.profile(entry.id, TerrainProfile)
        width, depth = ((low * scale, high * scale) for low, high in (profile.width, profile.depth))
        recipe = Recipe(entry.name, profile.look, profile.tags, width, depth, profile.height, profile.shape)
        recipes += [recipe] * (profile.count * (-(-squads // 2) if Tag.DANGEROUS in profile.tags else 1))
    return recipes
