"""Turning a line of an army list into pieces."""

import re

from rules.core.content.entries import Content
from rules.core.model.base import GM, Number, SeatId
from rules.core.state.pieces import Piece
from rules.ghost_legions.profiles import UNIT, Troop, Unit
from rules.ghost_legions.rosters.army import kits_of, melee_power_of, save_of, unit_cost
from rules.ghost_legions.state import DAMAGE, FIGURE, HITS, MP, POINTS, SAVE, STRENGTH, Battle

FIGURE_HEIGHT = 2.0


def label_for(content: Content, name: str) -> str:
    """A unit's label on the board.

    `Light Horse` is LH and `Archers` is Ar: two letters, so that no label reads as a grid square.
    """
    words: list[str] = re.findall(r"[^\W\d_]+", name) or [content.word("ghost-legions.unit")]
    return (words[0][:2].title() if len(words) == 1 else (words[0][0] + words[1][0]).upper())[:2]


def commanding_piece(content: Content, unit: Unit, owner: SeatId | None) -> Piece:
    troop = content.profile(unit.troop, Troop)
    stats: dict[str, Number] = {SAVE: save_of(content, unit), POINTS: unit_cost(content, unit)}
    stats |= {DAMAGE: troop.damage, MP: melee_power_of(content, unit)} if troop.damage else {STRENGTH: unit.size}
    return Piece(
        kind=UNIT,
        name=unit.name,
        label=label_for(content, unit.name),
        profile=unit.troop,
        owner=owner,
        side=owner or GM,
        radius=troop.radius,
        height=FIGURE_HEIGHT,
        stats=stats,
        counters={HITS: 0} | ({DAMAGE: troop.damage} if troop.damage else {}),
    )


def fill_ranks(context: Battle, leader: Piece, unit: Unit) -> None:
    """Adds the other figures, on top of their commander until the unit is formed up."""
    context.state.kits[leader.id], *others = kits_of(context.content, unit)
    # A GM is refused, but a rule's arrival must not cost a player their action.
    if context.unsettled and (too_many := len(others) - context.spare_pieces) > 0:
        context.leave_out(leader.name, too_many)
        others = others[:-too_many]
    for kit in others:
        figure_id = context.state.next_id(FIGURE)
        figure = Piece(
            id=figure_id,
            kind=FIGURE,
            name=figure_id.replace("-", " ").capitalize(),
            owner=leader.owner,
            side=leader.side,
            group=leader.id,
            position=leader.position,
            radius=leader.radius,
            height=leader.height,
        )
        context.state.kits[context.add(figure).id] = kit
