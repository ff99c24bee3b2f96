"""Steps, conditions and amounts as their author wrote them, and the types of field that hold them.

Content keeps the written form, which is what is stored and exported. A game's `Vocabulary` reads it into typed nodes
when it is first needed, so loading a thousand entries builds none.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BeforeValidator, GetCoreSchemaHandler, JsonValue, ValidationInfo
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T")


class Sort(StrEnum):
    """The parts of speech of the rule language."""

    STEP = "step"
    CONDITION = "condition"
    SELECTION = "selection"
    PLACE = "place"
    AMOUNT = "amount"


@dataclass(frozen=True)
class Named:
    """Marks a field whose text must name something, as in `Annotated[str, Named("flag")]`.

    `among` narrows an entry to some kinds, and `also` are words that may stand in for a name. An author may make up
    some names, such as those of flags: one that a rule `defines` is good if another reads it, and the other way round.
    """

    what: str
    among: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    defines: bool = False

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._check, handler(source), metadata={"named": self})

    def _check(self, name: str, info: ValidationInfo) -> str:
        if isinstance(info.context, Reader) and name not in self.also:
            info.context.check_name(self, name)
        return name


class Reader(ABC):
    """The context in which pydantic validates rules. One that checks them overrides all but `node`."""

    @abstractmethod
    def node(self, sort: Sort, written: object) -> Any:  # noqa: ANN401
        """The typed form of one step, condition, selection, place or amount."""

    def check_name(self, named: Named, name: str) -> None:
        return

    def check_script(self, script: "Script", sort: Sort) -> None:
        return

    def listening_to(self, moment: object) -> AbstractContextManager[None]:
        """A context in which what is read will run at this moment, or with None at any."""
        return nullcontext()


class Script:
    """A list of steps or conditions, as written. `Vocabulary.read` keeps its nodes here."""

    __slots__ = ("nodes", "read_by", "written")

    def __init__(self, *written: JsonValue) -> None:
        self.written = written
        self.read_by: object = None
        self.nodes: tuple[Any, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.written)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Script) and self.written == other.written

    def __hash__(self) -> int:
        return len(self.written)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self.written!r}"

    def __deepcopy__(self, memo: object) -> "Script":
        return self

    def __reduce__(self) -> tuple[type["Script"], tuple[JsonValue, ...]]:
        return Script, self.written


@dataclass(frozen=True)
class Holds:
    """Marks a `Script` field with the sort that it holds."""

    sort: Sort

    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_wrap_validator_function(
            self._validate,
            core_schema.list_schema(handler.generate_schema(JsonValue)),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda script: list(script.written)),
            metadata={"script": self.sort},
        )

    def _validate(
        self, value: object, as_json: core_schema.ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Script:
        script = value if isinstance(value, Script) else Script(*as_json(listed(value)))
        if isinstance(info.context, Reader):
            info.context.check_script(script, self.sort)
        return script


def listed(value: object) -> list[Any]:
    """Wherever a list is wanted, one item may be written without brackets."""
    return list(value) if isinstance(value, list | tuple) else [value]


def tables_in(written: object) -> Iterator[dict[str, Any]]:
    """Every table in some written rules, outermost first."""
    if isinstance(written, dict):
        yield written
    inner = written.values() if isinstance(written, dict) else written if isinstance(written, list | tuple) else ()
    for each in inner:
        yield from tables_in(each)


NOTHING = Script()

Some: TypeAlias = Annotated[tuple[T, ...], BeforeValidator(listed)]
StepScript: TypeAlias = Annotated[Script, Holds(Sort.STEP)]
ConditionScript: TypeAlias = Annotated[Script, Holds(Sort.CONDITION)]
AmountScript: TypeAlias = Annotated[Script, Holds(Sort.AMOUNT)]

EntryName: TypeAlias = Annotated[str, Named("entry")]
MomentName: TypeAlias = Annotated[str, Named("moment")]
ValueName: TypeAlias = Annotated[str, Named("value")]
FlagName: TypeAlias = Annotated[str, Named("flag")]
