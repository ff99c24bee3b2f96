"""What a hunter may do without spending an action, before or during an activation."""

from collections.abc import Sequence

from rules.core.geometry.place_refusals import NoRoomAtPlace
from rules.core.geometry.places import position_text
from rules.core.geometry.space import Body, Position, at, gap, within
from rules.core.model.refusals import OutOfRange
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.core.offers.place_parameters import SpotParameter
from rules.core.state.pieces import Piece
from rules.ghost_front import refusals
from rules.ghost_front.actions.base import HunterOffer
from rules.ghost_front.battle.mental_health import RECOVERY, patients, restore
from rules.ghost_front.battle.movement import mover
from rules.ghost_front.battle.shooting import reload, spent_weapons
from rules.ghost_front.battle.sight import require_range
from rules.ghost_front.battle.trapping import harpoon_is_out, release
from rules.ghost_front.events import BlackoutDeclared, Redeployed
from rules.ghost_front.figures import ADJACENT, STUNNED, can, comrades, hunters, near, trauma
from rules.ghost_front.moments import Personal, ToolUsed
from rules.ghost_front.profiles import Slot
from rules.ghost_front.setup.deployment import ZONE_DEPTH, front_rank, in_zone
from rules.ghost_front.state import Play

PLACING_RANGE = 6
_DEPLOYMENT_SPOTS = 13


class FreeAction(HunterOffer):
    def check(self) -> None:
        if STUNNED in self.actor.statuses:
            raise refusals.StunnedHunter(self.actor.name)

    def require_skill(self) -> None:
        if not can(self.world, self.actor, self.verb):
            raise refusals.LacksSkill(self.actor.name, self.verb)


class Use(FreeAction):
    verb = "use"

    def check(self) -> None:
        self.require_tool()
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        return [self.tool_parameter()]

    def perform(self, context: Play, arguments: Arguments) -> None:
        self.use_tool(context, arguments.word("tool"), ToolUsed(piece=self.actor))


class Place(Use):
    verb = "place"
    button = False

    def parameters(self) -> Sequence[Parameter]:
        spot = SpotParameter("spot", self.world, self.actor, keywords=("at", "on"), require=self._require)
        return [spot, self.tool_parameter()]

    def _require(self, spot: Position, arguments: Arguments) -> None:
        if not within(distance := gap(self.actor.body, Body(spot)), PLACING_RANGE):
            raise OutOfRange(self.world.board.square_name(spot.point), distance, PLACING_RANGE)

    def perform(self, context: Play, arguments: Arguments) -> None:
        self.use_tool(context, arguments.word("tool"), ToolUsed(piece=self.actor, spot=arguments.position("spot")))


class Resonate(FreeAction):
    """Letting an adjacent comrade reload at once, or give Recover if a Medic."""

    verb = "resonate"

    def check(self) -> None:
        self.require_skill()
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        friends = [friend for friend in comrades(self.world, self.actor) if STUNNED not in friend.statuses]
        return [
            self.target(friends, lambda friend: require_range(self.actor, friend, ADJACENT)),
            ChoiceParameter("action", self._actions, keywords=("to",), automatic=True),
        ]

    def _actions(self, arguments: Arguments) -> dict[str, str]:
        world, friend = self.world, arguments.piece("target")
        spent = {} if world.forbidder("reload", friend) else spent_weapons(world, friend)
        hurt: list[Piece] = near(friend, patients(world, friend), 0) if can(world, friend, "recover") else []
        reloads = {slot: world.content.word("ghost-front.reload", name=name) for slot, name in spent.items()}
        return reloads | {
            patient.id: world.content.word("ghost-front.recover", name=patient.name)
            for patient in hurt
            if trauma(world, patient)
        }

    def perform(self, context: Play, arguments: Arguments) -> None:
        friend, action = arguments.piece("target"), arguments.word("action")
        if held := context.use_grant(self.verb, Personal(piece=self.actor)):
            context.report(held)
        if action in context.state.pieces:
            restore(context, context.piece(action), RECOVERY, friend.name)
        else:
            reload(context, friend, Slot(action))


class Recall(FreeAction):
    verb = "recall"

    def check(self) -> None:
        self.require_skill()
        super().check()
        if not harpoon_is_out(self.world, self.actor):
            raise refusals.HarpoonNotOut(self.actor.name)

    def perform(self, context: Play, arguments: Arguments) -> None:
        release(context, next(tether for tether in context.state.tethers if tether.hunter == self.actor.id))


class Blackout(HunterOffer):
    """Declaring a Blackout. Any squad may, so that doing so may be a bluff."""

    verb = "blackout"
    button = False

    def check(self) -> None:
        side, squad = self.state.side_of(self.actor), hunters(self.world, self.actor.team)
        started = any(self.state.turn(hunter).begun for hunter in squad)
        if side is None or side.blackout or started or not self.world.has(self.actor, self.verb):
            raise refusals.NoBlackoutNow

    def perform(self, context: Play, arguments: Arguments) -> None:
        side = context.state.sides[self.actor.team or ""]
        side.blackout = context.state.round
        context.emit(BlackoutDeclared(squad=side.squad.name))


class Deploy(HunterOffer):
    """Repositioning a hunter. Hunters start deployed, and a player may rearrange theirs until one of them has acted."""

    verb = "deploy"
    deploys = True
    button = False

    def check(self) -> None:
        own = [hunter for hunter in hunters(self.world) if hunter.controller == self.seat]
        if (
            self.state.round > 1
            or not self.state.side_of(self.actor)
            or any(self.state.turn(each).begun for each in own)
        ):
            raise refusals.TooLateToDeploy

    def parameters(self) -> Sequence[Parameter]:
        return [SpotParameter("to", self.world, self.actor, self._likely, keywords=("at",), require=self._require)]

    def _likely(self, arguments: Arguments) -> list[str]:
        edge = self.state.sides[self.actor.team or ""].edge
        return [position_text(at(*point)) for point in front_rank(self.world.board, edge, _DEPLOYMENT_SPOTS)[::2]]

    def _require(self, spot: Position, arguments: Arguments) -> None:
        edge = self.state.sides[self.actor.team or ""].edge
        if not in_zone(self.world.board, edge, self.actor.body.moved_to(spot)):
            raise refusals.OutsideDeployment(edge, ZONE_DEPTH)
        if not mover(self.world, self.actor, 0).can_stand(spot):
            raise NoRoomAtPlace(self.world.board.square_name(spot.point))

    def perform(self, context: Play, arguments: Arguments) -> None:
        spot = self.actor.position = arguments.position("to")
        context.emit(Redeployed(hunter=self.actor.ref, square=context.board.square_name(spot.point)))
