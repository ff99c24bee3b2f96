"""The turn: every Hunter, then new arrivals, then every creature."""

from collections.abc import Callable
from functools import partial

from rules.core.effects.moments import ActivationEnd
from rules.core.game.definition import Task
from rules.core.model.base import PieceId, SeatId
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import BONUS, FREE, SIDES, deal, holds, spend
from rules.nightmares.battle.case import CLOSED_NEXUS, OUT_OF_TIME, OVERRUN, ROUND_LIMIT, case_movement, outcome_of
from rules.nightmares.battle.mission import accomplished, nexus_due, open_nexus
from rules.nightmares.battle.monsters import activate, next_creature
from rules.nightmares.battle.movement import pair_off
from rules.nightmares.battle.waves import wave_from_nexus, wave_from_portals
from rules.nightmares.events import SpawnPhaseBegan
from rules.nightmares.figures import figures, is_up
from rules.nightmares.moments import SpawningOver
from rules.nightmares.state import (
    ACTED,
    ACTING,
    HITS,
    HUNTER,
    HUNTERS,
    MONSTER,
    WAITING,
    Deployment,
    IncidentState,
    Phase,
    Play,
    View,
)


def unspent(world: View) -> list[Piece]:
    """Hunters whose activation is still to come or under way."""
    seats = world.state.seats
    hunters = [piece for piece in figures(world, HUNTER) if ACTED not in piece.statuses]
    return [piece for piece in hunters if piece.team == HUNTERS and piece.controller in seats]


def due(world: View) -> list[Piece]:
    """The unspent Hunters who may go now. Déjà Vu waits for somebody else."""
    everyone = unspent(world)
    return [piece for piece in everyone if WAITING not in piece.statuses] or everyone


def ready_hunters(world: View, seat: SeatId) -> list[Piece]:
    """The Hunters that a seat may give an order to now.

    Each player finishes one Hunter before the next, but need not wait for the other players.
    """
    own = [piece for piece in due(world) if piece.controller == seat]
    return [piece for piece in own if ACTING in piece.statuses][:1] or own


def begin_acting(context: Play, hunter: Piece) -> None:
    context.state.edge = None
    if ACTING not in hunter.statuses:
        for other in figures(context, HUNTER):
            other.set_status(WAITING, on=False)
        hunter.set_status(ACTING)
        context.begin_activation(hunter)
    context.state.active = hunter.id


def finish_acting(context: Play, hunter: Piece) -> None:
    """End a Hunter's activation. Dice that it has not spent may still join Concentrate Fire."""
    hunter.counters.pop(FREE, None)
    hunter.counters.pop(BONUS, None)
    hunter.set_status(ACTING, on=False)
    hunter.set_status(ACTED)
    context.announce(ActivationEnd(piece=hunter))
    if context.state.active == hunter.id:
        context.state.active = None


def is_spent(hunter: Piece) -> bool:
    return not (is_up(hunter) and any(holds(hunter, key) for key in (*SIDES, FREE)))


def clear_the_dead(context: Play) -> None:
    for piece in [piece for piece in context.state.pieces.values() if piece.out and piece.kind == MONSTER]:
        context.state.slain += filter(None, (piece.name, piece.label))
        context.delete(piece)


def begin_turn(context: Play) -> None:
    state = context.state
    state.phase = Phase.SPAWN  # Whatever happens before the dice are dealt must not draw on them.
    for piece in context.in_play(HUNTER, MONSTER):
        piece.counters.pop(HITS, None)
        piece.statuses = [status for status in piece.statuses if status not in (ACTED, ACTING, WAITING)]
    state.slain = []
    context.begin_round()
    pair_off(context)
    state.phase = Phase.HUNTERS
    for hunter in figures(context, HUNTER):
        if hunter.team == HUNTERS:
            deal(context, hunter)
        if state.round == 1 and state.deployment is Deployment.COMPLICATIONS:
            spend(hunter, FREE)
    context.call_for_orders(unspent(context))


def next_task(world: View) -> Task[IncidentState] | None:
    phase = world.state.phase
    if phase not in (Phase.HUNTERS, Phase.SPAWN):
        return None
    if not figures(world, HUNTER):
        return Task(partial(_conclude, unless_won=OVERRUN))
    if phase == Phase.HUNTERS:
        return None if world.state.awaited or unspent(world) else Task(_bring_arrivals)
    if creature := next_creature(world):
        return Task(with_piece(activate, creature.id), creature.id, with_piece(_pass_over, creature.id))
    return Task(_end_turn)


def with_piece(step: Callable[[Play, Piece], None], piece_id: PieceId) -> Callable[[Play], None]:
    def run(context: Play) -> None:
        step(context, context.piece(piece_id))
        clear_the_dead(context)

    return run


def _pass_over(context: Play, creature: Piece) -> None:
    creature.set_status(ACTED)


def _bring_arrivals(context: Play) -> None:
    context.state.phase, context.state.active = Phase.SPAWN, None
    context.emit(SpawnPhaseBegan())
    if nexus_due(context) and (nexus := open_nexus(context)):
        wave_from_nexus(context, nexus)
    else:
        wave_from_portals(context)
    context.announce(SpawningOver())


def _end_turn(context: Play) -> None:
    state = context.state
    context.end_round()
    if accomplished(context) or state.round >= state.last_turn:
        _conclude(context, OUT_OF_TIME)
    elif state.round >= (state.options.round_limit or state.last_turn):
        _conclude(context, ROUND_LIMIT)
    elif context.goes_on():
        begin_turn(context)


def _conclude(context: Play, unless_won: str) -> None:
    ending = CLOSED_NEXUS if accomplished(context) else unless_won
    context.finish(outcome_of(context, ending))
    if context.state.kept:
        context.emit(case_movement(context, won=ending == CLOSED_NEXUS))
