"""The content that the first release pinned gives the same results as today's."""

import json
import lzma
import sqlite3
import zlib
from contextlib import closing

import pytest

from bot.stored_content import open_content, write_content
from data.loader import load_content
from rules.core.content.clauses import Modify
from rules.core.content.entries import Content, Entry
from rules.core.content.stored_format import content_format
from rules.core.game.content_check import check_content
from rules.frostgrave.game import GAME
from rules.frostgrave.home.carrying import gear_problems
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.frostgrave import FOE, ME, script
from tests.support.playtest import Playtest
from tests.support.postgame import band, member, sit, things, veterans
from tests.support.record_release import RELEASES

TWO_RINGS = member("Wiz", "wizard", "ring-of-will", "malcor-mind-lock-ring")


@pytest.fixture(scope="module")
def pinned(tmp_path_factory):
    database = tmp_path_factory.mktemp("release") / "veilpost.db"
    database.write_bytes(lzma.decompress((min(RELEASES.iterdir()) / "veilpost.db.xz").read_bytes()))
    with closing(sqlite3.connect(database)) as connection:
        documents = [zlib.decompress(row[0]) for row in connection.execute("SELECT document FROM contents")]
    return next(each for each in documents if b'"cost":45' in each and b"ring-of-will" in each)


def test_an_open_sitting_rolls_survival_and_treasure_and_keeps_its_pack(pinned):
    content = open_content(WORKSHOP.id, pinned)
    check_content(GAME, content)
    report = {"down": ["Tom"], "treasure": ["ordinary"]}
    after = band(sit(veterans(report=report), 4, 12, 6, 2, 6, play=Playtest(WORKSHOP, content)))
    assert (len(after.soldiers), after.gold, after.vault) == (1, 520, things("staff-of-casting:poison-dart"))
    assert [fault.why for fault in gear_problems(TWO_RINGS, content)] == ["rings"]
    assert content["archer"].profile["cost"] == 45


def test_a_ring_that_an_old_pack_repriced_is_still_a_ring(pinned):
    ring = next(each for each in json.loads(pinned) if each["id"] == "ring-of-will") | {"profile": {"price": 1}}
    content = open_content("frostgrave", json.dumps({"format": 1, "entries": [ring]}).encode())
    assert ([fault.why for fault in gear_problems(TWO_RINGS, content)], content["ring-of-will"].profile["price"]) == (
        ["rings"],
        1,
    )


def test_a_running_game_takes_every_corrected_entry_that_its_packs_left_alone(pinned):
    content, built_in = open_content(GAME.id, pinned), load_content(GAME.id)
    assert [entry.id for entry in built_in.entries if content[entry.id] != entry] == ["archer"]
    me = ME.but(x=21, items=("hand-weapon", "staff"))
    script([me, FOE], ("Me: hit Foe with hand weapon", 5, 15), Me={"lost": 7})(Playtest(GAME, content))


def test_only_a_packs_entries_are_stored_and_no_default_is_left_to_the_reader(pinned):
    (archer,) = json.loads(write_content(GAME.id, open_content(GAME.id, pinned)))["entries"]
    assert (archer["id"], archer.keys()) == ("archer", Entry.model_fields.keys())


def test_the_first_formats_defaults_do_not_follow_todays():
    old = {"id": "mist", "kind": "spell", "name": "Mist", "book": "core", "modify": [{"value": "move", "add": 1}]}
    (full,) = content_format(Content(), (), (), GAME.old_rules).upgraded({"entries": [old]})["entries"]
    assert (full["level"], full["counted"], full["modify"][0]["times"]) == ("reference", True, 1)
    assert Entry.model_fields.keys() - full.keys() <= {"amend", "by_hand", "enforced", "pack"}
    assert Modify.model_fields.keys() - full["modify"][0].keys() == {"per"}
