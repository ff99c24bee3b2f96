"""Staging Ghost Legions positions, and an independent check that every formation is legal."""

import math
from itertools import combinations

import shapely

from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot
from rules.core.game.options import read_options
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import at
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.pieces import commanding_piece, fill_ranks
from rules.ghost_legions.events import UnitActivated
from rules.ghost_legions.game import GAME
from rules.ghost_legions.rosters.text import read_units
from tests.support.playtest import Playtest

_SLACK = 0.03
_TAGS = {
    Look.WOODS: (Tag.SCREEN, Tag.COVER, Tag.DIFFICULT),
    Look.RUIN: (Tag.SCREEN, Tag.COVER, Tag.HEAVY, Tag.DIFFICULT),
    Look.BUILDING: (Tag.SOLID, Tag.OPAQUE, Tag.COVER, Tag.HEAVY),
    Look.HILL: (Tag.SCREEN,),
    Look.HEDGE: (Tag.COVER,),
}
_RESERVES = [("Rearguard: 3 foot", 52, 58)], [("Reserve: 3 foot", 52, 2)]


def terrain(look, centre, width, depth):
    look = Look(look)
    name = look.value.title()
    return Terrain(
        id=f"{look.value}-{centre}",
        name=name,
        look=look,
        outline=rectangle(centre, width, depth),
        tags=_TAGS[look],
        height=5,
    )


def staged(ours, theirs, *, play=None, land=(), objectives=(), hits=None, reserves=True, **options):
    """Round 1 on a bare board, with p1 to act. Each unit is `(army list line, x, y)`.

    A unit stands in one rank, from its commander at `x, y` eastward, with bases 0.5 cm apart. Unless `reserves` is
    off, each side has one more unit in a far corner, so that a kill or an activation does not end the battle or round.
    """
    play = play or Playtest(GAME)
    state = GAME.state_type(
        options=read_options(GAME, options), seats=("p1", "p2"), armies={"p1": "Ours", "p2": "Theirs"}
    )
    state.board = Board(width=60, depth=60, unit="cm", square=3, terrain=tuple(land))
    play.referee = Referee(GAME, play.content, Snapshot(state), RefereeState(seed="00" * 32))
    with play.arrange() as context:
        state = context.state
        state.phase, state.round, state.turn = "battle", 1, "p1"
        for seat, units, spare in zip(state.seats, (ours, theirs), _RESERVES, strict=True):
            for line, x, y in [*units, *(spare if reserves else ())]:
                _stand(context, seat, line, x, y)
        for number, point in enumerate(objectives, 1):
            context.add(Piece(kind="objective", name=f"Objective {number}", position=at(*point), radius=0))
        for piece in state.pieces.values():
            if piece.name in (hits or {}):
                piece.counters["hits"] = hits[piece.name]
    return play


def _stand(context, seat, line, x, y):
    (unit,) = read_units(context.content, line)
    leader = context.add(commanding_piece(context.content, unit, seat))
    fill_ranks(context, leader, unit)
    for index, figure in enumerate(members(context.state, leader)):
        figure.position = at(x + index * (2 * leader.radius + 0.5), y)


def members(state, unit):
    return [piece for piece in state.pieces.values() if unit.id in (piece.id, piece.group) and piece.out is None]


def size(play, name):
    return len(members(play.state, play.piece(name)))


def hits_on(play, name):
    return play.piece(name).counters["hits"]


def formation_faults(state):
    figures = [piece for piece in state.pieces.values() if piece.kind in ("unit", "figure") and piece.out is None]
    bases = [(piece.position.x, piece.position.y, piece.radius, piece.group or piece.id) for piece in figures]
    faults, chains = [], [{index} for index in range(len(bases))]
    for (i, (ax, ay, ar, one)), (j, (bx, by, br, other)) in combinations(enumerate(bases), 2):
        gap = math.hypot(ax - bx, ay - by) - ar - br
        if gap < (0 if one == other else 1) - _SLACK:
            faults.append(f"{figures[i].name} is {gap:.2f} cm from {figures[j].name}")
        if one == other and gap <= 1 + _SLACK and chains[i] is not chains[j]:
            chains[i] |= chains[j]
            for index in chains[i]:
                chains[index] = chains[i]
    if len({id(chain) for chain in chains}) != len({base[3] for base in bases}):
        faults.append("a unit is in pieces")
    solid = shapely.MultiPolygon([shapely.Polygon(t.outline) for t in state.board.terrain if Tag.SOLID in t.tags])
    clearances = shapely.distance(solid, shapely.points([base[:2] for base in bases])) if bases else ()
    for figure, (x, y, radius, _), clearance in zip(figures, bases, clearances, strict=True):
        if min(x, y, 60 - x, 60 - y) < radius - _SLACK or clearance < radius - 2 * _SLACK:
            faults.append(f"{figure.name} is off the board or in solid terrain")
    return faults


class FormationWatch:
    """For `play_game`: formations stay legal, and no figure goes further in an activation than its AP allow."""

    def __init__(self):
        self._state, self._starts, self._furthest = None, {}, 0

    def __call__(self, referee, step):
        state, before = step.after.state, self._state
        events = [told.event for told in step.told]
        assert formation_faults(state) == [], f"step {step.number}"
        for event in events:
            if isinstance(event, UnitActivated):
                unit = before.pieces[event.unit.id]
                # The commander may take a casualty's place, so it is measured only in a unit with no hits.
                walkers = [piece for piece in members(before, unit) if piece is not unit or not event.hits]
                self._starts = {piece.id: piece.position.point for piece in walkers}
                self._furthest = event.ap.total * {"foot": 3, "gun": 0}.get(unit.profile, 5)
        if any(event.kind == "melee_fought" and not (event.hit and not state.options.guns_stand) for event in events):
            self._starts = {}  # Falling or stepping back is free.
        for figure, start in self._starts.items():
            if figure in state.pieces and (position := state.pieces[figure].position):
                assert math.dist(start, position.point) <= self._furthest + 0.1, f"step {step.number}"
        if state.active is None:
            self._starts = {}
        self._state = state
