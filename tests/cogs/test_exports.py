import gzip
import json
import re

import pytest
from PIL import Image

from bot.store import log
from renderers.presenter import Presenter
from rules.core.dice.source import commitment, seeded_face
from tests.support.game_files import forged
from tests.support.inspection import session_of
from tests.support.messages import hide_boards
from tests.support.tiny.games import WORDS
from tests.support.tiny.tower import TOWER

DRAW = Presenter.picture

# A supplied face, a question, a void die, and a second seed after the game is reopened.
BATTLE = """
player2: /me standing question:dodge answer:ask me
gm: /gm dice faces:6
player1: /hit figure:Archer target:Blue Archer
player2: click Dodge
player2: /hit figure:Archer target:Red Archer
gm: /game undo
gm: click Undo anyway
player1: /say text:<script>alert(1)</script> **bold words**
gm: /gm whisper player:player2 text:Beware the rat
gm: /game end
gm: click End the game
gm: /game undo
player2: /hit figure:Archer target:Red Archer
gm: /game end
gm: click End the game
"""


@pytest.fixture(autouse=True)
def _tower_in_files(monkeypatch):
    hide_boards(monkeypatch)
    stand_ins = {"game_for": TOWER, "presenter_for": Presenter(TOWER), "wording_for": WORDS}
    for module in ("archive", "importing", "trial"):
        for name, stand_in in stand_ins.items():
            monkeypatch.setattr(f"bot.service.exports.{module}.{name}", lambda _, it=stand_in: it, raising=False)


async def export(driver, seat="player1"):
    """The report and the game file."""
    seen = await driver.play(f"wait 1m\n{seat}: /game export")
    assert seen.private
    report, game = seen.files
    return report.data.decode(), game.data


async def imported(driver, folder, data, seat="player3"):
    (folder / "game.json").write_bytes(data)
    await driver.wait("1m")
    return await driver.play(f"{seat}: /game import file:{folder / 'game.json'}")


def records(document, tag):
    return [step for step in document["steps"] if any(tag in told["event"]["tag"] for told in step["record"]["told"])]


def rolled(document, *, void=False):
    steps = [step for step in document["steps"] if step.get("void", False) == void]
    return [die for step in steps for die in step["record"]["dice"] if die["index"] is not None]


def turn(die):
    die["face"] = die["face"] % 6 + 1


def flip_a_hit(document):
    event = records(document, "loosed")[-1]["record"]["told"][0]["event"]
    event["hit"] = not event["hit"]


FORGERIES = {
    "but the seed gives": lambda document: turn(rolled(document)[0]),
    "the d6 for shot shows": lambda document: turn(rolled(document, void=True)[0]),
    "not the one that was sealed": lambda document: document["seeds"]["used"][0].__setitem__(0, "ab" * 32),
    "before it is missing": lambda document: document["steps"].remove(records(document, "spoke")[0]),
    "out of turn": lambda document: rolled(document)[0].update(index=None),
    "whether it is void": lambda document: records(document, "loosed")[0].update(void=True),
    "does not follow from its dice": flip_a_hit,
    "position changes": lambda document: records(document, "spoke")[0].update(change={"state": {"round": [9]}}),
    "dice are missing": lambda document: document["steps"].pop(),
}


async def test_verify_checks_every_die_and_catches_each_forgery(tower, veilpost, tmp_path):
    await tower.play(BATTLE)
    _, data = await export(tower)
    document, path = json.loads(data), tmp_path / "game.json"

    def verdict(data):
        path.write_bytes(data)
        ran = veilpost("verify", path, "--json")
        return ran.status, json.loads(ran.out)

    status, honest = verdict(data)
    (old, _), (new, _) = document["seeds"]["used"]
    assert (status, honest["faults"]) == (0, [])
    assert honest["commitments"] == [commitment(bytes.fromhex(seed)) for seed in (old, new)]
    assert (honest["dice"], honest["void"], [die["face"] for die in honest["supplied"]]) == (3, 1, [6])
    assert rolled(document)[-1]["face"] == seeded_face(bytes.fromhex(new), 2, 6)
    assert "Supplied by the GM, not rolled: 6" in veilpost("verify", path).out
    for resaved in (json.dumps(document, indent=2).encode("utf-16"), b"\xef\xbb\xbf" + data, gzip.compress(data)):
        assert verdict(resaved) == (0, honest)
    for says, change in FORGERIES.items():
        status, found = verdict(forged(data, change))
        assert (status, says in " ".join(found["faults"])) == (1, True), says
    assert "checksum" in verdict(data.replace(b"bold words", b"false word"))[1]["faults"][0]


