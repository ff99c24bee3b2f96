"""Finding a game's rules for rosters."""

from typing import Any

from bot.registry import TITLES, game_for
from rules.core.model.refusals import Refusal
from rules.core.rosters.roster import RosterRules


class GameHasNoRosters(Refusal):
    title: str


def roster_rules(game_id: str) -> RosterRules[Any]:
    rules = game_for(game_id).rosters
    if rules is None:
        raise GameHasNoRosters(TITLES[game_id])
    return rules
