"""One unit's activation, from its AP roll to handing over the turn.

An order may be given before the roll, so each action here starts the activation if need be and then does as much
as the roll allows. A move keeps back enough for a volley, and is finished at the end if no volley came.
"""

from functools import partial

from rules.core.geometry.path import Path
from rules.core.geometry.space import within
from rules.core.model.refusals import Reason, Refusal
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.budget import Budget
from rules.ghost_legions.battle.casualties import ask_buy_off, resolve_hits
from rules.ghost_legions.battle.melee import fight
from rules.ghost_legions.battle.movement import (
    WORTH_MOVING,
    UnitMove,
    path_toward,
    stride_along,
    stride_into,
    take_stride,
    with_unit_at,
)
from rules.ghost_legions.battle.scoring import end_if_decided, lose_unit
from rules.ghost_legions.battle.shooting import check_shot, has_target, shoot, take_aim
from rules.ghost_legions.events import AttackFellShort, UnitActivated, UnitHeld
from rules.ghost_legions.figures import (
    base_gap,
    enemies_within,
    figures,
    hits_on,
    longest_range,
    may_rout,
    point_of,
    units_apart,
    yet_to_act,
)
from rules.ghost_legions.refusals import ChargeTooFar, NoApToShoot, NoWayToContact, OneAttackOnly
from rules.ghost_legions.state import ACTIVATED, AP, Activation, Battle, Battlefield, Heading


def activate(context: Battle, unit: Piece, *, wants: int = 0, passing: bool = False) -> bool:
    """Rolls for the unit unless it has already, and says whether it is still acting. Its order `wants` some AP."""
    if context.state.active == unit.id and context.state.activation:
        return True
    context.begin_activation(unit)
    roll = context.use(AP, unit, context.roll("action-points"))
    ap, hits = max(0, int(roll.total)), hits_on(unit)
    context.emit(UnitActivated(unit=unit.ref, ap=roll, hits=hits))
    if roll.base == 1 and may_rout(context, unit):
        lose_unit(context, unit, "routed")
    elif hits:
        # A unit that is passing has no other use for its AP, so there is nothing to ask.
        bought = (
            min(hits, ap) if passing else ask_buy_off(context, unit, ap, keep=_ap_to_keep(context, unit, ap, wants))
        )
        resolve_hits(context, unit, ap, bought)
        ap -= bought
    if unit.out or not ap:
        hand_over(context, unit)
        return False
    context.state.activation = Activation(ap=ap)
    return True


def _ap_to_keep(world: Battlefield, unit: Piece, ap: int, wants: int) -> int:
    """What not to spend on hits: the AP that its order wants, or else one for a volley if hits would take them all."""
    return wants if 0 < wants <= ap else int(hits_on(unit) >= ap and has_target(world, unit))


def move(context: Battle, unit: Piece, path: Path, *, most_ap: int | None = None, running: bool = False) -> None:
    unrolled = not Budget.of(context, unit).rolled
    if not activate(context, unit, wants=most_ap or 1):
        return
    budget = Budget.of(context, unit)
    progress = budget.progress
    if path.start != unit.position:
        path = path_toward(context, unit, path.end.point, budget.to_move)
    furthest = min(budget.to_move, most_ap * budget.top_pace) if most_ap else budget.to_move
    limit = progress.moved + furthest
    wary = None if running else stride_before_volley(context, unit, path, budget, most_ap)
    stride = wary or stride_along(context, unit, path, furthest)
    progress.moves += 1
    _walk(context, unit, stride, progress, "advance" if wary else "move")
    short = stride.path.end != path.end
    progress.blind |= unrolled or short
    progress.heading = Heading(point=path.end.point, limit=limit) if short and (wary or most_ap) else None
    finish_if_spent(context, unit)


def volley(context: Battle, unit: Piece, target: Piece, most_ap: int) -> None:
    if not activate(context, unit):
        return
    budget = Budget.of(context, unit)
    try:
        _check_ap(context, unit)
        aim = take_aim(context, unit, target)
    except Refusal as refusal:
        context.emit(AttackFellShort(unit=unit.ref, charge=False, reason=Reason.of(refusal)))
    else:
        ap = min(most_ap, budget.to_shoot)
        shoot(context, unit, target, aim, ap)
        budget.progress.fired, budget.progress.heading = ap, None
    finish_if_spent(context, unit)


