"""What a mission leaves behind on a squad that is kept."""

from rules.core.state.pieces import Piece
from rules.ghost_front.battle.mental_health import FLED, KILLED
from rules.ghost_front.figures import borne, trauma
from rules.ghost_front.profiles import Kind, PriceProfile
from rules.ghost_front.rosters.squad import Hunter, Squad
from rules.ghost_front.state import Mission, Side


def squad_after_mission(mission: Mission, side: Side, points: int, *, won: bool) -> Squad:
    """The squad after a finished mission.

    The dead are struck off, panics last, and rest gives back half of the Mental Health that was lost.
    """
    squad = side.squad.model_copy(deep=True)
    squad.analysis_points += points
    squad.missions += 1
    squad.wins += won
    squad.captures += len(side.captures)
    for hunter, piece in _strike_off_the_dead(mission, side, squad):
        hunter.missions += 1
        if piece:
            hunter.captures += side.captures.count(piece.id)
            hunter.times_fled += piece.out == FLED
            hunter.trauma, hunter.panics = _trauma_after_rest(mission, squad, piece), _panics(mission, piece)
    return squad


def squad_after_withdrawal(mission: Mission, side: Side) -> Squad:
    """The squad after an abandoned mission: it keeps new harm, and nothing that it came with is healed."""
    squad = side.squad.model_copy(deep=True)
    for hunter, piece in _strike_off_the_dead(mission, side, squad):
        if piece:
            before = hunter.model_copy()
            hunter.trauma = max(hunter.trauma, _trauma_after_rest(mission, squad, piece))
            hunter.panics = list(dict.fromkeys([*hunter.panics, *_panics(mission, piece)]))
            hunter.times_fled += piece.out == FLED
            # Whoever has no missions can be swapped for nothing, harm and all.
            hunter.missions += hunter != before
    squad.missions += squad != side.squad
    return squad


def _strike_off_the_dead(mission: Mission, side: Side, squad: Squad) -> list[tuple[Hunter, Piece | None]]:
    """Remove the dead from the squad. Returns the survivors, each with its figure unless the GM has removed that."""
    survivors = []
    for hunter, member in zip(squad.hunters, side.members, strict=False):
        piece = mission.state.pieces.get(member)
        if piece and piece.out == KILLED:
            squad.fallen.append(hunter.name)
            squad.portraits.pop(hunter.name, None)
        else:
            survivors.append((hunter, piece))
    squad.hunters = [hunter for hunter, _ in survivors]
    return survivors


def _trauma_after_rest(mission: Mission, squad: Squad, piece: Piece) -> int:
    facilities = [entry for entry in squad.facilities if entry in mission.content]
    nursed = any(mission.content.profile(entry, PriceProfile).restores for entry in facilities)
    return 0 if nursed else trauma(mission, piece) // 2


def _panics(mission: Mission, piece: Piece) -> list[str]:
    return [held.entry.id for held in borne(mission, piece, Kind.HUNTER_PANIC)]
