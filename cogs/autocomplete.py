"""Autocomplete for game commands. It offers only what is legal, with distance and chance."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, TypeAlias

from discord import InteractionType, app_commands

from bot.service.autocomplete import suggestions
from bot.service.autocomplete.seat_suggestions import SeatSuggestions
from bot.service.autocomplete.suggestion_cache import SuggestionCache
from bot.service.autocomplete.suggestions import Pairs
from bot.service.games.session import Session
from cogs.game_sessions import looking, person_of
from cogs.labels import choices
from cogs.replies import Interaction
from rules.core.model.refusals import Refusal

Choices: TypeAlias = list[app_commands.Choice[str]]
Completer: TypeAlias = Callable[[Interaction, str], Coroutine[Any, Any, Choices]]


def quietly(completer: Completer) -> Completer:
    """Makes an autocomplete offer nothing if it is refused.

    It cannot explain a refusal, and the command explains when it is sent.
    """

    @wraps(completer)
    async def complete(interaction: Interaction, typed: str) -> Choices:
        try:
            return await completer(interaction, typed)
        except Refusal:
            return []

    return complete


def from_game(suggest: Callable[[Session, dict[str, str], str], Pairs]) -> Completer:
    """Makes an autocomplete from the channel's game.

    `suggest` is given the game, the command's other options as typed so far, and this one's text.
    """

    @quietly
    async def complete(interaction: Interaction, typed: str) -> Choices:
        async with looking(interaction) as session:
            return choices(await asyncio.to_thread(suggest, session, other_options(interaction), typed))

    return complete


def from_offers(suggest: Callable[[SeatSuggestions, dict[str, str], str], Pairs]) -> Completer:
    """As `from_game`, for lists of legal actions, which are kept from one key to the next."""

    @quietly
    async def complete(interaction: Interaction, typed: str) -> Choices:
        cache, others = interaction.client.service(SuggestionCache), other_options(interaction)
        seat = interaction.channel_id, person_of(interaction.user)
        typing = interaction.type is InteractionType.autocomplete
        return choices(await cache.list_with(*seat, lambda listed: suggest(listed, others, typed), typing=typing))

    return complete


def other_options(interaction: Interaction) -> dict[str, str]:
    return {name: value for name, value in interaction.namespace if isinstance(value, str) and value}


def argument_of(verb: str, parameter: str) -> Completer:
    return from_offers(lambda listed, others, typed: suggestions.arguments(listed, verb, parameter, others, typed))


def figure_for(verb: str) -> Completer:
    return from_offers(lambda listed, _, typed: suggestions.figures(listed, verb, typed))


any_action = from_offers(lambda listed, _, typed: suggestions.actions(listed, typed))
any_piece = from_game(lambda session, _, typed: suggestions.pieces(session, typed))
