"""How crowded Frostgrave's table is, and what that costs.

`python -m tests.benchmarks.frostgrave_city TABLES GAMES [FIRST_SEED]`
"""

import sys
import time
from collections import Counter
from random import Random
from statistics import mean, median
from unittest.mock import patch

from data.loader import load_content
from rules.core.geometry import mover
from rules.core.simulation.playing import Policy, play_game
from rules.frostgrave.game import GAME
from rules.frostgrave.setup import sequence
from tests.support.frostgrave_city import built_on, long_sight, out_of_reach, sight_between_zones, walks_to_the_middle
from tests.support.playtest import Playtest

PAIRS = 1000


def tables(seeds):
    print("table players  long sight (worst)  between zones (worst)  built on  most pieces  cut off  walk in: N E S W")
    for side, players in ((24, 2), (36, 2), (36, 4), (48, 2)):
        worlds = [Playtest(GAME).begin(players, seed=seed, table=side, run_on=False).world for seed in seeds]
        boards, rng = [world.board for world in worlds], Random(0)
        far = [long_sight(board, rng, PAIRS) for board in boards]
        zones = [sight_between_zones(board, rng, PAIRS) for board in boards]
        walks = " ".join(f"{mean(edge):.2f}" for edge in zip(*map(walks_to_the_middle, worlds), strict=True))
        print(
            f"{side:5} {players:7} {mean(far):11.1%} ({max(far):5.1%}) {mean(zones):14.1%} ({max(zones):5.1%})",
            f"{mean(map(built_on, boards)):9.0%} {max(len(board.terrain) for board in boards):12}",
            f"{sum(len(out_of_reach(world)) for world in worlds):8}  {walks}",
            flush=True,
        )


def games(name, seeds):
    """Returns the processor time that they took."""
    content, searches, cheapest = load_content(GAME.id), Counter(), mover.cheapest

    def counted(*arguments):
        found = cheapest(*arguments)
        searches[found.gave_up] += 1
        return found

    start = time.process_time()
    with patch.object(mover, "cheapest", counted):
        played = [play_game(GAME, content, Random(seed), Policy.SENSIBLE, {}) for seed in seeds]
    seconds, states = time.process_time() - start, [each.referee.state for each in played]
    print(
        f"{name}: {seconds / len(seeds):.2f} s and {mean(each.actions.total() for each in played):.0f} actions a game,",
        f"median {median(state.round for state in states):g} turns,",
        f"{dict(Counter(state.outcome.ending for state in states))},",
        f"{searches[True]} of {searches.total()} searches gave up",
    )
    return seconds


def main(table_count, game_count, first=1000):
    tables(range(first, first + table_count))
    seeds = range(first, first + game_count)
    city = games("the city", seeds)
    with patch.object(sequence, "build_ruins", lambda content, board, *_: board):
        print(f"A game in the city takes {city / games('a bare table', seeds):.1f} times as long")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
