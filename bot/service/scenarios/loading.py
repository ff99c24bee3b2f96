"""Bringing a saved scenario to a channel's game."""

import asyncio

from bot.model.game_record import Status
from bot.service.common.services import Services
from bot.service.games.session import Session
from bot.service.play import lobby
from bot.service.rosters import bringing
from rules.core.game.options import split_options
from rules.core.scenarios.notices import ScenarioForOtherGame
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
        await bringing.start(services, session)
    await asyncio.to_thread(load, session.referee, scenario, session.unseen)
