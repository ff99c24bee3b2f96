"""The effects that a roster's member bears from game to game: reading them, and changing them outside a sitting."""

from collections.abc import Callable
from typing import Any

from bot.model.rosters import StoredRoster
from bot.service.common.wording import in_words_of
from bot.service.rosters.members import find_member
from bot.service.rosters.reading import OpenedRoster
from bot.service.rosters.roster_service import RosterService
from rules.core.content.entries import Content, Entry


def of_member(opened: OpenedRoster, figure: str) -> list[str]:
    """The entry ids of a roster member's lasting effects."""
    return opened.rules.lasting_effects(opened.roster, find_member(opened, figure))


async def change_member(
    service: RosterService, stored: StoredRoster, figure: str, change: Callable[[Content, Any, str], Entry]
) -> tuple[str, Entry]:
    """`change` gives an entry to a roster's member or takes one from it. Saves the roster, and returns the two."""
    opened = await service.open(stored)
    async with service.altering(stored) as roster:
        member = find_member(opened, figure, roster)
        with in_words_of(stored.game):
            return member, change(opened.content, roster, member)
