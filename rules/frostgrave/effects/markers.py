"""Steps that put down markers, and destroy them."""

from typing import Annotated

from pydantic import Field

from rules.core.content.script import Named
from rules.core.effects.nodes import AnAmount, APlace, ASelection, Step, charge
from rules.core.geometry.space import Position, at, bearing
from rules.core.language.amounts import ONE
from rules.core.language.lasting import effect_of, lay
from rules.core.language.roles import IT
from rules.core.state.pieces import MAX_LABEL, Piece
from rules.frostgrave.effects.scopes import Playing, choice_of, invocation_of
from rules.frostgrave.effects.selections import THE_PLACE
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import SIGN
from rules.frostgrave.magic.aiming import FACING

_FLAME = "flame"


class Inscribe(Step, word="inscribe"):
    """Put down a marker that bears this entry, and leaves with it."""

    cost = 100
    label: str = Field(alias="inscribe", min_length=1, max_length=MAX_LABEL)
    radius: float = Field(default=0.3, gt=0, le=12)
    at: APlace = THE_PLACE
    in_a_row: bool = False
    """Three instead: at each of the two places that were chosen, and midway. The entry lies on the battlefield."""

    def run(self, scope: Playing) -> bool:
        play, body, maker = scope.world, self.at.locate(scope), scope.held.bearer
        spots = self._spots(scope, body.position) if body else []
        if not spots or not play.admits(scope.name, len(spots)):
            return False
        effect = effect_of(scope)
        effect.memory["seat"] = maker.controller if maker else None
        if choice_of(scope) and (eye := scope.body_of(maker)):
            effect.memory[FACING] = bearing(spots[0].point, eye.position.point)
        profile = effect.definition if effect.definition in play.content else None
        signs = [
            play.add(
                Piece(kind=SIGN, name=scope.name, label=self.label, profile=profile, position=each, radius=self.radius)
            )
            for each in spots
        ]
        effect.pieces = [sign.id for sign in signs]
        lay(scope, effect, None if self.in_a_row else signs[0], quiet=True)
        return True

    def _spots(self, scope: Playing, first: Position) -> list[Position]:
        if not self.in_a_row:
            return [first]
        invocation = invocation_of(scope)
        last = (invocation.second_place if invocation else None) or first
        middle = at((first.x + last.x) / 2, (first.y + last.y) / 2, max(first.z, last.z))
        return [first, scope.world.board.settle(middle), last]


class Destroy(Step, word="destroy"):
    """Markers break, and leave the board."""

    cost = 50
    markers: ASelection = Field(default=IT, alias="destroy")
    counter: Annotated[str, Named("counter")] | None = None
    """Each only loses some of this, such as a beacon's `flame`, and leaves once it has none."""
    by: AnAmount = ONE
    """How much it loses. Here `it` is the marker."""

    def run(self, scope: Playing) -> bool:
        markers = [each for each in self.markers.select(scope) if each.kind == SIGN and each.position]
        charge(scope, self.cost * len(markers))
        return any([self._wear(scope.about(each), each) for each in markers])  # noqa: C419

    def _wear(self, scope: Playing, marker: Piece) -> bool:
        play = scope.world
        if self.counter is None:
            play.emit(Noted(what="seal-broken", piece=marker.ref))
            play.take_out(marker, "broken")
            return True
        if (lost := self.by.whole(scope)) < 1:
            return False
        left = marker.counters[self.counter] = max(0, marker.counters.get(self.counter, 0) - lost)
        if self.counter == _FLAME:
            play.emit(Noted(what="beacon", detail=str(left)))
        else:
            play.emit(Noted(what="worn", piece=marker.ref, detail=f"{left} {self.counter}"))
        if not left:
            play.take_out(marker, "out")
        return True
