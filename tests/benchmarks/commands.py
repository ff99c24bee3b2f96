"""The CPU time of every slash command, autocomplete, button, form and command-line command, worst first.

python -m tests.benchmarks.commands [CASE ...] [--seed N] [--size small|large] [--match PATTERN [--profile]]

Each game plays `timed/any_game.txt` through the real cogs: small, which counts as its first use, then small again with
other dice, then large. The case `general` plays the tests' script of every command twice, with that script's own seed.
A time is the bot's and its drawing process's, less the simulator's. A full run exits 1 if it missed anything that can
be sent, or met it only with a refusal. Any run does if the bot went wrong.
"""

import argparse
import asyncio
import gc
import re
import sys
from collections import defaultdict
from contextlib import asynccontextmanager, chdir
from itertools import count
from operator import attrgetter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.hosting.tuning import tune
from bot.local.driver import open_driver
from bot.local.script import Transcript, read_script
from bot.registry import TITLES
from bot.settings import Settings
from renderers.pictures.render_process import RENDER_PROCESS
from tests.benchmarks.timed import shell
from tests.benchmarks.timed.meter import Meter, everything_in
from tests.benchmarks.timed.playing import Player
from tests.test_every_command import SCRIPT

GENERAL = "general"
GENERAL_SEED = 1
FOLDERS = count()


@asynccontextmanager
async def timed_driver(meter, case, seed, *, first):
    """A new bot, on a new database in a new working folder."""
    (folder := Path.cwd() / str(next(FOLDERS))).mkdir()
    with chdir(folder):
        async with open_driver(Settings(_env_file=None, db=folder / "veilpost.db"), seed=seed) as driver:
            # So that no command is charged for collecting what earlier bots and simulators have left.
            gc.collect()
            gc.freeze()
            meter.watch(driver, case, first=first)
            yield driver


async def time_general(meter):
    """Returns the names of all that can be sent."""
    for first in (True, False):
        async with timed_driver(meter, GENERAL, GENERAL_SEED, first=first) as driver:
            (out := Path("out")).mkdir()
            await Transcript(out, say=len, warn=len).play(driver, read_script(SCRIPT))
            wanted = everything_in(driver.bot)
    return wanted


async def time_game(meter, game, size, seed, *, first=False):
    async with timed_driver(meter, f"{game} {size}", seed, first=first) as driver:
        player = Player(driver, game, large=size == "large")
        await player.play()
    return player


def run(meter, asked):
    wanted, cases = set(), asked.cases or [GENERAL, *TITLES]
    for game in (each for each in cases if each != GENERAL):
        asyncio.run(time_game(meter, game, "small", f"first {asked.seed}", first=True))
        for size in [asked.size] if asked.size else ["small", "large"]:
            player = asyncio.run(time_game(meter, game, size, f"{size} {asked.seed}"))
            if asked.verbose:
                print(*(f"{game} {size}: skipped {line}" for line in player.skipped), sep="\n")
            if asked.shell:
                shell.time_a_game(meter, game, asked.seed, player.exports, large=size == "large")
    if GENERAL in cases:
        wanted = asyncio.run(time_general(meter))
        if asked.shell:
            shell.time_the_rest(meter, asked.seed)
            wanted |= shell.everything_in_the_shell()
    return wanted


def print_worst(heading, samples, rows):
    """One row for each name: its worst sample, and the median in that case and in all."""
    if not samples:
        return
    by_name = defaultdict(list)
    for sample in sorted(samples, key=attrgetter("seconds"), reverse=True):
        by_name[sample.name].append(sample)
    print(f"\n{heading}, in ms\n{'worst':>7}{'drawing':>8}{'median':>7}{'times':>6}  {'what':32}{'where':21}line")
    for name, own in list(by_name.items())[:rows]:
        worst = own[0]
        print(
            f"{worst.seconds * 1000:7.0f}{worst.drawing * 1000:8.0f}{median(each.seconds for each in own) * 1000:7.0f}"
            f"{len(own):6}  {name:32}{worst.case:21}{'(refused) ' * bool(worst.refusal)}{worst.line[:60]}"
        )


def first_uses(samples):
    """What the first use of each thing in each game cost beyond the same point of the script, once warm."""
    earliest = {}
    for each in samples:
        earliest.setdefault((each.name, each.case, each.first), each)
    return [
        each._replace(seconds=each.seconds - warm.seconds, drawing=each.drawing - warm.drawing)
        for (name, case, first), each in earliest.items()
        if first and (warm := earliest.get((name, case, False)))
    ]


def report(meter, asked):
    samples = [each for each in meter.samples if re.search(asked.match, each.name)]
    in_discord = [each for each in samples if not each.name.startswith("veilpost")]
    if asked.verbose:
        for each in samples:
            print(f"{each.seconds * 1000:7.1f} {each.name}; {each.case}{' first' * each.first}; {each.line}")
            if each.refusal:
                print(f"        refused: {each.refusal[:100]!r}")
    print_worst("Once warm", [each for each in in_discord if not each.first], asked.rows)
    print_worst("More at first use", first_uses(in_discord), asked.rows // 2)
    print_worst("The command line", [each for each in samples if each.name.startswith("veilpost")], asked.rows)
    bot, simulator = (sum(getattr(each, part) for each in in_discord) for part in ("seconds", "simulator"))
    for name, profile in meter.profiles.items():
        print(f"\nProfile of {name}")
        profile.sort_stats("cumulative").print_stats(asked.rows)
    print(f"\n{len(in_discord)} interactions took the bot {bot:.1f} s and the simulator {simulator:.1f} s.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join([*TITLES, GENERAL])}")
    parser.add_argument("--seed", type=int, default=0, help="picks the boards, rosters and dice")
    parser.add_argument("--size", choices=("small", "large"), help="both by default")
    parser.add_argument("--match", default="", metavar="PATTERN", help="shows only these, such as '/orders|form'")
    parser.add_argument("--profile", action="store_true", help="profiles the warm work of --match in the bot's threads")
    parser.add_argument("--rows", type=int, default=25)
    parser.add_argument("--no-shell", dest="shell", action="store_false", help="leaves out the command line")
    parser.add_argument("--verbose", action="store_true", help="also shows every line, and those that were skipped")
    asked = parser.parse_args()
    if unknown := set(asked.cases) - {*TITLES, GENERAL}:
        parser.error(f"there is no case {', '.join(unknown)}")
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        Meter(asked.match if asked.profile else None).installed() as meter,
    ):
        tune(Path(folder) / "veilpost.db", Settings(_env_file=None).cache_mb)
        try:
            wanted = run(meter, asked)
        finally:
            RENDER_PROCESS.close()
    report(meter, asked)
    if not (asked.cases or asked.size):
        missed = wanted - {each.name for each in meter.samples if not each.refusal}
        meter.faults += [f"Missed: {name}" for name in sorted(missed)]
        print(f"It ran {len(wanted) - len(missed)} of the {len(wanted)} things that can be sent.")
    sys.exit("\n".join(meter.faults) or 0)


if __name__ == "__main__":
    main()
