"""Whole missions as scripts: a line of settings, then each action as its player would type it.

After a change to the rules, `python -m tests.support.ghost_front.recordings` records them afresh.
"""

import json
from itertools import count
from pathlib import Path

from rules.core.engine.stand_in import sensible_intent
from rules.core.offers.binding import bind
from rules.ghost_front.game import GAME
from tests.support.playtest import Playtest

FOLDER = Path(__file__).parents[2] / "fixtures" / "ghost_front"

_MOST_ACTIONS = 110
_MISSIONS = {
    "contained": ("contained", 1, {"tutorial": True}),
    "cleared": ("cleared", 1, {"tutorial": True, "captures": "all"}),
    "routed": ("routed", 2, {"map": "salient", "as_printed": True, "weather": "bleeding light"}),
    "out_of_time": ("time", 4, {"map": "village", "round_limit": 3}),
    "skirmish": ("time", 2, {"map": "rail yard", "mode": "skirmish", "round_limit": 5}),
}


def start(settings):
    play = Playtest(GAME).begin(settings["players"], seed=settings["seed"], **settings["options"])
    for seat in play.state.seats:
        for topic in GAME.topics:
            play.stand(topic.name, "sensible", seat)
    play.referee.settle()
    play.run_on()
    return play


def result(play):
    outcome = play.state.outcome
    return {
        "ending": outcome.ending,
        "round": play.state.round,
        "winners": [*outcome.winners],
        "scores": outcome.scores,
    }


def replay(path):
    """The recorded result, and the game as it stands after the script."""
    settings, *lines = path.read_text(encoding="utf-8").splitlines()
    settings = json.loads(settings)
    play = start(settings)
    for line in lines:
        seat, _, action = line.partition("> ")
        play.do(action, seat=seat)
    return settings["result"], play


def _record(ending, players, options):
    """The first short game, played sensibly, that ends in the wanted way."""
    for seed in count():
        settings = {"players": players, "seed": seed, "options": options}
        play, lines = start(settings), []
        while not play.state.outcome and len(lines) < _MOST_ACTIONS:
            seat = play.referee.waiting_on()[0]
            action = bind(GAME, play.referee.view(seat), seat, sensible_intent(play.referee, seat)).order
            lines.append(f"{seat}> {action}")
            play.do(action, seat=seat)
        outcome = play.state.outcome
        if outcome and outcome.ending == ending and (outcome.winners or not play.state.options.skirmish):
            return "\n".join([json.dumps(settings | {"result": result(play)}), *lines, ""])
    return None


if __name__ == "__main__":
    for name, mission in _MISSIONS.items():
        (FOLDER / f"{name}.txt").write_text(_record(*mission), encoding="utf-8")
