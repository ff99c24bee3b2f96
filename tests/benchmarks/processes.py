"""The code of a released commit, and the CPU time of a process with its children. It reads /proc, so it needs Linux."""

import os
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

TODAY = Path(__file__).parents[2]
LAST_RELEASE = "3f5578d"
RELEASE_SCRIPTS = Path(__file__).with_name("release")
"""Written in the release's Python names. They end in `.txt`, so that no rename or linter touches them."""


@contextmanager
def unpacked(commit):
    """A temporary folder with that commit's files."""
    with TemporaryDirectory(prefix="veilpost-release-") as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=TODAY, stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


def running_from(tree):
    """The arguments that make a child import that folder's code, whatever is installed."""
    return {"cwd": tree, "env": os.environ | {"PYTHONPATH": str(tree), "PYTHONHASHSEED": "0"}}


def children(pid):
    found = []
    for task in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # The thread has just ended.
            found += map(int, (task / "children").read_text().split())
    return found


def cpu_seconds(pid):
    """By the clock that clock_getcpuclockid(3) would name, since /proc counts only hundredths."""
    return time.clock_gettime(~pid << 3 | 2)


def children_cpu_seconds():
    """Of this process's children, running or ended."""
    ended = os.times()
    return ended.children_user + ended.children_system + sum(map(cpu_seconds, children(os.getpid())))


def family_cpu_seconds():
    return time.process_time() + children_cpu_seconds()
