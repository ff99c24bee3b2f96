"""Deployment zones, and turning a roster's hunters into pieces."""

from collections.abc import Sequence

from rules.core.content.entries import Content
from rules.core.geometry.board import Board
from rules.core.geometry.plane import Outline
from rules.core.geometry.space import Body, Point, within
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.ghost_front.figures import HUNTER, MIND, initials
from rules.ghost_front.profiles import ArchetypeProfile, FactionProfile, WeaponProfile
from rules.ghost_front.rosters.squad import Hunter, Squad
from rules.ghost_front.state import Edge

ZONE_DEPTH = 4
EDGES: tuple[Edge, ...] = ("south", "north", "west", "east")
_ABREAST = 2.0
_FRONT_RANK = ZONE_DEPTH - 0.5
_FOES, _FRIENDS = "foes", "friends"


def zone(board: Board, edge: Edge) -> Outline:
    west, north, east, south = {
        "south": (0, board.depth - ZONE_DEPTH, board.width, board.depth),
        "north": (0, 0, board.width, ZONE_DEPTH),
        "west": (0, 0, ZONE_DEPTH, board.depth),
        "east": (board.width - ZONE_DEPTH, 0, board.width, board.depth),
    }[edge]
    return (west, north), (east, north), (east, south), (west, south)


def in_zone(board: Board, edge: Edge, body: Body) -> bool:
    """Whether the whole base is in it."""
    x, y = body.position.point
    inward = {"south": board.depth - y, "north": y, "west": x, "east": board.width - x}[edge]
    return within(inward + body.radius, ZONE_DEPTH)


def front_rank(board: Board, edge: Edge, count: int) -> list[Point]:
    """Places abreast in the middle of a zone's inner edge."""
    across = [(index - (count - 1) / 2) * _ABREAST for index in range(count)]
    if edge in ("south", "north"):
        y = _FRONT_RANK if edge == "north" else board.depth - _FRONT_RANK
        return [(board.width / 2 + shift, y) for shift in across]
    x = _FRONT_RANK if edge == "west" else board.width - _FRONT_RANK
    return [(x, board.depth / 2 + shift) for shift in across]


def hunter_piece(content: Content, hunter: Hunter, squad: Squad | None = None) -> Piece:
    profile = content.profile(hunter.archetype, ArchetypeProfile)
    piece = Piece(
        kind=HUNTER,
        name=hunter.name,
        label=initials(hunter.name),
        profile=hunter.archetype,
        portrait=squad.portraits.get(hunter.name) if squad else None,
        stats=profile.model_dump(include={"move", "combat", "toughness", "agility"}),
    )
    if profile.mental_health is not None:
        piece.stats |= {MIND: profile.mental_health, "threshold": profile.threshold}
        piece.counters[MIND] = max(1, profile.mental_health - hunter.trauma)
    shared = [*_relation(content, hunter, squad.hunters), *squad.facilities] if squad else []
    personal = (hunter.faction, *profile.abilities, hunter.tool, *hunter.panics)
    piece.effects = [Effect(definition=entry) for entry in (*personal, *shared) if entry in content]
    for slot, arm in hunter.arms.items():
        weapon = content.profile(arm.weapon, WeaponProfile)
        piece.counters[slot] = weapon.charges + arm.extra_charges
        upgrades = {**arm.ratings, **({"extra-charges": arm.extra_charges} if arm.extra_charges else {})}
        piece.effects.append(Effect(definition=arm.weapon, slot=slot, memory=dict(upgrades)))
        piece.effects += [Effect(definition=trait, slot=slot) for trait in weapon.traits]
    return piece


def _relation(content: Content, hunter: Hunter, squad: Sequence[Hunter]) -> list[str]:
    """Fixed for the mission. A friend in the squad cancels a foe."""
    own, present = content.profile(hunter.faction, FactionProfile), {each.faction for each in squad}
    balance = (own.foe in present) - (own.friend in present)
    return [_FOES] if balance > 0 else [_FRIENDS] if balance < 0 else []
