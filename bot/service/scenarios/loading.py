"""Bringing a saved scenario to a channel's game."""

import asyncio

from bot.model.game_record import Status
from bot.service.common.services import Services
from bot.service.games.session import Session
from bot.service.play import lobby
from bot.service.rosters import bringing
from bot.service.rosters.content import CampaignContent
from rules.core.content.scenario_entries import SCENARIO, choice_of
from rules.core.game.options import split_options
from rules.core.scenarios.notices import ScenarioForOtherGame
from rules.core.scenarios.openings import opening
from rules.core.scenarios.scenario import Scenario
from rules.core.simulation.scenario_trial import load


async def load_into(services: Services, session: Session, scenario: Scenario) -> None:
    """Loads a scenario into a game.

    A game that has not started takes the scenario's options and starts, so nobody sees or plays the bare set-up.
    """
    if scenario.game != session.record.game:
        raise ScenarioForOtherGame(scenario.name, scenario.game)
    if session.record.status is Status.LOBBY:
        if scenario.options:
            await lobby.set_options(session, split_options([scenario.options]))
        if scenario.setup is not None:
            await _open_with(services, session, scenario)
            return
        await bringing.start(services, session)
    await asyncio.to_thread(load, session.referee, scenario, session.unseen)


async def _open_with(services: Services, session: Session, scenario: Scenario) -> None:
    """Starts a game that has a scenario among its own content, just as if a pack had put it there."""
    content = await services.service(CampaignContent).of(scenario.game, session.record.campaign_id)
    entry, extras = await asyncio.to_thread(opening, session.game, content, scenario)
    session.record.options = session.record.options | {SCENARIO: choice_of(entry)}
    await bringing.start(services, session, [entry])
    if extras:
        await asyncio.to_thread(load, session.referee, extras, session.unseen)
