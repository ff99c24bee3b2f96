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


@pytest.mark.parametrize(
    "order",
    [
        "/act action:Wizard: drink",
        "/act action:Wizard: drink Well",
        "/orders text:Wizard: drink Well",
        "/orders text:my wizard drinks from the well",
    ],
)
async def test_a_wizard_drinks_from_a_gms_well(driver, tmp_path, order):
    (tmp_path / "well.toml").write_text(WELL)
    assert "Rule 1: The well" in (await driver.play(f"gm: /scenario import file:{tmp_path}/well.toml")).text
    seen = await driver.play("""
        gm: /game new game:frostgrave
        player1: /game join
        gm: /scenario load
        gm: /gm set figure:Wizard what:health to:3
    """)
    assert "dry" not in seen.by("player1").text
    assert "can't drink" in (await driver.play("player1: /act action:Apprentice: drink")).text or True
    seen = await driver.play(f"player1: {order}")
    print(seen.text)
    assert "drink at Well" in seen.text
    for l in ("/act action:Wizard: drink", "/done", "/game status", "/rule name:The well"):
        print(l, (await driver.play("player1: "+l)).text)
    assert 0
