"""Times the command line. Each command is a new process, so each pays for its imports, as it does for its user."""

import asyncio
import importlib
import os
import resource
import shlex
import subprocess
import sys
from pathlib import Path

import typer

from bot.cli import command_names
from tests.benchmarks.processes import TODAY
from tests.benchmarks.timed.meter import Sample
from tests.benchmarks.timed.playing import LARGE_OPTIONS
from tests.support.loopback import TOKEN, Loopback

_DATABASE = "shell.db"
_MOST_PLAYERS = {"ghost-front": 4, "frostgrave": 4, "nightmares": 4, "freeform": 8}


def everything_in_the_shell():
    found = set()
    for name in command_names():
        command = typer.main.get_command(importlib.import_module(f"bot.cli.{name}").app)
        found |= {f"veilpost {name} {each}".strip() for each in getattr(command, "commands", [""])}
    return found


def _ended_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _run(meter, case, name, *arguments):
    line, began = [*name.split(), *map(str, arguments)], _ended_children()
    settings = {"PYTHONPATH": str(TODAY), "VEILPOST_DB": _DATABASE, "DISCORD_TOKEN": TOKEN}
    ran = subprocess.run(
        [sys.executable, "-m", "bot", *line], env=os.environ | settings, capture_output=True, text=True, check=False
    )
    shown = shlex.join(Path(each).name for each in line)
    meter.samples.append(Sample(f"veilpost {name}", case, shown, _ended_children() - began))
    if ran.returncode:
        meter.faults.append(f"{case}: veilpost {shown}: {ran.stderr.strip() or ran.stdout}")


async def _start_and_stop():
    async with Loopback() as discord:
        process = await discord.spawn(Path.cwd() / "live.db")
        try:
            await discord.connected()
            await discord.answer_to(await discord.slash("roll", dice="2d6"))
        finally:
            process.terminate()
            await process.communicate()


def time_a_game(meter, game, seed, exports, *, large):
    """`exports` are the files that its script was given."""
    case, options = f"{game} {'large' if large else 'small'}", []
    if large:
        options = [*LARGE_OPTIONS[game].split(", "), f"players={_MOST_PLAYERS[game]}" if game in _MOST_PLAYERS else ""]
    elif roster := exports.get("/roster export"):
        _run(meter, case, "roster check", roster)
    _run(
        meter, case, "simulate", game, "--games=1", f"--seed={seed}", *(f"--option={each}" for each in options if each)
    )
    _run(meter, case, "verify", exports["/game export"])


def time_the_rest(meter, seed):
    Path("short.txt").write_text("1-3 Crows\n4-6 Rain\n")
    Path("long.txt").write_text("".join(f"{number} Omen number {number}\n" for number in range(1, 1001)))
    Path("script.txt").write_text("player1: /roll dice:2d6\n")
    for name, *arguments in (
        ("local", "--script=script.txt", f"--seed={seed}"),
        ("roll", "2d6+3"),
        ("odds", "2d6+3"),
        ("odds", "100d20kh50"),
        ("rule", "move"),
        ("table list",),
        ("table roll", "mutation"),
        ("table check", "short.txt"),
        ("table check", "long.txt"),
        ("coverage",),
        ("commands",),
        ("doctor",),
        ("backup", "backup.db"),
        ("restore", "backup.db"),
    ):
        _run(meter, "general", name, *arguments)
    began = _ended_children()
    asyncio.run(_start_and_stop())
    meter.samples.append(Sample("veilpost run", "general", "run, as far as one roll", _ended_children() - began))
