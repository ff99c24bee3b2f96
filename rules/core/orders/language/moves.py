"""The orders for a verb of going: run, fall back, take cover, climb, follow, charge."""

from dataclasses import dataclass, replace

from rules.core.geometry.places import Route
from rules.core.geometry.space import touching
from rules.core.model.base import Syntax
from rules.core.offers.binding import Bound
from rules.core.offers.naming import carrier_of
from rules.core.offers.offer import HIT, MOVE
from rules.core.orders.language import english
from rules.core.orders.language.descriptions import Side
from rules.core.orders.language.places import Place, Places
from rules.core.orders.language.pointing import Pointed, Pointer
from rules.core.orders.language.script import Script, Step
from rules.core.orders.language.verbs import Sense
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.phrases import HEAD
from rules.core.orders.queue import IF_POSSIBLE
from rules.core.state.pieces import Piece

_MOST_MOVES = 3
_USUAL: dict[Sense, Syntax] = {
    Sense.APPROACH: "toward",
    Sense.FLEE: "away from",
    Sense.CLIMB: "on",
    Sense.COVER: "cover from",
    Sense.HIDE: "hide from",
    Sense.LEAVE: "off",
    Sense.CARRY: "off",
}
_WHAT_IS_CARRIED = phrase(r"it|(the|his|her|my|that) (treasure|loot|chest|token|gold|prize)")


