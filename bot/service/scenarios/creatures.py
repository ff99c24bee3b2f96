"""A scenario's own creatures, each made by copying a profile and editing it as text."""

import asyncio
from typing import Any

from bot.model.owner import Owner
from bot.registry import game_for
from bot.service.common.confirming import revision_of
from bot.service.common.services import Services
from bot.service.scenarios.editor import Draft, ScenarioEditor
from bot.service.scenarios.parts import profile_lines, read_profile
from rules.core.context.world import World
from rules.core.model.names import fold
from rules.core.simulation.scenario_trial import sample_creature
from rules.core.state.pieces import Piece


def revision(draft: Draft, name: str) -> int:
    """A number that changes whenever the scenario's own creature of that name does."""
    own = draft.scenario.own_creature(name)
    return revision_of(own.model_dump_json()) if own else 0


async def profile_to_edit(services: Services, owner: Owner, draft: Draft, copied: str) -> tuple[str, str]:
    """The name of the creature to copy, and its profile as text."""
    world, piece = await _specimen(services, owner, draft, copied)
    return piece.name, profile_lines(world, piece)


async def save_profile(services: Services, owner: Owner, draft: Draft, copied: str, text: str) -> None:
    """Adds the creature that an edited profile describes, in place of any with its name."""
    own = draft.scenario.own_creature(copied)
    _, original = await _specimen(services, owner, draft, copied)
    fields = read_profile(game_for(draft.scenario.game), text, original)
    draft.change(creature=[each for each in draft.scenario.creature if fold(each.name) != fold(str(fields["name"]))])
    draft.add("creature", base=own.base if own else copied, **fields)


async def _specimen(services: Services, owner: Owner, draft: Draft, what: str) -> tuple[World[Any], Piece]:
    referee = await services.service(ScenarioEditor).try_out(draft, owner)
    return await asyncio.to_thread(sample_creature, referee, draft.scenario, what)
