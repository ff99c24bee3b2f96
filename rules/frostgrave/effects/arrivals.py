"""Steps that bring figures on to the board, change what they are, and take them away."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.script import Named, Some
from rules.core.effects.nodes import AnAmount, APlace, ASelection, Step, Steps, perform, report
from rules.core.geometry.space import Position, at, bearing, offset
from rules.core.language.lasting import effect_of, lay
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import IT
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import LEFT, Piece
from rules.frostgrave.battle.damage import remove
from rules.frostgrave.battle.encounters import release, roll_creatures, roll_encounter
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.effects.scopes import CHOSEN, FIGURE_KINDS, Playing, choice_of, invocation_of
from rules.frostgrave.effects.selections import THE_PLACE
from rules.frostgrave.events import ChanceRolled, Noted
from rules.frostgrave.figures import WILD, health, make_figure
from rules.frostgrave.magic.conjuring import beside, conjure, double_of

VANISHED, DOUBLE = "vanished", "double"
_MOST_HEALTH = 999
_PER_FIGURE = 100
"""So that one rule brings on some dozens of figures in an action at most."""


class Summon(Step, word="summon"):
    """The bearer conjures a figure. Its warband earns nothing by killing it."""

    cost = _PER_FIGURE
    creature: Annotated[str, Named("entry", among=FIGURE_KINDS, also=(CHOSEN, DOUBLE))] = Field(alias="summon")
    """`double` is a soldier with the bearer's stats and ordinary gear."""
    by: ASelection | None = None
    """Who counts as conjuring it, if not the bearer."""
    health: AnAmount | None = None
    """Its full Health, if not the usual."""
    at: APlace | None = None
    """Usually the place that was aimed at, or else beside the bearer."""
    loyal: bool = False
    """It joins the bearer's warband for this game. Otherwise it is wild."""
    bound: Literal["for-good", "until-dispelled"] | None = None
    """It bears this entry, as a casting of the bearer's."""
    do: Steps = ()
    """Steps for the new figure."""

    def run(self, scope: Playing) -> bool:
        maker = self.by.first(scope) if self.by else scope.owner
        creature = choice_of(scope) if self.creature == CHOSEN else self.creature
        original = scope.owner if creature == DOUBLE else None
        if creature == DOUBLE:
            creature = original.profile if original and original.side else None
        if maker is None or creature is None or (spot := self._spot(scope, maker)) is None:
            return False
        report(scope)
        if piece := conjure(scope.world, creature, spot, maker=maker, loyal=self.loyal):
            if original:
                double_of(scope.world, original, piece)
            if self.health:
                piece.stats["health"] = piece.counters["health"] = max(1, min(self.health.whole(scope), _MOST_HEALTH))
            if self.bound:
                effect = effect_of(scope)
                effect.memory["made"] = self.bound == "for-good"
                lay(scope, effect, piece, quiet=True)
            perform(self.do, scope.about(piece))
        return True

    def _spot(self, scope: Playing, maker: Piece) -> Position | None:
        if self.at:
            return body.position if (body := self.at.locate(scope)) else None
        invocation = invocation_of(scope)
        if invocation and invocation.place:
            return invocation.place
        return beside(scope.world, maker) if maker.position else None