def charge(context: Battle, unit: Piece, target: Piece) -> None:
    """Charge a unit and fight it.

    A charge that falls short has not moved yet: the unit may do something else, or press on toward its target.
    """
    distance = units_apart(context, unit, target)
    if not activate(context, unit, wants=Budget.of(context, unit).charge_cost(distance)):
        return
    budget = Budget.of(context, unit)
    try:
        stride = plan_charge(context, unit, target)
    except Refusal as refusal:
        context.emit(AttackFellShort(unit=unit.ref, charge=True, reason=Reason.of(refusal)))
        nearest = min(figures(context, target), key=lambda figure: base_gap(figure, unit))
        budget.progress.blind = True
        budget.progress.heading = Heading(point=point_of(nearest), limit=budget.progress.moved + budget.to_move)
        return
    take_stride(context, unit, stride, "charge")
    fight(context, unit, target)
    hand_over(context, unit)


def check_volley(world: Battlefield, unit: Piece, target: Piece) -> None:
    _check_ap(world, unit)
    check_shot(world, unit, target)


def _check_ap(world: Battlefield, unit: Piece) -> None:
    if not Budget.of(world, unit).to_shoot:
        raise NoApToShoot(unit.name)


def plan_charge(world: Battlefield, unit: Piece, target: Piece) -> UnitMove:
    budget = Budget.of(world, unit)
    if budget.progress.fired and not world.state.options.shoot_then_charge:
        raise OneAttackOnly(unit.name)
    distance = units_apart(world, unit, target)
    if not within(distance, budget.to_charge):
        raise ChargeTooFar(target.name, distance, budget.to_charge)
    find = partial(stride_into, world, unit, target, budget.to_charge)
    stride = world.remembered(("charge", unit.id, target.id), find)
    if stride is None:
        raise NoWayToContact(target.name)
    return stride


def finish(context: Battle, unit: Piece, *, press_on: bool = True) -> None:
    if not activate(context, unit, passing=True):
        return
    budget = Budget.of(context, unit)
    progress, heading = budget.progress, budget.progress.heading
    if press_on and heading and (allowance := min(budget.to_move, heading.limit - progress.moved)) > WORTH_MOVING:
        path = path_toward(context, unit, heading.point, allowance)
        _walk(context, unit, stride_along(context, unit, path, allowance), progress, "press-on")
    if not (progress.moves or progress.moved or progress.fired):
        context.emit(UnitHeld(unit=unit.ref))
    hand_over(context, unit)


def finish_if_spent(context: Battle, unit: Piece) -> None:
    """End the activation if the unit can do no more.

    Odd centimetres, less than an AP buys, are not worth keeping a player for.
    """
    budget = Budget.of(context, unit)
    can_move = budget.pace and within(budget.top_pace, budget.to_move)
    if not (can_move or (budget.to_shoot and has_target(context, unit))):
        finish(context, unit)


def hand_over(context: Battle, unit: Piece) -> None:
    unit.set_status(ACTIVATED)
    context.end_activation(unit)
    context.state.activation = None
    if not end_if_decided(context):
        pass_turn(context)


def pass_turn(context: Battle) -> None:
    """Pass the turn to the other side, unless it has run out of units."""
    state = context.state
    current = state.turn or state.seats[0]
    state.turn = next((seat for seat in (state.opponent(current), current) if yet_to_act(context, seat)), None)


def _walk(context: Battle, unit: Piece, stride: UnitMove, progress: Activation, how: str) -> None:
    progress.moved += stride.cost
    take_stride(context, unit, stride, how)


def stride_before_volley(
    world: Battlefield, unit: Piece, path: Path, budget: Budget, most_ap: int | None
) -> UnitMove | None:
    """The move without the bonus, if that leaves it an AP and something to shoot at."""
    if budget.to_shoot <= (most_ap or 0) or (reach := longest_range(world, figures(world, unit))) is None:
        return None
    allowance = most_ap * budget.pace if most_ap else budget.to_move_and_shoot
    if not enemies_within(world, unit, allowance + reach + WORTH_MOVING):
        return None
    stride = stride_along(world, unit, path, allowance)
    there = with_unit_at(world, unit, stride.points)
    return stride if has_target(there, there.piece(unit.id)) else None
