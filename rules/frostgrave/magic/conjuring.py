"""Bringing a figure on to the board by magic."""

from rules.core.geometry.space import Position, at, offset
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.damage import SUMMONED
from rules.frostgrave.battle.encounters import place
from rules.frostgrave.battle.movement import met_by
from rules.frostgrave.figures import SOLDIER, WILD, is_caster, make_figure
from rules.frostgrave.state import Play, View


def conjure(play: Play, profile: str, spot: Position, *, maker: Piece, loyal: bool = False) -> Piece | None:
    """Put a new figure on the board. If `loyal`, it joins its maker's warband."""
    owner, side = (maker.controller, maker.team or WILD) if loyal else (None, WILD)
    piece = make_figure(play.content, play.content[profile], owner, side)
    piece.set_status(SUMMONED)
    placed = place(play, piece, spot)
    if placed and maker.controller:
        play.state.summoners[placed.id] = maker.controller
    return placed


def double_of(view: View, original: Piece, double: Piece) -> None:
    """Give a new figure of another's profile that figure's stats and ordinary gear, and none of its spells."""
    gear = [held.effect for held in view.effects_on(original) if held.entry.kind == "gear"]
    innate = [held.effect for held in view.effects_on(double) if held.entry.kind not in ("gear", "spell")]
    double.effects = [*innate, *(Effect(definition=each.definition) for each in gear)]
    double.kind = SOLDIER if is_caster(original) else double.kind
    double.stats, double.counters = dict(original.stats), {"health": int(original.stats["health"])}


def beside(view: View, caster: Piece) -> Position:
    """A position next to a caster, on its own side of it, and out of combat if that can be."""
    start, home = caster.body.position, view.state.edges.get(caster.controller or "", 0)
    spots = [at(*offset(start.point, home + turn, 2 * caster.radius), start.z) for turn in (0, 90, -90, 180)]
    return next((spot for spot in spots if not met_by(view, caster, spot)), spots[0])
