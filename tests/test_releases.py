"""What each release stored, posted and exported still works. Never change a released folder to make these pass."""

import json
import lzma
import tarfile
from datetime import datetime, timedelta

import pytest

from bot.local.driver import open_driver
from bot.registry import game_for
from bot.service.common.notices import ContentUpdated
from bot.service.exports.archive import unpack
from bot.service.exports.verifying import verify
from bot.settings import Settings
from bot.store.log import read_steps
from data.loader import load_content
from data.packs import read_pack
from rules.core.model.base import PUBLIC
from tests.support.game_files import forged
from tests.support.inspection import session_of
from tests.support.messages import press
from tests.support.record_release import RELEASES, take_a_turn

pytestmark = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)

ANSWERED_BY = {"roll": "slash", "blind": "secret", "done": "rows"}
"""Words that each button must bring. Ending the turn runs the queued order, which springs the trigger on the table."""


async def test_its_database_plays_on(release, tmp_path, painting):
    posted, database = json.loads((release / "posted.json").read_text()), tmp_path / "veilpost.db"
    database.write_bytes(lzma.decompress((release / "veilpost.db.xz").read_bytes()))
    later = datetime.fromisoformat(posted["clock"]) + timedelta(minutes=1)
    async with open_driver(Settings(_env_file=None, db=database, backup_hours=0), seed=2, start=later) as driver:
        for button in posted["buttons"]:
            await driver.play(f"in channel {button['channel']}")
            if button["for"] == "answer":
                await answer_and_play_on(driver, button)
                continue
            seen = await press(driver, button["seat"], button["id"])
            if button["for"] in ANSWERED_BY:
                assert ANSWERED_BY[button["for"]] in seen.text
            else:
                assert "Your roster is saved" in (await driver.play(f"{button['seat']}: click Finish it for me")).text
        for line, words in {
            "gm: /campaign ledger": "Well painted",
            "gm: /campaign journal": "The ice groans.",
            "gm: /campaign pack list": "Archer",
            "gm: /rule name:Mist": "It hides nothing.",
            "gm: /table show name:Omens": "Crows gather",
            "gm: /scenario open name:Barrow": "Crown",
            "player1: /roll dice:sword": "slash",
            "player3: /roster show": "Legal",
        }.items():
            assert words in (await driver.play(line)).text, line


async def test_an_undo_does_not_run_its_queued_orders_a_turn_early(release, tmp_path):
    posted, database = json.loads((release / "posted.json").read_text()), tmp_path / "veilpost.db"
    database.write_bytes(lzma.decompress((release / "veilpost.db.xz").read_bytes()))
    later = datetime.fromisoformat(posted["clock"]) + timedelta(minutes=1)
    async with open_driver(Settings(_env_file=None, db=database, backup_hours=0), seed=2, start=later) as driver:
        seen = await driver.play("in channel freeform\nplayer2: /game undo")
    assert ("kept as your draft" in seen.text, "Rogue moves" in seen.text) == (True, False)


async def answer_and_play_on(driver, button):
    before = await session_of(driver)
    assert before.referee.questions
    assert (await driver.play("gm: /game log")).text
    assert not (await press(driver, button["seat"], button["id"])).private, button
    assert not (await take_a_turn(driver, (await session_of(driver)).referee)).private, button
    after = await session_of(driver)
    assert after.record.referee_state.version >= before.record.referee_state.version + 2
    logged = [event for step in await read_steps(after.database, after.record.id) for event in step.events(PUBLIC)]
    assert logged.count(ContentUpdated()) == (before.record.content != after.referee.content.digest), button
    assert after.record.content == after.referee.content.digest


async def test_its_exports_verify_and_import(release, driver, tmp_path):
    with tarfile.open(release / "exports.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    for number, file in enumerate(sorted(tmp_path.glob("*finished/*"))):
        if file.parent.name == "finished":
            # A later rule may replay a step differently, but the dice must hold for good.
            assert {fault.kind for fault in verify(unpack(file.read_bytes())).faults} <= {"replay"}, file
        seen = await driver.play(f"in channel {number}\nplayer{number % 4 + 1}: /game import file:{file}")
        assert not seen.private, (file, seen.text)
    for file in tmp_path.glob("rosters/*"):
        assert "Legal" in (await driver.play(f"player1: /roster import file:{file} game:{file.stem}")).text, file
    for file in tmp_path.glob("tables/*"):
        assert "Crows gather" in (await driver.play(f"gm: /table add file:{file} replace:true")).text, file
    assert "Crown" in (await driver.play(f"gm: /scenario import file:{tmp_path}/scenarios/barrow.toml")).text
    (archer,) = read_pack(
        (tmp_path / "packs" / "frostgrave.toml").read_bytes(), "", load_content("frostgrave"), game_for("frostgrave")
    )
    assert (archer.name, archer.profile["cost"]) == ("Archer", 45)


def test_a_step_that_stored_words_replays_where_the_rules_now_give_keys(release):
    with tarfile.open(release / "exports.tar.xz") as archive:
        data = archive.extractfile("finished/ghost-star.json").read()
    assert verify(unpack(data)).faults == []


@pytest.mark.parametrize("damage", [{"pieces": []}, {"pieces": {"a": 1}}, {"board": 1}], ids=str)
async def test_a_damaged_export_is_refused_by_name_of_the_part(release, driver, tmp_path, damage):
    with tarfile.open(release / "exports.tar.xz") as archive:
        data = archive.extractfile("unfinished/frostgrave.json").read()
    file = tmp_path / "game.json"
    file.write_bytes(forged(data, lambda document: document["position"]["state"].update(damage)))
    seen = await driver.play(f"player1: /game import file:{file}")
    assert (seen.private, "position" in seen.text) == (True, True), seen.text
