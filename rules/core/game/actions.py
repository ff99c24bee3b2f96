"""The things that a step can be: setting up, a seat's action, the game's own next task, or a GM's edit."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from pydantic import PlainSerializer, PlainValidator

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.effects.moments import StepEnd
from rules.core.game.definition import Game, Task
from rules.core.model.base import PieceId, SeatId
from rules.core.model.tagged import Tagged
from rules.core.offers.binding import Bound, bind
from rules.core.offers.intent import Arguments, Intent
from rules.core.offers.offer import Offer
from rules.core.rosters.roster import Entrant
from rules.core.state.campaign import CampaignState, Counters
from rules.core.state.pieces import Piece


class Action(Tagged, tag=None):
    """What a step does. It is stored with its step, so that the step can be run again."""

    @abstractmethod
    def run(self, game: Game[Any], context: Context[Any]) -> None: ...


StoredAction: TypeAlias = Annotated[Action, PlainValidator(Action.restored), PlainSerializer(Action.stored)]


@contextmanager
def _by_the_rules(game: Game[Any], context: Context[Any]) -> Iterator[None]:
    context.under_rules = True
    try:
        yield
        context.announce(StepEnd())
        if context.unsettled and context.state.outcome is None:
            game.reconcile(context)
    finally:
        context.under_rules = context.unsettled = False


class Begin(Action, tag="core.begin"):
    entrants: tuple[Entrant, ...]

    def run(self, game: Game[Any], context: Context[Any]) -> None:
        own = {each.seat: (each.roster or {}).get("counters") for each in self.entrants}
        rosters = {seat: Counters.model_validate({"before": counters}) for seat, counters in own.items() if counters}
        shared = {name: count for each in self.entrants for name, count in each.campaign.items()}
        context.state.campaign = CampaignState(shared=Counters(before=shared), rosters=rosters)
        game.setup(context, self.entrants)


class Act(Action, tag="core.act"):
    """A seat's action. `live` means that the player has just given it, rather than written it in advance."""

    seat: SeatId
    intent: Intent
    live: bool = False

    def run(self, game: Game[Any], context: Context[Any]) -> None:
        self.checked(game, game.seen(context.state, context.content, self.seat)).run(game, context)

    def checked(self, game: Game[Any], view: World[Any]) -> "CheckedAct":
        """The action, checked against the seat's view so that a refusal cannot give away a secret."""
        return checked_act(game, view, self.seat, self.intent)


@dataclass(frozen=True)
class CheckedAct:
    """An action that has been bound against a view. It runs on the state behind that view, or on a copy."""

    verb: type[Offer[Any]]
    seat: SeatId
    actor: Piece | None
    arguments: Arguments

    @classmethod
    def of(cls, bound: Bound[Any]) -> "CheckedAct":
        return cls(type(bound.offer), bound.offer.seat, bound.offer.doer, bound.arguments)

    def run(self, game: Game[Any], context: Context[Any]) -> None:
        arguments, actor = _with_real_pieces(context, self.arguments), _with_real_pieces(context, self.actor)
        with _by_the_rules(game, context):
            self.verb(context, self.seat, actor).perform(context, arguments)


def checked_act(game: Game[Any], view: World[Any], seat: SeatId, intent: Intent) -> CheckedAct:
    """The action, or a refusal. The view remembers it, so the referee need not check a player's choice again."""
    key = CheckedAct, seat, intent.verb, intent.actor, intent.words, *intent.arguments.items()
    return view.remembered(key, lambda: CheckedAct.of(bind(game, view, seat, intent)))


def _with_real_pieces(context: Context[Any], value: Any) -> Any:  # noqa: ANN401
    """The value with the step's own pieces for a view's.

    A view's are shared with stored positions, so a rule must never be handed one to change.
    """
    if isinstance(value, Piece):
        return context.piece(value.id)
    if isinstance(value, Arguments):
        return Arguments({name: _with_real_pieces(context, each) for name, each in value.items()})
    return [_with_real_pieces(context, each) for each in value] if isinstance(value, list) else value


class Proceed(Action, tag="core.proceed"):
    """The game's next task. With `skip`, a monster's activation is passed over."""

    skip: bool = False

    def run(self, game: Game[Any], context: Context[Any]) -> None:
        context.under_rules = True
        self.due(game.next_task(context)).run(game, context)

    def due(self, task: Task[Any] | None) -> "DueTask":
        if task is None:
            return DueTask(None)
        return DueTask(task.skip if self.skip and task.skip else task.run)


@dataclass(frozen=True)
class DueTask:
    """What `Proceed` comes to in one position."""

    work: Callable[[Context[Any]], None] | None

    def run(self, game: Game[Any], context: Context[Any]) -> None:
        with _by_the_rules(game, context):
            if self.work:
                self.work(context)


Runnable: TypeAlias = Action | CheckedAct | DueTask


class Edit(Action, tag=None):
    """A change that the GM makes outside the rules. The game then repairs whatever follows from it."""

    unseen: tuple[PieceId, ...] = ()
    """The hidden pieces of the rivals of a GM who plays. No name finds one, and no refusal lists one."""

    def run(self, game: Game[Any], context: Context[Any]) -> None:
        context.unseen_by_gm = self.unseen
        self.change(game, context)
        context.unseen_by_gm = ()
        if context.state.outcome is None:
            game.reconcile(context)
        context.only_for = None

    @abstractmethod
    def change(self, game: Game[Any], context: Context[Any]) -> None: ...


class Conclude(Action, tag="core.conclude"):
    """People end the game where it stands. Winners that they name, even none, replace the game's own."""

    ending: str
    winners: tuple[SeatId, ...] | None = None
    drawn: tuple[SeatId, ...] = ()

    def run(self, game: Game[Any], context: Context[Any]) -> None:
        if self.winners is None:
            context.finish(game.outcome(context, self.ending))
            return
        outcome = game.awarded(context, self.ending, self.winners)
        settled = {"drawn": self.drawn, "conceded": not (self.winners or self.drawn)}
        context.finish(outcome.model_copy(update=settled), named=True)
