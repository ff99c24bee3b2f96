"""Nothing irreversible is chosen for an owner, and no sitting is hidden, merged or overwritten."""

from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from bot.registry import game_for
from bot.store import rosters
from data.loader import load_content
from rules.nightmares.rosters.rules import CREWS
from tests.support.campaign_rosters import entered, stored
from tests.support.postgame import member, things, veterans

DOOMED = -30


def after_a_game(*dead, **fields):
    return veterans(report={"down": list(dead), "survival": dict.fromkeys(dead, DOOMED)}, **fields)


def crew_with_a_fallen_hunter(**hunter):
    crew = CREWS.ready(load_content("nightmares"))[0]
    crew.incidents, crew.hunters[0] = 1, crew.hunters[0].model_copy(update={"fallen": True, **hunter})
    return crew


async def test_settling_does_not_replace_a_warband(script, driver):
    played = await script("settling-wipes-warband")
    settled = played.after("/campaign settle")
    assert "Odile, is dead" in settled.text
    assert "is settled" not in settled.text
    assert settled.pinged == ["player1"]
    assert "Restart" not in played.after("/roster ledger").text
    sitting = played.after("/roster workshop")
    assert "Odile rolls" in sitting.text
    assert "900gc" in sitting.text
    assert "Tam" in sitting.text
    assert sitting.buttons[0].startswith("⚠ Start again")


CROWD = [member(f"Thug {number}") for number in range(9)]
OWNERS_CHOICES = {
    "no heir": (after_a_game("Wiz"), "has no heir"),
    "an heir": (after_a_game("Wiz", level=9), "promote the apprentice or start again"),
    "nine soldiers": (after_a_game(soldiers=CROWD), "must be dismissed"),
    "a blind wizard and a scroll": (
        after_a_game(
            wizard=member("Wiz", "wizard", "staff", effects=["lost-eye"] * 2), vault=things("scroll:miraculous-cure")
        ),
        "could still save Wiz",
    ),
}


@pytest.mark.parametrize("who", ["gm: /campaign settle", "player1: /roster workshop\nplayer1: click Finish it for me"])
@pytest.mark.parametrize("case", OWNERS_CHOICES)
async def test_a_stand_in_stops_at_the_owners_choice(driver, case, who):
    warband, why = OWNERS_CHOICES[case]
    # A scroll to write keeps the sitting at its first step until the stand-in takes over.
    await entered(driver, "frostgrave", warband.model_copy(update={"spells": {"write-scroll": 0}}), owed=True)
    seen = await driver.play(who)
    assert why in seen.text
    await driver.play("player1: /roster release roster:Band")
    kept = await stored(driver)
    assert kept.sitting_due
    assert (kept.document["wizard"]["name"], kept.document["level"]) == ("Wiz", warband.level)
    assert {each.name for each in warband.soldiers} <= {each["name"] for each in kept.document["soldiers"]}


@pytest.mark.parametrize("hunter", [{}, {"perks": ["fleet"]}], ids=["beginner", "veteran"])
async def test_a_fallen_hunter_waits_for_the_crews_owner(driver, hunter):
    crew = crew_with_a_fallen_hunter(**hunter)
    await entered(driver, "nightmares", crew, owed=True)
    seen = await driver.play("gm: /campaign settle")
    assert "waits for its owner" in seen.text
    assert f"Fallen: {crew.hunters[0].name}" in seen.text
    assert f"Revive {crew.hunters[0].name}" in (await driver.play(f"player1: click {crew.name}")).buttons


async def test_a_settled_roster_names_its_dead_and_shows_its_owner_alone_the_rolls(driver):
    await entered(driver, "frostgrave", after_a_game("Tom"), owed=True)
    seen = await driver.play("gm: /campaign settle")
    assert "Band is settled. 💀 Dead: Tom." in seen.text
    assert "private" in (await driver.play("player2: click Band")).text
    assert "Tom rolls" in (await driver.play("player1: click Band")).text


async def test_the_gm_hears_of_a_sitting_that_was_left_alone(driver):
    await entered(driver, "frostgrave", veterans())
    await driver.play("player1: /roster workshop")
    assert "owes no post-game" in (await driver.play("gm: /campaign settle")).text


