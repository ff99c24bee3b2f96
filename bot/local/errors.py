"""Catching the errors that discord.py only logs."""

import logging
import traceback
from collections.abc import Iterable

from discord import app_commands

from rules.core.model.refusals import Refusal


class ErrorLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self._records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self._records.append(record)

    def collect(self, raised: Iterable[BaseException]) -> list[str]:
        """Everything logged since the last call, and those of `raised` that no error handler was given."""
        records, self._records = self._records, []
        logged = [record.exc_info[1] for record in records if record.exc_info]
        unseen = [
            error
            for error in raised
            if error not in logged and not isinstance(error, Refusal | app_commands.AppCommandError)
        ]
        return [*map(self.format, records), *("".join(traceback.format_exception(error)) for error in unseen)]
