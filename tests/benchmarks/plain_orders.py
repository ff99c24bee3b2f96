"""How well lines in plain words are read: `python -m tests.benchmarks.plain_orders LINES.tsv`.

A row has a position, what was typed, and what was meant: the short syntax, `ask` or `none`. Each position is a script
of that name beside the file, played with seed 3. A line is read as meant if both come to the same deeds, on the same
targets, and end within a square of each other. Every other row is printed, for a reader to judge.
"""

import asyncio
import csv
import math
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from rules.core.model.refusals import Refusal
from rules.core.orders.checking import Checked, check_orders
from rules.core.orders.problems import Problem
from tests.support.service import service

_MOVES = ("move", "run", "follow", "")


@cache
def position(script):
    """The game and player 1's view after a script. Its database is kept beside it for the next run."""
    database = script.with_suffix(".db")
    if not database.exists():
        command = [sys.executable, "-m", "bot", "local", "--script", script, "--seed", "3"]
        subprocess.run(command, env=os.environ | {"VEILPOST_DB": str(database)}, check=True, capture_output=True)

    async def load():
        async with service(database) as games:
            return await games.load(1)

    session = asyncio.run(load())
    seat = next(seat for seat, held in session.record.seats.items() if held.person and held.person.name == "player1")
    return session.game, session.referee.view(seat), seat


def outline(checked):
    """Each figure's deeds, and where it ends."""
    found = {}
    for each in checked.planned:
        deeds, end = found.get(each.activation.actor, ((), None))
        said = each.restated.partition(" (empower")[0].replace(" on ", " at ").partition(", then")[0]
        said = said.replace("fetch", "take").replace("scan", "take")
        said = re.sub(r" (with (Crossbow|Bow)|\(.*?\))", "", said)
        if said.partition(" ")[0] not in _MOVES and not each.passed_over and not each.carries_on:
            deeds += (said,)
        answers = {*(each.order.intents[-1].answers.items() if each.order.intents else ())}
        deeds += tuple(f"{topic} {policy}" for topic, policy in answers if f"{topic} {policy}" not in deeds)
        found[each.activation.actor] = deeds, each.path.end.point if each.path and each.path.length else end
    return {actor: (sorted(deeds), end) for actor, (deeds, end) in found.items() if deeds or end}, checked.turns[0].rest


def agree(got, meant, square):
    (ours, rest), (theirs, meant_rest) = outline(got), outline(meant)
    if ours.keys() != theirs.keys() or (rest or "hold") != (meant_rest or "hold"):
        return False
    ends = [(ours[actor][1], theirs[actor][1]) for actor in ours]
    near = all(one == other or (one and other and math.dist(one, other) <= square) for one, other in ends)
    return near and all(ours[actor][0] == theirs[actor][0] for actor in ours)


def verdict(game, view, seat, got, meant):
    if meant.startswith(("ask", "none")):
        return "asked or refused, rightly" if got.problems else "to be judged"
    if got.problems:
        return "asked" if got.question else "refused"
    try:
        wanted = check_orders(game, view, seat, meant.lstrip("~ "), {})
    except Refusal:
        return "to be judged"
    square = view.board.square if view.state.board else 0
    return "read as meant" if wanted.turns and agree(got, wanted, square) else "to be judged"


def main(path):
    tally = Counter()
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for number, row in enumerate(rows, 1):
        game, view, seat = position(path.with_name(row["position"].removesuffix(".txt") + ".txt"))
        try:
            got = check_orders(game, view, seat, row["typed"].replace("\\n", "\n"), {})
        except Refusal as refusal:
            got = Checked("", [], [], [Problem(0, "", refusal)], [])
        tally[result := verdict(game, view, seat, got, row["meant"])] += 1
        if result not in ("read as meant", "asked or refused, rightly"):
            print(f"{number} {result}: {row['typed']}\n   meant: {row['meant']}")
            print("   got:", *(f"{each.activation.name}: {each.restated or each.text};" for each in got.planned))
            for problem in got.problems:
                print(f"   ? {problem.text[:40]!r} {problem.refusal!r}"[:140])
    print(dict(tally))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
