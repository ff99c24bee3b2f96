"""Steps that put terrain down, move it, change it and take it away."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from rules.core.content.script import Named, Some
from rules.core.edits.terrain import MAX_HEIGHT, TerrainDescription, new_terrain, reshaped
from rules.core.effects.nodes import APlace, Step, charge
from rules.core.game.definition import Game
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.places import position_text
from rules.core.geometry.shapes import centre_of
from rules.core.geometry.space import Position, at
from rules.core.language.lasting import Clauses, Timed, lay
from rules.core.language.scopes import Acting
from rules.core.maps.laying import make_room
from rules.core.model.base import Frozen
from rules.core.model.names import MAX_NAME
from rules.core.scenarios.cues import is_called
from rules.core.scenarios.notices import TerrainChanged
from rules.core.scenarios.steps.names import position_of
from rules.core.scenarios.steps.waiting import Waiting
from rules.core.state.effect import Effect

LONGEST_STEM = MAX_NAME - 20

TerrainName: TypeAlias = Annotated[str, Named("terrain")]
Degrees: TypeAlias = Annotated[float, Field(ge=-360, le=360)]


class Raising(Step, Timed):
    """A step that raises terrain. What is raised goes when the effect that holds it ends."""

    cost = 200
    name: str | None = Field(default=None, min_length=1, max_length=LONGEST_STEM)
    lasting: Clauses | None = None
    """Clauses for an effect on the battlefield, with which the terrain comes and goes."""

    def holder(self, scope: Acting) -> Effect | None:
        return (self.lasting or Clauses()).effect(scope) if self.lasting or self.until else None

    def put_up(self, scope: Acting, pieces: Sequence[Terrain]) -> Effect | None:
        for piece in pieces:
            scope.world.add_terrain(piece)
        if effect := self.holder(scope):
            effect.until, effect.terrain = self.duration(scope), [piece.id for piece in pieces]
            lay(scope, effect, None, quiet=self.lasting is None)
        return effect


class Shaped(Frozen):
    size: Annotated[Some[Annotated[float, Field(ge=0.2, le=72)]], Field(max_length=2)] = ()
    """Its width and depth, or one number for a round piece."""
    height: float | None = Field(default=None, ge=0, le=MAX_HEIGHT)
    tags: Some[Tag] | None = None
    """What it does, in place of what it did or what is usual."""

    def description(self, **more: object) -> TerrainDescription:
        tags = None if self.tags is None else " ".join(self.tags) or "none"
        size = "x".join(f"{side:.2f}" for side in self.size) or None
        return TerrainDescription.model_validate({"size": size, "height": self.height, "tags": tags} | more)


class PlaceTerrain(Waiting, Raising, Shaped, word="place-terrain"):
    """Put down terrain once the present action is over. Whatever is left out is as usual for its look."""

    look: Look = Field(alias="place-terrain")
    at: APlace | None = None
    """Usually where the rule was set off, or else the middle of the board."""
    rotate: Degrees = 0

    def take(self, game: Game[Any], scope: Acting) -> None:
        context, position = scope.world, position_of(scope, self.at)
        if position and context.admits_terrain(self.name or self.look):
            form = self.description(look=self.look, name=self.name, at=_text(position), rotate=self.rotate)
            self.put_up(scope, [piece := new_terrain(game, context, form)])
            _settle(scope, "add", piece)


class OnTerrain(Waiting):
    cost = 200
    terrain: str

    @abstractmethod
    def apply(self, scope: Acting, piece: Terrain) -> None: ...

    def take(self, game: Game[Any], scope: Acting) -> None:
        for piece in scope.world.board.terrain:
            if is_called(piece.name, "", self.terrain):
                charge(scope, self.cost)
                self.apply(scope, piece)


class MoveTerrain(OnTerrain, word="move-terrain"):
    """Move or turn the terrain of some name, once the present action is over."""

    terrain: TerrainName = Field(alias="move-terrain")
    at: APlace | None = None
    """Where its middle goes."""
    rotate: Degrees = 0
    """Degrees clockwise."""

    def apply(self, scope: Acting, piece: Terrain) -> None:
        position = position_of(scope, self.at) if self.at else None
        if position or self.rotate:
            form = TerrainDescription(at=_text(position) if position else None, rotate=self.rotate)
            scope.world.add_terrain(piece := reshaped(scope.world, piece, form))
            _settle(scope, "move", piece)


class ChangeTerrain(OnTerrain, Shaped, word="change-terrain"):
    """Change the terrain of some name, once the present action is over. Whatever is left out stays as it is."""

    terrain: TerrainName = Field(alias="change-terrain")
    look: Look | None = None

    def apply(self, scope: Acting, piece: Terrain) -> None:
        scope.world.add_terrain(piece := reshaped(scope.world, piece, self.description(look=self.look)))
        _settle(scope, "edit", piece)


class RemoveTerrain(OnTerrain, word="remove-terrain"):
    """Take away the terrain of some name, once the present action is over. `Wall` covers Wall 2 as well."""

    terrain: TerrainName = Field(alias="remove-terrain")

    def apply(self, scope: Acting, piece: Terrain) -> None:
        scope.world.remove_terrain(piece.id)
        _settle(scope, "remove", piece)


def _text(position: Position) -> str:
    return position_text(at(*position.point))


def _settle(scope: Acting, change: str, piece: Terrain) -> None:
    context = scope.world
    context.emit(
        TerrainChanged(change=change, name=piece.name, square=context.board.square_name(centre_of(piece.outline)))
    )
    make_room(context)
