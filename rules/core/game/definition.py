"""What a game supplies to the engine. `rules/<game>/game.py` holds one subclass, and its instance as `GAME`."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from pydantic import BaseModel

from rules.core.content.entries import Content, Entry
from rules.core.content.old_rules import OldRules
from rules.core.content.scenario_entries import SCENARIO, ScenarioProfile, Setup, find_scenario
from rules.core.context.cached_world import CachedWorld
from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.effects.vocabulary import Vocabulary
from rules.core.game.phrasebook import Phrasebook
from rules.core.game.quick_rolls import QuickVerb
from rules.core.geometry.board import Board, Look, Tag
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.sight import Sight, sight
from rules.core.geometry.space import Body, Position
from rules.core.language.common import COMMON
from rules.core.model.base import PieceId, SeatId, Syntax
from rules.core.model.formats import Upgrader
from rules.core.model.text_keys import Text, TextKey
from rules.core.offers.binding import Bound
from rules.core.offers.intent import Intent
from rules.core.offers.source import Actor, OfferSource
from rules.core.rosters.roster import Entrant, Roster, RosterRules
from rules.core.state.game_state import POINTS, GameState, Options, Outcome
from rules.core.state.pieces import Piece
from rules.core.state.questions import Topic
from rules.core.state.views import view_of

if TYPE_CHECKING:
    from rules.core.game.actions import Edit

S = TypeVar("S", bound=GameState)

CALLED = "called"
"""The ending of a game that people stopped, rather than the rules."""


@dataclass(frozen=True)
class Task(Generic[S]):
    """One automatic step. A monster's activation names the `piece` and says how to `skip` it, so a GM can take over.

    It is found in a stored position and run on a copy, so it must know pieces only by their ids.
    """

    run: Callable[[Context[S]], None]
    piece: PieceId | None = None
    skip: Callable[[Context[S]], None] | None = None


class Seating(NamedTuple):
    """How many seats a game has. Automatic players fill it up to `fewest`."""

    fewest: int
    most: int


class Reach(NamedTuple):
    """How far off a piece could strike next turn, by charging over open ground and by shooting. None if it cannot."""

    charge: float | None = None
    shot: float | None = None


class Game(OfferSource[S]):
    id: str
    title: Text
    state_type: type[S]
    options_type: type[Options] = Options
    unit: str = "in"
    state_upgraders: Mapping[int, Upgrader] = MappingProxyType({})
    """Its own changes to a stored state, each under the snapshot format that it upgrades to."""
    old_rules: OldRules = OldRules()
    """How the rules in its content's format 1 are written now."""
    vocabulary: Vocabulary = COMMON
    topics: Sequence[Topic] = ()
    phrasebook: Phrasebook = Phrasebook()
    profiles: Mapping[str, type[BaseModel]] = MappingProxyType({})
    """The shape of `Entry.profile`, by kind."""
    added_fields: tuple[str, ...] = ()
    """Profile fields that an earlier release lacked. Content that it stored takes them from the built-in entries."""
    player_options: tuple[str, ...] = ()
    """The options that a campaign game's players may choose: they pick the battle or its pace, not what it pays."""
    presets: Mapping[Syntax, Mapping[Syntax, object]] = MappingProxyType({})
    """Named sets of options, such as `tutorial`."""
    rosters: RosterRules[Any] | None = None
    workshop: "Game[Any] | None" = None
    """The sitting in which one roster is built, and mended and improved between games."""
    quick_rolls: Mapping[str, QuickVerb[S]] = MappingProxyType({})
    gm_verbs: Mapping[str, Callable[..., "Edit"]] = MappingProxyType({})
    """Named verbs that the GM may use in play, each making an edit from the typed target."""
    spawnable: Sequence[str] = ()
    """The kinds of entry that a GM can put on the board."""
    tokens: Mapping[TextKey, Callable[[Context[S], Position], Piece]] = MappingProxyType({})
    """What else a GM can put down, by name: the game's own objectives. Each makes a piece without adding it."""
    takeable: Sequence[str] = ()
    """The kinds of piece that its figures pick up or examine."""
    any_stats: bool = False
    """Its rules read no stats, so a figure may have any that people care to give it."""
    activations: bool = True
    """Its figures activate one at a time, so that an effect can last for one activation."""
    dangerous_ground: bool = False
    """Its rules harm a figure in terrain that is tagged as dangerous."""
    terrain_tags: Mapping[Look, tuple[Tag, ...]] = MappingProxyType({})
    """What new terrain does unless the GM says otherwise, for each look whose usual tags do not suit its rules."""
    battlefield_kinds: Sequence[str] = ()
    """The kinds of entry that cover the whole battlefield, such as weather, and that no figure can bear."""
    counted_kinds: Mapping[str, str] = MappingProxyType({})
    """Counters such as `spell:heal`: each prefix, and the kind of entry whose id follows it."""
    fetch_verb: str | None = None
    """What a figure does on reaching the token that it was sent to fetch."""
    preview_faces: Sequence[int] = ()
    """Dice that a preview assumes as an activation begins, such as the best roll for action points."""
    random_round_limit: int = 8

    def settled(self, entry: Entry, base: Content, content: Content) -> Entry:
        """A pack's entry with whatever the game can fill in for its author. Raises `Fault`."""
        return entry

    def names_in(self, content: Content, what: str) -> Iterable[str]:
        """The names that a field marked `Named(what)` may hold, besides those that the vocabulary declares."""
        return ()

    @abstractmethod
    def seating(self, options: Options) -> Seating:
        """Its seats, unless a scenario says otherwise. Ask `seating_in`, which knows."""

    @abstractmethod
    def setup(self, context: Context[S], entrants: Sequence[Entrant]) -> None:
        """Fill in a blank state. It may roll and ask."""

    @abstractmethod
    def next_task(self, world: World[S]) -> Task[S] | None:
        """The automatic step that is due, or None while the game waits on a seat."""

    @abstractmethod
    def choose(self, world: World[S], seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        """A sensible and legal next action for one of `actors`. `world` is the seat's view."""

    def choose_expertly(self, world: World[S], seat: SeatId, actors: Sequence[Actor], rng: Random) -> Intent:
        """As `choose`, but as one step of a plan for the whole side's turn.

        Its effort is bounded by counting work, never by a clock, so a position always gets the same answer.
        """
        return self.choose(world, seat, actors, rng)

    @abstractmethod
    def outcome(self, world: World[S], ending: str) -> Outcome:
        """The result as things stand. `ending` may be `CALLED`, or a scenario's own, at any point in play."""

    def scores(self, world: World[S]) -> Mapping[SeatId, int]:
        """Each seat's score so far, where the state does not simply hold it."""
        return {}

    def add_points(self, context: Context[S], seat: SeatId, points: int) -> int:
        """Add a rule's points, and return the total. Usually they join the game's own score only at the end."""
        scored = context.state.counts.setdefault(POINTS, {})
        scored[seat] = scored.get(seat, 0) + points
        return scored[seat]

    def wind_up(self, context: Context[S]) -> None:
        """What the game does as it ends in the ordinary way, for when a rule ends it."""
        return

    def awarded(self, world: World[S], ending: str, winners: tuple[SeatId, ...]) -> Outcome:
        """The result with these winners, or none, in place of the game's own. The rest lose."""
        return self.outcome(world, ending).model_copy(update={"winners": winners, "drawn": ()})

    def cooperative(self, options: Options) -> bool:
        """Whether the players are all on one side, and so win or lose together. Ask `cooperative_in`."""
        return self.seating(options).most == 1

    def chosen_scenario(self, content: Content, options: Options) -> ScenarioProfile[Setup] | None:
        """The scenario that the options choose, in a game that has some among its content."""
        entry = find_scenario(content, getattr(options, SCENARIO)) if SCENARIO in self.profiles else None
        return cast("ScenarioProfile[Setup]", content.profile(entry.id, self.profiles[SCENARIO])) if entry else None

    def seating_in(self, content: Content, options: Options) -> Seating:
        chosen = self.chosen_scenario(content, options)
        return Seating(*chosen.setup.seats) if chosen else self.seating(options)

    def cooperative_in(self, content: Content, options: Options) -> bool:
        chosen = self.chosen_scenario(content, options)
        return chosen.setup.cooperative if chosen else self.cooperative(options)

    def shares_roster(self, options: Options) -> bool:
        """Whether all the players play one roster, which is the first entrant's."""
        return False

    def carries_over(self, options: Options, roster: Roster) -> bool:
        """Whether the result of a game with these options can change this roster."""
        return True

    def likely(self, world: World[S], seat: SeatId) -> Sequence[Intent | Bound[S]] | None:
        """The buttons for a seat's prompt, if the general choice does not suit. One already bound need not be again."""
        return None

    def next_activation(self, world: World[S], piece: Piece) -> int | None:
        """The round in which a figure next activates. Its orders are for that round only; with None they wait."""
        return None

    def yields(self, world: World[S], seat: SeatId) -> bool:
        """Whether the seat's own `done` gives nothing up just now, so that queued orders may say it and wait."""
        return bool(world.state.awaited)

    def will_resume(self, world: World[S], piece: Piece) -> bool:
        """Whether a figure that cannot act just now is only waiting for others, in the middle of its activation."""
        return False

    def unattended(self, world: World[S]) -> bool:
        """Whether the game is resolving orders given in advance, and must wait for nobody."""
        return world.state.options.by_post and world.state.round > 0 and not world.state.awaited

    def casualties(self, world: World[S]) -> Sequence[str]:
        """For a workshop: the names of those whom the last game has killed."""
        return ()

    def view(self, state: S, viewer: SeatId) -> S:
        return view_of(state, viewer)

    def reconcile(self, context: Context[S]) -> None:
        """Repair whatever follows from a GM's edit: any piece may have been moved, changed, added or deleted."""

    def restock(self, context: Context[S]) -> None:
        """In a fork or a preview, deal afresh what the view lacked: face-down cards, and secrets that rules need."""

    def prepare_preview(self, context: Context[S], seat: SeatId, actor: Piece) -> None:
        """Arrange a scratch state so that `actor` is about to activate, for previewing orders written in advance."""
        context.state.awaited = []

    def spawn(self, context: Context[S], entry: Entry, position: Position | None, owner: SeatId | None) -> Piece:
        """Make a piece from an entry of a `spawnable` kind, without adding it or reporting it."""
        raise NotImplementedError

    def pieces_in(self, world: World[S], entry: Entry) -> int:
        """How many pieces one `spawn` of an entry becomes, once the game has reconciled it."""
        return 1

    def melee(self, world: World[S], piece: Piece) -> Sequence[Piece]:
        """The enemies that hold a figure in a fight, in a game where fights last."""
        return ()

    def reach(self, world: World[S], piece: Piece) -> Reach:
        return Reach()

    def charge(self, world: World[S], piece: Piece, target: Piece, distance: float) -> Path:
        """The move that a piece would make at an enemy, with `distance` to spend: the `charge` of its `reach`.

        Only whether it ends in contact matters.
        """
        enemies = [enemy.body for enemy in world.enemies_of(piece)]
        return Mover(world.board, piece.body, distance, obstacles=enemies).charge(target.body)

    def sight(self, board: Board, looker: Body, target: Body) -> Sight:
        """What lies between two places, as far as its rules count it. Its movers take the same as `Mover.sight`."""
        return sight(board, looker, target)

    def random_options(self, rng: Random) -> Mapping[Syntax, object]:
        """A legal mix of modes and options, for the fuzzer."""
        return {}

    def world(self, state: S, content: Content) -> World[S]:
        return World(state, content, self.vocabulary)

    def seen(self, state: S, content: Content, viewer: SeatId) -> World[S]:
        """A viewer's world. It remembers its look-ups, so it is good only until the state changes."""
        return CachedWorld(self.view(state, viewer), content, self.vocabulary)
