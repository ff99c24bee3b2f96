import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import command_names


def test_help_lists_every_command_with_a_summary(veilpost):
    ran = veilpost()
    listed = [line.split(maxsplit=1) for line in ran.out.splitlines() if line.startswith("  ")]
    assert ran.status == 0
    assert [name for name, _summary in listed] == command_names()
    assert "veilpost backup" in veilpost("help", "backup").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["doctr"], "Did you mean doctor?"),
        (["_output"], "The commands are"),
        (["backup"], "Missing argument"),
        (["doctor", "--loud"], "--loud"),
        (["local", "--seed", "x"], "--seed"),
        (["local", "--script", "absent.txt"], "absent.txt: No such file"),
        (["local", "--out", "pictures"], "needs --script"),
        (["simulate", "nightmares", "--against", "expert"], "all on one side"),
    ],
)
def test_bad_usage_gives_one_line(veilpost, arguments, cause):
    assert cause in veilpost(*arguments).complaint


def test_a_command_that_does_not_need_discord_never_loads_it():
    code = "import sys; from bot.cli import invoke; sys.exit(invoke(['backup', '-h']) or 'discord' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3], check=False).returncode == 0
