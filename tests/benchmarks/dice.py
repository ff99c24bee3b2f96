"""Parse, roll and word, against d20 with no cache: `python -m tests.benchmarks.dice`."""

import time
import timeit
from functools import partial
from random import Random

import d20

from renderers.dice import describe_roll
from rules.core.dice.request import parse_request
from rules.core.dice.results import roll_request
from rules.core.dice.source import RandomDice

SOURCE = RandomDice(Random(1))
ROLLER = d20.Roller()


def ours(text):
    return describe_roll(roll_request(parse_request(text), SOURCE))


def theirs(text):
    return str(ROLLER.roll(d20.diceast.parser.parse(text, start="expr")))


def microseconds(function, text):
    return min(timeit.repeat(partial(function, text), timer=time.process_time, number=200, repeat=7)) / 200 * 1e6


if __name__ == "__main__":
    for dice in ("1d20+5", "4d6kh3", "8d6e6", "100d6"):
        mine, other = microseconds(ours, dice), microseconds(theirs, dice)
        print(f"{dice:8} Veilpost {mine:5.0f} µs   d20 {other:5.0f} µs   {other / mine:.1f} times as fast")
