"""The real bot in a process of its own, against the loopback Discord."""

import asyncio
import re
from contextlib import asynccontextmanager
from pathlib import Path

from tests.benchmarks.processes import TODAY, children, cpu_seconds
from tests.support.loopback import Loopback


@asynccontextmanager
async def running(path, code=TODAY, latency=0):
    async with Loopback(keeps_files=False, latency=latency) as discord:
        process = await discord.spawn(path, code=code)
        log = asyncio.create_task(process.stderr.read())
        try:
            await discord.connected()
            yield discord, process
        finally:
            if process.returncode is None:
                process.terminate()
            await process.wait()
            if errors := [line for line in (await log).decode().splitlines() if " ERROR " in line]:
                print(f"  {len(errors)} errors were logged, first: {errors[0]}")


def _family(process):
    return process.pid, *children(process.pid)


def used_seconds(process):
    return sum(map(cpu_seconds, _family(process)))


def peak_megabytes(process):
    """The bot's and its drawing process's, added up."""
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in _family(process))
    return sum(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) // 1024