class Release(Step, word="release"):
    """A wild creature appears, which is nobody's doing."""

    cost = _PER_FIGURE
    creatures: Some[Annotated[str, Named("entry", among=FIGURE_KINDS)]] = Field(
        alias="release", min_length=1, max_length=D20
    )
    """With several, a d20 picks one, the first on the lowest rolls."""
    at: APlace = THE_PLACE
    gates: ASelection | None = Field(default=None, alias="from")
    """At one of these pieces, at random, in place of `at`."""
    do: Steps = ()
    """Steps for the new figure."""

    def run(self, scope: Playing) -> bool:
        play, face = scope.world, 1
        places = map(scope.body_of, self.gates.select(scope)) if self.gates else [self.at.locate(scope)]
        if not (bodies := list(filter(None, places))):
            return False
        if len(self.creatures) > 1:
            face = play.roll("spawn", D20)
            play.emit(ChanceRolled(name=text_key("frostgrave.spawn-roll"), face=face))
        else:
            report(scope)
        creature = self.creatures[(face - 1) * len(self.creatures) // D20]
        if piece := release(play, creature, play.pick("spawn-point", bodies).position):
            perform(self.do, scope.about(piece))
        return True


class Encounter(Step, word="encounter"):
    """Creatures from the random encounter table appear."""

    cost = 4 * _PER_FIGURE
    level: Literal[1, 2, 3, "rolled"] = Field(default="rolled", alias="encounter")
    at: APlace = THE_PLACE

    def run(self, scope: Playing) -> None:
        play = scope.world
        report(scope)
        creatures = roll_creatures(play) if self.level == "rolled" else roll_encounter(play, self.level)
        if body := self.at.locate(scope):
            for creature in creatures:
                release(play, creature, body.position)


class Grasp(OnFigures, word="grasp"):
    """A figure bears this entry, and is held by a small creature that leaves with it.

    The creature is on a side of its own, so that it can hold a wild one too.
    """

    cost = _PER_FIGURE
    creature: Annotated[str, Named("entry", among=FIGURE_KINDS)] = Field(alias="grasp")

    def apply(self, scope: Playing, piece: Piece) -> None:
        play, victim = scope.world, piece.body.position.point
        if play.admits(play.content[self.creature].name):
            hand = make_figure(play.content, play.content[self.creature], side=self.creature)
            hand.radius, hand.height = 0.25, 0.4
            toward = bearing(victim, (scope.body_of(scope.held.bearer) or piece.body).position.point)
            hand.position = at(*play.board.clamp(offset(victim, toward, piece.radius + hand.radius)))
            effect = effect_of(scope)
            effect.pieces = [play.add(hand).id]
            lay(scope, effect, piece)


class Transform(OnFigures, word="transform"):
    """A figure takes a creature's numbers and traits, at full Health, in place of those of its old profile."""

    cost = 10
    creature: Annotated[str, Named("entry", among=FIGURE_KINDS)] = Field(alias="transform")

    def apply(self, scope: Playing, piece: Piece) -> None:
        content = scope.world.content
        old, new = (make_figure(content, content[each]) for each in (piece.profile or self.creature, self.creature))
        innate = {effect.definition for effect in old.effects}
        piece.effects = [effect for effect in piece.effects if effect.definition not in innate] + new.effects
        piece.profile, piece.stats, piece.counters["health"] = self.creature, new.stats, health(new)
        scope.world.emit(Noted(what="transformed", piece=piece.ref, detail=new.name))


class Leave(OnFigures, word="leave"):
    """A figure leaves the game unharmed, and without its treasure."""

    cost = 10
    to: ASelection = Field(default=IT, alias="leave")

    def apply(self, scope: Playing, piece: Piece) -> None:
        scope.world.emit(Noted(what=LEFT, piece=piece.ref))
        remove(scope.world, piece, LEFT)


class Vanish(OnFigures, word="vanish"):
    """A figure ceases to be in this game. It is not killed, so a warband's member is its old self afterwards."""

    cost = 10
    reports = False
    off_board = True
    to: ASelection = Field(default=IT, alias="vanish")

    def apply(self, scope: Playing, piece: Piece) -> None:
        scope.world.emit(Noted(what=VANISHED, piece=piece.ref))
        remove(scope.world, piece, VANISHED)


class Desert(OnFigures, word="desert"):
    """A figure quits its warband for good, and runs wild."""

    cost = 10
    to: ASelection = Field(default=IT, alias="desert")

    def apply(self, scope: Playing, piece: Piece) -> bool:
        state = scope.world.state
        if piece.owner is None:
            return False
        if piece.owner in state.reports and piece.id in state.members:
            state.reports[piece.owner].deserters.append(state.members[piece.id])
        piece.owner, piece.side = None, WILD
        scope.world.emit(Noted(what="deserted", piece=piece.ref))
        return True
