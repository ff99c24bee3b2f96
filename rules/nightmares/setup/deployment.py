"""Setting up the board, and putting the crew on it."""

import math

from rules.core.content.entries import Entry
from rules.core.edits.placing import among_the_others
from rules.core.geometry.board import Board, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import Point, at
from rules.core.model.names import find, slug
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.nightmares.battle.mission import lay_out_sites
from rules.nightmares.battle.movement import mover_for
from rules.nightmares.battle.turn import begin_turn
from rules.nightmares.battle.waves import wave_from_portals
from rules.nightmares.battle.weapons import weapons_of
from rules.nightmares.events import DeploymentEarned, EngagementBegan
from rules.nightmares.moments import EngagementStart
from rules.nightmares.profiles import Map
from rules.nightmares.state import HUNTER, Deployment, Phase, Play, View

EDGES = ("north", "east", "south", "west")
_SIDE = 24
_TURNS = 6
_SPACING = 1.5


def chosen_entry(context: Play, kind: str, wanted: str | None) -> Entry:
    """The entry of this kind that an option names, or else a random one."""
    entries = context.content.of_kind(kind)
    return find(wanted, entries, lambda entry: (entry.name, entry.id)) if wanted else context.pick(kind, entries)


def set_up_board(context: Play) -> None:
    entry = chosen_entry(context, "map", context.state.options.map)
    terrain = [
        Terrain(
            id=f"{slug(feature.name)}-{number}",
            name=feature.name,
            look=feature.look,
            outline=rectangle(feature.box[:2], *feature.box[2:]),
            tags=feature.tags,
            height=feature.height,
        )
        for number, feature in enumerate(context.content.profile(entry.id, Map).features, 1)
    ]
    context.state.board, context.state.place = Board(width=_SIDE, depth=_SIDE, terrain=tuple(terrain)), entry.name
    lay_out_sites(context)


def deploy(context: Play, deployment: Deployment) -> None:
    """Deploy the crew as the Narrative Scene has earned. With the Advantage, the crew first picks its edge."""
    context.state.deployment, context.state.phase = deployment, Phase.DEPLOY
    context.emit(DeploymentEarned(deployment=deployment))
    hunters = context.in_play(HUNTER)
    if deployment is Deployment.ADVANTAGE:
        return
    if deployment is Deployment.STANDARD:
        first, half = context.roll("edge", len(EDGES)) - 1, math.ceil(len(hunters) / 2)
        _line_up(context, hunters[:half], EDGES[first])
        _line_up(context, hunters[half:], EDGES[(first + 2) % len(EDGES)])
    else:
        for index, edge in enumerate(EDGES):
            _line_up(context, hunters[index :: len(EDGES)], edge)
    _begin_engagement(context)


def deploy_at(context: Play, edge: str) -> None:
    _line_up(context, context.in_play(HUNTER), edge, forward=True)
    context.state.edge = context.state.came_from = edge
    _begin_engagement(context)


def depth_from(world: View, edge: str, point: Point) -> float:
    (x, y), board = point, world.board
    return {"north": y, "east": board.width - x, "south": board.depth - y, "west": x}[edge]


def _line_up(context: Play, hunters: list[Piece], edge: str, *, forward: bool = False) -> None:
    """Place Hunters side by side in the middle of an edge.

    Those sent `forward` go as far in as a Move and the terrain allow.
    """
    for index, hunter in enumerate(hunters):
        along, inches = (index - (len(hunters) - 1) / 2) * _SPACING, int(forward * max(0, context.stat(hunter, "move")))
        spots = [at(*_by_edge(context, edge, along, hunter.radius + inward)) for inward in range(inches, -1, -1)]
        hunter.position = spots[-1]
        mover = mover_for(context, hunter)
        spot = next(filter(mover.can_stand, spots), None) or mover.nearest_spot(spots[-1].point) or spots[-1]
        hunter.position = among_the_others(context, hunter, spot)


def _by_edge(world: View, edge: str, along: float, inward: float) -> Point:
    width, depth = world.board.width, world.board.depth
    return {
        "north": (width / 2 + along, inward),
        "east": (width - inward, depth / 2 + along),
        "south": (width / 2 + along, depth - inward),
        "west": (inward, depth / 2 + along),
    }[edge]


def _begin_engagement(context: Play) -> None:
    state = context.state
    arms = [arm for hunter in context.in_play(HUNTER) for arm in weapons_of(context, hunter) if arm.effect]
    state.last_turn = _TURNS + (not any(arm.weapon.loud for arm in arms))
    light = context.content.rolled("light", context.roll("light")) if state.options.creepy else None
    context.emit(EngagementBegan(place=state.place, last_turn=state.last_turn, light=light.name if light else None))
    if light:
        context.add_effect(Effect(definition=light.id), quiet=True)
    context.announce(EngagementStart())
    if state.options.paced:
        wave_from_portals(context)
    begin_turn(context)