async def test_a_deadline_stops_once_and_the_post_game_is_still_owed(driver):
    await driver.play(
        """gm: /campaign new name:Winter game:Frostgrave
        gm: /campaign options sitting_hours:2
        gm: /game new game:frostgrave campaign:Winter options:tutorial
        player1: /game join
        gm: /game start
        player1: /done
        gm: /gm modifier what:survival by:-30 figure:Odile lasting:until removed
        gm: /gm set figure:Odile what:health to:0"""
    )
    await end_game(driver)
    # Ten hours with the bot off do not count.
    driver.simulator.set_clock(driver.now() + timedelta(hours=10))
    assert "Time was up" not in (await driver.play("restart\nwait 110m")).text
    seen = await driver.play("wait 1h")
    assert seen.text.count("Time was up") == 1
    assert "Odile, is dead" in seen.text
    assert seen.pinged == ["player1"]
    assert "Time was up" not in (await driver.play("wait 3h")).text
    assert "has a post-game to play" in (await driver.play("player1: /me turns")).text
    assert "Odile rolls" in (await driver.play("player1: click What happened")).text


async def end_game(driver):
    seen = await driver.play("gm: /game end\ngm: click End the game")
    if seen.private:
        await driver.play(f"gm: click {seen.buttons[0]}")


async def test_a_second_build_is_a_new_one(script):
    played = await script("second-build-resumes-first")
    assert "Building Second" in played.after("name:Second").text
    listed = played.after("/roster list").text
    assert "First · Frostgrave · half built" in listed
    assert "Second · Frostgrave · half built" in listed


async def test_each_build_keeps_its_name_and_campaign(driver):
    create = "player1: /roster create game:Nightmares start:guided"
    await driver.play(f"gm: /campaign new name:Dusk game:nightmares\n{create} name:First")
    assert "Carrying on with First" in (await driver.play(f"{create} name:first")).text.replace("first", "First")
    assert "Building First for Dusk" in (await driver.play(f"{create} name:First campaign:Dusk")).text
    await driver.play(f"player1: click Done\n{create} name:Second\nplayer1: click Done")
    kept = await rosters.rosters_of(driver.bot.database, (await stored(driver)).owner)
    assert [(each.name, each.campaign_id) for each in kept] == [("First", 1), ("Second", None)]
    assert "First · When Nightmares Come · half built" in (await driver.play("player1: /roster list")).text


async def test_my_turns_lead_to_an_owed_post_game(driver):
    await entered(driver, "frostgrave", after_a_game("Tom"), owed=True)
    elsewhere = await driver.play("in dm\nplayer1: /me turns")
    await driver.play("in table")
    assert "in its own server" in elsewhere.text
    assert elsewhere.buttons == []
    seen = await driver.play("player1: /me turns")
    assert "1 roster is waiting" in seen.text
    assert "Band has a post-game to play" in seen.text
    assert "Tom rolls" in (await driver.play("player1: click After the game: Band")).text
    await driver.play("player1: click Finish it for me")
    assert "Band" not in (await driver.play("player1: /me turns")).text


async def test_a_recorded_result_leads_to_the_post_game(driver):
    await entered(driver, "frostgrave", veterans())
    record = "gm: /campaign record winner:player1 second:player2"
    assert "/campaign options change:real-table" in (await driver.play(record)).text
    await driver.play(f"gm: /campaign options change:real-table\n{record}")
    assert "no roster in Winter" in (await driver.play("player2: click After the game")).text
    assert "Enter a real game" in (await driver.play("player1: click After the game")).buttons


@pytest.mark.parametrize("command", ["/roster ledger", "/campaign ledger player:player1"])
async def test_a_ledger_includes_an_open_sitting_once(driver, command):
    await entered(driver, "frostgrave", after_a_game(), owed=True)
    assert "still to be finished" in (await driver.play(f"player1: {command}")).text
    await driver.play("player1: /roster workshop")
    during = (await driver.play(f"player1: {command}")).text
    # Playing a game earns 40.
    assert "experience 40" in during
    assert "(in an open sitting)" in during
    await driver.play("player1: click Done")
    after = (await driver.play(f"player1: {command}")).text
    assert "experience 40" in after
    assert "sitting" not in after


async def test_no_tap_overwrites_a_roll(driver):
    warband = veterans("write-scroll", report={"down": ["Tom"], "treasure": ["ordinary"]})
    await entered(driver, "frostgrave", warband, owed=True)
    showing = {}
    for line in ("/roster workshop", "click Cast", "click Finish it for me", "click Show roster"):
        showing |= {post.id: post.text for post in (await driver.play(f"player1: {line}")).posts}
    screen = "\n".join(showing.values())
    for roll in ("Tom rolls", "Write Scroll:", "💰"):
        assert roll in screen


