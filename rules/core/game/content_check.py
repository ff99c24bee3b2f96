"""Checking that content says only things that its game understands."""

import inspect
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules.core.content.clauses import React
from rules.core.content.entries import Content, Entry, Level
from rules.core.effects.moments import Moment
from rules.core.game.definition import Game
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import Text, problem_of, text_key

_GIVEN_BY_THE_ENGINE = (None, None, None)
_adapter = cache(TypeAdapter[Any])
_signature = cache(inspect.signature)


class BadEntry(Refusal):
    entry: str
    field: str
    problem: Text


def check_content(game: Game[Any], content: Content) -> None:
    for entry in content.entries:
        for field, problem in _problems(game, content, entry):
            raise BadEntry(entry.name, field, problem)


def _problems(game: Game[Any], content: Content, entry: Entry) -> Iterator[tuple[str, Text]]:
    vocabulary = game.vocabulary
    if entry.kind in game.profiles and entry.level in (Level.AUTO, Level.PROMPTED):
        try:
            game.profiles[entry.kind].model_validate(entry.profile, context=content)
        except ValidationError as error:
            fault = error.errors()[0]
            yield ".".join(["profile", *map(str, fault["loc"])]), problem_of(fault)
    if entry.ruling and entry.ruling not in content:
        yield "ruling", text_key("core.no-such-ruling", ruling=entry.ruling)
    if entry.renews and entry.renews not in Moment.names:
        yield "renews", text_key("core.not-a-moment", name=entry.renews)
    for modify in entry.modify:
        if modify.value not in vocabulary.values:
            yield (
                "modify.value",
                text_key("core.not-a-value", name=modify.value, known=", ".join(sorted(vocabulary.values))),
            )
    for clause in (*entry.modify, *entry.permit, *entry.react):
        for test in clause.when:
            if not vocabulary.find_condition(test.removeprefix("not ").partition(" ")[0]):
                yield "when", text_key("core.not-a-condition", name=test)
    for react in entry.react:
        yield from _reaction_problems(game, react)


def _reaction_problems(game: Game[Any], react: React) -> Iterator[tuple[str, Text]]:
    if react.on not in Moment.names:
        yield "react.on", text_key("core.not-a-moment", name=react.on)
    reaction = game.vocabulary.find_reaction(react.do)
    if reaction is None:
        yield "react.do", text_key("core.not-a-reaction", name=react.do)
        return
    signature = _signature(reaction)
    try:
        signature.bind(*_GIVEN_BY_THE_ENGINE, **react.args)
    except TypeError as error:
        yield "react.args", str(error)
        return
    for name, value in react.args.items():
        try:
            if name in signature.parameters:
                _adapter(signature.parameters[name].annotation).validate_python(value)
        except ValidationError as error:
            yield f"react.args.{name}", problem_of(error.errors()[0])
