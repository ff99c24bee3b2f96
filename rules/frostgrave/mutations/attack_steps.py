"""Steps that hurt, heal, hinder or move a figure."""

from collections.abc import Sequence

from rules.core.geometry.space import at, bearing, offset
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import within_reach
from rules.frostgrave.battle.damage import heal, hurt, lose_health, poison
from rules.frostgrave.battle.forced_moves import shove, transport
from rules.frostgrave.battle.melee import armed_attack, fight
from rules.frostgrave.battle.rolls import capped
from rules.frostgrave.battle.shooting import Bolt, assail, stray, strike
from rules.frostgrave.battle.treasure import drop_all
from rules.frostgrave.figures import full_health, health
from rules.frostgrave.magic.harming import decay
from rules.frostgrave.magic.moving import scatter_to
from rules.frostgrave.moments import Invocation, Invoked, Rolling, Targeting
from rules.frostgrave.mutations.steps import Touch, step
from rules.frostgrave.state import Play


@step
def damage(play: Play, touch: Touch, amount: int | None = None, tags: Sequence[str] = ()) -> None:
    """Deal damage: `amount`, or with none the shortfall of the roll."""
    by = None if touch.piece is touch.bearer else touch.bearer
    hurt(play, touch.piece, amount or touch.shortfall, tags, by=by, cause=touch.name)


@step
def drain(play: Play, touch: Touch, amount: int | None = None, leaving: int = 0) -> None:
    left = health(touch.piece)
    lose_health(play, touch.piece, min(amount or left, left - leaving), touch.name)


@step
def recover(play: Play, touch: Touch, amount: int | None = None) -> None:
    piece, full = touch.piece, full_health(play, touch.piece)
    if not piece.out and health(piece) < full:
        heal(play, piece, amount or full, ("innate",))


@step
def envenom(play: Play, touch: Touch) -> None:
    if not touch.piece.out:
        poison(play, touch.piece)


@step
def disarm(play: Play, touch: Touch) -> None:
    if (weapon := touch.moment.slot) and touch.piece.effect(weapon):
        decay(play, touch.held, Invocation(piece=touch.piece, entry=touch.held.entry.id, choice=weapon))


@step
def attack(
    play: Play, touch: Touch, bonus: int | None = None, damage: int = 0, conducted: int = 0, tags: Sequence[str] = ()
) -> None:
    """Attack the subject, with `bonus` or else the bearer's Shoot.

    Only an attack that the bearer chooses to make is its own.
    """
    piece, bearer = touch.piece, touch.bearer
    chosen = isinstance(touch.moment, Invoked) and piece is not bearer and bearer.position is not None
    if not piece.position:
        return
    if chosen and piece is touch.moment.other:
        piece = stray(play, piece)
    bonus = int(play.stat(bearer, "shoot")) if bonus is None else bonus
    bonus += conducted * bool(piece.effect("heavy-armour"))
    kinds = armed_attack(play, bearer, piece, "", *tags).tags if chosen else frozenset(tags)
    origin = touch.focus if "area" in tags else touch.origin
    assail(play, Bolt(touch.name, bonus, kinds, bearer if chosen else None, damage), piece, origin)


@step
def engage(play: Play, touch: Touch) -> None:
    if touch.piece in within_reach(play, touch.bearer):
        fight(play, touch.bearer, touch.piece)


@step
def repel(play: Play, touch: Touch, bonus: int) -> None:
    if touch.piece.position:
        force = strike(play, Bolt(touch.name, bonus, frozenset(("shot", "area"))), touch.piece, touch.origin)
        if force and force.damage.total > 0:
            throw(play, touch, force.damage.total, past_figures=True)


@step
def boost(play: Play, touch: Touch, bonus: int) -> None:
    if isinstance(touch.moment, Rolling):
        touch.moment.roll = capped(touch.moment.roll.plus(touch.name, bonus))


@step
def baulk(play: Play, touch: Touch, costs: str = "") -> None:
    """Stop the subject doing what it meant to. A figure that baulks at a charge cannot try it again in this turn."""
    piece, moment = touch.piece, touch.moment
    if isinstance(moment, Targeting):
        moment.allowed = False
        touch.held.effect.memory[piece.id] = [play.state.round, False]
    if costs == "activation":
        activation.forfeit(play, piece)
    elif costs and piece.controller:  # A creature's routine spends the action whatever happens.
        activation.spend(play, piece, deed=False)


@step
def throw(
    play: Play, touch: Touch, distance: float | None = None, toward: bool = False, past_figures: bool = False
) -> None:
    """Throw the subject: `distance`, or with none an inch for each point of the shortfall."""
    piece = touch.piece
    if piece.position:
        way = bearing(touch.origin.position.point, piece.position.point) + 180 * toward
        shove(play, piece, way % 360, distance or touch.shortfall, "thrown", past_figures=past_figures)


@step
def scatter(play: Play, touch: Touch, distance: float = 0, die: int = 0) -> None:
    if touch.piece.position:
        far = play.roll("distance", die) if die else distance
        transport(play, touch.piece, scatter_to(play, touch.piece, far), "teleport")


@step
def alight(play: Play, touch: Touch, distance: float) -> None:
    piece, focus = touch.piece, touch.focus
    if piece.position:
        point = offset(focus.position.point, play.direction("scatter"), distance + focus.radius + piece.radius)
        spot = at(*play.board.clamp(point, piece.radius), focus.position.z)
        transport(play, piece, spot, "teleport")


@step
def teleport(play: Play, touch: Touch) -> None:
    transport(play, touch.piece, touch.focus.position, "teleport")


@step
def drop(play: Play, touch: Touch) -> None:
    drop_all(play, touch.piece)
