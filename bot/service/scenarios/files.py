"""Scenarios to and from files, and the text of the form that edits one."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from bot.model.owner import Owner
from bot.model.scenarios import ScenarioListing
from bot.registry import PLAIN_GAME, find_game_id, game_for, wording_for
from bot.service.common.notices import Worded
from bot.service.common.services import Services
from bot.service.gm.map_uploads import MAP_PIXELS, ImportedMap, MapImporter
from bot.service.scenarios.editor import Draft, ScenarioEditor
from bot.store.uploads import load_uploads
from data.scenario_files import (
    MAX_PICTURE_BYTES,
    parse_scenario,
    read_scenario,
    read_scenario_file,
    validated,
    write_scenario,
)
from data.scenario_lines import with_its_line
from data.text import decode
from renderers.pictures.picture import Picture
from renderers.pictures.uploads import clean_uploads, fitted
from renderers.text import wording
from rules.core.model.names import MAX_NAME, clean_name, slug
from rules.core.model.refusals import Refusal
from rules.core.scenarios.fields import blaming
from rules.core.scenarios.notices import BadScenario
from rules.core.scenarios.scenario import Scenario


async def scenario_file(services: Services, scenario: Scenario) -> Picture:
    uploads = await load_uploads(services.database, [scenario.picture])
    text = await asyncio.to_thread(
        lambda: write_scenario(scenario, fitted(uploads, MAX_PICTURE_BYTES).get(scenario.picture or ""))
    )
    stem = "".join(letter for letter in slug(scenario.name) if letter.isalnum() or letter == "-") or "scenario"
    return Picture(f"{stem}.toml", text.encode(), f"The scenario {scenario.name}")


def form_text(draft: Draft) -> str:
    """A scenario as text, without the picture, the walls and the roll tables, for which a form has no room."""
    return write_scenario(draft.scenario.model_copy(update={"table": (), "wall": ()}))


def set_form_text(draft: Draft, text: str) -> None:
    """Replaces a scenario with one read from a form. What `form_text` leaves out stays as it was."""
    old, (draft.scenario, _) = draft.scenario, read_scenario(text)
    draft.change(picture=old.picture, table=[*draft.scenario.table, *old.table], wall=[*draft.scenario.wall, *old.wall])


async def import_file(
    services: Services,
    owner: Owner,
    filename: str,
    size: int,
    download: Callable[[], Awaitable[bytes]],
    *,
    name: str,
    replace: bool,
) -> Draft:
    """Saves an exported scenario, or a Universal VTT map as one. With `replace`, it replaces any of that name."""
    editor = services.service(ScenarioEditor)
    read = await services.service(MapImporter).read(size, download)
    if isinstance(read, ImportedMap):
        return await _import_map(
            editor, owner, read, name or PurePath(filename).stem.replace("_", " "), replace=replace
        )
    with on_its_line(read):
        return await _import_scenario(editor, owner, read, name, replace=replace)


@contextmanager
def on_its_line(file: bytes) -> Iterator[None]:
    """Gives a fault in a scenario the line of the file that it came from, even once it has been worded."""
    try:
        yield
    except Refusal as refusal:
        if not isinstance(fault := refusal.__cause__ if isinstance(refusal, Worded) else refusal, BadScenario):
            raise
        located = with_its_line(fault, text := decode(file))
        if fault is refusal:
            raise located from fault
        raise Worded(wording_for(find_game_id(parse_scenario(text)["game"])).refusal(located)) from located


async def _import_scenario(editor: ScenarioEditor, owner: Owner, read: bytes, name: str, *, replace: bool) -> Draft:
    scenario, picture = await asyncio.to_thread(read_scenario_file, read)
    name = clean_name(name or scenario.name)
    if picture:
        with blaming("picture"):
            (picture,) = (await asyncio.to_thread(clean_uploads, {"map": picture}, MAP_PIXELS)).values()
    replaced = _id_of(name, await editor.all(owner)) if replace else None
    async with editor.editing(owner, replaced or scenario) as draft:
        draft.scenario = scenario
        draft.change(name=name)
        draft.set_picture(picture)
    return draft


async def _import_map(editor: ScenarioEditor, owner: Owner, read: ImportedMap, name: str, *, replace: bool) -> Draft:
    """Saves a map as a scenario for the game last worked on. A scenario that it replaces keeps all but its map."""
    saved = await editor.all(owner)
    name = clean_name(name[:MAX_NAME]) or "Map"
    replaced = _id_of(name, saved) if replace else None
    blank = validated({"name": name, "game": saved[0].game if saved else PLAIN_GAME})
    async with editor.editing(owner, replaced or blank) as draft:
        await draft.set_map(read)
        if not replaced:
            draft.notes.append(wording().say("map_became_scenario", game_for(blank.game).title))
    return draft


def _id_of(name: str, saved: list[ScenarioListing]) -> int | None:
    return next((each.id for each in saved if slug(each.name) == slug(name)), None)
