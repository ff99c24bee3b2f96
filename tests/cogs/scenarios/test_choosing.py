"""Built-in scenarios, a pack's and a GM's own are chosen and played alike."""

from importlib.resources import files

import pytest

from tests.support.inspection import session_of

FOLDER = files("data") / "frostgrave" / "scenarios"
VIGIL = """
[[scenario]]
name = "The Vigil"
briefing = "Hold out."
options = "criticals=off"
setup = { solo = true, players = [1, 2], table = 24, turns = 2, treasure = { layout = "none" } }
piece = [{ what = "wolf", at = "12,3", name = "Greyback" }]

[[scenario.rule]]
name = "A howl"
on = "round-start"
do = { narrate = "Something howls." }

[[scenario]]
name = "The Three Seals"
setup = { turns = 4 }
"""


@pytest.fixture
def say(driver):
    async def said(lines):
        return (await driver.play(lines)).text

    return said


async def test_an_imported_file_of_ours_starts_the_game_with_its_own_seats_and_survives_a_restart(say, driver):
    assert "Saved" in await say(f"gm: /scenario import file:{FOLDER / 'three-seals.toml'}")
    said = await say("gm: /game new game:Frostgrave options:table=24\nplayer1: /game join\ngm: /scenario load")
    assert "Break all three seals" in said
    await say("restart\nplayer1: /done")
    session = await session_of(driver)
    assert (session.referee.state.seats, session.cooperative) == (("p1",), True)
    assert "Seal 2 is" in await say("player1: /act action:Wz break Seal 2")
    assert "this one has started" in await say("gm: /scenario load")


async def test_a_fault_in_a_setup_gives_its_line_and_the_nearest_name(say, tmp_path):
    (file := tmp_path / "bad.toml").write_text('name = "Bad"\ngame = "frostgrave"\n[setup]\nguards = ["ghuol"]\n')
    said = await say(f"gm: /scenario import file:{file}")
    assert all(words in said for words in ("Line 4", "guards", "the nearest is ghoul")), said
    file.write_text('name = "Bad"\ngame = "freeform"\n[setup]\nturns = 3\n')
    assert "no such table" in await say(f"gm: /scenario import file:{file}")


async def test_a_gms_secret_rules_stay_out_of_the_games_content(say, driver, tmp_path):
    rule = '[[rule]]\nname = "Ambush"\non = "round-end"\ndo = { narrate = "Boo" }\n'
    (file := tmp_path / "own.toml").write_text(f'name = "Own"\ngame = "frostgrave"\n[setup]\ntable = 24\n{rule}')
    await say(
        f"gm: /scenario import file:{file}\ngm: /game new game:Frostgrave\nplayer1: /game join\ngm: /scenario load"
    )
    referee = (await session_of(driver)).referee
    assert "Boo" not in referee.content["scenario-own"].model_dump_json()
    assert "Boo" in referee.state.model_dump_json()
    assert referee.state.board.width == 24
    assert referee.state.board.terrain


async def test_a_packs_scenarios_are_chosen_in_the_lobby(say, driver, tmp_path):
    (pack := tmp_path / "Vigil.toml").write_text(VIGIL)
    await say("gm: /campaign new name:Brew game:Frostgrave\nplayer1: /campaign join")
    assert "now uses the pack" in await say(f"gm: /campaign pack add file:{pack}")
    assert "Hold out." in await say("player1: /rule name:The Vigil")
    await say("gm: /game new game:Frostgrave campaign:Brew")
    assert (await driver.play("gm: complete /game options change:scenario=the")).names == ["scenario=the-vigil"]
    assert "whiteout, the-vigil" in await say("gm: /game options change:scenario=the-vigel")
    await say("gm: /game options change:scenario=The Vigil\nrestart\nplayer1: /game join\ngm: /game start")
    assert "Something howls." in await say("player1: /done")
    referee = (await session_of(driver)).referee
    assert (referee.state.seats, referee.state.options.criticals) == (("p1",), False)
    assert "Greyback" in referee.state.given_names()
    seals = referee.content["scenario-three-seals"]
    assert (seals.profile["setup"]["turns"], seals.profile["setup"]["solo"]) == (4, True)
    assert seals.profile["offer"]["verb"] == "break"


async def test_an_unknown_scenario_is_refused_with_the_choices_and_ours_can_be_looked_up(say):
    for command in ("/game new game:Frostgrave", "/campaign new name:Brew game:Frostgrave"):
        assert "the scenarios are high-vaults, last-beacon" in await say(f"gm: {command} options:scenario=closing-ice")
    assert "Keep the beacon lit" in await say("gm: /rule name:The Last Beacon")