async def test_a_finished_game_restores_whole_and_reopens_with_new_dice(tower, veilpost, tmp_path):
    await tower.play(BATTLE)
    _, data = await export(tower)
    before = await session_of(tower)
    await tower.play("in server Elsewhere")
    assert "restored from a file" in (await imported(tower, tmp_path, data)).text
    after = await session_of(tower)
    assert after.referee.state == before.referee.state
    assert after.record.guild_id == tower.channel.guild.id
    assert [held.person.name for held in after.record.seats.values()] == ["player1", "player2"]
    restored, original = [await log.standing_history(each.database, each.record.id) for each in (after, before)]
    assert restored == [trace._replace(author=None) for trace in original]
    await tower.play("player3: /game undo\nplayer3: click Undo anyway")
    await tower.play(
        "player1: /hit figure:Captain target:Blue Captain\nplayer3: /game end\nplayer3: click End the game"
    )
    (tmp_path / "again.json").write_bytes((await export(tower))[1])
    again = json.loads(veilpost("verify", tmp_path / "again.json", "--json").out)
    assert (again["faults"], len(set(again["commitments"]))) == ([], 3)


async def test_a_whisper_stays_with_its_reader_after_the_end(tower):
    await tower.play(BATTLE)
    report, data = await export(tower, "player2")
    assert b"Beware" in data
    assert "Beware" not in report
    assert b"Beware" not in (await export(tower, "player1"))[1]


async def test_the_report_is_one_page_with_a_board_a_round_and_inert_text(tower, monkeypatch):
    await tower.play("player1: /done everyone:true\nplayer2: /done everyone:true\ngm: /gm narrate text:Dusk <i>falls")
    await tower.play(BATTLE)
    monkeypatch.setattr(Presenter, "picture", DRAW)
    report, _ = await export(tower)
    assert re.findall(r"<h2>([^<]+) <", report) == ["Set-up", "Round 1", "Round 2"]
    assert report.count('<img src="data:image/webp') == 4
    assert report.count('alt="Replay.') == 1
    assert "&lt;script&gt;alert(1)&lt;/script&gt; <b>bold words</b>" in report
    assert '<p class="quote">Dusk &lt;i&gt;falls</p>' in report
    assert ("(supplied)" in report, "(undone)" in report) == (True, True)
    assert not re.search(r"<script|https?:", report)


async def test_an_unfinished_file_holds_no_secret_and_imports_as_a_fork(tower, veilpost, tmp_path):
    await tower.play("gm: /gm place what:marker name:Ambusher at:B2 hidden:true\ngm: /gm notes add:The butler did it")
    await tower.play("player2: /done everyone:true\nplayer2: /orders text:Archer: move to K11 preview:false")
    await tower.play("player1: /hit figure:Archer target:Blue Archer")
    report, data = await export(tower)
    seed = (await session_of(tower)).record.referee_state.seed
    for secret in ("Ambusher", "butler", "K11", seed, '"index"', '"intent"'):
        assert secret not in re.sub('base64,[^"]*', "", report) + data.decode()
    (tmp_path / "game.json").write_bytes(data)
    assert veilpost("verify", tmp_path / "game.json").status == 2

    assert "already has a game" in (await imported(tower, tmp_path, data)).text
    await tower.play("in channel annexe")
    seen = await imported(tower, tmp_path, data)
    assert ("is a fork" in seen.text, seen.pinged) == (True, ["player1"])
    assert (await session_of(tower)).record.referee_state.seed != seed
    assert "fork" in (await tower.play("player1: /hit figure:Captain target:Blue Captain")).text
    await tower.play("player3: /game end\nplayer3: click End the game")
    (tmp_path / "fork.json").write_bytes((await export(tower))[1])
    assert "from the point where it was forked" in veilpost("verify", tmp_path / "fork.json").out


