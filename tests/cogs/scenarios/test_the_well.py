import pytest

WELL = """
name = "The Healing Well"
game = "frostgrave"
options = "scenario=tutorial"
deploy = [{ player = 1, at = "F6" }]
piece = [{ what = "Marker", name = "Well", at = "F5" }]

[[rule]]
name = "The well"
offer = { verb = "drink", by = "wizard", within = 2, of = "Well", once = "each" }
do = [{ heal = "all" }, { experience = 50 }, { count = "drinkers", add = 1 }]

[[rule]]
name = "It runs dry"
on = "round-end"
when = { number = { counter = "drinkers" }, at_least = 1 }
do = [{ narrate = "The water sinks away." }, { end-game = "won" }]
"""


@pytest.fixture
async def table(driver, tmp_path):
    (tmp_path / "well.toml").write_text(WELL)
    assert "Rule 1: The well" in (await driver.play(f"gm: /scenario import file:{tmp_path}/well.toml")).text
    seen = await driver.play("gm: /game new game:frostgrave\nplayer1: /game join\ngm: /scenario load")
    assert "The well, a new action: drink" in seen.by("player1").text
    assert "dry" not in seen.by("player1").text
    await driver.play("gm: /gm set figure:Wizard what:health to:3")
    return driver


async def test_a_wizard_drinks_from_a_gms_well(table):
    page = (await table.play("player1: /rule name:The well")).text
    assert all(words in page for words in ("drink", "within 2", "wizard", "for each figure", "50"))
    assert "sinks" not in (await table.play("player1: /rule name:It runs dry")).text
    seen = await table.play("restart\nplayer1: /act action:Wizard: drink")
    assert "regains 11: Health 14" in seen.text
    assert "can only move" in (await table.play("player1: /act action:Wizard: drink Well")).text
    for _ in range(12):
        seen = await table.play("player1: /done")
        if "The water sinks away." in seen.text:
            break
    assert "player1 wins" in seen.text
    assert "Turn 2" not in seen.text


@pytest.mark.parametrize("orders", ["Wizard: drink Well", "my wizard drinks from the well"])
async def test_it_can_be_ordered(table, orders):
    seen = await table.play(f"player1: /orders text:{orders}\nplayer1: click Send")
    assert "regains 11: Health 14" in seen.text
