"""`veilpost check`: a pack or a scenario, put through the bot's own upload into a database that is thrown away."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from bot.cli import BAD_INPUT
from bot.cli._output import AsJson, show
from bot.model.campaigns import Campaign
from bot.model.owner import Owner
from bot.registry import TITLES, find_game_id
from bot.service.campaigns import packs
from bot.service.campaigns.campaign_service import CampaignService
from bot.service.common.services import Services
from bot.service.common.wording import in_words_of
from bot.service.scenarios import files
from bot.store.database import Database
from data.faults import BadContent, PackChangesNothing
from data.loader import parse_content
from data.scenario_files import MAX_MEGABYTES
from data.text import decode, unfenced
from renderers.markdown import plain
from renderers.text import wording
from rules.core.model.names import MAX_NAME
from rules.core.model.refusals import Refusal
from rules.core.scenarios.notices import BadScenario

app = typer.Typer()

_AUTHOR = Owner(1, 1)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A content pack, or a scenario.")],
    game: Annotated[str, typer.Option(help="A pack's game. A scenario says its own.")] = "",
    pack: Annotated[list[Path] | None, typer.Option(help="A pack that it builds on. May be repeated.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check a content pack or a scenario as the bot would on upload. Exits 2 if it would be refused."""
    try:
        value, text = asyncio.run(_check(file, game and find_game_id(game), pack or []))
    except Refusal as refusal:
        if as_json:
            show(_described(refusal), "", as_json)
            raise typer.Exit(BAD_INPUT) from refusal
        raise
    show({"ok": True} | value, text, as_json)


async def _check(file: Path, game_id: str, beneath: list[Path]) -> tuple[dict[str, Any], str]:
    data = _read(file)
    document = _parsed(data, file.name)
    is_scenario = "game" in document or "name" in document
    if is_scenario and isinstance(own := document.get("game"), str) and (game_id or beneath):
        if game_id not in ("", find_game_id(own)):
            raise typer.BadParameter(f"this scenario is for {TITLES[find_game_id(own)]}.", param_hint="--game")
        game_id = find_game_id(own)
    if not (game_id or is_scenario):
        raise typer.BadParameter("a pack does not say its game, so give one.", param_hint="--game")
    with TemporaryDirectory() as folder:
        services = Services(lambda: datetime.now(UTC), Random(0))
        services.database = await Database.open(Path(folder) / "check.db")
        try:
            if game_id:
                service = CampaignService(services, _AUTHOR, None)
                campaign = await service.create("Check", game_id, {})
                for path in beneath:
                    await _add_pack(service, campaign, path, _read(path))
            return await (
                _add_scenario(services, file, data) if is_scenario else _add_pack(service, campaign, file, data)
            )
        finally:
            await services.database.close()


def _read(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(MAX_MEGABYTES * 2**20 + 1)


def _parsed(data: bytes, source: str) -> dict[str, Any]:
    try:
        return parse_content(unfenced(decode(data)), source)
    except ValueError as error:
        raise BadContent(source, "", "", "this is not a text file") from error


async def _add_pack(
    service: CampaignService, campaign: Campaign, file: Path, data: bytes
) -> tuple[dict[str, Any], str]:
    contents = packs.Contents(file.stem[:MAX_NAME], [], [])
    with in_words_of(campaign.game), suppress(PackChangesNothing):
        pack, _ = await packs.add_pack(service, campaign, contents.name, data, file.name[:MAX_NAME])
        contents = packs.contents_of(campaign.game, pack)
    return {"kind": "pack", "game": campaign.game, **contents._asdict()}, wording().say("pack_checked", contents)


async def _add_scenario(services: Services, file: Path, data: bytes) -> tuple[dict[str, Any], str]:
    async def download() -> bytes:
        return data

    draft = await files.import_file(services, _AUTHOR, file.name, len(data), download, name="", replace=False)
    name, game_id = draft.scenario.name, draft.scenario.game
    return {"kind": "scenario", "game": game_id, "name": name}, wording().say("scenario_checked", name, TITLES[game_id])


def _described(refusal: Refusal) -> dict[str, object]:
    fault = next((each for each in (refusal, refusal.__cause__) if isinstance(each, BadContent | BadScenario)), None)
    where = {key: getattr(fault, key, None) or None for key in ("line", "entry", "field")}
    return {"ok": False, **where, "error": " ".join(plain(wording().refusal(refusal)).split())}
