"""One author's scenarios. Every change is tried before it is saved, so a saved scenario always loads."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from bot.model.owner import Owner
from bot.model.scenarios import ScenarioListing
from bot.registry import find_game_id, game_for, presenter_for, wording_for
from bot.service.common.locks import Locks
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.common.render_queue import RenderQueue
from bot.service.common.services import Services
from bot.service.common.wording import in_words_of
from bot.service.gm.map_uploads import ImportedMap
from bot.service.rolls.tables import RollTableService
from bot.service.rosters.content_here import contents_to_write_for
from bot.service.scenarios.notices import NoScenarioYet, ScenarioGone, ScenarioNameTaken
from bot.service.scenarios.parts import parts_of
from bot.store import scenarios
from bot.store.uploads import digest_of, load_uploads, save_upload
from data.scenario_files import check_exportable, validated
from renderers.markdown import Markdown, plain
from renderers.pictures.board import draw_board
from renderers.pictures.framing import Framing
from renderers.pictures.picture import Picture
from renderers.presenter import Viewpoint
from renderers.reports import Line, fit
from rules.core.content.entries import Content
from rules.core.engine.referee import Referee
from rules.core.maps.notices import MapLaid, ScaleNeedsGrid
from rules.core.maps.scale import board_size
from rules.core.model.base import GM
from rules.core.model.names import find, find_saved, fold, slug
from rules.core.model.refusals import OverLimit, Refusal, UnknownName
from rules.core.scenarios.fields import blaming
from rules.core.scenarios.name_checks import Amendment
from rules.core.scenarios.rule_checks import tables_rolled
from rules.core.scenarios.rule_entries import written_under
from rules.core.scenarios.scenario import MAX_PARTS, Scenario
from rules.core.simulation.scenario_trial import ScenarioTrial, try_scenario
from rules.core.tables.checks import linked_names
from rules.core.tables.in_content import table_id
from rules.core.tables.table import RollTable


@dataclass
class Draft:
    """A scenario that is being edited.

    `id` is None until it is first saved. `trial_game` is the game in which it was last tried.
    """

    scenario: Scenario
    id: int | None = None
    trial_game: Referee[Any] | None = None
    amendments: Sequence[Amendment] = ()
    """What was changed to bring it up from an older format."""
    upload: bytes | None = None
    """A new map picture, to be kept if the scenario is."""
    notes: list[Markdown] = field(default_factory=list)
    """What to tell its author about this change."""

    async def set_map(self, imported: ImportedMap, scale: float | None = None) -> None:
        """Takes a map file's walls and picture. A file with no picture leaves the one that is there."""
        plan, words = imported.plan, wording_for(self.scenario.game)
        self.change(columns=plan.columns, rows=plan.rows, wall=plan.walls)
        await self.set_scale(scale)
        if imported.picture:
            self.set_picture(imported.picture)
        self.notes += filter(None, [words.say("map_omissions", imported.omissions), words.say("map_rescaling")])

    async def set_scale(self, scale: float | None) -> None:
        if (plan := self.scenario.plan) is None:
            raise ScaleNeedsGrid
        width, depth = await asyncio.to_thread(board_size, plan, game_for(self.scenario.game).unit, scale)
        self.change(size=f"{width:g}x{depth:g}")

    def set_picture(self, picture: bytes | None) -> None:
        self.upload = picture
        self.change(picture=digest_of(picture) if picture else None)

    def change(self, **fields: object) -> None:
        self.scenario = validated(self.scenario.model_dump() | fields)

    def add(self, section: str, **fields: object) -> None:
        given = {name: value for name, value in fields.items() if value is not None}
        self.change(**{section: [*self.scenario.model_dump().get(section, ()), given]})

    def set_deployment(self, player: int, at: str) -> None:
        self.change(deploy=[each for each in self.scenario.deploy if each.player != player])
        self.add("deploy", player=player, at=at)

    def remove_part(self, text: str) -> str:
        """Removes the picture, the walls or a numbered part, and says which."""
        if fold(text) == "picture":
            self.change(picture=None)
            return "the picture."
        if fold(text) == "walls" and self.scenario.wall:
            self.change(wall=())
            return "the map's walls."
        found = find(text, parts_of(self.scenario), lambda each: (*each.keys, plain(each.text)), whole=True)
        parts = self.scenario.model_dump()[found.section]
        self.change(**{found.section: [part for place, part in enumerate(parts) if place != found.place]})
        return found.text


