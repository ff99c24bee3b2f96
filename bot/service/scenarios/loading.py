"""Bringing a saved scenario to a channel's game."""

import asyncio
from typing import TYPE_CHECKING

from bot.service import lobby
from bot.service.rosters import mustering
from bot.service.session import Session
from bot.store.game_record import Status
from rules.core.game.options import split_options
from rules.core.scenarios.notices import ScenarioForOtherGame
from rules.core.scenarios.scenario import Scenario
from rules.core.simulation.scenario_trial import load

if TYPE_CHECKING:
    from bot.client import Veilpost


async def load_into(bot: "Veilpost", session: Session, scenario: Scenario) -> None:
    """A game that has not started takes the scenario's options and starts, so nobody sees or plays the bare set-up."""
    if scenario.game != session.record.game:
        raise ScenarioForOtherGame(scenario.name, scenario.game)
    if session.record.status is Status.LOBBY:
        if scenario.options:
            await lobby.set_options(session, split_options([scenario.options]))
        await mustering.start(bot, session)
    await asyncio.to_thread(load, session.referee, scenario, session.unseen)
