"""What Frostgrave's expert costs, beside the sensible player, and which spells each casts.

`python -m tests.benchmarks.frostgrave_expert GAMES [FIRST_SEED]`
"""

import sys
import time
from collections import Counter, defaultdict
from random import Random
from statistics import median
from unittest.mock import patch

from data.loader import load_content
from rules.core.orders.suggesting import suggested_orders
from rules.core.simulation import playing
from rules.core.simulation.playing import Policy, play_game
from rules.frostgrave.game import GAME, Frostgrave

CONTENT = load_content("frostgrave")
CHOOSERS = {Policy.SENSIBLE: "choose", Policy.EXPERT: "choose_expertly"}
FULL_TURNS = 3
"""The first few, while most figures are still standing."""


def random_warbands(game, content, rng, seats, **_):
    return ENTRANTS(game, content, rng, seats, wild=True)


ENTRANTS = playing._entrants


def play(policy, seed, players, table, spells):
    """The CPU that each seat's choices took in each full turn. Warbands are random, so that all spells come up."""
    turns, choose = defaultdict(float), getattr(Frostgrave, CHOOSERS[policy])

    def timed(game, view, seat, actors, rng):
        started = time.process_time()
        intent = choose(game, view, seat, actors, rng)
        turns[seat, view.state.round] += time.process_time() - started
        spells.update([intent.arguments["spell"]] if intent.verb == "cast" else [])
        return intent

    with patch.object(Frostgrave, CHOOSERS[policy], timed), patch.object(playing, "_entrants", random_warbands):
        play_game(GAME, CONTENT, Random(seed), policy, {"table": table}, players)
    return [seconds for (_, turn), seconds in turns.items() if turn <= FULL_TURNS]


def drafts(seed, players, table):
    """The CPU that each seat's draft took in each full turn."""
    times = {}

    def watch(referee, _):
        for seat in referee.state.awaited:
            if (key := (seat, referee.state.round)) not in times:
                started = time.process_time()
                suggested_orders(GAME, referee.view(seat), seat, {}, Random(0))
                times[key] = time.process_time() - started

    play_game(GAME, CONTENT, Random(seed), Policy.SENSIBLE, {"table": table, "round_limit": FULL_TURNS}, players, watch)
    return list(times.values())


def main(games, first_seed=0):
    spells = {policy: Counter() for policy in CHOOSERS}
    for players, table, count in ((2, 36, games), (4, 48, max(1, games // 8))):
        seeds = range(first_seed, first_seed + count)
        costs = {
            policy: [each for seed in seeds for each in play(policy, seed, players, table, spells[policy])]
            for policy in CHOOSERS
        }
        costs["draft"] = [each for seed in seeds[:3] for each in drafts(seed, players, table)]
        for name, seconds in costs.items():
            ratio = median(seconds) / median(costs[Policy.SENSIBLE])
            print(
                f'{players} on {table}": {name:8} {median(seconds):.2f} s a turn, {ratio:.1f} times the sensible',
                f"player's, and at worst {max(seconds):.2f} s",
            )
    for policy, cast in spells.items():
        print(f"{policy} cast {len(cast)} different spells, {cast.total()} times: {dict(cast.most_common())}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
