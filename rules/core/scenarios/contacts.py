"""What a figure comes within reach of as it moves."""

from typing import Any

from rules.core.context.world import World
from rules.core.edits.gm_view import with_followers
from rules.core.geometry.path import Path
from rules.core.geometry.path_crossings import first_within
from rules.core.geometry.space import Body, at
from rules.core.state.pieces import Piece


def met_along(world: World[Any], mover: Piece, path: Path) -> list[Piece]:
    # From the state itself, since the rules that are running pass over what the GM has hidden.
    others = [each for each in world.state.pieces.values() if each.position and mover.id not in (each.id, each.group)]
    return [each for each in others if _passes(world, mover, path, each)] if mover.position else []


def _passes(world: World[Any], mover: Piece, path: Path, target: Piece) -> bool:
    """Whether a path comes within reach of the target.

    Any figure of a unit counts. A follower is taken to have kept its place beside its leader all the way.
    """
    own, others = ([each.body for each in with_followers(world, p) if each.position] for p in (mover, target))
    leader, reach = own[0].position, target.reach

    def as_from_the_leader(other: Body, figure: Body) -> Body:
        place, offset = other.position, figure.position
        return other.moved_to(at(place.x + leader.x - offset.x, place.y + leader.y - offset.y, place.z, place.surface))

    return any(first_within(path, each, as_from_the_leader(other, each), reach) for each in own for other in others)
