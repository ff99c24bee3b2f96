"""Autocomplete for game commands. It offers only what is legal, with distance and chance."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, TypeAlias

from discord import app_commands

from bot.service import suggestions
from bot.service.session import Session
from cogs.replies import Interaction, choices
from cogs.seating import looking
from rules.core.refusals import Refusal

Choices: TypeAlias = list[app_commands.Choice[str]]
Completer: TypeAlias = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]


def quietly(completer: Completer) -> Completer:
    """Autocomplete cannot explain a refusal, so it offers nothing, and the command explains when it is sent."""

    @wraps(completer)
    async def complete(interaction: Interaction, typed: str) -> Choices:
        try:
            return await completer(interaction, typed)
        except Refusal:
            return []

    return complete


def from_game(suggest: Callable[[Session, dict[str, str], str], list[tuple[str, str]]]) -> Completer:
    """`suggest` is given the game, the command's other options as typed so far, and this one's text."""

    @quietly
    async def complete(interaction: Interaction, typed: str) -> Choices:
        others = {name: value for name, value in interaction.namespace if isinstance(value, str) and value}
        async with looking(interaction) as session:
            return choices(await asyncio.to_thread(suggest, session, others, typed))

    return complete


def argument_of(verb: str, parameter: str) -> Completer:
    return from_game(lambda session, others, typed: suggestions.arguments(session, verb, parameter, others, typed))


def figure_for(verb: str) -> Completer:
    return from_game(lambda session, _, typed: suggestions.figures(session, verb, typed))


any_action = from_game(lambda session, _, typed: suggestions.actions(session, typed))
any_piece = from_game(lambda session, _, typed: suggestions.pieces(session, typed))
