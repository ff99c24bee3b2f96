"""What the buttons under a roll need and cannot carry in their ids: long dice, and a blind roll's result.

A reference to dice is the notation's format, if past the first, then `=` and the text, or `#` and a stored roll's id.
"""

import re

from bot.model.owner import Owner
from bot.service.common import authority
from bot.service.common.services import Services
from bot.service.rolls.channel_games import ChannelGames
from bot.store.saved_rolls import load_roll, save_roll
from rules.core.dice.old_rolls import FORMAT, upgraded
from rules.core.dice.request import Request, parse_request


def inline_reference(dice: str) -> str:
    return f"{FORMAT.current}={dice}"


async def stored_reference(services: Services, who: Owner, dice: str) -> str:
    """Stores dice that do not fit in a button's id."""
    return f"{FORMAT.current}#{await save_roll(services.database, who.user_id, who.guild_id, dice, blind=False)}"


async def read_reference(services: Services, who: Owner, reference: str) -> Request:
    """The dice that a reference means, in today's notation."""
    saved_format, kind, text = re.split("([=#])", reference, maxsplit=1)
    if kind == "#":
        text = (await load_roll(services.database, int(text), who.guild_id, blind=False)).text
    return parse_request(upgraded(text, int(saved_format or 1)))


async def store_blind_roll(services: Services, who: Owner, channel_id: int | None, result: str) -> int:
    """Stores a result for those who are now the GMs of the channel's game, and returns its id."""
    gms = await services.service(ChannelGames).referees(channel_id)
    return await save_roll(services.database, who.user_id, who.guild_id, result, blind=True, readers=gms)


async def read_blind_roll(services: Services, who: Owner, roll_id: int, *, manages: bool) -> str:
    """A blind roll's result, if this person may see it."""
    roll = await load_roll(services.database, roll_id, who.guild_id, blind=True)
    authority.require_blind_reader(roll.readers, roll.roller, who.user_id, manages=manages)
    return roll.text
