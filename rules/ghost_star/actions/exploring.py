"""Verbs for when no enemy is present: setting up the mind, and every kind of door."""

from collections.abc import Mapping, Sequence

from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, NumberParameter, Parameter
from rules.core.offers.rule_offers import RuleOffer
from rules.core.state.pieces import Piece
from rules.ghost_star.actions.base import StarOffer
from rules.ghost_star.battle import doors, rooms
from rules.ghost_star.battle.budget import Budget
from rules.ghost_star.battle.enemies import enemies
from rules.ghost_star.battle.lights import burn
from rules.ghost_star.battle.mind import DEAD_ENDED, cap, captain, change, drain, end_run, points, trait_card
from rules.ghost_star.battle.trades import cost_label
from rules.ghost_star.player.sensible import choose
from rules.ghost_star.profiles import GATE, Trait, Wall
from rules.ghost_star.refusals import (
    AlreadyAboard,
    AlreadySectorDoor,
    CannotBreach,
    FinishOptionFirst,
    NoExitThere,
    NoRetreat,
    NoSubRoom,
    NotTrapped,
)
from rules.ghost_star.setup.allocation import SMALL_TRAITS, check_allocation
from rules.ghost_star.state import DOCKED, Run, StarState


class SetTrait(StarOffer):
    verb = "set"
    aliases = ("allocate",)

    def check(self) -> None:
        if self.state.phase != DOCKED:
            raise AlreadyAboard

    def parameters(self) -> Sequence[Parameter]:
        names = {trait.value: trait_card(self.world, trait).short for trait in SMALL_TRAITS}
        return (
            ChoiceParameter("trait", names),
            NumberParameter("points", self._values, keywords=("to",), automatic=True, require=self._require_balance),
        )

    def act(self, context: Run, arguments: Arguments) -> None:
        trait = Trait(arguments.word("trait"))
        rise = arguments.number("points") - points(context, trait)
        change(context, {trait: rise, Trait.MEMORY: -rise}, "allocation")

    def _values(self, arguments: Arguments) -> list[int]:
        """The values on offer, upwards from the present one and round again, so that tapping the first cycles them."""
        trait = Trait(arguments.word("trait"))
        now, most = points(self.world, trait), cap(self.world, trait)
        return [*range(now + 1, most + 1), *range(1, min(now, most) + 1)]

    def _require_balance(self, value: int, arguments: Arguments) -> None:
        check_allocation(self.world, Trait(arguments.word("trait")), value)


class CalmOffer(StarOffer):
    """A verb that is offered only once the room's encounters are over."""

    def check(self) -> None:
        if present := enemies(self.world):
            raise NoRetreat(present[0].name)
        if self.state.sector == GATE or (self.state.room and not self.state.room.searched):
            raise FinishOptionFirst

    def is_forced(self) -> bool:
        return choose(self.world).verb == self.verb


class Offered(RuleOffer[StarState], CalmOffer):
    """The captain has no actions to spend, so it only has to wait until the room is clear."""

    @property
    def figure(self) -> Piece:
        return captain(self.world)

    def act(self, context: Run, arguments: Arguments) -> None:
        self.take(context, arguments)


class Go(CalmOffer):
    verb = "go"
    aliases = ("move", "enter")

    def parameters(self) -> Sequence[Parameter]:
        names = {wall.value: self._exit_name(wall) for wall in Wall}
        return (ChoiceParameter("to", names, keywords=("to",), require=self._require_exit),)

    def _exit_name(self, wall: Wall) -> str:
        if not doors.is_sector_door(self.world, wall):
            return wall.title()
        if self.state.sector + 1 == GATE:
            return self.world.content.word("ghost-star.exit-to-gate", wall=wall.title())
        return self.world.content.word("ghost-star.exit-to-sector", wall=wall.title(), sector=self.state.sector + 1)

    def is_fatal(self, arguments: Arguments) -> bool:
        return drain(self.world) >= points(self.world, Trait.MEMORY)

    def act(self, context: Run, arguments: Arguments) -> None:
        rooms.leave_by(context, Wall(arguments.word("to")))

    def _require_exit(self, wall: str, _: Arguments) -> None:
        if wall not in doors.exits(self.world):
            raise NoExitThere(wall, wall in doors.blocked(self.world), tuple(doors.exits(self.world)))


class Breach(CalmOffer):
    verb = "breach"

    def check(self) -> None:
        super().check()
        if not (self.state.room and self.world.has(captain(self.world), rooms.MAKE_DOOR)):
            raise CannotBreach

    def parameters(self) -> Sequence[Parameter]:
        return (ChoiceParameter("wall", {wall.value: wall.title() for wall in Wall}, require=self._require_need),)

    def act(self, context: Run, arguments: Arguments) -> None:
        options, torch = context.state.options, context.granter(rooms.MAKE_DOOR, captain(context))
        doors.make_door(context, Wall(arguments.word("wall")), "red")
        if torch and not (options.endless_torch or options.as_printed):
            burn(context, torch)

    def _require_need(self, wall: str, _: Arguments) -> None:
        if wall in doors.exits(self.world) and doors.is_sector_door(self.world, Wall(wall)):
            raise AlreadySectorDoor(wall)


class Unlock(CalmOffer):
    verb = "unlock"
    aliases = ("open",)

    def check(self) -> None:
        super().check()
        if not self._costs():
            raise NoSubRoom

    def parameters(self) -> Sequence[Parameter]:
        names = {label: label for label in self._costs()}
        return (ChoiceParameter("cost", names, keywords=("with", "for"), require=lambda key, _: self._paid(key)),)

    def is_fatal(self, arguments: Arguments) -> bool:
        return Budget.of(self.world).pay(self._costs()[arguments.word("cost")]).fatal

    def act(self, context: Run, arguments: Arguments) -> None:
        rooms.open_sub_room(context, self._costs()[arguments.word("cost")])

    def _costs(self) -> dict[str, Mapping[Trait, int]]:
        sub_room = rooms.locked_sub_room(self.world)
        return {cost_label(self.world, cost): cost for cost in sub_room.doors} if sub_room else {}

    def _paid(self, key: str) -> None:
        Budget.of(self.world).pay(self._costs()[key])


class GiveUp(CalmOffer):
    """Ending the run, for a captain with no exit who will not, or cannot, use what might make one."""

    verb = "surrender"

    def check(self) -> None:
        super().check()
        if doors.exits(self.world):
            raise NotTrapped

    def is_fatal(self, arguments: Arguments) -> bool:
        return True

    def act(self, context: Run, arguments: Arguments) -> None:
        end_run(context, DEAD_ENDED)
