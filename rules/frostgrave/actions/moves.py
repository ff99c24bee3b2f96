"""Moving, running for it, and jumping down."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import ClassVar

from rules.core.context.world import nearest_first
from rules.core.geometry.board import Tag
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.places import Route, route
from rules.core.geometry.shapes import gap_to, is_clinging
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import PieceLandmarks, typed_name
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import Parameter
from rules.core.offers.place_parameters import RouteParameter
from rules.frostgrave.actions.base import Action
from rules.frostgrave.battle import activation, movement
from rules.frostgrave.battle.contact import check_free
from rules.frostgrave.battle.damage import SAFE_FALL
from rules.frostgrave.battle.fury import check_charge
from rules.frostgrave.figures import TREASURE, carried
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Play

Longer = Iterable[tuple[Mover, Callable[[Path], bool]]]


@dataclass
class _Way(RouteParameter):
    """A route that may go beyond the allowance, if it is of a sort for which the figure has extra Move."""

    longer: Callable[[], Longer] = tuple

    def read(self, text: str, arguments: Arguments) -> Route:
        for mover, fits in self.longer():
            with suppress(Refusal):
                if fits((way := route(text, mover, PieceLandmarks(self.world, self.actor))).path):
                    return way
        return super().read(text, arguments)


class Move(Action):
    verb = "move"
    aliases: ClassVar[tuple[str, ...]] = ("go", "walk", "charge", "climb")
    deed = False
    moving = True
    fuzz_weight = 4.0

    def check(self) -> None:
        super().check()
        check_free(self.world, self.actor)

    def mover(self) -> Mover:
        return movement.mover_for(self.world, self.actor, movement.allowance(self.world, self.actor))

    def longer(self) -> Longer:
        return movement.longer_moves(self.world, self.actor)

    def parameters(self) -> Sequence[Parameter]:
        return [
            _Way(
                "to",
                self.world,
                self.actor,
                lambda _: self.mover(),
                lambda _: self._first(),
                self.longer,
                require=self._check,
            )
        ]

    def forecast(self, arguments: Arguments) -> Forecast:
        way = arguments.route("to")
        idle_exit = way.leaves and not carried(self.world, self.actor)
        return Forecast(caution="leaving" if idle_exit else "falling" if way.path.fallen > SAFE_FALL else None)

    def act(self, play: Play, arguments: Arguments) -> bool:
        way = arguments.route("to")
        return movement.walk(play, self.actor, way.path, leaves=way.leaves)

    def _first(self) -> list[str]:
        board, body = self.world.board, self.actor.body
        above = board.terrain if is_clinging(board, body) else ()
        tops = [piece for piece in above if Tag.WALKABLE in piece.tags and piece.top > body.position.z]
        top = min(tops, key=lambda piece: (gap_to(piece.outline, body), piece.top), default=None)
        onward = [f"on {top.name}"] if top else []
        if carried(self.world, self.actor):
            return ["off nearest edge", *onward]
        tokens = nearest_first(self.actor, self.world.on_board(TREASURE))[:1]
        return [*onward, *(f"to {typed_name(token)}" for token in tokens)]

    def _check(self, way: Route, _: Arguments) -> None:
        if way.leaves and (held := self.world.forbidder("leave", self.actor)):
            raise Unable(self.actor.name, "held-here", held.name)
        movement.check_charges(self.world, self.actor, way.path.end)
        check_charge(self.world, self.actor, way.path)


class Run(Move):
    """Running for it: three inches whatever slows the figure, as its whole activation."""

    verb = "run"
    aliases = ("run for it",)
    written = "run for it"
    button = False
    fuzz_weight = 0.5

    def check(self) -> None:
        super().check()
        if activation.progress(self.world, self.actor).taken:
            raise Unable(self.actor.name, "not-first")
        if held := self.world.forbidder("move", self.actor):
            raise Unable(self.actor.name, "held-here", held.name)

    def mover(self) -> Mover:
        distance = self.world.value("running", self.actor, movement.RUN_FOR_IT)
        return movement.mover_for(self.world, self.actor, distance, unhindered=True)

    def longer(self) -> Longer:
        return ()

    def act(self, play: Play, arguments: Arguments) -> bool:
        if ran := super().act(play, arguments):
            activation.forfeit(play, self.actor)
        return ran


class Jump(Move):
    """A move that drops from any height rather than climb down."""

    verb = "jump"
    aliases = ("jump down",)

    def check(self) -> None:
        super().check()
        if self.actor.body.position.z <= SAFE_FALL or self.world.forbidder("move", self.actor):
            raise Unable(self.actor.name, "not-high")

    def mover(self) -> Mover:
        mover = super().mover()
        return replace(mover, mobility=replace(mover.mobility, max_fall=inf))
