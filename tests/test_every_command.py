"""The driver holds each request of this script to Discord's limits and its clients' habits."""

import re
from pathlib import Path

SCRIPT = Path(__file__).parent / "fixtures" / "every_command" / "script.txt"
REFERENCE = Path(__file__).parents[1] / "docs" / "commands.md"


def test_one_script_plays_every_command_with_no_fault(veilpost, painting):
    commands = re.findall(r"^\| `(/[a-z -]+?)`", REFERENCE.read_text(encoding="utf-8"), re.MULTILINE)
    script = SCRIPT.read_text(encoding="utf-8")
    assert len(commands) > 100
    assert [each for each in commands if not re.search(rf": {each}\s", script)] == []
    ran = veilpost("local", "--script", SCRIPT, "--seed", 1, "--out", "out")
    assert (ran.status, ran.err) == (0, "")
    assert "text_key" not in ran.out
