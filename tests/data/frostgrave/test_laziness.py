"""Frostgrave's content is large, so nothing that can do without it may read it."""

import subprocess
import sys

WATCHING = """
import sys
from bot.cli import invoke

read = []
sys.addaudithook(lambda event, args: event == "open" and read.append(str(args[0])))
status = invoke(["local", "--script", sys.argv[1], "--out", sys.argv[2]])
print(status or 0, sum("frostgrave" in path and path.endswith(".toml") for path in read))
"""


def test_starting_up_and_rolling_dice_read_none_of_it(tmp_path):
    script = tmp_path / "roll.txt"
    script.write_text("player1: /roll dice:2d6\n")
    done = subprocess.run(
        [sys.executable, "-c", WATCHING, script, tmp_path], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-1] == "0 0"
