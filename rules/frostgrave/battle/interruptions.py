"""Acting out of turn. The turn is put aside while one figure acts, and then goes on as it stood."""

from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation, creatures
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import WILD
from rules.frostgrave.moments import ActedNow
from rules.frostgrave.state import Interruption, Play, Slot, View


def may_interrupt(view: View, piece: Piece, *, extra: bool) -> bool:
    state = view.state
    begun = piece.id in state.activated or piece.id in state.activations
    return bool(piece.position and (piece.controller or piece.team == WILD)) and (extra or not begun)


def interrupt(play: Play) -> None:
    """Hand the turn to the first figure that is waiting for it."""
    state = play.state
    leave = state.out_of_turn.pop(0)
    if (piece := state.pieces.get(leave.piece)) is None:
        return
    if not may_interrupt(play, piece, extra=leave.extra):
        play.announce(ActedNow(piece=piece))
        return
    state.interruption = Interruption(
        **vars(leave),
        slots=state.slots,
        activations=state.activations,
        active=state.active,
        had_acted=piece.id in state.activated,
        had_moved=piece.id in state.moved,
    )
    state.slots, state.activations, state.active = {piece.controller: Slot()} if piece.controller else {}, {}, None
    activation.refresh(play, piece)
    play.emit(Noted(what="acts-now", piece=piece.ref))
    if piece.controller is None:
        creatures.activate(play, piece)
    elif not activation.actions_left(play, piece):
        activation.begin(play, piece)
        activation.end(play, piece)


def resume(play: Play) -> None:
    state = play.state
    if (was := state.interruption) is None:
        return
    piece = state.pieces.get(was.piece)
    if piece and piece.id in state.activations:  # It has changed sides, or been lifted.
        activation.end(play, piece)
    standing = {each.id for each in play.on_board()}
    state.interruption, state.slots = None, was.slots
    state.activations = {key: each for key, each in was.activations.items() if key in standing}
    state.active = was.active if was.active in state.activations else None
    if piece:
        if was.extra:
            activation.refresh(play, piece)
            state.activated += [piece.id] * was.had_acted
            state.moved += [piece.id] * was.had_moved
        play.announce(ActedNow(piece=piece))
