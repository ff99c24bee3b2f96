"""Times each interaction at the local table, and names it by what reached the bot rather than by what was typed."""

import asyncio
import re
from collections import defaultdict
from contextlib import contextmanager
from cProfile import Profile
from functools import partial
from pstats import Stats
from time import process_time, thread_time
from typing import NamedTuple
from unittest.mock import patch

from discord import AppCommandOptionType, InteractionType, app_commands
from simcord._runtime import _BOT_SCOPE
from simcord.http import router

from cogs import controls, errors, forms
from tests.benchmarks.processes import children_cpu_seconds

_NESTED = AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value


class Sample(NamedTuple):
    """`seconds` are the bot's in all, of which its drawing process took `drawing`."""

    name: str
    case: str
    line: str
    seconds: float
    drawing: float = 0
    simulator: float = 0
    first: bool = False
    refusal: str = ""


def slash_commands(bot):
    return [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


def completing_options(bot):
    for command in slash_commands(bot):
        yield from ((command.qualified_name, each.display_name) for each in command.parameters if each.autocomplete)


def _other_buttons(bot):
    found = bot._connection._view_store._dynamic_items
    return {pattern: kind.__name__ for pattern, kind in found.items() if kind is not controls.ControlButton}


def everything_in(bot):
    """The name of each thing that a person can send."""
    return {
        *(f"/{command.qualified_name}" for command in slash_commands(bot)),
        *(f"complete /{command} {option}:" for command, option in completing_options(bot)),
        *(f"button {kind}" for kind in (*controls._handlers, *_other_buttons(bot).values())),
        *(f"form {kind}" for kind in forms._handlers),
    }


def name_of(interaction, bot):
    data = interaction["data"]
    if custom_id := data.get("custom_id"):
        others = (name for pattern, name in _other_buttons(bot).items() if pattern.fullmatch(custom_id))
        kind = next(others, None) or re.match(r"vp:\d+:(\w+)", custom_id)[1]
        return f"{'form' if interaction['type'] == InteractionType.modal_submit.value else 'button'} {kind}"
    path, options = [data["name"]], data.get("options") or []
    while options and options[0]["type"] in _NESTED:
        path.append(options[0]["name"])
        options = options[0].get("options") or []
    focused = next((each["name"] for each in options if each.get("focused")), None)
    return f"complete /{' '.join(path)} {focused}:" if focused else f"/{' '.join(path)}"


class Meter:
    """The simulator shares only the event loop's thread with the bot, and marks the bot's tasks there as the bot's."""

    def __init__(self, profiled=None):
        """`profiled` is a pattern for the names whose work in threads goes into `profiles`."""
        self.profiles = defaultdict(Stats)
        self._profiled = profiled
        self._profiling = None
        self.samples = []
        self.faults = []
        self._bots_share = 0
        self._refusal = ""

    @contextmanager
    def installed(self):
        run, dispatch, reply = asyncio.Handle._run, router.dispatch, errors.reply
        run_in_executor = asyncio.BaseEventLoop.run_in_executor

        def in_a_thread(loop, executor, work, *arguments):
            job = partial(self._profile, self._profiling, work) if self._profiling else work
            return run_in_executor(loop, executor, job, *arguments)

        def timed_run(handle):
            if handle._context.get(_BOT_SCOPE) is None:
                return run(handle)
            with self._charging(1):
                return run(handle)

        def timed_dispatch(*arguments, **named):
            """The simulator answers a request within the bot's task."""
            with self._charging(-1 if _BOT_SCOPE.get() else 0):
                return dispatch(*arguments, **named)

        async def noted_reply(interaction, text, *, view):
            self._refusal = "" if view.children else str(text)  # With a button, it is a question.
            await reply(interaction, text, view=view)

        with (
            patch.object(asyncio.Handle, "_run", timed_run),
            patch.object(asyncio.BaseEventLoop, "run_in_executor", in_a_thread),
            patch.object(router, "dispatch", timed_dispatch),
            patch.object(errors, "reply", noted_reply),
        ):
            yield self

    def _profile(self, name, work, *arguments):
        profile = Profile()
        try:
            return profile.runcall(work, *arguments)
        finally:
            self.profiles[name].add(profile)

    @contextmanager
    def _charging(self, sign):
        began = thread_time()
        try:
            yield
        finally:
            self._bots_share += sign * (thread_time() - began)

    def _clocks(self):
        """All of this process, the simulator's part of it, and the drawing process."""
        drawing = children_cpu_seconds()
        return process_time(), thread_time() - self._bots_share, drawing

    def watch(self, driver, case, *, first):
        """From now on, each line that the driver plays is timed."""
        attempt, sent = driver.attempt, []

        def note(event, payload):
            if event == "INTERACTION_CREATE":
                sent.append(name_of(payload, driver.bot))
                wanted = self._profiled is not None and not first and re.search(self._profiled, sent[0])
                self._profiling = sent[0] if wanted else None

        async def timed_attempt(line):
            sent.clear()
            self._refusal, before = "", self._clocks()
            seen = await attempt(line)
            whole, simulator, drawing = (now - then for now, then in zip(self._clocks(), before, strict=True))
            self.faults += [f"{case}: {line}: {problem}" for problem in seen.problems]
            if sent:
                name, seconds = sent[0], whole - simulator + drawing
                self.samples.append(Sample(name, case, line, seconds, drawing, simulator, first, self._refusal))
            return seen

        driver.simulator.backend.subscribers.append(note)
        driver.attempt = timed_attempt
