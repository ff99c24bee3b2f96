"""Short seeded games of every kind: what the players did, and the events and dice that came of it.

After an intended change to the rules, `python -m tests.support.recorded_games NAME...` records those games afresh.
"""

import json
import lzma
import sys
from pathlib import Path
from random import Random

from bot.registry import game_for
from data.loader import load_content
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.game.actions import Act, Begin, Proceed
from rules.core.game.options import read_options
from rules.core.offers.intent import Intent
from rules.core.rosters.roster import Entrant
from rules.core.simulation.playing import Policy, play_game

FOLDER = Path(__file__).parents[1] / "fixtures" / "recorded_games"

_VERSUS = ("standard", "high-vaults", "whiteout", "restless-crypt")
_SOLO = ("reliquary", "three-seals", "last-beacon", "tutorial")
_EVERYTHING = {"books": "all", "mutations_at_start": 10, "traps": True, "casting_criticals": True, "black_powder": True}
_FROSTGRAVE = {
    **{name: {"scenario": name} for name in (*_VERSUS, *_SOLO)},
    **{f"all-books-{name}": {"scenario": name} | _EVERYTHING for name in ("standard", "restless-crypt", "reliquary")},
}
_SETTINGS = {
    **{f"frostgrave-{name}": ("frostgrave", {"table": 24} | options) for name, options in _FROSTGRAVE.items()},
    **{name: (name, {}) for name in ("ghost-front", "ghost-legions", "ghost-star", "nightmares", "freeform")},
}
GAMES = {
    f"{name}-{policy}": (game_id, options, policy)
    for name, (game_id, options) in _SETTINGS.items()
    for policy in (Policy.SENSIBLE, Policy.RANDOM)
}
_ROUNDS = 4


def read(name):
    return json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))


def happenings(step):
    """A step's dice and events, less what is only wording: dice's purposes, entries' text, and which effect acts."""
    events = [told for told in step.told if told.event.kind != "effect_triggered"]
    fields = [told.event.model_dump(mode="json", exclude={"text"}, exclude_defaults=True) for told in events]
    return [
        *(f"d{die.sides} {die.face}" for die in step.dice),
        *(
            [told.event.kind, each, told.audience and list(told.audience)]
            for told, each in zip(events, fields, strict=True)
        ),
    ]


def replay(recording):
    """What comes of the start and then of each input, with every automatic step that follows it."""
    game = game_for(recording["game"])
    referee = Referee.begin(
        game,
        load_content(game.id),
        RefereeState.model_validate(recording["referee"]),
        read_options(game, recording["options"]),
        [Entrant.model_validate(each) for each in recording["entrants"]],
    )
    for given in (None, *recording["inputs"]):
        if given and "answer" in given:
            referee.answer(given["seat"], given["answer"])
        elif given:
            referee.act(given["seat"], Intent.model_validate(given["intent"]), live=given["live"])
        while not (referee.state.outcome or referee.questions) and referee.next_task:
            referee.run(Proceed(), by=None)
        steps, referee.steps = referee.steps, []
        yield [each for step in steps for each in happenings(step)]


def record(name):
    game_id, options, policy = GAMES[name]
    game, recording = game_for(game_id), {"game": game_id, "inputs": []}

    def watch(referee, step):
        action = step.action
        if step.origin not in (None, step.number):
            answer = next(each for each in reversed(step.journal.answers) if each.by == "player")
            recording["inputs"].append({"seat": step.by, "answer": answer.choice})
        elif isinstance(action, Begin):
            recording["entrants"] = [each.model_dump(mode="json") for each in action.entrants]
            recording["options"] = referee.state.options.model_dump(mode="json", exclude_defaults=True)
            recording["referee"] = referee.own_state.model_dump(mode="json", include={"seed", "standing", "skills"})
        elif isinstance(action, Act):
            intent = action.intent.model_dump(mode="json", exclude_defaults=True)
            recording["inputs"].append({"seat": action.seat, "intent": intent, "live": action.live})

    play_game(game, load_content(game_id), Random(name), policy, {"round_limit": _ROUNDS} | options, watch=watch)
    recording["happenings"] = list(replay(recording))
    (FOLDER / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(recording).encode()))


if __name__ == "__main__":
    for wanted in sys.argv[1:]:
        record(wanted)
