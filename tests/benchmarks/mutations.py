"""Every mutation in a whole game: `python -m tests.benchmarks.mutations random|sensible PER_GAME [SEED]`."""

import sys
import traceback
from collections import Counter
from random import Random

from rules.core.simulation.playing import Policy
from tests.support.mutations.games import play_with


def main(policy, per_game, seed=1):
    numbers, endings = Random(seed).sample(range(1, 1001), 1000), Counter()
    for start in range(0, len(numbers), per_game):
        dealt = numbers[start : start + per_game]
        try:
            endings[play_with(dealt, policy, f"{seed}:{start}", round_limit=4).state.outcome.ending] += 1
        except Exception:
            endings["error"] += 1
            print(sorted(dealt), traceback.format_exc(limit=-8), flush=True)
    print(dict(endings))
    return endings["error"] > 0


if __name__ == "__main__":
    sys.exit(main(Policy(sys.argv[1]), *map(int, sys.argv[2:])))
