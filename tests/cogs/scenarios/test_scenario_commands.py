from PIL import Image


async def test_a_scenario_is_built_in_private_shared_and_played_elsewhere(driver, tmp_path):
    Image.new("RGB", (64, 64), "navy").save(tmp_path / "map.png")
    (tmp_path / "Omens.txt").write_text("1-3 Crows gather\n4-6 Crows scatter\n")
    await driver.play(f"gm: /table add file:{tmp_path}/Omens.txt")
    for line in (
        "/scenario new name:Barrow game:freeform briefing:Mist lies low. options:width=20",
        f"/scenario map picture:{tmp_path}/map.png",
        "/scenario creature copy:large figure",
        r"submit profile:name: Wight\nfight: +4",
        "/scenario place what:marker at:F4 name:Crown",
        "/scenario trigger when:pick-up Crown spawn:Wight table:omen reward:50 gold end:finder wins",
    ):
        seen = await driver.play(f"gm: {line}")
        assert seen.form or (seen.private and "Saved" in seen.text)
    assert "no scenarios" in (await driver.play("player1: /scenario open name:Barrow")).text
    (file,) = (await driver.play("gm: /scenario export")).files
    (tmp_path / file.name).write_bytes(file.data)

    assert "no scenarios" in (await driver.play("in server Other\ngm: /scenario open")).text
    await driver.play(f"player3: /scenario import file:{tmp_path / file.name}")
    assert b"[picture]" in (await driver.play("player3: /scenario export")).files[0].data
    seen = await driver.play("player3: /game new game:freeform\nplayer1: /game join\nplayer3: /scenario load")
    assert "Mist lies low." in seen.by("player1").text
    assert "Wight" not in seen.by("player1").text
    await driver.play("restart\nplayer1: /act action:add Thief at B4")
    seen = await driver.play("player1: /move to:Crown")
    for words in ("Thief picks up Crown", "Crows", "Wight appears", "player1 wins", "+50 gold"):
        assert words in seen.text


async def test_a_refused_change_names_its_field_and_loses_nothing(driver):
    await driver.play("""
        gm: /scenario new name:Barrow game:freeform
        gm: /scenario place what:marker at:F4 name:Crown
        gm: /scenario trigger when:contact Crown narrate:It hums.
    """)
    assert "rule 1, when" in (await driver.play("gm: /scenario remove part:piece 1")).text
    assert "already have" in (await driver.play("gm: /scenario new name:barrow game:freeform")).text
    seen = await driver.play('gm: /scenario edit\ngm: submit text:name = "Barrow"\\ngame = "chess"')
    assert "chess" in seen.text
    assert b'game = "chess"' in seen.files[0].data
    assert "Rule 1" in (await driver.play("gm: /scenario open")).text
    assert b"It hums." in (await driver.play("gm: /scenario delete name:Barrow")).files[0].data
    assert "no scenarios" in (await driver.play("gm: /scenario open")).text
