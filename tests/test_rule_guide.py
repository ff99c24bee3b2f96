"""docs/rule-language.md, followed as a GM would."""

import re
from pathlib import Path

import pytest

from bot.cli import invoke
from data.loader import load_content
from data.packs import read_pack
from rules.frostgrave.game import GAME
from tests.support.frostgrave import FOE, MARK, ME, PAL, act, duel, observe
from tests.support.playtest import Playtest

GUIDE = (Path(__file__).parents[1] / "docs" / "rule-language.md").read_text(encoding="utf-8")
SPELL, CREATURE, WELL, PARTS = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
PACK = "\n".join((SPELL, CREATURE, PARTS))


@pytest.fixture(scope="module")
def content():
    base = load_content("frostgrave")
    return base.plus(read_pack(PACK.encode(), "rime.toml", base, GAME))


def test_the_wording_is_as_quoted(content):
    quoted = re.findall(r"^> (.+)$", GUIDE, re.MULTILINE)
    assert quoted == [content[key].text for key in ("rime-bolt", "biting-cold", "horn-of-winter")]


def test_the_spell_wounds_and_slows(content):
    play = duel(Playtest(GAME, content), ME.but(spells=("rime-bolt",)), MARK)
    act(play, "Me: cast Rime Bolt on Mark", 15, 12, 5)
    # 12 + 3 beats 5 + 2, and is 5 past Armour 10. A thug's Move is 6.
    assert (observe(play, "Mark")["lost"], play.world.stat(play.piece("Mark"), "move")) == (5, 4)


def test_the_creature_bites_hard_and_bursts(content):
    hound = FOE.but(profile="rime-hound", health=None)
    play = duel(Playtest(GAME, content), ME, PAL, hound)
    act(play, "Pal: hit Foe", 3, 12)
    # 12 + 2, with 2 more damage, is 6 past Armour 10.
    assert observe(play, "Pal")["lost"] == 6
    play = duel(Playtest(GAME, content), ME, PAL, hound)
    act(play, "Pal: hit Foe", 18, 3)
    assert observe(play, "Pal")["lost"] == 2


def test_the_horn_uses_its_parts(content):
    play = duel(Playtest(GAME, content), ME.but(items=("horn-of-winter",)), MARK)
    assert play.world.stat(play.piece("Me"), "armour") == 12
    assert not observe(play, "Mark")["done"]
    act(play, "Me: use Horn of Winter", 14)
    # A thug's Will is -1, so 14 falls short.
    assert observe(play, "Mark")["done"]


async def test_the_scenario_is_played(driver, tmp_path):
    (tmp_path / "rime.toml").write_text(PACK)
    (tmp_path / "well.toml").write_text(WELL)
    await driver.play(f"gm: /campaign new name:Rime game:frostgrave\ngm: /campaign pack add file:{tmp_path}/rime.toml")
    preview = (await driver.play(f"gm: /scenario import file:{tmp_path}/well.toml")).text
    assert "Rule 1: The well. A figure may “drink” within 2" in preview
    await driver.play("""
        gm: /game new game:frostgrave campaign:Rime
        player1: /game join
        gm: /scenario load
        gm: /gm set figure:Wizard what:health to:3
    """)
    assert "regains 11: Health 14" in (await driver.play("player1: /act action:Wizard: drink")).text
    told = ""
    for _ in range(12):
        told += (await driver.play("player1: /done")).text
        if "Something howls." in told:
            break
    assert "Rime Hound" in told.partition("Something howls.")[2]


def test_the_error_is_as_quoted(tmp_path, capsys):
    (tmp_path / "rime.toml").write_text(PACK.replace("wounded", "wunded"))
    assert invoke(["check", str(tmp_path / "rime.toml"), "--game", "frostgrave"]) == 2
    (quoted,) = re.findall(r"```text\n(.*?)```", GUIDE, re.DOTALL)
    assert capsys.readouterr().err.split() == quoted.split()
