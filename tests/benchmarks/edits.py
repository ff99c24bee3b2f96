"""Random GM edits among random play, for longer than the tests do: `python -m tests.benchmarks.edits`."""

import argparse
import time
import traceback
from itertools import count

from tests.rules.core.edits.test_in_every_game import GAMES
from tests.support.meddling import Meddler

TURNS = 12


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--seconds", type=float, default=20, help="of processor time for each game")
    parser.add_argument("--seed", type=int, default=1000, help="of the first playing")
    arguments, faults = parser.parse_args(), 0
    for game_id in arguments.games:
        deadline, edits = time.process_time() + arguments.seconds, 0
        for seed in count(arguments.seed):
            try:
                edits += len(Meddler(game_id, seed).run(TURNS))
            except Exception:
                faults += 1
                print(f"{game_id}, seed {seed}: {traceback.format_exc()}")
            if time.process_time() > deadline:
                break
        print(f"{game_id}: {seed - arguments.seed + 1} games, {edits} edits accepted")
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
