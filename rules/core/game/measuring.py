"""Answering "how far, can I see it, and who could get at me there?" from a view."""

from dataclasses import dataclass
from typing import Any

from rules.core.context.cached_world import CachedWorld
from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.places import spot
from rules.core.geometry.space import Body, gap, touching, within
from rules.core.model.base import PieceId
from rules.core.offers.naming import PieceLandmarks
from rules.core.state.pieces import Piece

_FIGURE = Piece(kind="figure", name="anybody")


@dataclass(frozen=True)
class Threats:
    shooters: tuple[str, ...]
    chargers: tuple[str, ...]


@dataclass(frozen=True)
class Measurement:
    """The answer to a measuring question.

    `threats` are to the measuring figure: at the far end if that is open ground, else at the near one.
    """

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
    """If the piece stood at `body`: the enemies with a route into contact, and those with a line of fire."""
    world, piece = _with_piece_at(world, piece, body)
    shooters: list[str] = []
    chargers: list[str] = []
    for enemy in world.enemies_of(piece):
        (charge, shot), distance = game.reach(world, enemy), gap(enemy.body, body)
        name = world.state.pieces.get(enemy.group or "", enemy).name
        near_enough = charge is not None and name not in chargers and within(distance, charge)
        if near_enough and touching(enemy.body.moved_to(game.charge(world, enemy, piece, charge or 0).end), body):
            chargers.append(name)
        in_range = shot is not None and name not in shooters and within(distance, shot)
        if in_range and game.sight(world.board, enemy.body, body).clear:
            shooters.append(name)
    return Threats(tuple(shooters), tuple(chargers))


def _with_piece_at(world: World[Any], piece: Piece, body: Body) -> tuple[World[Any], Piece]:
    """The world with the piece moved, so that it does not stand in a charger's way at the place that it has left."""
    moved = piece.copy()
    moved.position = body.position
    state = world.state.model_copy(update={"pieces": world.state.pieces | {piece.id: moved}})
    imagined = CachedWorld(state, world.content, world.vocabulary)
    imagined.under_rules = world.under_rules
    return imagined, moved


def measure(game: Game[Any], world: World[Any], origin: str, target: str, own: Piece | None) -> Measurement:
    """Measure between two ends.

    Each end is a piece or any place. `own` is the asker's figure, standing in where the origin is bare ground.
    """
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


def melees(game: Game[Any], world: World[Any]) -> list[list[Piece]]:
    """Each fight on the board, as everybody who is in it."""
    fights: list[dict[PieceId, Piece]] = []
    for piece in world.on_board():
        if foes := game.melee(world, piece):
            fight = {each.id: each for each in (piece, *foes)}
            joined = [other for other in fights if fight.keys() & other]
            fights = [other for other in fights if other not in joined]
            fights.append({key: each for part in (*joined, fight) for key, each in part.items()})
    return [list(fight.values()) for fight in fights]
