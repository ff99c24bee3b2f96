"""What the city data costs to load, hold and search: `python -m tests.benchmarks.zones`. Linux only."""

import asyncio
import resource
import statistics
import time
from pathlib import Path

from bot.service.pacing.zones.gazetteer import gazetteer
from bot.service.pacing.zones.reading import read_zone, suggest_zones

TYPED = ("EST", "UTC+5:30", "London", "Portland, OR", "München", "USA", "Seatle", "(UTC+01:00) Amsterdam, Berlin")


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


async def load():
    before, began, longest = resident_mb(), time.process_time(), 0
    loading = asyncio.create_task(asyncio.to_thread(gazetteer))
    while not loading.done():
        asleep = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - asleep)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"Loading: {time.process_time() - began:.2f} s, the event loop waiting at most {longest * 1000:.0f} ms")
    print(f"Memory: {peak - before:.0f} MB more at the peak, {resident_mb() - before:.0f} MB afterwards")


def report(name, work, texts):
    times = []
    for text in texts:
        began = time.process_time()
        work(text, time.time())
        times.append((time.process_time() - began) * 1000)
    print(f"{name}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms of {len(times)}")


if __name__ == "__main__":
    asyncio.run(load())
    report("Autocomplete", suggest_zones, [text[:length] for text in TYPED for length in range(1, len(text) + 1)])
    report("Reading", read_zone, TYPED)
