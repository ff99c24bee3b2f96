"""A roster as files to keep: JSON, text and a sheet to print."""

import asyncio
from typing import NamedTuple

from bot.service.rosters import files
from bot.service.rosters.printing import roster_sheet
from bot.service.rosters.reading import OpenedRoster
from bot.service.rosters.roster_service import RosterService
from renderers.file_names import file_stem
from renderers.pictures.picture import Picture
from rules.core.model.refusals import Refusal


class Exported(NamedTuple):
    """A roster's files. `no_sheet` says why there is no sheet to print among them."""

    files: list[Picture]
    has_text: bool
    no_sheet: Refusal | None


async def roster_file(service: RosterService, opened: OpenedRoster) -> Picture:
    data = await asyncio.to_thread(files.to_json, opened.stored, await service.portraits(opened.stored))
    return Picture(f"{file_stem(opened.stored.name, 'roster')}.json", data, "The whole roster, for /roster import")


async def export_roster(service: RosterService, opened: OpenedRoster) -> Exported:
    saved, no_sheet = [await roster_file(service, opened)], None
    if text := await asyncio.to_thread(files.to_text, opened):
        saved.append(Picture(f"{file_stem(opened.stored.name, 'roster')}.txt", text, "Its choices, as text"))
    try:
        saved.append(await asyncio.to_thread(roster_sheet, opened))
    except Refusal as refusal:
        no_sheet = refusal
    return Exported(saved, bool(text), no_sheet)
