import re

from renderers.nightmares.presenter import PRESENTER
from tests.support.nightmares.record_case import WHOLE_CASE


async def test_a_whole_case(driver, monkeypatch):
    monkeypatch.setattr(PRESENTER, "picture", lambda *_, **__: None)  # Forty boards would double its time.
    lines = [line for line in WHOLE_CASE.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    story = "\n".join([(await driver.play(line)).text for line in lines])
    assert re.findall(r"The Case (?:moves on to|is) (.+?)\.", story) == [
        *(f"Incident {number}" for number in range(2, 6)),
        "the finale",
        "lost",
    ]
    assert "The Atrocity came" in story
    assert "gains Second Skill" in story
    assert "Cases won 0, lost 1" in story


async def test_the_first_button_leads_a_newcomer_to_a_clue(driver):
    seen = await driver.play("player1: /game new game:nightmares\nplayer1: /game join\nplayer1: /game start")
    for _ in range(20):
        seen = await driver.play(f"player1: click {seen.buttons[0]}")
        if "A Clue!" in seen.text:
            break
    assert "A Clue!" in seen.text


async def test_the_three_quick_rolls(driver):
    hit = await driver.play("player1: /hit game:nightmares target:damage 1 rof 2 vs horde, cover faces:6 3 2")
    assert "slain" in hit.text
    assert "misfire" in (await driver.play("player1: /cast spell:barrier faces:2 3")).text
    assert "+2 Flashlight = 4, success" in (await driver.play("player1: /scan target:d8 flashlight faces:2")).text
