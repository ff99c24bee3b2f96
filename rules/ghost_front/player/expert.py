"""The expert's next action: the hunter with most to gain goes next, and sees to any secret objective first."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from rules.core.game.definition import Game
from rules.core.model.base import SeatId
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE
from rules.core.state.pieces import Piece
from rules.ghost_front.player import sensible
from rules.ghost_front.player.free_actions import free_actions
from rules.ghost_front.player.squad_plan import SquadPlan
from rules.ghost_front.player.stakes import Stakes
from rules.ghost_front.player.tactics import Tactics
from rules.ghost_front.player.viewpoint import Viewpoint
from rules.ghost_front.rosters.squad import SQUAD_SIZE
from rules.ghost_front.state import Mission

_PATIENCE = 40
"""After so many rounds a careful squad is in a stalemate. The normal player's rashness is likelier to end it."""


def choose(game: Game[Any], mission: Mission, seat: SeatId, actors: Sequence[Piece]) -> Intent:
    if mission.state.round > _PATIENCE and not mission.state.options.last_round:
        return sensible.choose(game, mission, seat, actors)
    plan, stakes = SquadPlan(mission, seat, actors[0]), Stakes(mission, actors[0].team)
    # One hunter speaks for the squad, so that a draft, which is planned hunter by hunter, declares only once.
    speaker = next(hunter for hunter in plan.squad if hunter.controller == actors[0].controller)
    if any(hunter.id == speaker.id for hunter in actors) and (
        declaration := sensible.first_legal(game, mission, seat, plan.objective.declarations(speaker))
    ):
        return declaration
    soonest = min(map(plan.objective.precedence, actors))
    due = [hunter for hunter in actors if plan.objective.precedence(hunter) == soonest]
    # A GM may have made the squad too large to compare them all.
    choices = [Tactics(Viewpoint(plan, stakes, hunter)) for hunter in due[:SQUAD_SIZE]]
    tactics = max(choices, key=Tactics.urgency) if len(choices) > 1 else choices[0]
    hunter = tactics.view.hunter
    wishes = chain(plan.objective.preferred_actions(hunter), free_actions(tactics.view), tactics.orders())
    return sensible.first_legal(game, mission, seat, wishes) or intend(DONE, hunter)
