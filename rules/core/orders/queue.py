"""A seat's written orders. They are secret, and stay as intents until their moment comes."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from rules.core.model.base import Frozen, Model, PieceId, Syntax
from rules.core.model.name_spans import Span
from rules.core.offers.intent import Intent
from rules.core.state.pieces import Piece

MAX_ORDERS = 50
MAX_ORDERS_TEXT = 4000


class Fallback(StrEnum):
    """What a figure does without a usable order."""

    INTENT = "intent"
    """The nearest thing to what the order was for."""
    ASK = "ask"
    HOLD = "hold"
    AUTO = "auto"


class Aim(Frozen):
    """A piece that an order names in these `words`, and enough about it to find the next of its kind."""

    words: str
    id: PieceId
    kind: str
    team: str | None

    @classmethod
    def at(cls, piece: Piece, words: str) -> "Aim":
        return cls(words=words, id=piece.id, kind=piece.kind, team=piece.team)


class Goal(Frozen):
    """An aim that outlasts the turn, until it is met or its figure is given other orders."""

    kind: Literal["fetch", "follow", "head"]
    target: PieceId | None = None
    text: str
    place: Syntax = ""
    """Where it is heading, if that is not simply to its target."""
    then: "Goal | None" = None
    answers: dict[str, str] = Field(default_factory=dict)


class Test(StrEnum):
    POSSIBLE = "possible"
    SO = "so"
    """The last order that had a condition met it."""
    SEES = "sees"
    REACHES = "reaches"
    WITHIN = "within"
    FIGHTING = "fighting"
    BELOW = "below"
    HURT = "hurt"
    STANDING = "standing"
    CARRYING = "carrying"


class Condition(Frozen):
    """What must be so when an order's moment comes, or it is passed over. With no `other`, any enemy will do."""

    test: Test
    text: Syntax
    holds: bool = True
    who: PieceId | None = None
    other: PieceId | None = None
    amount: float = 0


IF_POSSIBLE = Condition(test=Test.POSSIBLE, text="if possible")
IF_SO = Condition(test=Test.SO, text="if so")
IF_NOT = Condition(test=Test.SO, text="if not so", holds=False)


class Order(Frozen):
    """The first of `intents` that is legal is carried out; failing that, `goal` is pursued or `auto` takes over."""

    text: str
    line: int = 0
    intents: tuple[Intent, ...] = ()
    goal: Goal | None = None
    auto: bool = False
    aims: tuple[Aim, ...] = ()
    """What its last intent, or else its goal, names."""
    when: Condition | None = None
    span: Span | None = Field(default=None, exclude=True)
    """Where it stands in the post that is being read."""


class Activation(Model):
    """One figure's orders, or with no actor the seat's own. The figure is done once they run out."""

    actor: PieceId | None
    name: str
    orders: list[Order]
    answers: list[str] = Field(default_factory=list)
    """Advance answers that were written by themselves, as they were written. Each order's intents carry them."""
    suggested: bool = False
    """Its player left it as the bot wrote it, so the bot may think again, and its goal does not outlast the turn."""
    chasing: PieceId | None = None
    """The piece that its last order moved it toward."""
    met: bool = False
    """Its last condition was met."""
    begun: int | None = None
    """The round in which it started."""
    round: int | None = None
    """The round that it is for, if the game says when its figure next activates."""


class Turn(Model):
    """Orders for one round. `rest` covers the figures that it does not name, until that round ends."""

    activations: list[Activation] = Field(default_factory=list)
    rest: Fallback | None = None
    begun: int | None = None
    round: int | None = None
    """The first round that it is for, as for an `Activation`."""
    sealed: bool = False
    """It was sent in for one round, so what is left of it must not pass for the next round's orders."""


class Prefilled(Model):
    """What is known of a draft that the bot began: the round, and the figures whose orders its player has `changed`."""

    round: int
    suggested: bool = True
    """False if it began from orders that had already been given."""
    changed: list[PieceId] = Field(default_factory=list)


class Queue(Model):
    turns: list[Turn] = Field(default_factory=list)
    not_before: int = 0
    """The first round in which the front turn may run."""
    paused: bool = False
    on_stale: Fallback = Fallback.INTENT
    goals: dict[PieceId, Goal] = Field(default_factory=dict)
    last: str = ""
    """The previous post, for `again`."""
    draft: str = ""
    typed_in: int | None = None
    """The round in which the draft was typed."""
    prefilled: Prefilled | None = None
    given_at: int = 0
    """The step after which its player last gave or cancelled orders."""

    def without_text(self) -> str:
        return self.model_dump_json(exclude={"last", "draft", "typed_in", "prefilled"}, exclude_defaults=True)

    def written(self) -> Syntax:
        """What is still to run, as text that reads back to the same orders."""
        return "\nnext turn\n".join("\n".join(_lines(turn)) for turn in self.turns)


def _lines(turn: Turn) -> list[Syntax]:
    lines = [
        (f"{activation.name}: " if activation.actor else "")
        + ", ".join([*(order.text for order in activation.orders), *activation.answers])
        for activation in turn.activations
        if activation.orders
    ]
    return [*lines, f"rest: {turn.rest}"] if turn.rest else lines
