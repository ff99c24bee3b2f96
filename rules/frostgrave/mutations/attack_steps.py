"""Steps that hurt, heal, hinder or move a figure."""

from collections.abc import Sequence

from rules.core.geometry.space import at, bearing, offset
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import within_reach
from rules.frostgrave.battle.damage import heal, hurt, lose_health, poison
from rules.frostgrave.battle.forced_moves import shove, transport
from rules.frostgrave.battle.melee import armed_attack, fight
from rules.frostgrave.battle.rolls import capped
from rules.frostgrave.battle.shooting import Bolt, resolve_bolt, stray, strike
from rules.frostgrave.battle.treasure import drop_all
from rules.frostgrave.figures import full_health, health
from rules.frostgrave.magic.harming import decay
from rules.frostgrave.magic.moving import scatter_to
from rules.frostgrave.moments import Invocation, Invoked, Rolling, Targeting
from rules.frostgrave.mutations.steps import StepSubject, step
from rules.frostgrave.state import Play


@step
def damage(play: Play, subject: StepSubject, amount: int | None = None, tags: Sequence[str] = ()) -> None:
    """Deal damage: `amount`, or with none the shortfall of the roll."""
    by = None if subject.piece is subject.bearer else subject.bearer
    hurt(play, subject.piece, amount or subject.shortfall, tags, by=by, cause=subject.name)


@step
def drain(play: Play, subject: StepSubject, amount: int | None = None, leaving: int = 0) -> None:
    left = health(subject.piece)
    lose_health(play, subject.piece, min(amount or left, left - leaving), subject.name)


@step
def recover(play: Play, subject: StepSubject, amount: int | None = None) -> None:
    piece, full = subject.piece, full_health(play, subject.piece)
    if not piece.out and health(piece) < full:
        heal(play, piece, amount or full, ("innate",))


@step
def envenom(play: Play, subject: StepSubject) -> None:
    if not subject.piece.out:
        poison(play, subject.piece)


@step
def disarm(play: Play, subject: StepSubject) -> None:
    if (weapon := subject.moment.slot) and subject.piece.effect(weapon):
        decay(play, subject.held, Invocation(piece=subject.piece, entry=subject.held.entry.id, choice=weapon))


@step
def attack(
    play: Play,
    subject: StepSubject,
    bonus: int | None = None,
    damage: int = 0,
    conducted: int = 0,
    tags: Sequence[str] = (),
) -> None:
    """Attack the subject, with `bonus` or else the bearer's Shoot.

    Only an attack that the bearer chooses to make is its own.
    """
    piece, bearer = subject.piece, subject.bearer
    chosen = isinstance(subject.moment, Invoked) and piece is not bearer and bearer.position is not None
    if not piece.position:
        return
    if chosen and piece is subject.moment.other:
        piece = stray(play, piece)
    bonus = int(play.stat(bearer, "shoot")) if bonus is None else bonus
    bonus += conducted * bool(piece.effect("heavy-armour"))
    kinds = armed_attack(play, bearer, piece, "", *tags).tags if chosen else frozenset(tags)
    origin = subject.focus if "area" in tags else subject.origin
    resolve_bolt(play, Bolt(subject.name, bonus, kinds, bearer if chosen else None, damage), piece, origin)


@step
def engage(play: Play, subject: StepSubject) -> None:
    if subject.piece in within_reach(play, subject.bearer):
        fight(play, subject.bearer, subject.piece)


@step
def repel(play: Play, subject: StepSubject, bonus: int) -> None:
    if subject.piece.position:
        force = strike(play, Bolt(subject.name, bonus, frozenset(("shot", "area"))), subject.piece, subject.origin)
        if force and force.damage.total > 0:
            throw(play, subject, force.damage.total, past_figures=True)


@step
def boost(play: Play, subject: StepSubject, bonus: int) -> None:
    if isinstance(subject.moment, Rolling):
        subject.moment.roll = capped(subject.moment.roll.plus(subject.name, bonus))


@step
def baulk(play: Play, subject: StepSubject, costs: str = "") -> None:
    """Stop the subject doing what it meant to. A figure that baulks at a charge cannot try it again in this turn."""
    piece, moment = subject.piece, subject.moment
    if isinstance(moment, Targeting):
        moment.allowed = False
        subject.held.effect.memory[piece.id] = [play.state.round, False]
    if costs == "activation":
        activation.forfeit(play, piece)
    elif costs and piece.controller:  # A creature's routine spends the action whatever happens.
        activation.spend(play, piece, deed=False)


@step
def throw(
    play: Play, subject: StepSubject, distance: float | None = None, toward: bool = False, past_figures: bool = False
) -> None:
    """Throw the subject: `distance`, or with none an inch for each point of the shortfall."""
    piece = subject.piece
    if piece.position:
        way = bearing(subject.origin.position.point, piece.position.point) + 180 * toward
        shove(play, piece, way % 360, distance or subject.shortfall, "thrown", past_figures=past_figures)


@step
def scatter(play: Play, subject: StepSubject, distance: float = 0, die: int = 0) -> None:
    if subject.piece.position:
        far = play.roll("distance", die) if die else distance
        transport(play, subject.piece, scatter_to(play, subject.piece, far), "teleport")


@step
def alight(play: Play, subject: StepSubject, distance: float) -> None:
    piece, focus = subject.piece, subject.focus
    if piece.position:
        point = offset(focus.position.point, play.direction("scatter"), distance + focus.radius + piece.radius)
        spot = at(*play.board.clamp(point, piece.radius), focus.position.z)
        transport(play, piece, spot, "teleport")


@step
def teleport(play: Play, subject: StepSubject) -> None:
    transport(play, subject.piece, subject.focus.position, "teleport")


@step
def drop(play: Play, subject: StepSubject) -> None:
    drop_all(play, subject.piece)
