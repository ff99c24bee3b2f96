"""The effects that a roster's member bears from game to game: reading them, and changing them outside a sitting."""

from collections.abc import Callable

from bot.model.rosters import StoredRoster
from bot.service.common.wording import in_words_of
from bot.service.games.roster_rules import roster_rules
from bot.service.rosters.reading import roster_of
from bot.service.rosters.roster_service import RosterService
from rules.core.content.entries import Content, Entry
from rules.core.model.names import find


def of_member(stored: StoredRoster, figure: str) -> list[str]:
    """The entry ids of a roster member's lasting effects."""
    rules, roster = roster_rules(stored.game), roster_of(stored)
    return rules.lasting_effects(roster, find(figure, rules.members(roster), lambda name: (name,)))


async def change_member(
    service: RosterService, stored: StoredRoster, figure: str, change: Callable[[Content, list[str], str], Entry]
) -> tuple[str, Entry]:
    """`change` adds an entry to a member's list or takes one from it. Saves the roster, and returns the two."""
    rules, content = roster_rules(stored.game), (await service.open(stored)).content
    async with service.altering(stored) as roster:
        member = find(figure, rules.members(roster), lambda name: (name,), whole=True)
        with in_words_of(stored.game):
            return member, change(content, rules.lasting_effects(roster, member), member)
