"""The mission as one hunter weighs it."""

from rules.core.context.world import nearest_first
from rules.core.geometry.space import Body
from rules.core.model.base import PieceId
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import locks_of
from rules.ghost_front.battle.movement import allowance
from rules.ghost_front.battle.sight import Line, Sightline
from rules.ghost_front.figures import rivals
from rules.ghost_front.player.squad_plan import SquadPlan
from rules.ghost_front.player.stakes import Stakes
from rules.ghost_front.profiles import Slot

OTHER_ENTITY = 0.3
"""What a Lock counts for on an entity that the squad is not working on."""
_MOST_RIVALS = 8


class Viewpoint:
    """The squad's plan and stakes, and the hunter's lines of sight from any place, each traced once."""

    def __init__(self, plan: SquadPlan, stakes: Stakes, hunter: Piece) -> None:
        self.mission, self.plan, self.stakes, self.hunter = plan.mission, plan, stakes, hunter
        self.stride = allowance(plan.mission, hunter) if plan.may_move(hunter) else 0
        self.rivals = nearest_first(hunter, rivals(plan.mission, hunter))[:_MOST_RIVALS]
        astray = plan.entity and all(lock.entity != plan.entity.id for lock in locks_of(plan.mission, hunter))
        self.held = stakes.held_by(hunter) * (OTHER_ENTITY if astray else 1)
        """What the hunter's Locks are worth."""
        self._sightlines: dict[tuple[PieceId, Slot | None], Sightline] = {}
        self._lines: dict[tuple[Body, PieceId, Slot | None], Line] = {}

    def sightline(self, target: Piece, slot: Slot | None = None) -> Sightline:
        key = target.id, slot
        if key not in self._sightlines:
            self._sightlines[key] = Sightline(self.mission, self.hunter, target, slot)
        return self._sightlines[key]

    def line(self, body: Body, target: Piece, slot: Slot | None = None) -> Line:
        key = body, target.id, slot
        if key not in self._lines:
            self._lines[key] = self.sightline(target, slot).at(body)
        return self._lines[key]
