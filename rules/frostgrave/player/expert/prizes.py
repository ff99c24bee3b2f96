"""What there is to fight over, and where to meet it."""

from dataclasses import dataclass

import numpy as np

from rules.core.state.pieces import Piece
from rules.frostgrave.figures import carried
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.ground import Spots
from rules.frostgrave.player.expert.races import lead_over
from rules.frostgrave.player.expert.survey import Survey


@dataclass(frozen=True, eq=False)
class Prize:
    """A loose token or seal, a beacon or a carrier; or with none of those left, an enemy."""

    piece: Piece
    worth: float
    place: Spots
    """Where to meet it. For an enemy carrier, that is about where it will be in a turn."""
    carrier: Combatant | None = None
    route: Spots | None = None
    """A carrier's way to the edge."""
    edge: str = ""


def prizes_in_play(survey: Survey) -> list[Prize]:
    prizes = [Prize(each, survey.prize(each), survey.place_of(each)) for each in (*survey.loose, *survey.beacons)]
    prizes += [_in_flight(survey, each) for each in survey.by_id.values() if each.carrying]
    return prizes or [Prize(foe.piece, weights.TOKEN, survey.places([foe])) for foe in survey.foes]


def _in_flight(survey: Survey, carrier: Combatant) -> Prize:
    """An enemy is taken to make for the nearest edge. A friend makes for the one that it is likeliest to reach."""
    ground, walks = survey.ground, survey.walks_from(carrier)
    chasers = [each for each in survey.foes if not each.carrying] if survey.is_friend(carrier) else []
    mights, ways = np.array([each.might for each in chasers]), []
    for edge, onward in ground.to_each_edge.items():
        whole = walks + onward
        route = ground.in_cells((whole <= whole.min() + 0.1).nonzero()[0])
        leads = lead_over(survey, chasers, carrier, route)
        ways.append((whole.min() + weights.PURSUIT * mights @ np.clip(0.3 + leads / 2, 0, 1), edge, route))
    _, edge, route = min(ways)
    # A pursuer aims ahead of a carrier, but an escort stays with it.
    lead = 0 if carrier.engaged_with or survey.is_friend(carrier) else 0.7 * carrier.speed
    ahead = np.abs(walks[route.cells] - lead).argmin()
    worth = sum(map(survey.prize, carried(survey.view, carrier.piece)))
    return Prize(carrier.piece, worth, route.only([int(ahead)]), carrier, route, edge)


def is_at_risk(survey: Survey, prize: Prize | None) -> bool:
    """Whether a rival could take or guard a token before this turn is out."""
    rivals = [each for each in survey.foes if each.piece.controller and not each.carrying]
    reaches = [0 if survey.has_acted(each) or each.engaged_with else each.speed for each in rivals]
    return prize is not None and bool((survey.charges(rivals, prize.place)[:, 0] <= np.add(reaches, 1)).any())
