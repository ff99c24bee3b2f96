"""The five parts of speech of the rule language, as base classes, and the types of field that hold them.

Each word is one pydantic model, such as `class Heal(Step, word="heal")`. It is written as `"heal"` if it needs no
fields, as `{ heal = 3, to = "bearer" }` if one field has the word for its name or alias, and otherwise as
`{ heal = { amount = 3 } }`. Docstrings are what the reference page says of a word and its fields.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from pydantic import BaseModel, Field, GetCoreSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from rules.core.content.script import Reader, Some, Sort
from rules.core.effects.held_effect import NoBearer
from rules.core.effects.moments import Moment
from rules.core.effects.rule_budget import MOST_TESTS, MOST_WORK, OPEN_TESTS, TooManyTests
from rules.core.effects.scope import Scope
from rules.core.geometry.space import Body
from rules.core.model.base import Frozen
from rules.core.state.pieces import Piece

T = TypeVar("T")

MOST = 10_000
"""No amount is further from zero than this."""
_TESTS_TO_A_STEP = 10


class Node(Frozen):
    sort: ClassVar[Sort]
    word: ClassVar[str] = ""
    moments: ClassVar[tuple[type[Moment], ...]] = (Moment,)
    """The only moments at which it means anything."""

    def __init_subclass__(cls, *, word: str = "") -> None:
        super().__init_subclass__()
        cls.word = word

    @classmethod
    def moment_within(cls, moment: type[Moment] | None) -> type[Moment] | None:
        """The moment that the words within this one see, where that can be told."""
        return moment

    @property
    def rolls(self) -> bool:
        """Whether it leaves something to chance, and so has no place in a condition."""
        return False


class Condition(Node):
    sort = Sort.CONDITION

    @abstractmethod
    def holds(self, scope: Scope[Any]) -> bool: ...


class Amount(Node):
    sort = Sort.AMOUNT

    @abstractmethod
    def number(self, scope: Scope[Any]) -> float:
        """Its value. With no firing, dice count as their mean."""

    def whole(self, scope: Scope[Any]) -> int:
        return int(self.number(scope))


class Place(Node):
    sort = Sort.PLACE

    @abstractmethod
    def locate(self, scope: Scope[Any]) -> Body | None: ...


class Selection(Place):
    """Some pieces, in order. Where one piece or a place is wanted, the first counts."""

    sort = Sort.SELECTION

    @abstractmethod
    def select(self, scope: Scope[Any]) -> Sequence[Piece]: ...

    def first(self, scope: Scope[Any]) -> Piece | None:
        return next(iter(self.select(scope)), None)

    def locate(self, scope: Scope[Any]) -> Body | None:
        return scope.body_of(self.first(scope))


class Foreseen(NamedTuple):
    """A step that would be taken, with `scope.it` as its subject, and about how likely that is."""

    step: "Step"
    scope: Scope[Any]
    chance: float


class Step(Node):
    sort = Sort.STEP
    cost: ClassVar[int] = 1

    @abstractmethod
    def run(self, scope: Scope[Any]) -> bool | None:
        """Take the step. Returns False if it found nothing to do, or was declined."""

    def would_act(self, scope: Scope[Any]) -> bool:
        """False if it is sure to do nothing, so that nobody need be asked about it."""
        return True

    def foresee(self, scope: Scope[Any], chance: float) -> Iterable[Foreseen]:
        """What it comes to in a position, with no dice rolled. Warnings and the automatic player go by this."""
        return (Foreseen(self, scope, chance),)


class Stopped(Exception):
    """The rule takes no more steps."""


def perform(steps: Iterable[Step], scope: Scope[Any]) -> bool:
    """Take steps in turn. Returns whether any did anything."""
    acted = False
    for step in steps:
        if scope.world.state.outcome is None and isinstance(scope.moment, step.moments):
            charge(scope, step.cost)
            acted |= step.run(scope) is not False
    return acted


def foresee(steps: Iterable[Step], scope: Scope[Any], chance: float = 1) -> Iterator[Foreseen]:
    for step in steps if chance > 0 else ():
        if isinstance(scope.moment, step.moments):
            yield from step.foresee(scope, chance)


def charge(scope: Scope[Any], work: int) -> None:
    if scope.firing:
        scope.firing.budget.charge(scope.held.entry, work)


def report(scope: Scope[Any]) -> None:
    """Say that the effect acts, unless this firing has."""
    if scope.firing and not scope.firing.reported:
        scope.firing.reported = True
        scope.world.report(scope.held)


def all_hold(conditions: Sequence[Condition], scope: Scope[Any]) -> bool:
    return not conditions or guarded(_all_hold, conditions, scope, False)


def _all_hold(conditions: Sequence[Condition], scope: Scope[Any]) -> bool:
    for condition in conditions:  # noqa: SIM110
        if not condition.holds(scope):
            return False
    return True


def guarded(work: Callable[[Any, Scope[Any]], T], nodes: object, scope: Scope[Any], otherwise: T) -> T:
    """What `work` makes of some nodes, or `otherwise` if they turn on themselves, ask too much or lack a bearer."""
    tests, key = OPEN_TESTS, (id(nodes), id(scope.held.effect), id(scope.it))
    keys = tests.keys
    if key in keys:
        return otherwise
    outermost = not keys
    tests.asked = 1 if outermost else tests.asked + 1
    if tests.asked > MOST_TESTS or len(keys) > MOST_TESTS // 100:
        raise TooManyTests
    keys.add(key)
    try:
        return work(nodes, scope)
    except NoBearer:
        return otherwise
    except TooManyTests:
        if not outermost:
            raise
        charge(scope, MOST_WORK + 1)
        return otherwise
    finally:
        keys.discard(key)
        if outermost and scope.firing:
            charge(scope, tests.asked // _TESTS_TO_A_STEP)


def within_nodes(node: object) -> Iterator[Node]:
    """Every node in a node or a list of them, outermost first. Those that are kept for later are not read."""
    if isinstance(node, Node):
        yield node
    inner = (vars(node)[name] for name in type(node).model_fields) if isinstance(node, BaseModel) else ()
    for each in node if isinstance(node, tuple | list) else inner:
        yield from within_nodes(each)


@dataclass(frozen=True)
class Reads:
    """Marks a field that holds any word of a sort. The `Reader` knows which words its game has."""

    sort: Sort
    also: tuple[str, ...] = ()
    """Plain words that it may hold instead."""

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(self._read, metadata={"reads": self})

    def _read(self, written: object, info: ValidationInfo) -> object:
        if isinstance(written, Node) or written in self.also or not isinstance(info.context, Reader):
            return written
        return info.context.node(self.sort, written)


AnAmount: TypeAlias = Annotated[Amount, Reads(Sort.AMOUNT)]
AllOrAmount: TypeAlias = Annotated[Amount | str, Reads(Sort.AMOUNT, also=("all",))]
ACondition: TypeAlias = Annotated[Condition, Reads(Sort.CONDITION)]
APlace: TypeAlias = Annotated[Place, Reads(Sort.PLACE)]
ASelection: TypeAlias = Annotated[Selection, Reads(Sort.SELECTION)]
Conditions: TypeAlias = Some[ACondition]
Steps: TypeAlias = Some[Annotated[Step, Reads(Sort.STEP)]]
Inches: TypeAlias = Annotated[float, Field(ge=0, le=200)]
