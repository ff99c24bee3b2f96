"""Records the whole-Case fixture after a change of rules: `python -m tests.support.nightmares.record_case`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.local.driver import open_driver
from bot.settings import Settings

WHOLE_CASE = Path(__file__).parents[2] / "fixtures" / "nightmares" / "whole_case.txt"
HEADING = "# A whole Case of When Nightmares Come. Watch it with `veilpost local --script FILE --out DIR --seed 1`."


async def record(driver):
    """The automatic player fights every Incident, and the first button settles every sitting."""
    lines = [HEADING]

    async def play(*script):
        lines.extend(script)
        return await driver.play("\n".join(script))

    await play("gm: /campaign new name:Deacon Falls game:nightmares", "player1: /campaign join")
    closed = False
    while not closed:
        lines.append("")
        await play("gm: /game new game:nightmares campaign:Deacon Falls", "player1: /game join")
        seen = await play("player1: /game start")
        while "The Case " not in seen.text and "fought again" not in seen.text:
            seen = await play("player1: /orders text:rest: auto preview:False")
        closed = "The Case is" in seen.text
        seen = await play("player1: /roster workshop")
        while (button := seen.buttons[0]) != "Done":
            seen = await play(f"player1: click {button}")
        await play("player1: click Done")
    return lines


async def main():
    with TemporaryDirectory() as folder:
        async with open_driver(Settings(_env_file=None, db=Path(folder) / "veilpost.db"), seed=1) as driver:
            return await record(driver)


if __name__ == "__main__":
    WHOLE_CASE.write_text("\n".join(asyncio.run(main())) + "\n", encoding="utf-8")
