"""Records what this release stores and posts, for later ones to open: `python -m tests.support.record_release`."""

import asyncio
import io
import json
import lzma
import sqlite3
import tarfile
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from bot.local.driver import open_driver
from bot.local.targets import buttons_on
from bot.registry import TITLES, game_for
from bot.settings import Settings
from rules.core.engine.stand_in import sensible_intent
from rules.core.offers.binding import bind
from tests.support.inspection import session_of

ROOT = Path(__file__).parents[2]
RELEASES = ROOT / "tests" / "fixtures" / "releases"
ASKING_GAMES = [game_id for game_id in TITLES if game_for(game_id).topics]
"""The freeform table asks no questions. It is left in mid-turn, with orders queued behind that turn."""

UPLOADS = {
    "Omens.txt": "1-3 Crows gather\n4-6 {d4} crows scatter\n",
    "prices.toml": '[[soldier]]\nname = "Archer"\nprofile.cost = 45\n',
}
CAMPAIGN = """
in channel campaign
gm: /campaign new name:Thaw game:frostgrave options:table=24, round-limit=1, pace=post
player3: /campaign join
player4: /campaign join
gm: /campaign pack add file:prices.toml
gm: /game new game:frostgrave campaign:Thaw
player3: /game join
player4: /game join
gm: /game start
player3: /orders preview:False text:rest: hold
player4: /orders preview:False text:rest: hold
gm: /campaign journal write:The ice groans.
gm: /campaign correct player:@player3 amount:7 reason:Well painted
player3: /roster workshop
"""
FREEFORM = """
in channel freeform
gm: /table add file:Omens.txt
gm: /scenario new name:Barrow game:freeform briefing:Mist lies low.
gm: /scenario map picture:map.png
gm: /scenario place what:marker at:F4 name:Crown
gm: /scenario trigger when:contact Crown table:Omens
gm: /game new game:freeform
player1: /game join
player2: /game join
gm: /scenario load
gm: /gm ruling add title:Mist text:It hides nothing.
player1: /macro save name:sword dice:d20+5 slash
player1: /act action:add Knight at C4
player1: /done everyone:true
player2: /act action:add Rogue at H4
player2: /done everyone:true
player2: /orders preview:False text:Rogue: move to Crown
"""
_MOST_GAMES = 12
_MOST_POSTS = 25


class Recorder:
    def __init__(self, driver):
        self.driver = driver
        self.buttons = []
        self.files = {}

    def keep_button(self, purpose, seat, fits):
        """The first that fits, on the newest message that has one."""
        messages = reversed(self.driver.simulator.backend.messages[self.driver.channel.id].values())
        custom_id = next(each.custom_id for message in messages for each in buttons_on(message) if fits(each))
        self.buttons.append({"for": purpose, "channel": self.driver.channel.name, "seat": seat, "id": custom_id})

    async def keep_files(self, prefix, line):
        seen = await self.driver.play(f"wait 1m\n{line}")
        assert seen.files, seen.text
        for file in (file for file in seen.files if not file.name.endswith((".html", ".pdf"))):
            self.files[prefix + Path(file.name).suffix] = file.data

    async def play_to_a_question(self, game_id):
        """Some rosters are seldom asked anything, so it tries one after another."""
        await self.driver.play(f"in channel {game_id}")
        for _ in range(_MOST_GAMES):
            if await self._is_asked(game_for(game_id)):
                return self.keep_button("answer", "player1", lambda button: ":answer:" in button.custom_id)
            await self.driver.play("gm: /game end\ngm: click End the game")
        raise LookupError(f"{game_id} asked nothing in {_MOST_GAMES} games")

    async def _is_asked(self, game):
        """Plays a new game with every standing order off, and stops if a step is suspended in the middle of play."""
        driver, roster = self.driver, " roster:random" if game.rosters else ""
        await driver.play(f"gm: /game new game:{game.id}\nplayer1: /game join{roster}\ngm: /game start")
        for topic in game.topics:
            await driver.play(f"player1: /me standing question:{topic.name} answer:ask me")
        for posts in range(_MOST_POSTS):
            referee = (await session_of(driver)).referee
            if referee.state.outcome:
                break
            if (question := referee.questions.get("p1")) and posts > 2 and not question.secret:
                return True
            await take_a_turn(driver, referee)
        return False

    async def fill_the_database(self):
        for game_id in ASKING_GAMES:
            await self.play_to_a_question(game_id)
        await self.driver.play(CAMPAIGN)
        self.keep_button("sitting", "player3", lambda button: button.custom_id.split(":")[2] in ("act", "answer"))
        self.keep_button("afterwards", "player4", lambda button: ":afterwards:" in button.custom_id)
        await self.driver.play(FREEFORM)
        self.keep_button("done", "player1", lambda button: button.label.endswith("Done"))
        await self.driver.play("player1: /roll dice:sword")
        self.keep_button("roll", "player1", lambda button: button.label == "Roll again")
        await self.driver.play("gm: /roll dice:d20 secret show:Only the GM (blind)")
        self.keep_button("blind", "gm", lambda button: button.label.startswith("See"))

    async def export_everything(self):
        for game_id in TITLES:
            await self.driver.play(f"in channel {game_id}")
            await self.keep_files(f"unfinished/{game_id}", "player1: /game export")
            await self.driver.play("gm: /game end\ngm: click End the game")
            await self.keep_files(f"finished/{game_id}", "player1: /game export")
            if game_for(game_id).rosters:
                await self.driver.play(f"player2: /roster create game:{game_id} start:random")
                await self.keep_files(f"rosters/{game_id}", "player2: /roster export")
        await self.keep_files("scenarios/barrow", "gm: /scenario export")
        await self.keep_files("packs/frostgrave", "gm: /campaign pack export what:prices")
        for kind in ("csv", "xlsx", "json"):
            await self.keep_files("tables/omens", f"gm: /table export name:Omens format:{kind}")


async def take_a_turn(driver, referee):
    """One sensible post by player1, who has the first seat."""
    if question := referee.questions.get("p1"):
        words = question.sensible
    else:
        words = bind(referee.game, referee.view("p1"), "p1", sensible_intent(referee, "p1")).order
    return await driver.play(f"player1: /act action:{words}")


async def record(folder, scratch):
    for name, text in UPLOADS.items():
        (scratch / name).write_text(text)
    Image.new("RGB", (64, 64), "navy").save(scratch / "map.png")
    async with open_driver(Settings(_env_file=None, db=scratch / "live.db", backup_hours=0), seed=1) as driver:
        driver.folder, recorder = scratch, Recorder(driver)
        await recorder.fill_the_database()
        with closing(sqlite3.connect(scratch / "live.db")) as live:
            live.execute("VACUUM INTO ?", (str(scratch / "copy.db"),))
        posted = {"clock": driver.now().isoformat(), "buttons": recorder.buttons}
        await recorder.export_everything()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "veilpost.db.xz").write_bytes(lzma.compress((scratch / "copy.db").read_bytes()))
    (folder / "posted.json").write_text(json.dumps(posted, indent=2) + "\n")
    with tarfile.open(folder / "exports.tar.xz", "w:xz") as archive:
        for name, data in recorder.files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    unpainted = patch("renderers.pictures.board.board_image", lambda *_: Image.new("RGB", (64, 64)))
    with tempfile.TemporaryDirectory() as temporary, unpainted:
        asyncio.run(record(RELEASES / version, Path(temporary)))
    print(f"Wrote {RELEASES / version}")  # noqa: T201
