"""Each script in `tests/fixtures/faults` opens with its right result, which a test in this folder checks."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from bot.local.lines import ScriptError
from bot.local.script import read_script
from bot.local.seen import Seen

SCRIPTS = Path(__file__).parents[1] / "fixtures" / "faults"


@dataclass
class Played:
    lines: list[tuple[str, Seen]]
    unplayable: list[str]
    """Lines that nobody could play, as when their button is rightly no longer offered."""

    def after(self, words, which=-1):
        """What followed the last line that holds these words, or the one that `which` picks."""
        return [seen for line, seen in self.lines if words in line][which]

    @property
    def everything(self):
        return Seen(tuple(post for _, seen in self.lines for post in seen.posts))


@pytest.fixture
def script(driver, tmp_path, monkeypatch):
    """Plays a script as `veilpost local --seed 1 --out out` does, and confirms each `/game end` that asks."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out").mkdir()
    driver.folder = SCRIPTS

    async def play(name):
        played = Played([], [])
        for line in read_script(SCRIPTS / f"{name}.txt"):
            try:
                seen = await driver.play(line.text)
            except ScriptError:
                played.unplayable.append(line.text)
                continue
            if "End the game" in seen.buttons:
                seen = await driver.play(f"{line.text.partition(':')[0]}: click End the game")
            played.lines.append((line.text, seen))
            for file in seen.files:
                (tmp_path / "out" / f"{line.number:03}-{file.name}").write_bytes(file.data)
        return played

    return play