async def test_strangers_seats_go_to_the_automatic_player(tower, tmp_path):
    def strangers(document):
        for number, holder in enumerate(document["seats"].values(), 1):
            holder["user_id"] = number

    data = forged((await export(tower))[1], strangers)
    await tower.play("in channel annexe")
    assert "I play Bot 2 until" in (await imported(tower, tmp_path, data)).text
    await tower.play("player4: /game join")
    assert [held.person.name for held in (await session_of(tower)).record.seats.values()] == ["player3", "player4"]


async def test_a_picture_comes_only_in_the_file_and_never_by_its_digest(tower, tmp_path):
    Image.new("RGB", (64, 64), "teal").save(tmp_path / "face.png")
    await tower.play(f"gm: /gm picture figure:Red Archer file:{tmp_path / 'face.png'}")
    _, data = await export(tower)
    for server, file, portraits in (("A", data, 1), ("B", forged(data, lambda document: document.pop("pictures")), 0)):
        await tower.play(f"in server {server}")
        await imported(tower, tmp_path, file)
        assert len((await tower.play("player1: /say as:Red Archer text:Hello")).files) == portraits


def piece(document):
    return next(iter(document["position"]["state"]["pieces"].values()))


async def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_stored(tower, tmp_path):
    report, data = await export(tower)
    state = lambda document: document["position"]["state"]  # noqa: E731
    bad = {
        "not a Veilpost game file": report.encode(),
        "cut short": data[: len(data) // 2],
        "its compression": gzip.compress(data)[:-20],
        "20 MB in a game file, once unpacked": gzip.compress(b" " * 21 * 2**20),
        "8 MB in a game file": data + b" " * 8 * 2**20,
        "nested too deeply": b'["veilpost game",' + b"[" * 100_000,
        "checksum is wrong": data.replace(b"Red Archer", b"Big Archer"),
        "format 99, from a newer": forged(data, lambda document: document.update(format=99)),
        "chess is not a game": forged(data, lambda document: document.update(game="chess")),
        "deadline.hours": forged(data, lambda document: document.update(deadline={"hours": 10**9, "then": "pass"})),
        "campaign_id": forged(data, lambda document: document.update(campaign_id=1)),
        "radius": forged(data, lambda document: piece(document).update(radius=-1)),
        "not on the board": forged(data, lambda document: piece(document).update(radius=10**9)),
        "seats are not": forged(data, lambda document: state(document).update(seats=["p1", "gm"])),
        "face-down cards": forged(data, lambda document: state(document).update(decks={"fate": {"cards": ["?"]}})),
        "can't use that game": forged(data, lambda document: piece(document).update(effects=[{"definition": "x"}])),
    }
    await tower.play("in channel annexe")
    for says, file in bad.items():
        seen = await imported(tower, tmp_path, file)
        assert (seen.private, says in seen.text) == (True, True), seen.text
    assert len(await tower.bot.database.all("SELECT id FROM games")) == 1


async def test_imports_are_rationed(tower, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.service.exports.importing.IMPORTS_A_DAY", 1)
    _, data = await export(tower)
    await tower.play("in channel annexe")
    await imported(tower, tmp_path, data)
    await tower.play("in channel cellar")
    assert "imported games in a day" in (await imported(tower, tmp_path, data)).text
    assert "5 exports and imports in a minute" in (await tower.play("player1: /game export\n" * 6)).text


async def test_a_redo_a_voided_question_and_gm_edits_all_verify(tower, veilpost, tmp_path):
    await tower.play("""
        player1: /hit figure:Archer target:Blue Archer
        gm: /gm redo
        player2: /me standing question:dodge answer:ask me
        gm: /gm dice faces:6
        player1: /hit figure:Captain target:Blue Captain
        gm: /gm question do:void
        gm: /gm place what:marker at:B2 hidden:true
        gm: /game end
        gm: click End the game
    """)
    (tmp_path / "game.json").write_bytes((await export(tower))[1])
    assert json.loads(veilpost("verify", tmp_path / "game.json", "--json").out)["faults"] == []
