"""Today's CPU time and stored size as ratios of a release's, in one run and on the same boards.

python -m tests.benchmarks.against_release [CASE ...] [--seed N] [--times N] [--profile FILE]

The release makes each starting position, in a database. The two sides then take turns, in a process each, to play on
from a copy of it. Where their rules differ so do their games, so the table gives the actions that each took. Each side
first plays another board untimed, which leaves out imports but warms nothing that belongs to the timed board.
"""

import argparse
import json
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmarks.processes import LAST_RELEASE, RELEASE_SCRIPTS, TODAY, running_from, unpacked

GAMES_PLAYED = {"ghost-front": 10, "frostgrave": 6, "nightmares": 10, "ghost-legions": 6}


class Side:
    """A process that does the jobs of `jobs.py`."""

    def __init__(self, process):
        self._process = process

    def do(self, job, path, **arguments):
        print(json.dumps([job, {"path": str(path), **arguments}]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline() or sys.exit(f"The job {job} failed."))


@contextmanager
def started(tree, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, *arguments], **pipes, **running_from(tree)) as process:
        yield Side(process)


class Row(NamedTuple):
    """`before` and `after` each hold the `cost` and the `actions` of so many `runs`. Costs are shown for each `per`."""

    name: str
    target: float
    unit: str
    before: Counter
    after: Counter
    per: str = "runs"

    def __str__(self):
        scale = {"ms": 1000, "s": 1, "KB": 1 / 1024}[self.unit]
        before, after = (scale * each["cost"] / each[self.per] for each in (self.before, self.after))
        ratio = after / before
        return (
            f"{self.name:44}{before:9.2f}{after:9.2f} {self.unit:2}{ratio:8.2f}{self.target:8.2f} "
            f"{'met' if ratio <= self.target else 'MISSED':7}{self.before['actions']:6}{self.after['actions']:6}"
        )


class Comparison:
    def __init__(self, release, today, folder, seed, times):
        self.release, self.today, self._seed, self._times = release, today, seed, times
        self._paths = (folder / f"{number}.db" for number in count())

    def seeds(self, usual):
        return [f"{self._seed}:{number}" for number in range(usual * self._times)]

    def position(self, game, seed, **shape):
        self.release.do("make", path := next(self._paths), game=game, seed=seed, **shape)
        return path

    def copy(self, path):
        return shutil.copy(path, next(self._paths))

    def simulate(self, side, position, **limit):
        return side.do("simulate", self.copy(position), **limit)

    def warm_up(self, game, *sides):
        position = self.position(game, "warm-up")
        for side in sides:
            self.simulate(side, position, turns=3)
        return position

    def in_turn(self, positions, measure):
        """The release's totals and today's. Whichever went second goes first on the next board."""
        totals = {self.release: Counter(), self.today: Counter()}
        for number, position in enumerate(positions):
            for side in list(totals)[:: -1 if number % 2 else 1]:
                totals[side].update(measure(side, position), runs=1)
        return totals.values()

    def used_bytes(self, side, path):
        """What a game adds to an empty database's used pages, and what its pinned content adds."""
        side.do("create_empty", empty := next(self._paths))
        with closing(sqlite3.connect(path, isolation_level=None)) as played, closing(sqlite3.connect(empty)) as unused:
            played.execute("DELETE FROM owed")  # As it would have been, had there been a Discord to send it to.
            with_content = used_pages(played)
            played.execute("DELETE FROM contents")
            return {"cost": used_pages(played) - used_pages(unused), "content": with_content - used_pages(played)}


def used_pages(database):
    sql = "SELECT (page_count - freelist_count) * page_size"
    return database.execute(f"{sql} FROM pragma_page_count, pragma_freelist_count, pragma_page_size").fetchone()[0]


def action(game, run):
    run.warm_up(game, run.release, run.today)
    positions = (run.position(game, seed) for seed in run.seeds(GAMES_PLAYED[game]))
    return Row(f"An action of {game}", 1 / 2, "ms", *run.in_turn(positions, run.simulate), per="actions")


