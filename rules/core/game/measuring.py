"""Answering "how far, can I see it, and who could get at me there?" from a view."""

from dataclasses import dataclass
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.places import spot
from rules.core.geometry.space import Body, gap, within
from rules.core.offers.naming import PieceLandmarks
from rules.core.state.pieces import Piece

_FIGURE = Piece(kind="figure", name="anybody")


@dataclass(frozen=True)
class Threats:
    shooters: tuple[str, ...]
    chargers: tuple[str, ...]


@dataclass(frozen=True)
class Measurement:
    """`threats` are to the measuring figure: at the far end if that is open ground, else at the near one."""

    start: Body
    end: Body
    origin: str | None
    target: str | None
    """The names of the pieces at each end, if there are any."""
    distance: float
    blocker: str | None
    cover: tuple[str, ...]
    threats: Threats | None


def threats_at(game: Game[Any], world: World[Any], piece: Piece, body: Body) -> Threats:
    """Enemies near enough to charge, as the crow flies, and those with a line of fire from where they stand."""
    shooters, chargers = [], []
    for enemy in world.enemies_of(piece):
        reach, distance = game.reach(world, enemy), gap(enemy.body, body)
        name = world.state.pieces.get(enemy.group or "", enemy).name
        if reach.charge is not None and within(distance, reach.charge):
            chargers.append(name)
        if reach.shot is not None and within(distance, reach.shot) and game.sight(world.board, enemy.body, body).clear:
            shooters.append(name)
    return Threats(tuple(dict.fromkeys(shooters)), tuple(dict.fromkeys(chargers)))


def measure(game: Game[Any], world: World[Any], origin: str, target: str, own: Piece | None) -> Measurement:
    """Each end is a piece or any place. `own` is the asker's figure, standing in where the origin is bare ground."""
    standing, start = _locate(world, origin, own)
    mover = standing or own
    found, end = _locate(world, target, mover, start)
    line = game.sight(world.board, start, end)
    threats = threats_at(game, world, mover, start if found else end) if mover and mover.team else None
    blocker = line.blocker.name if line.blocker else None
    names = (standing.name if standing else None, found.name if found else None)
    return Measurement(start, end, *names, gap(start, end), blocker, tuple(each.name for each in line.cover), threats)


def _locate(world: World[Any], text: str, mover: Piece | None, origin: Body | None = None) -> tuple[Piece | None, Body]:
    landmarks = PieceLandmarks(world, mover)
    origin = origin or (mover.body if mover else None)
    position = spot(text, world.board, origin, landmarks, standing=False)
    there = next((piece for piece in world.on_board() if piece.position == position), None)
    size = mover or _FIGURE
    return there, there.body if there else Body(position, size.radius if origin and mover else 0, size.height)
