"""One order in the short syntax, and what the reader needs to know of it."""

from dataclasses import dataclass, replace

from rules.core.geometry.place_grammar import PLACE_WORDS
from rules.core.model.base import Syntax
from rules.core.model.name_spans import Span
from rules.core.offers.offer import HIT, MOVE
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.things.description import Thing
from rules.core.orders.language.things.place import Place
from rules.core.orders.phrases import AUTO, HEAD
from rules.core.orders.queue import Condition

FETCH: Syntax = "fetch"
FOLLOW: Syntax = "follow"
HOLD: Syntax = "hold"
_ELSE: Syntax = " else "


@dataclass(frozen=True)
class Step:
    order: Syntax
    line: int = 0
    span: Span | None = None
    when: Condition | None = None
    target: Thing | None = None
    is_a_charge: bool = False
    stands_in_for: Sense | None = None
    """It is of a verb that had no object, which the next clause may supply."""
    is_unread: bool = False
    """Some of its words are passed on just as they were typed."""
    place: Place | None = None
    """Where it moves to, if that was said in plain words, which the next step may then take over."""

    def begins_with(self, *openings: Syntax) -> bool:
        """Whether it has one of these openings, and something after it."""
        return any(self.order.startswith(f"{each} ") for each in openings)

    @property
    def verb(self) -> Syntax:
        return self.order.partition(" ")[0]

    @property
    def after_verb(self) -> Syntax:
        return self.order.partition(" ")[2]

    @property
    def is_an_attack(self) -> bool:
        return self.begins_with(HIT)

    @property
    def is_a_journey(self) -> bool:
        return self.begins_with(HEAD)

    @property
    def is_an_errand(self) -> bool:
        """Whether it goes on for as many moves as it takes."""
        return self.begins_with(FETCH, FOLLOW, HEAD)

    @property
    def needs_no_approach(self) -> bool:
        return self.is_an_errand or self.order.startswith((HOLD, AUTO))

    @property
    def is_a_move(self) -> bool:
        """The short syntax may leave out the verb, as in `north 3`."""
        return self.verb.lower() in (MOVE, *PLACE_WORDS)

    @property
    def is_a_bare_move(self) -> bool:
        """Whether it says nothing of where to, and so only leads up to the next step."""
        return self.order == MOVE

    @property
    def is_a_stance(self) -> bool:
        """Whether it goes nowhere and is aimed at nothing, so that saying it twice adds nothing."""
        return not (self.target or self.place or self.is_a_move or self.verb == HIT)

    @property
    def first_choice(self) -> Syntax:
        """Its order without any `else`."""
        return self.order.partition(_ELSE)[0]

    def with_first_choice(self, order: Syntax) -> "Step":
        return replace(self, order=order + self.order.removeprefix(self.first_choice))

    def failing(self, first: "Step") -> "Step":
        """One step that tries `first`, and else does this."""
        return replace(self, order=f"{first.order}{_ELSE}{self.order}", place=None)

    def as_one_move(self) -> "Step":
        """A journey that was said in plain words, cut down to its first move."""
        return replace(self, order=f"{MOVE} {self.place.text()}") if self.place else self

    def has_the_target_of(self, other: "Step") -> bool:
        return self.target is not None and other.target is not None and self.target.id == other.target.id