@dataclass(frozen=True)
class Moves:
    script: Script
    pointer: Pointer

    def going(self, sense: Sense, words: Words, lean: Side = Side.EITHER, *, hurrying: bool = False) -> list[Step]:
        words = words.after(_WHAT_IS_CARRIED) if sense is Sense.CARRY else words
        words = words[:0] if sense is Sense.DESCEND and words.first in ("from", "off") else words
        words = words[:0] if words.line in ("in", "in there", "over") and sense not in _USUAL else words
        sense = Sense.LEAVE if self._makes_off(sense, words) else sense
        words = words[:0] if sense is Sense.FLEE and words.line in ("of there", "from there") else words
        last = self.script.steps[-1] if self.script.steps else None
        if sense is Sense.DOUBLE and not words and last and last.order.startswith(f"{MOVE} "):
            return [last]
        if sense is Sense.CARRY and not self._is_laden():
            raise NotUnderstood(words.quoted)
        place = Places(self.pointer).read(
            words, _USUAL.get(sense, "to"), Side.ENEMY if sense is Sense.APPROACH else lean
        )
        is_vague = not (place.relation or place.length) and place.way in ("", "forward") and not place.twice
        self._complete(place, sense)
        steps = self._steps(place, twice=place.twice or sense is Sense.DOUBLE, hurrying=hurrying or sense is Sense.RUN)
        is_a_prelude = is_vague and sense in (Sense.MOVE, Sense.RUN, Sense.ADVANCE, Sense.HEAD)
        return [replace(step, place=Place() if is_a_prelude else place, target=place.thing) for step in steps]

    def charge(self, target: Pointed) -> list[Step]:
        """A move into contact and an attack. One that falls short presses on."""
        script, move, hit = self.script, f"{MOVE} to {target.text}", f"{HIT} {target.text}"
        if verb := script.game.phrasebook.charge:
            return [Step(f"{verb} {target.text}", target=target.thing, is_a_charge=True)]
        if target.piece is None or self.touches(target.piece):
            return [Step(hit, target=target.thing, is_a_charge=True)]
        moves = self.moves_before(move, hit, touching=target.piece)
        return [
            Step(order, target=target.thing, is_a_charge=True) for order in (*(moves or [move]), f"{hit} else {move}")
        ]

    def moves_before(self, move: Syntax, deed: Syntax, *, touching: Piece | None = None) -> list[Syntax]:
        """A move, as many times as it must be made for a deed to be possible. None at all, if it never is."""
        for count in range(1, _MOST_MOVES + 1):
            moves = [move] * count
            if not self.script.allows(*moves):
                break
            if self.script.allows(*moves, deed) and (touching is None or self.touches(touching, *moves)):
                return moves
        return []

    def touches(self, piece: Piece, *after: Syntax) -> bool:
        world = self.script.world(*after)
        actor, other = world.state.pieces.get(self.pointer.actor.id), world.state.pieces.get(piece.id)
        return bool(actor and other and actor.position and other.position and touching(actor.body, other.body))

    def _makes_off(self, sense: Sense, words: Words) -> bool:
        """Whether `run`, `run for it` or `head home` is said of one who has a treasure, or is about to."""
        if sense not in (Sense.RUN, Sense.FLEE, Sense.HEAD, Sense.MOVE):
            return False

        bare = words.without(english.WITH_THE_TOKEN)
        is_away = bare.without(english.TWICE).line in ("home", "for home", "back home", "to safety") or (
            sense is not Sense.MOVE and bare.line in ("", "for it")
        )
        return is_away and self._is_laden()

    def _is_laden(self) -> bool:
        """Whether it has a token, or is going for one."""
        world = self.script.world()
        carriers = (carrier_of(world, token) for token in world.pieces())
        is_fetching = any(step.order.startswith("fetch ") for step in self.script.steps)
        return is_fetching or any(each and each.id == self.pointer.actor.id for each in carriers)

    def _complete(self, place: Place, sense: Sense) -> None:
        """Supplies what the verb says by itself."""
        has_edge = self.script.view.state.home_edge(self.pointer.actor) is not None
        usual = _USUAL.get(sense)
        if sense is Sense.DESCEND and not place.relation:
            square = self.script.view.board.square_name(self.pointer.actor.body.position.point)
            place.relation, place.subject, place.way = "toward", f"square {square} ground", ""
        elif usual == "off" and not place.relation:
            way = {"back": "my", "forward": "their", "": "nearest"}.get(place.way, place.way)
            place.relation, place.subject = "off", f"{way} edge"
        elif not place.relation and usual in ("cover from", "hide from"):
            place.relation, place.subject = usual, "nearest enemy"
        elif not place.is_said and usual in ("toward", "away from"):
            place.relation, place.subject = usual, "nearest enemy"
        elif not place.is_said and sense in (Sense.RETREAT, Sense.ADVANCE, Sense.DOUBLE):
            place.way = "back" if sense is Sense.RETREAT else "forward"
        if place.way in ("forward", "back") and not (place.relation or has_edge) and self._has_enemies():
            place.relation, place.subject = "toward" if place.way == "forward" else "away from", "nearest enemy"

    def _has_enemies(self) -> bool:
        return bool(self.script.view.enemies_of(self.pointer.actor))

    def _steps(self, place: Place, *, twice: bool, hurrying: bool) -> list[Step]:
        haste = self.script.game.phrasebook.haste
        if haste and (twice or hurrying):
            return [Step(f"{haste} {place.text()}".strip())]
        move = f"{MOVE} {place.text()}".strip()
        first = self.script.attempt(move)
        route = first.arguments.first(Route) if isinstance(first, Bound) else None
        if place.is_destination and not (route and route.arrived):
            return [Step(f"{HEAD} {place.relation} {place.subject}")]
        if route and place.length is not None and not twice:
            left = replace(place, length=place.length - route.path.length)
            stride = self.script.game.reach(self.script.view, self.pointer.actor).charge or 0
            goes_on = not (route.arrived or haste) and place.length > stride > 0
            rest = f"{MOVE} {left.text()}"
            return [Step(move), *[Step(rest)] * (goes_on and self.script.allows(move, rest))]
        is_there = route and route.arrived and place.relation and place.relation != "away from"
        if is_there or not (twice or hurrying) or not place.is_said:
            return [Step(move)]
        return (
            [Step(move), Step(move)]
            if twice
            else [Step(move), *[Step(move, when=IF_POSSIBLE)] * self.script.allows(move, move)]
        )
