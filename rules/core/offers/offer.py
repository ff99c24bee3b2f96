"""One verb, as one actor might use it. A game subclasses `Offer` once for each of its verbs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.model.base import Frozen, SeatId, Syntax
from rules.core.model.lazy import lazy
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import Parameter
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)

DONE = "done"
"""The verb that ends or passes an activation. Orders and `/done` rely on it."""
MOVE = "move"
HIT = "hit"


class Forecast(Frozen):
    """What a player should know before committing. `caution` is the key of a macro, for a risk worth a second look."""

    distance: float | None = None
    chance: float | None = None
    roll: Tally | None = None
    against: Tally | None = None
    outcomes: tuple[tuple[Text, float], ...] = ()
    """Every result with its chance, for `/odds`."""
    caution: str | None = None
    endangers: tuple[str, ...] = ()
    """Who on the actor's own side it could harm. A player is always asked first."""


class Irreversible(Frozen):
    """A choice about a roster that only its owner may make. If it `loses` something for good, they are asked first.

    The macro `irreversible_<what>` says what it would do, and `waits_for_<what>` why a sitting has stopped at it.
    """

    what: str
    name: str = ""
    loses: bool = True


class Claim(Frozen):
    """A gain that rests on the player's word, and so in a campaign waits for a GM. `claim_<what>` is its macro.

    With `first_is_free`, only a player's second and later ones in a campaign wait, as they could be re-rolls.
    """

    what: str
    first_is_free: bool = False


class Offer(ABC, Generic[S]):
    """One verb, as one actor might use it.

    Made afresh for each use. It is checked against a seat's view, and performed on the real state.
    """

    verb: ClassVar[str]
    aliases: ClassVar[tuple[Syntax, ...]] = ()
    written: ClassVar[Syntax | None] = None
    """The alias that the bot writes, where the verb itself would be taken in its everyday sense."""
    needs_actor: ClassVar[bool] = True
    """False for something that the seat does, such as accepting a set-up or playing a card."""
    button: ClassVar[bool] = True
    """False keeps a rarely wanted verb off the prompt's buttons, unless it is the sensible choice."""
    implied: ClassVar[bool] = False
    """True for a step that any other order takes first, such as rolling for actions. Suggested orders leave it out."""
    deploys: ClassVar[bool] = False
    """True for a figure's verb that arranges the set-up. By post it is done at once, before the orders are all in."""
    defers: ClassVar[bool] = False
    """True if its words are another action, to be taken later."""
    takes_new_name: ClassVar[bool] = False
    """True if its words give a name that nothing has yet, which may hold `and`, `then` or `else`."""
    fuzz_weight: ClassVar[float] = 1
    """How often the fuzzer tries it, against the actor's other verbs."""

    def __init__(self, world: World[S], seat: SeatId, actor: Piece | None) -> None:
        self.world = world
        self.state = world.state
        self.seat = seat
        self.doer = actor

    @property
    def actor(self) -> Piece:
        if self.doer is None:
            raise LookupError(f"{self.verb} has no actor")
        return self.doer

    def check(self) -> None:
        """Raise a refusal if the verb cannot be used now, whatever its arguments."""

    def parameters(self) -> Sequence[Parameter]:
        return ()

    @lazy
    def parameter_places(self) -> dict[str, int]:
        return {parameter.name: index for index, parameter in enumerate(self.parameters())}

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast()

    def irreversible(self, arguments: Arguments) -> Irreversible | None:
        """For a workshop's offers: the warning, if only the roster's owner may make this choice."""
        return None

    def claim(self, arguments: Arguments) -> Claim | None:
        """For a workshop's offers: the claim, if this gain rests on the player's word."""
        return None

    @abstractmethod
    def perform(self, context: Context[S], arguments: Arguments) -> None: ...
