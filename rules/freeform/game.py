"""The freeform game: it keeps the board and the turn order, and leaves the rules to the players."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from random import Random
from types import MappingProxyType

from rules.core.content.entries import Entry
from rules.core.context.world import World
from rules.core.edits.placing import initials
from rules.core.game.definition import Game, Seating, Task
from rules.core.game.endings import first_place
from rules.core.geometry.board import Board, Look, Tag
from rules.core.geometry.layout import Recipe, scatter
from rules.core.geometry.space import Position
from rules.core.model.base import GM, SeatId
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE
from rules.core.offers.source import Actor
from rules.core.rosters.roster import Entrant
from rules.core.scenarios.vocabulary import SHARED
from rules.core.state.game_state import Options, Outcome
from rules.core.state.pieces import Piece
from rules.freeform import actions
from rules.freeform.actions import Play
from rules.freeform.events import OrderDrawn
from rules.freeform.phrasebook import FreeformPhrasebook
from rules.freeform.state import FIGURE, FreeformOptions, FreeformState, Size, Turns

ROUND_LIMIT = "round-limit"

_PIECES_PER_SQUARE_FOOT = {"none": 0, "light": 0.7, "dense": 1.6}
_SCENERY = (
    Recipe(
        text_key("freeform.wood"), Look.WOODS, (Tag.SCREEN, Tag.DIFFICULT, Tag.COVER), (4, 7), height=4, shape="blob"
    ),
    Recipe(text_key("freeform.house"), Look.BUILDING, (Tag.SOLID, Tag.OPAQUE, Tag.WALKABLE, Tag.COVER), height=3),
    Recipe(
        text_key("freeform.wall"),
        Look.WALL,
        (Tag.SOLID, Tag.OPAQUE, Tag.WALKABLE, Tag.COVER),
        (4, 6),
        (0.5, 0.5),
        height=0.75,
    ),
    Recipe(text_key("freeform.rock"), Look.ROCK, (Tag.SOLID, Tag.OPAQUE, Tag.COVER), (2, 3), height=2, shape="blob"),
)


class Freeform(Game[FreeformState]):
    id = "freeform"
    title = text_key("freeform.title")
    state_type = FreeformState
    options_type = FreeformOptions
    phrasebook = FreeformPhrasebook()
    player_options = ("width", "depth", "square", "turns", "terrain")
    offered = actions.Offered
    verbs = (
        actions.Move,
        actions.SetCounter,
        actions.Mark,
        actions.Remove,
        actions.Rest,
        actions.Add,
        actions.Roll,
        actions.EndTurn,
    )
    profiles = MappingProxyType({"token": Size})
    spawnable = ("token",)
    vocabulary = SHARED
    any_stats = True
    activations = False
    random_round_limit = 3

    def seating(self, options: Options) -> Seating:
        return Seating(1, 8)

    def setup(self, context: Play, entrants: Sequence[Entrant]) -> None:
        options = context.state.options
        board = Board(width=options.width, depth=options.depth, square=options.square)
        if count := round(_PIECES_PER_SQUARE_FOOT[options.terrain] * options.width * options.depth / 144):
            scenery = islice(cycle(_SCENERY), count)
            board = scatter(board, scenery, context.generator("terrain"), worded=context.content.worded)
        context.state.board, context.state.phase = board, "play"
        _begin_round(context)

    def actors(self, world: World[FreeformState], seat: SeatId) -> Sequence[Actor]:
        if seat not in world.state.playing:
            return ()
        return [None, *(piece for piece in world.on_board() if piece.controller == seat)]

    def next_task(self, world: World[FreeformState]) -> Task[FreeformState] | None:
        return None if world.state.to_play else Task(self._turn_over)

    def choose(self, world: World[FreeformState], seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        """Pass, since the bot cannot know what game is being played."""
        return intend(DONE, None if None in actors else actors[0])

    def likely(self, world: World[FreeformState], seat: SeatId) -> Sequence[Intent]:
        tokens = [actor for actor in self.actors(world, seat) if actor]
        return [intend(DONE)] if tokens else [intend("add", name=world.content.word("freeform.token")), intend(DONE)]

    def outcome(self, world: World[FreeformState], ending: str) -> Outcome:
        seats = world.state.seats
        return Outcome(ending=ending, drawn=first_place(dict.fromkeys(seats, 0), ending).drawn)

    def prepare_preview(self, context: Play, seat: SeatId, actor: Piece) -> None:
        context.state.to_play = [seat]

    def spawn(self, context: Play, entry: Entry, position: Position | None, owner: SeatId | None) -> Piece:
        size = context.content.profile(entry.id, Size)
        return Piece(
            kind=FIGURE,
            name=entry.name,
            label=initials(entry.name),
            profile=entry.id,
            owner=owner,
            side=owner or GM,
            position=position,
            radius=size.radius,
            height=size.height,
        )

    def random_options(self, rng: Random) -> Mapping[str, object]:
        return {"turns": rng.choice(list(Turns)), "terrain": rng.choice(list(_PIECES_PER_SQUARE_FOOT))}

    def _turn_over(self, context: Play) -> None:
        context.end_round()
        limit = context.state.options.round_limit
        if limit and context.state.round >= limit:
            context.finish(self.outcome(context, ROUND_LIMIT))
        elif context.goes_on():
            _begin_round(context)


def _begin_round(context: Play) -> None:
    state = context.state
    state.to_play, state.rested = list(state.seats), []
    context.begin_round()
    if state.options.turns is Turns.SHUFFLED and len(state.seats) > 1:
        state.to_play = context.shuffled("turn-order", state.seats)
        context.emit(OrderDrawn(order=tuple(state.to_play)))


GAME = Freeform()
