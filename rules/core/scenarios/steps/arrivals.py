"""Steps that bring pieces on, show them and take them away."""

from typing import Annotated, Any

from pydantic import Field

from rules.core.content.script import Named
from rules.core.edits.gm_view import with_followers
from rules.core.edits.pieces import MAX_AT_ONCE, reveal, square_of
from rules.core.effects.nodes import AnAmount, APlace, ASelection, Inches, Steps, charge, perform
from rules.core.game.definition import Game
from rules.core.geometry.places import position_text
from rules.core.language.amounts import ONE
from rules.core.language.roles import IT
from rules.core.language.scopes import Acting
from rules.core.model.base import GM, sees
from rules.core.model.refusals import Refusal
from rules.core.scenarios.fields import Name
from rules.core.scenarios.notices import PieceRemoved, ScenarioArrivals
from rules.core.scenarios.progress import scenario_in
from rules.core.scenarios.scenario import Placement
from rules.core.scenarios.spawning import place
from rules.core.scenarios.steps.names import PieceName, called, position_of
from rules.core.scenarios.steps.players import APlayer, seats_of
from rules.core.scenarios.steps.waiting import Waiting

_PER_PIECE = 50


class Spawn(Waiting, word="spawn"):
    """Bring on creatures, tokens or markers, once the present action is over."""

    cost = 100
    spawn: Annotated[str, Named("placeable")]
    """One of the game's creatures or tokens, one of the scenario's own creatures, or `Marker`."""
    at: APlace | None = None
    """Usually where the rule was set off, or else the middle of the board."""
    count: AnAmount = ONE
    """Up to 20."""
    name: Name | None = None
    hidden: bool = False
    """Only the GM sees them, until a `reveal`."""
    reach: Inches = 0
    """For a marker: how near counts as contact."""
    player: APlayer | None = None
    """Who commands them: `player-1` and so on, or the player of a figure. With no such player, none appears."""
    do: Steps = ()
    """Steps for each new piece."""

    def take(self, game: Game[Any], scope: Acting) -> None:
        context, owners = scope.world, seats_of(scope, self.player) if self.player else ()
        count, position = min(self.count.whole(scope), MAX_AT_ONCE), position_of(scope, self.at)
        if count < 1 or position is None or (self.player and not owners):
            return
        charge(scope, count * _PER_PIECE)
        player = context.state.seats.index(owners[0]) + 1 if owners else None
        given = self.model_dump(include={"name", "hidden", "reach"})
        placement = Placement(what=self.spawn, at=position_text(position), count=count, player=player, **given)
        present = set(context.state.pieces)
        try:
            pieces = place(game, context, scenario_in(context.state), placement, in_part=True)
        except Refusal:
            # Play goes on, so those that had found room would stay unannounced.
            for key in context.state.pieces.keys() - present:
                context.delete(context.piece(key))
            raise
        if pieces:
            refs = tuple(piece.ref for piece in pieces)
            context.emit(ScenarioArrivals(pieces=refs, square=square_of(context, pieces[0])))
        for piece in pieces:
            perform(self.do, scope.about(piece))


class Reveal(Waiting, word="reveal"):
    """Show the pieces of some name that the GM or a scenario has hidden, once the present action is over."""

    cost = 100
    after_the_end = True
    reveal: PieceName
    do: Steps = ()
    """Steps for each piece that is shown."""

    def take(self, game: Game[Any], scope: Acting) -> None:
        for piece in called(scope, self.reveal):
            if piece.seen_by and sees(GM, piece.seen_by):
                reveal(scope.world, piece)
                perform(self.do, scope.about(piece))


class Remove(Waiting, word="remove"):
    """Take pieces out of the game as a GM would, once the present action is over."""

    cost = 100
    pieces: ASelection = Field(default=IT, alias="remove")

    def run(self, scope: Acting) -> None:
        """They are chosen now, while the rule can still tell which it means."""
        for piece in self.pieces.select(scope):
            charge(scope, _PER_PIECE)
            super().run(scope.about(piece))

    def take(self, game: Game[Any], scope: Acting) -> None:
        context, piece = scope.world, scope.it
        if piece and piece.out is None:
            context.emit(PieceRemoved(piece=piece.ref))
            for each in with_followers(context, piece):
                context.delete(each)