class ScenarioEditor:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._render_queue = services.service(RenderQueue)
        self._locks = Locks()

    async def all(self, owner: Owner) -> list[ScenarioListing]:
        """An author's scenarios, the one last worked on first."""
        return await scenarios.list_scenarios(self._services.database, owner)

    async def open(self, owner: Owner, which: str | int = "") -> Draft:
        """Loads a scenario by name or id. With neither, it is the one last worked on."""
        if isinstance(which, str):
            saved = await self.all(owner)
            if not saved:
                raise NoScenarioYet
            which = (find_saved(which, saved, lambda each: each.name) if which else saved[0]).id
        scenario = await scenarios.load_scenario(self._services.database, owner, which)
        if scenario is None:
            raise ScenarioGone
        return Draft(scenario, which)

    async def switch_to(self, owner: Owner, name: str) -> Draft:
        """Opens a scenario, and makes it the one that building commands change."""
        draft = await self.open(owner, name)
        async with self._services.database.transaction() as transaction:
            await scenarios.touch(transaction, owner, draft.id or 0)
        return draft

    async def delete(self, draft: Draft) -> None:
        async with self._services.database.transaction() as transaction:
            await scenarios.delete_scenario(transaction, draft.id or 0)

    @asynccontextmanager
    async def editing(self, owner: Owner, which: str | int | Scenario = "") -> AsyncIterator[Draft]:
        """Yields a draft to change, then tries and saves it. Given a scenario, it is saved as a new one."""
        async with self._locks[owner.user_id]:
            draft = Draft(which) if isinstance(which, Scenario) else await self.open(owner, which)
            if draft.id and draft.scenario.is_unchecked:
                # First, so that the change itself is held to today's checks.
                with suppress(Refusal):
                    await self.try_out(draft, owner)
            yield draft
            with blaming("game"):
                draft.change(game=find_game_id(draft.scenario.game))
            draft.change(table=await self._tables_needed(owner, draft.scenario))
            await asyncio.to_thread(check_exportable, draft.scenario)
            await self.try_out(draft, owner)
            async with self._services.database.transaction() as transaction:
                for other in await scenarios.list_scenarios(transaction, owner):
                    if other.id != draft.id and fold(other.name) == fold(draft.scenario.name):
                        raise ScenarioNameTaken(other.name)
                if draft.upload:
                    await save_upload(transaction, draft.upload, owner.guild_id, owner.user_id)
                draft.id = await scenarios.save_scenario(transaction, owner, draft.scenario, draft.id)

    async def try_out(self, draft: Draft, owner: Owner) -> Referee[Any]:
        scenario = draft.scenario
        contents = await contents_to_write_for(self._services, owner, scenario.game)
        with in_words_of(scenario.game):
            draft.trial_game, draft.scenario, amendments = await self._render_queue.draw(
                lambda: try_with_any(contents, scenario), owner.user_id
            )
        draft.amendments = (*draft.amendments, *amendments)
        return draft.trial_game

    async def preview(self, draft: Draft, owner: Owner) -> Post:
        referee = draft.trial_game or await self.try_out(draft, owner)
        scenario, words = draft.scenario, wording_for(draft.scenario.game)
        uploads = await load_uploads(self._services.database, [scenario.picture])
        pictures = await self._render_queue.draw(lambda: _picture(scenario, Viewpoint(referee.view(GM), (), uploads)))
        head, foot = words.say("scenario_heading", scenario, referee.game.title), words.say("scenario_next", scenario)
        lines = [Line(words.say("scenario_amendment", amendment)) for amendment in draft.amendments]
        events = (told.event for step in referee.steps for told in step.told)
        lines += [Line(words.event(event)) for event in events if isinstance(event, MapLaid)]
        lines += map(Line, draft.notes)
        lines += [Line(f"- {part.text}", minor=part.section == "terrain") for part in parts_of(scenario)]
        rules = referee.game.rosters
        if any(written_under(scenario, "reward")) and not (rules and rules.purses):
            lines.append(Line(words.say("scenario_pays_nothing", referee.game.title)))
        body, _ = fit(words, lines, MAX_TEXT - len(head) - len(foot) - 2)
        return Post("\n".join(filter(None, [head, body, foot])), pictures)

    async def _tables_needed(self, owner: Owner, scenario: Scenario) -> list[RollTable]:
        """Copies of the roll tables that a scenario's rules roll, and of all that they link to.

        Each answers to the name used for it.
        """
        needed: dict[str, RollTable] = {}
        contents = await contents_to_write_for(self._services, owner, scenario.game)
        in_content = {slug(name) for each in contents for entry in each.entries for name in (entry.kind, entry.id)}
        for number, name in tables_rolled(game_for(scenario.game), contents[0], scenario):
            known = not in_content.isdisjoint((slug(name), table_id(name)))
            if fold(name) not in needed:
                with blaming(f"rule {number}, table"), suppress(UnknownName) if known else nullcontext():
                    await self._copy_table(owner, scenario, name, needed)
        return list({table.name: table for table in needed.values()}.values()) if needed else []

    async def _copy_table(self, owner: Owner, scenario: Scenario, wanted: str, needed: dict[str, RollTable]) -> None:
        queue, links = [(wanted, scenario.own_table(wanted))], None
        if queue[0][1] is None:
            first, links = await RollTableService(self._services, owner).find(wanted, scenario.game)
            queue = [(wanted, first)]
        for name, table in queue:
            if table is None or fold(name) in needed:
                continue
            if len(needed) >= MAX_PARTS:
                raise OverLimit("tables in a scenario", MAX_PARTS)
            aliases = [alias for copy in needed.values() if copy.name == table.name for alias in copy.aliases]
            known = dict.fromkeys([*aliases, *table.aliases, *([] if fold(name) == fold(table.name) else [name])])
            needed[fold(name)] = table.model_copy(update={"aliases": tuple(known)})
            linked = await asyncio.to_thread(linked_names, table)
            queue += [(each, scenario.own_table(each) or (links(table, each) if links else None)) for each in linked]


def try_with_any(contents: Sequence[Content], scenario: Scenario) -> ScenarioTrial:
    """Tries a scenario with the first content that it suits. If it suits none, the fault is the first's."""
    faults = []
    for content in contents:
        try:
            return try_scenario(game_for(scenario.game), content, scenario)
        except Refusal as fault:
            faults.append(fault)
    raise faults[0]


def _picture(scenario: Scenario, viewpoint: Viewpoint[Any]) -> list[Picture]:
    if viewpoint.world.state.board is None:
        return []
    presenter = presenter_for(scenario.game)
    scene = replace(presenter.scene(viewpoint), title=scenario.name, subtitle="Preview")
    return [draw_board(scene, presenter.theme, framing=Framing.WHOLE)]
