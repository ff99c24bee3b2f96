"""Words that are written as plain functions. Each becomes a node whose fields are the function's parameters."""

import inspect
from collections.abc import Callable
from types import UnionType
from typing import Any, ClassVar, get_args

from pydantic import Field, create_model

from rules.core.content.entries import Provenance
from rules.core.content.script import Some
from rules.core.effects.held_effect import NoBearer
from rules.core.effects.nodes import Condition, Node, Step
from rules.core.effects.rule_budget import RuleRanAway
from rules.core.effects.scope import Scope

_GIVEN_BY_THE_ENGINE = 3


class FunctionStep(Step):
    """Calls `(context, held, moment, **fields)`, which returns False if it did nothing."""

    function: ClassVar[Callable[..., bool | None]]

    def run(self, scope: Scope[Any]) -> bool | None:
        try:
            return type(self).function(scope.world, scope.held, scope.moment, **vars(self))
        except (LookupError, ValueError) as fault:
            # Such a function is written for one sort of bearer and occasion, which a GM's entry need not respect.
            if isinstance(fault, NoBearer) or scope.held.entry.provenance is not Provenance.HOUSE:
                raise
            raise RuleRanAway(scope.held.entry.id, scope.name) from fault


class FunctionCondition(Condition):
    """Calls `(world, held, moment, first)` or `(world, held, moment, *several)`."""

    function: ClassVar[Callable[..., object]]
    takes_several: ClassVar[bool]

    def holds(self, scope: Scope[Any]) -> bool:
        given = tuple(vars(self).values())
        arguments = given[0] if self.takes_several else given
        return bool(type(self).function(scope.world, scope.held, scope.moment, *arguments))


def word_for(function: Callable[..., object]) -> str:
    return function.__name__.strip("_").replace("_", "-")


def step_from(function: Callable[..., Any]) -> type[Node]:
    *_, moment = (parameters := list(inspect.signature(function).parameters.values()))[:_GIVEN_BY_THE_ENGINE]
    fields = {each.name: (each.annotation, _default(each)) for each in parameters[_GIVEN_BY_THE_ENGINE:]}
    node: type[FunctionStep] = _model(function, FunctionStep, fields)
    node.function = function
    node.moments = get_args(moment.annotation) if isinstance(moment.annotation, UnionType) else (moment.annotation,)
    node.moments += vars(moment.annotation).get("alike", ()) if isinstance(moment.annotation, type) else ()
    return node


def condition_from(function: Callable[..., object]) -> type[Node]:
    parameters = list(inspect.signature(function).parameters.values())[_GIVEN_BY_THE_ENGINE:]
    several = any(each.kind is each.VAR_POSITIONAL for each in parameters)
    fields = {
        each.name: (
            Some[each.annotation] if several else each.annotation,  # type: ignore[name-defined]
            Field(_default(each), alias=None if index else word_for(function)),
        )
        for index, each in enumerate(parameters)
    }
    node: type[FunctionCondition] = _model(function, FunctionCondition, fields)
    node.function, node.takes_several = function, several
    return node


def _default(parameter: inspect.Parameter) -> Any:  # noqa: ANN401
    return ... if parameter.default is parameter.empty else parameter.default


def _model(function: Callable[..., object], base: type[Node], fields: dict[str, Any]) -> Any:  # noqa: ANN401
    return create_model(
        function.__name__.title().replace("_", ""),
        __base__=base,
        __doc__=function.__doc__,
        __module__=function.__module__,
        __cls_kwargs__={"word": word_for(function)},
        **fields,
    )
