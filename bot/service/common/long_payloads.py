"""Buttons whose payloads are too long for their ids. The id holds a key, and the payload is stored with the game."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.service.common.controls import KEY_PATTERN, Control
from bot.service.common.notices import StaleButton
from bot.service.common.services import Services
from bot.store.payloads import load_payload, save_payloads


async def save_long_payloads(services: Services, controls: Iterable[Control]) -> None:
    """Stores the payloads that are too long for their buttons' ids.

    Call it before the buttons are sent, so that no tap can come first.
    """
    if rows := [(each.record_id, each.carried, each.payload) for each in controls if each.is_long]:
        async with services.database.transaction() as transaction:
            await save_payloads(transaction, rows)


async def with_whole_payload(services: Services, control: Control) -> Control:
    if not re.fullmatch(KEY_PATTERN, control.payload):
        return control
    if (payload := await load_payload(services.database, control.record_id, control.payload)) is None:
        raise StaleButton
    return replace(control, payload=payload)
