"""Who is standing, who is fighting whom, and how hurt they are."""

from collections.abc import Iterable, Sequence

from rules.core.context.cached_world import remembered_for_each_piece
from rules.core.effects.moments import RoundEnd
from rules.core.geometry.space import TOLERANCE, gap, touching
from rules.core.state.effect import Effect, Until
from rules.core.state.pieces import Piece
from rules.nightmares.events import StanceChanged
from rules.nightmares.state import DOWN, HEALTH, HUNTER, MONSTER, PRONE, Play, View

_PRONE_PENALTY = {HUNTER: 2, MONSTER: 4}


def is_up(piece: Piece) -> bool:
    """Whether the figure is still in the fight, even if prone."""
    return piece.out is None and DOWN not in piece.statuses


def figures(world: View, *kinds: str) -> list[Piece]:
    """The figures on the board and still in the fight: Hunters and Dark Spawn, unless kinds are named."""
    return [piece for piece in world.on_board(*(kinds or (HUNTER, MONSTER))) if DOWN not in piece.statuses]


def foes(world: View, piece: Piece) -> list[Piece]:
    team = piece.team
    return [other for other in figures(world) if other.team != team]


@remembered_for_each_piece
def adjacent_foes(world: View, piece: Piece) -> Sequence[Piece]:
    if (here := piece.position) is None:
        return []
    # This is asked constantly, so most of the board is ruled out before any real measuring.
    near = [
        other
        for other in world.pieces()
        if (there := other.position)
        and abs(there.x - here.x) <= (reach := piece.radius + other.radius + TOLERANCE)
        and abs(there.y - here.y) <= reach
        and other.kind in (HUNTER, MONSTER)
        and other is not piece
    ]
    return [other for other in near if other.team != piece.team and is_up(other) and touching(piece.body, other.body)]


def distance(one: Piece, other: Piece) -> float:
    return gap(one.body, other.body)


def nearest(origin: Piece, pieces: Iterable[Piece]) -> Piece | None:
    return min(pieces, key=lambda piece: distance(origin, piece), default=None)


def wounds(world: View, piece: Piece) -> int:
    full = int(world.stat(piece, HEALTH))
    return max(0, full - piece.counters.get(HEALTH, full))


def is_atrocity(piece: Piece) -> bool:
    return piece.kind == MONSTER and not piece.stats.get("actions")


def prone_penalty(piece: Piece) -> int:
    return piece.counters.get(PRONE, _PRONE_PENALTY.get(piece.kind, 0)) if PRONE in piece.statuses else 0


def knock_down(piece: Piece, penalty: int | None = None) -> None:
    """Make a figure prone. Of several reasons for being prone, only the worst counts."""
    piece.counters[PRONE] = max(prone_penalty(piece), penalty or _PRONE_PENALTY[piece.kind])
    piece.set_status(PRONE)


def stand_up(context: Play, piece: Piece) -> None:
    piece.counters.pop(PRONE, None)
    piece.set_status(PRONE, on=False)
    context.emit(StanceChanged(piece=piece.ref, stance="stands"))


def afflict(context: Play, piece: Piece, condition: str, *, strength: int = 1, this_turn: bool = False) -> Effect:
    """Put a condition on a figure, without a report. `strength` multiplies its modifiers."""
    effect = Effect(definition=condition, until=Until(moment=RoundEnd.name) if this_turn else None)
    if strength != 1:
        entry = context.content[condition]
        scaled = [clause.model_copy(update={"add": clause.add * strength}) for clause in entry.modify]
        effect.inline = entry.changed(modify=scaled)
    context.add_effect(effect, piece, quiet=True)
    return effect


def relieve(context: Play, piece: Piece, condition: str) -> None:
    for held in context.effects_on(piece):
        if held.entry.id == condition:
            context.end_effect(held, quiet=True)
