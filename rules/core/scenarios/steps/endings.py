"""Steps that decide a game, and what it pays."""

from typing import Any, Literal

from pydantic import Field, ValidationInfo, field_validator

from rules.core.content.script import Named, Reader
from rules.core.effects.moments import GameEnd
from rules.core.effects.nodes import AnAmount, Step
from rules.core.game.definition import Game
from rules.core.language.amounts import ONE, bounded
from rules.core.language.conditions import OfFigure
from rules.core.language.roles import IT
from rules.core.language.scopes import Acting, Looking
from rules.core.model.text_keys import InvalidValue, text_key
from rules.core.scenarios.notices import PointsScored, UnreadableReward
from rules.core.scenarios.prizes import read_prize
from rules.core.scenarios.progress import changing_progress, scenario_in
from rules.core.scenarios.rewards import earn
from rules.core.scenarios.steps.players import EVERYONE, WINNERS, Payees, Players, seats_of
from rules.core.scenarios.steps.waiting import Waiting
from rules.core.state.game_state import Outcome
from rules.core.state.pieces import Piece

ENDING = "scenario"


class Score(Step, word="score"):
    """Players score points, which add to any that the game itself counts.

    Between rivals the highest total wins, unless the winners are named.
    """

    cost = 50
    score: AnAmount
    to: Players = (IT,)
    """The players of some figures, `player-1` and so on, or `everyone`."""

    def run(self, scope: Acting) -> bool:
        context, points = scope.world, self.score.whole(scope)
        seats = seats_of(scope, *self.to) if points else ()
        for seat in seats:
            context.emit(PointsScored(seat=seat, points=points, total=context.game.add_points(context, seat, points)))
        return bool(seats)


class Reward(Waiting, word="reward"):
    """Players earn something, which is paid into their rosters however the game ends."""

    cost = 100
    after_the_end = True
    reward: str = Field(max_length=100)
    """A number and one of the game's currencies, as `50 gold`. One such as `5 glory (note)` is only announced."""
    times: AnAmount = ONE
    to: Payees = (IT,)
    """The players of some figures, `player-1` and so on, `everyone`, or whoever turn out to be the `winners`."""

    @field_validator("reward")
    @classmethod
    def _check(cls, text: str, info: ValidationInfo) -> str:
        try:
            prize = read_prize(text)
        except UnreadableReward:
            raise InvalidValue(text_key("core.not-a-prize", text=text[:40])) from None
        if isinstance(info.context, Reader) and not prize.note:
            info.context.check_name(Named("currency"), prize.currency)
        return text

    def take(self, game: Game[Any], scope: Acting) -> None:
        context, prize, scenario = scope.world, read_prize(self.reward), scenario_in(scope.world.state)
        prize = prize._replace(amount=prize.amount * max(0, int(bounded(self.times.number(scope)))))
        reason = scenario.name if scenario and scope.held.effect.inline else scope.held.name
        if not prize.amount and self.times is not ONE:
            return
        with changing_progress(context.state) as progress:
            if WINNERS in self.to:
                progress.promise(reason, prize)
            told = not isinstance(scope.moment, GameEnd)
            earn(game, context, progress, reason, prize, seats_of(scope, *self.to), told=told)


class EndGame(Waiting, word="end-game"):
    """End the game, once the present action or round is over."""

    cost = 10
    result: Literal["as-it-stands", "won", "drawn", "lost"] = Field(default="as-it-stands", alias="end-game")
    """As it stands, the game's own scoring decides. Otherwise the players in `by` win, tie or lose."""
    by: Players = (EVERYONE,)
    """The players of some figures, `player-1` and so on, or `everyone`. Several who win are a team.

    The others lose, or if these have lost, win. With no such player, the game ends as it stands.
    """

    def take(self, game: Game[Any], scope: Acting) -> None:
        context, seats = scope.world, seats_of(scope, *self.by)
        game.wind_up(context)
        if self.result == "as-it-stands" or not seats:
            context.finish(game.outcome(context, ENDING))
        else:
            context.finish(self._named(game, scope, seats), named=True)

    def _named(self, game: Game[Any], scope: Acting, seats: tuple[str, ...]) -> Outcome:
        context = scope.world
        if self.result == "drawn":
            return game.awarded(context, ENDING, ()).model_copy(update={"drawn": seats})
        together = game.cooperative_in(context.content, context.state.options)
        others = () if together else tuple(seat for seat in context.state.seats if seat not in seats)
        return game.awarded(context, ENDING, seats if self.result == "won" else others)


class Won(OfFigure, word="won"):
    """A figure's player has won the game that is ending."""

    moments = (GameEnd,)

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        return isinstance(scope.moment, GameEnd) and piece.controller in scope.moment.winners