def a_veteran_squad():
    squad = game_for("ghost-front").rosters.ready(load_content("ghost-front"))[0]
    squad.missions, squad.analysis_points = 1, 50
    squad.hunters[0].missions, squad.hunters[0].name = 1, "Old " + "h" * 60
    return squad


@pytest.mark.parametrize(
    ("game", "roster", "taps", "lost"),
    [
        ("frostgrave", after_a_game("Wiz"), ["Start again"], "Dick"),
        ("frostgrave", veterans(), ["All actions", "Dismiss", "Tom"], "Tom"),
        ("frostgrave", veterans(vault=things("elixir-of-life")), ["Sell"], "elixir-of-life"),
        ("frostgrave", veterans(base="inn", resources=["kennel"]), ["All actions", "Move to", "Crypt"], "kennel"),
        ("nightmares", crew_with_a_fallen_hunter(name="Wren"), ["Replace"], "Wren"),
        ("ghost-front", a_veteran_squad(), ["All actions", "Dismiss", "Type it"], "Old h"),
    ],
    ids=["restart", "dismiss", "sell", "move", "replace", "typed"],
)
async def test_a_tap_that_loses_something_asks_first(driver, game, roster, taps, lost):
    await entered(driver, game, roster)
    for agreeing in (False, True):
        seen = await driver.play("player1: /roster workshop" + "".join(f"\nplayer1: click {tap}" for tap in taps))
        if taps[-1] == "Type it":
            seen = await driver.play("player1: submit hunter:Old")
        assert "can't be undone" in seen.text
        await driver.play("player1: click Yes\n" * agreeing + f"player1: /roster release roster:{roster.name}")
        assert (lost in str((await stored(driver)).document)) != agreeing


async def test_an_old_question_does_not_apply_to_a_sitting_that_has_moved_on(driver):
    await entered(driver, "frostgrave", veterans(vault=things("elixir-of-life")))
    await driver.play("player1: /roster workshop\nplayer1: click Sell\nplayer1: click Move to\nplayer1: click Yes")
    await driver.play("player1: /roster release roster:Band")
    assert (await stored(driver)).document["vault"]


async def test_scrapping_a_build_asks_first(driver):
    await driver.play("player1: /roster create game:frostgrave name:First start:guided\nplayer1: /roster list")
    assert "Scrap First" in (await driver.play("player1: click Scrap it")).text
    assert "First" in (await driver.play("player1: /roster list")).text
    assert "First" not in (await driver.play("player1: click Yes")).text


async def test_leaving_a_game_with_a_roster_asks_first(driver):
    await entered(driver, "frostgrave", veterans())
    await driver.play("gm: /game new game:frostgrave campaign:Winter\nplayer1: /game join\ngm: /game start")
    assert (await driver.play("player1: /roster release roster:Band")).private
    assert (await stored(driver)).held_by
    await driver.play("player1: click Yes")
    assert not (await stored(driver)).held_by


async def test_rewriting_hands_back_the_roster_as_it_was(driver):
    await driver.play("player1: /roster create game:frostgrave start:The Borrowed Hours\nplayer1: /roster edit")
    seen = await driver.play("player1: submit roster:School: Witch")
    assert [b"Odile" in file.data for file in seen.files if file.name.endswith(".json")] == [True]
    await driver.play("player1: /roster edit\nplayer1: submit roster:School: Nonesuch")
    seen = await driver.play("player1: click Discard my changes")
    assert b"School: Nonesuch" in [file.data for file in seen.files]


async def test_finishing_a_new_warband_dismisses_nobody(driver):
    warband = game_for("frostgrave").rosters.ready(load_content("frostgrave"))[0]
    warband.soldiers.append(member("Ninth"))
    await entered(driver, "frostgrave", warband)
    seen = await driver.play("player1: /roster workshop\nplayer1: click Finish it for me")
    assert "must be dismissed" in seen.text
    assert "9 of 8 soldiers" in seen.text


async def test_a_replaced_portrait_is_handed_back(driver, tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "face.png")
    await entered(driver, "frostgrave", veterans())
    await driver.play(f"player1: /roster portrait figure:Tom picture:{tmp_path / 'face.png'}")
    files = (await driver.play("player1: /roster portrait figure:Tom")).files
    (old,) = [Image.open(BytesIO(file.data)) for file in files if "portrait" in file.name]
    assert old.convert("RGB").getpixel((4, 4)) == pytest.approx((255, 0, 0), abs=8)
