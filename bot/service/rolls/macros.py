"""Macros: a person's saved rolls, which follow them to any chat."""

from bot.service.common.services import Services
from bot.store import macros
from rules.core.dice.macros import expand
from rules.core.dice.request import Request, parse_request
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import Refusal

MAX_MACROS = 50


class TooManyMacros(Refusal):
    limit: int


class NoSuchMacro(Refusal):
    name: str


class MacroService:
    def __init__(self, services: Services, user_id: int) -> None:
        self._database = services.database
        self._user_id = user_id

    async def all(self) -> dict[str, str]:
        """Their dice by name, in alphabetical order."""
        return await macros.load_macros(self._database, self._user_id)

    async def matching(self, typed: str) -> dict[str, str]:
        """Their macros with a word in the name that starts with what was typed."""
        wanted = fold(typed[:MAX_NAME])
        return {name: dice for name, dice in (await self.all()).items() if f" {wanted}" in f" {fold(name)}"}

    async def read_dice(self, text: str) -> Request:
        """What they typed as dice, which may begin with one of their macros."""
        return parse_request(expand(text, await self.all()))

    async def save(self, name: str, dice: str) -> str | None:
        """Saves a macro, and returns the dice that it replaced, if any."""
        async with self._database.transaction() as transaction:
            old = await macros.load_macro(transaction, self._user_id, name)
            if old is None and await macros.count_macros(transaction, self._user_id) >= MAX_MACROS:
                raise TooManyMacros(MAX_MACROS)
            await macros.save_macro(transaction, self._user_id, name, dice)
        return old

    async def delete(self, name: str) -> tuple[str, str]:
        """Deletes a macro, and returns its name and dice. A near spelling is not enough to delete by."""
        async with self._database.transaction() as transaction:
            if (deleted := await macros.delete_macro(transaction, self._user_id, name)) is None:
                raise NoSuchMacro(name[:MAX_NAME])
        return deleted
