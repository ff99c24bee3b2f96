"""Where a move would really end, by the rules' own paths."""

from typing import NamedTuple

from rules.core.geometry.path import Path
from rules.core.geometry.places import route
from rules.core.geometry.space import Position
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.naming import PieceLandmarks
from rules.frostgrave.battle.damage import SAFE_FALL
from rules.frostgrave.battle.movement import met_by, mover_for, passed_closely
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.survey import Survey


class Trip(NamedTuple):
    """A way to a place, over one or more moves."""

    verb: str
    place: Syntax
    path: Path
    leaves: bool
    meets: Combatant | None
    """The enemy that it ends up fighting, by choice or not."""

    @property
    def end(self) -> Position:
        return self.path.end


def try_trip(survey: Survey, own: Combatant, place: Syntax, distance: float, verb: str = "move") -> Trip | None:
    """None if there is no such way, or it goes nowhere."""
    view, piece = survey.view, own.piece
    try:
        way = route(place, mover_for(view, piece, distance, unhindered=verb == "run"), PieceLandmarks(view, piece))
    except Refusal:
        return None
    if not (way.leaves or way.path.length > 0.05) or way.path.fallen > SAFE_FALL:
        return None
    for passed, cut in passed_closely(view, piece, way.path):
        foe = survey.by_id[passed.id]
        if (foe.is_fighter or passed.controller is None) and foe.move and not (foe.engaged_with or foe.harmless):
            return Trip(verb, place, cut, False, foe)
    met = [survey.by_id[each.id] for each in met_by(view, piece, way.path.end)]
    return Trip(verb, place, way.path, way.leaves, max(met, key=lambda foe: foe.might, default=None))
