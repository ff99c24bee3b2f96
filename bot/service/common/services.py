"""What services share, and how one finds another."""

from collections.abc import Callable
from datetime import datetime
from random import Random
from typing import Self, TypeVar, cast

from bot.store.database import Database
from bot.store.meta import load_fact, save_fact

T = TypeVar("T")


class Services:
    """The database, clock and entropy that services share, and the one instance of each service.

    The Discord client is one of these. A test or a benchmark can make one with no client.
    """

    database: Database
    """Set by whoever opens it."""

    def __init__(self, clock: Callable[[], datetime], entropy: Random) -> None:
        self.clock = clock
        self.entropy = entropy
        self._instances: dict[object, object] = {}

    def service(self, kind: Callable[[Self], T]) -> T:
        """The one instance of `kind`, made on first use."""
        if kind not in self._instances:
            self._instances[kind] = kind(self)
        return cast("T", self._instances[kind])

    def now(self) -> float:
        return self.clock().timestamp()

    @property
    def changed_by_this_task(self) -> bool:
        """Whether anything that the current interaction asked for has been stored."""
        return self.database.changed_by_this_task

    async def recall(self, key: str) -> str | None:
        """A small fact about this installation."""
        return await load_fact(self.database, key)

    async def remember(self, key: str, value: str) -> None:
        async with self.database.transaction() as transaction:
            await save_fact(transaction, key, value)
