"""What a whole squad is about: the entity that it works on, who brings which weapon, and its secret objective."""

from rules.core.model.base import SeatId
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import at_threshold
from rules.ghost_front.figures import hunters
from rules.ghost_front.player import roles
from rules.ghost_front.player.objectives import objective_plan_for
from rules.ghost_front.player.positions import may_move
from rules.ghost_front.state import Mission


class SquadPlan:
    """`entity` is None while the squad searches, and `ripe` once it is at Threshold."""

    def __init__(self, mission: Mission, seat: SeatId, member: Piece) -> None:
        self.mission, self.objective = mission, objective_plan_for(mission, seat)
        self.squad = hunters(mission, member.team)
        self.entity = roles.focus(mission, self.squad, self.objective.prizes)
        self.ripe = bool(self.entity and at_threshold(mission, self.entity, member.team))
        self.roles = (
            roles.assign(mission, self.squad, self.entity, self.objective.runner)
            if self.entity and not self.ripe
            else {}
        )

    def may_move(self, hunter: Piece) -> bool:
        """Whether the hunter can move, and is not kept for the objective."""
        return hunter is not self.objective.runner and may_move(self.mission, hunter)
