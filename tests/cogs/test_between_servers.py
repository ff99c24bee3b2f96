"""Nothing crosses between servers, even for somebody who is in both. All that is made at home is named Quetzal."""

import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from bot.local.targets import buttons_on
from tests.support.brawl import brawl  # noqa: F401
from tests.support.inspection import session_of
from tests.support.messages import hide_boards, press

AT_HOME = """
gm: /table add file:Quetzal omens.txt
gm: /campaign new name:Quetzal war game:brawl
gm: /campaign pack add file:Quetzal pack.toml
gm: /campaign journal write:Quetzal fell
gm: /campaign show
gm: /campaign delete campaign:Quetzal war
gm: /roster create game:brawl campaign:Quetzal war
gm: /roster create game:brawl start:Old name:Quetzal guard campaign:Quetzal war
gm: /roster delete roster:Quetzal guard
gm: /roster workshop
gm: /scenario new name:Quetzal barrow game:freeform
gm: /game new game:freeform
gm: /game join
gm: /game start
gm: /act action:add Quetzal at C4
gm: /gm ruling add title:Quetzal ruling text:Quetzal flies
gm: /gm notes add:Quetzal note
gm: /gm whisper player:gm text:Quetzal whisper
gm: /roll dice:d20 Quetzal show:Only the GM (blind)
gm: /roll dice:d20 Quetzal, and a comment so long that the button which rolls it again has no room for the whole of it
"""
LOOKING = """
/table roll name:Quetz
/table export name:Quetz
/table search text:Quetz
/table list
/campaign list
/campaign show campaign:Quetz
/campaign join campaign:Quetz
/campaign delete campaign:Quetz
/campaign pack export what:Quetz campaign:Quetz
/roster list
/roster show roster:Quetz
/roster show player:gm
/roster create game:brawl start:Old campaign:Quetz
/scenario open name:Quetz
/game relocate game:{game}
/game new game:brawl campaign:Quetz
/game new game:brawl
/game join roster:Quetz
/rule name:Quetz
/gm notes
/gm ruling remove title:Quetz
complete /table roll name:Quetz
complete /table delete name:
complete /campaign show campaign:
complete /campaign pack remove campaign:Quetz pack:
complete /roster show roster:
complete /scenario open name:
complete /game join roster:
complete /game relocate game:
complete /rule name:Quetz
complete /gm ruling remove title:
"""


@pytest.fixture
def cogs(brawl):  # noqa: F811
    """Every cog, once Brawl is among the games."""


@pytest.fixture
async def home(driver, tmp_path, monkeypatch):
    hide_boards(monkeypatch)
    (tmp_path / "Quetzal omens.txt").write_text("1-3 Quetzal lands\n4-6 Quetzal leaves\n")
    (tmp_path / "Quetzal pack.toml").write_text(
        '[[fighter]]\nname = "Quetzal ogre"\nprofile = { cost = 70, reach = 3 }\n'
    )
    driver.folder = tmp_path
    for line in AT_HOME.strip().splitlines():
        await driver.play(line)
    return driver


def rows_about_home(driver):
    with closing(sqlite3.connect(driver.bot.database.path)) as database:
        return {
            row for row in database.iterdump() if "Quetzal" in row or str(driver.world.main_channel.guild.id) in row
        }


def all_of(seen):
    return " ".join([seen.text, *seen.buttons, *seen.names, *(file.name for file in seen.files), repr(seen.form)])


async def test_no_name_suggestion_or_button_reaches_another_servers_things(home):
    backend, before = home.simulator.backend, rows_about_home(home)
    kinds = ("own_tables", "campaigns", "packs", "journal", "rosters", "scenarios", "rulings", "gm_notes", "kept_rolls")
    assert [kind for kind in kinds if not any(row.startswith(f'INSERT INTO "{kind}"') for row in before)] == []
    posted = {each.custom_id for message in backend.messages[home.channel.id].values() for each in buttons_on(message)}
    game = (await session_of(home)).record.id
    await home.play("in server Other")
    for custom_id in sorted(each for each in posted if "Quetzal" not in each):
        assert "Quetzal" not in all_of(await press(home, "gm", custom_id)), custom_id
        assert rows_about_home(home) == before, custom_id
    await home.play("gm: /campaign new name:Elsewhere game:brawl")
    for line in LOOKING.format(game=game).strip().splitlines():
        assert "Quetzal" not in all_of(await home.play(f"gm: {line}")), line
    assert rows_about_home(home) == before


async def test_namesakes_and_imported_copies_are_the_other_servers_own(home, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "map.png")
    await home.play("gm: /gm picture file:map.png\ngm: /macro save name:sword dice:d20 slash")
    saved = {}
    for command in ("game", "roster", "scenario"):
        saved[command] = next(f for f in (await home.play(f"gm: /{command} export")).files if ".html" not in f.name)
        (tmp_path / saved[command].name).write_bytes(saved[command].data)
    before = rows_about_home(home)
    await home.play("in server Other\ngm: /table add file:Quetzal omens.txt\ngm: /table delete name:Quetzal omens")
    assert "Quetzal war" in (await home.play("gm: /campaign new name:Quetzal war game:brawl")).text
    assert "no content packs" in (await home.play("gm: /campaign pack list")).text
    for command, file in saved.items():
        await home.play(f"gm: /{command} import file:{file.name}")
    assert "Quetzal flies" not in (await home.play("gm: /rule name:Quetzal ruling")).text
    assert "Quetzal note" not in (await home.play("gm: /gm notes")).text
    assert "Quetzal moves" in (await home.play("gm: /move figure:Quetzal to:D4")).text
    await home.play(
        "gm: /game end\ngm: click End the game\ngm: /roster delete roster:Quetzal guard\ngm: click Delete it"
    )
    assert "deleted" in (await home.play("gm: /scenario delete name:Quetzal barrow")).text
    await home.play("gm: /campaign delete campaign:Quetzal war\ngm: click Delete")
    assert before <= rows_about_home(home)
    # A macro belongs to a person: it follows them here, and nobody else has it anywhere.
    assert "slash" in (await home.play("gm: /roll dice:sword")).text
    for line in ("/roll dice:sword", "/macro list", "complete /roll dice:sw"):
        assert "slash" not in all_of(await home.play(f"player1: {line}"))
