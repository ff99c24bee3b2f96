"""Ghost Front through the real commands."""


async def play(driver, *lines):
    for line in lines:
        seen = await driver.play(line)
    return seen


async def test_the_automatic_rival_replies_and_objectives_stay_private(driver):
    start = await play(
        driver, "gm: /game new game:ghost-front options:skirmish", "player1: /game join", "gm: /game start"
    )
    asked = await driver.play("player1: click Answer privately")
    objective = asked.buttons[0]
    chosen = await driver.play(f"player1: click {objective}")
    assert asked.private
    assert f"Your secret objective is {objective}" not in start.text + chosen.by("player2").text
    passed = await driver.play("player1: /done figure:Scout")
    assert any(name in passed.text.partition("🧠")[0] for name in ("Assault", "Veteran", "Warden", "Doctor"))


async def test_a_quick_scan_brings_the_entitys_card(driver):
    seen = await driver.play("player1: /scan faces:5 3 3 4 3 6")
    assert "Hollow Walker appears: Size 2" in seen.text
    assert "Soviet Steel Brigade" in seen.files[0].alt_text
