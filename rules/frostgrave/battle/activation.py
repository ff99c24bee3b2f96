"""A figure's activation: how many actions it has, and which of them may be something other than a move."""

from rules.core.context.cached_world import remembered_for_each_piece
from rules.core.geometry.shapes import is_wet
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.damage import hurt
from rules.frostgrave.battle.rolls import stat_roll
from rules.frostgrave.figures import is_caster, is_wounded
from rules.frostgrave.moments import ActionTaken
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Activation, Play, View

HASTENED = "hastened"
"""The status of a figure that Fast Act has brought forward, to be the last to act in this phase."""
USUAL_ACTIONS = 2

_SWIMMING = 5
_MOST_FAVOURS = 5
"""For one figure in one turn, so that a rule which repeats itself comes to an end."""


def progress(view: View, piece: Piece) -> Activation:
    return view.state.activations.get(piece.id) or Activation()


def actions_allowed(view: View, piece: Piece, *, less: int = 0) -> int:
    """How many actions a figure has in its activation. `less` comes off before any cap, such as poison's."""
    if free := free_actions(view, piece):
        return free
    usual = int(view.value("actions", piece, (1 if is_wounded(view, piece) else USUAL_ACTIONS) - less))
    return usual + view.state.gained.get(piece.id, 0)


def free_actions(view: View, piece: Piece) -> int:
    """How many actions a figure has been let take just now, outside any activation."""
    now = view.state.interruption
    return (now.actions or 0) if now and now.piece == piece.id else 0


def favour(play: Play, piece: Piece) -> bool:
    """Count one more activation or interruption for a figure. Returns False if it has had too many."""
    if play.state.favours.count(piece.id) >= _MOST_FAVOURS:
        return False
    play.state.favours.append(piece.id)
    return True


def grant_encore(play: Play, piece: Piece) -> None:
    play.state.encores.append(piece.id)
    if piece.id in play.state.activated and piece.id not in play.state.activations:
        _take_encore(play, piece)


def _take_encore(play: Play, piece: Piece) -> None:
    play.state.encores.remove(piece.id)
    refresh(play, piece)


def refresh(play: Play, piece: Piece) -> None:
    """Forget that a figure has acted and moved in this turn."""
    state = play.state
    state.activated = [each for each in state.activated if each != piece.id]
    state.moved = [each for each in state.moved if each != piece.id]


def actions_left(view: View, piece: Piece) -> int:
    return _left_of(actions_allowed(view, piece), view, piece)


def _left_of(allowed: int, view: View, piece: Piece) -> int:
    so_far = progress(view, piece)
    return 0 if so_far.over or piece.position is None else max(0, allowed - so_far.taken)


@remembered_for_each_piece
def has_deed(view: View, piece: Piece) -> bool:
    """Whether a figure may still do something other than move. Of two or more actions, one is kept for moving."""
    allowed, deeds = actions_allowed(view, piece), progress(view, piece).deeds
    if not _left_of(allowed, view, piece):
        return False
    if deeds <= view.state.gained.get(piece.id, 0) or free_actions(view, piece):
        return True
    return deeds < allowed - 1 and not view.has(piece, "one-deed")


def check_action(view: View, piece: Piece, *, deed: bool, moving: bool = False) -> None:
    if not actions_left(view, piece):
        raise Unable(piece.name, "no-actions")
    if deed and not has_deed(view, piece):
        raise Unable(piece.name, "only-move")
    slot = view.state.slots.get(piece.controller or "")
    if slot and piece.id in slot.group and not moving and not progress(view, piece).taken:
        raise Unable(piece.name, "group-moves")


def begin(play: Play, piece: Piece) -> bool:
    """Start a figure's activation, unless it has started. Returns whether it is still able to act."""
    state = play.state
    if piece.id not in state.activations:
        state.activations[piece.id] = Activation()
        slot = state.slots.get(piece.controller or "")
        if slot and HASTENED in piece.statuses:
            slot.escorts_left = 0
        elif slot and piece.id in slot.nearby and not is_caster(piece):
            slot.escorts_left -= 1
        if not free_actions(play, piece):
            play.begin_activation(piece)
            _swim(play, piece)
    state.active = None if piece.out else piece.id
    return actions_left(play, piece) > 0


def spend(play: Play, piece: Piece, *, deed: bool) -> None:
    so_far = progress(play, piece)
    so_far.taken += 1
    so_far.deeds += deed
    play.announce(ActionTaken(piece=piece))


def forfeit(play: Play, piece: Piece) -> None:
    """Cost a figure whatever actions it has left in this turn."""
    if piece.id in play.state.activations:
        play.state.activations[piece.id].over = True
    elif piece.id not in play.state.activated:
        play.state.activated.append(piece.id)


def end(play: Play, piece: Piece) -> None:
    state = play.state
    if piece.id not in state.activated:
        state.activated.append(piece.id)
    if free_actions(play, piece):
        state.activations.pop(piece.id, None)
        return
    piece.set_status(HASTENED, on=False)
    gained = state.gained.get(piece.id, 0)
    if piece.id in state.activations and not piece.out:
        play.end_activation(piece)
    state.activations.pop(piece.id, None)
    if kept := state.gained.pop(piece.id, 0) - gained:  # What it gains as one activation ends is for the next.
        state.gained[piece.id] = kept
    if piece.id in state.encores and not state.interruption:
        _take_encore(play, piece)


def is_spent(view: View, piece: Piece) -> bool:
    """Whether nothing is left for a figure to do."""
    return not has_deed(view, piece) and (not actions_left(view, piece) or bool(opponents(view, piece)))


def in_water(view: View, piece: Piece) -> bool:
    return piece.position is not None and is_wet(view.board, piece.position)


def _swim(play: Play, piece: Piece) -> None:
    if not in_water(play, piece) or play.has(piece, "swimmer"):
        return
    if short := stat_roll(
        play, piece, "will", _SWIMMING, "swimming", tags=("swimming",), extra=play.tally("swimming", piece)
    ):
        forfeit(play, piece)
        hurt(play, piece, short, ("drowning",), cause=text_key("frostgrave.the-water"))