def turn(run):
    """The first, for four players, near both of a board's limits: 180 figures, and about 200 pieces of terrain."""
    run.warm_up("frostgrave", run.release, run.today)
    shape = {"players": 4, "wide": True, "crowd": True, "deployed": True}
    positions = (run.position("frostgrave", seed, **shape) for seed in run.seeds(1))
    return Row('A turn on the full 72" table', 1 / 4, "s", *run.in_turn(positions, partial(run.simulate, turns=1)))


def export(run, *, painted):
    """Each side exports the game that it played and stored itself, with another game's terrain in memory.

    If `painted`, its own terrain is on disk, as playing it in the bot leaves it. Otherwise none is.
    """
    other = run.position("frostgrave", "warm-up", deployed=True)

    def measure(side, position):
        played = side.do("finish", path := run.copy(position), painted=painted)
        for each in (warm_up := run.copy(other), path):
            with closing(sqlite3.connect(each)) as database, database:
                database.execute("DELETE FROM owed")
        side.do("export", warm_up)
        return played | side.do("export", path)

    positions = (run.position("frostgrave", seed, players=4, options={"round_limit": 4}) for seed in run.seeds(2))
    name = f"A four-turn export, terrain {'on disk' if painted else 'to paint'}"
    return Row(name, 1 / 4, "s", *run.in_turn(positions, measure))


def size(run):
    def measure(side, position):
        return side.do("finish", path := run.copy(position)) | run.used_bytes(side, path)

    before, after = run.in_turn((run.position("frostgrave", seed) for seed in run.seeds(3)), measure)
    shared = " and ".join(f"{each['content'] / each['runs'] / 1024:.0f}" for each in (before, after))
    row = Row("A finished Frostgrave game, stored", 1 / 3, "KB", before, after)
    return f"{row}\n  (and {shared} KB of content, which games share)"


def ten_times(what, label, shape, boards, run):
    """Today's code alone: a turn of two-player Frostgrave, against the same with nine in ten taken away."""
    run.warm_up("frostgrave", run.today)
    small, large = Counter(), Counter()
    for seed in run.seeds(boards):
        for totals, tenth_of in ((small, what), (large, None)):
            position = run.position("frostgrave", seed, deployed=True, tenth_of=tenth_of, **shape)
            totals.update(run.simulate(run.today, position, turns=1), runs=1)
    return Row(f"Today's turn: {label}", 15, "s", small, large)


CASES = {
    **{game: partial(action, game) for game in GAMES_PLAYED},
    "turn": turn,
    "export": partial(export, painted=True),
    "export-cold": partial(export, painted=False),
    "size": size,
    "figures": partial(ten_times, "figures", "18 figures, then 180", {"crowd": True}, 1),
    "terrain": partial(ten_times, "terrain", "20 terrain pieces, then 200", {"wide": True}, 3),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}; all by default")
    parser.add_argument("--seed", type=int, default=0, help="picks the boards, rosters and dice")
    parser.add_argument("--times", type=int, default=1, help="plays so many times the usual number of boards")
    parser.add_argument("--release", default=LAST_RELEASE, metavar="COMMIT")
    parser.add_argument("--profile", type=Path, metavar="FILE", help="saves today's profile, which spoils the ratios")
    asked = parser.parse_args()
    if unknown := set(asked.cases) - set(CASES):
        parser.error(f"there is no case {', '.join(unknown)}")
    profiler = ["-m", "cProfile", "-o", asked.profile.resolve()] if asked.profile else []
    with (
        TemporaryDirectory() as folder,
        unpacked(asked.release) as tree,
        started(tree, RELEASE_SCRIPTS / "jobs.py.txt") as release,
        started(TODAY, *profiler, "-m", "tests.benchmarks.jobs") as today,
    ):
        run = Comparison(release, today, Path(folder), asked.seed, asked.times)
        print(f"{f'Seed {asked.seed}':44}{asked.release:>9}{'today':>9}{'ratio':>11}{'target':>8}{'actions':>20}")
        for name in asked.cases or CASES:
            print(CASES[name](run), flush=True)


if __name__ == "__main__":
    main()
