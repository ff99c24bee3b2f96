"""What a mission leaves behind on a squad that is kept."""

from rules.ghost_front.figures import borne, trauma
from rules.ghost_front.minds import KILLED
from rules.ghost_front.profiles import Kind, PriceProfile
from rules.ghost_front.squads import Squad
from rules.ghost_front.state import Mission, Side


def come_home(mission: Mission, side: Side, points: int, *, won: bool) -> Squad:
    """The dead are struck off, panics last, and rest gives back half of the Mental Health that was lost."""
    squad = side.squad.model_copy(deep=True)
    squad.analysis_points += points
    squad.missions += 1
    squad.wins += won
    squad.captures += len(side.captures)
    facilities = [entry for entry in squad.facilities if entry in mission.content]
    nursed = any(mission.content.profile(entry, PriceProfile).restores for entry in facilities)
    survivors = []
    for hunter, member in zip(squad.hunters, side.members, strict=False):
        piece = mission.state.pieces.get(member)
        if piece and piece.out == KILLED:
            squad.fallen.append(hunter.name)
            squad.portraits.pop(hunter.name, None)
            continue
        hunter.missions += 1
        hunter.captures += side.captures.count(member)
        if piece:
            hunter.trauma = 0 if nursed else trauma(mission, piece) // 2
            hunter.panics = [held.entry.id for held in borne(mission, piece, Kind.HUNTER_PANIC)]
        survivors.append(hunter)
    squad.hunters = survivors
    return squad
