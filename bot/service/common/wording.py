"""Wording a game's refusals outside a game, where nothing else supplies its macros."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.registry import wording_for
from bot.service.common.notices import Worded
from rules.core.model.refusals import Refusal


@contextmanager
def in_words_of(game_id: str) -> Iterator[None]:
    try:
        yield
    except Worded:
        raise
    except Refusal as refusal:
        raise Worded(wording_for(game_id).refusal(refusal)) from refusal
