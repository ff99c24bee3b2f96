"""What a member enters for themselves waits for a GM of the campaign, and changes nothing until then."""

import json
from random import Random

import pytest

from bot.registry import game_for, wording_for
from bot.service.rosters.gains import gains
from bot.store import rosters
from data.loader import load_content
from renderers.markdown import plain
from rules.core.model.refusals import Refusal
from rules.core.offers.listing import open_offers, sample
from tests.support.campaign_rosters import entered, stored
from tests.support.playtest import Playtest
from tests.support.postgame import member, veterans

GAMES = ("frostgrave", "ghost-front", "nightmares", "ghost-legions")


def exported(tmp_path, game, path="", value=None):
    """The first ready roster as Band, with the value at a dotted path changed."""
    roster = game_for(game).rosters.ready(load_content(game))[0].model_dump(mode="json") | {"name": "Band"}
    if path:
        *way, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        holder = roster
        for key in way:
            holder = holder[key]
        holder[last] = value
    file = tmp_path / "band.json"
    file.write_text(json.dumps({"kind": "veilpost-roster", "format": 1, "game": game, "roster": roster}))
    return file


async def found(driver, game="frostgrave", options=""):
    """player4 runs it, and does not manage the server."""
    await driver.play(f"player4: /campaign new name:Winter game:{game}" + (f" options:{options}" if options else ""))


async def in_campaign(driver):
    return [kept.name for kept in await rosters.rosters_in(driver.bot.database, 1)]


@pytest.mark.parametrize(
    ("game", "path", "value", "shown"),
    [
        ("frostgrave", "gold", 9999, "gold: 9999"),
        ("frostgrave", "level", 20, "level: 20"),
        ("frostgrave", "wizard.boosts", {"fight": 5}, "stat raised · fight: 5"),
        ("frostgrave", "vault", [{"id": "elixir-of-life"}], "vault: Elixir of Life"),
        ("frostgrave", "interlude.tokens", ["central"], "last post-game · treasure still to roll: central"),
        ("frostgrave", "unsettled", [{"bounty": 5000}], "bounty: 5000"),
        ("frostgrave", "soldiers.0.profile", "knight", "gold"),
        ("ghost-front", "analysis_points", 500, "Analysis Points: 500"),
        ("ghost-front", "hunters.0.arms.long-range.extra_charges", 9, "extra charges: 9"),
        ("nightmares", "arcana", 60, "arcana: 60"),
        ("nightmares", "hunters.1.perks", ["fleet"], "Advances and Upgrades: Fleet"),
        ("nightmares", "case.incident", 6, "Case · next Incident: 6"),
    ],
)
def test_every_edited_number_is_a_gain(tmp_path, game, path, value, shown):
    rules = game_for(game).rosters
    roster = rules.roster_type.model_validate(json.loads(exported(tmp_path, game, path, value).read_text())["roster"])
    lines = [wording_for(game).say("roster_gain", gain) for gain in gains(rules, roster, load_content(game))]
    assert shown in plain("\n".join(lines))


@pytest.mark.parametrize(("game", "purse"), [("frostgrave", "gold"), ("nightmares", "arcana")])
async def test_an_edited_import_waits_and_the_gm_is_shown_why(driver, tmp_path, game, purse):
    await found(driver, game)
    seen = await driver.play(f"player1: /roster import file:{exported(tmp_path, game, purse, 9999)} campaign:Winter")
    assert f"{purse}: 9999" in seen.by("player4").text
    assert seen.pinged == ["player4"]
    assert await in_campaign(driver) == []
    await driver.play("player4: click Approve")
    assert await in_campaign(driver) == ["Band"]


async def test_a_new_roster_needs_no_approval(driver, tmp_path):
    game = "frostgrave"
    await found(driver, game)
    await driver.play(f"player1: /roster import file:{exported(tmp_path, game)} campaign:Winter")
    await driver.play(f"player1: /roster create game:{game} name:Lot start:random\nplayer1: /campaign join roster:Lot")
    assert await in_campaign(driver) == ["Band", "Lot"]


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_a_new_roster_can_choose_counts_as_a_gain(game):
    rules, workshop, content = game_for(game).rosters, game_for(game).workshop, load_content(game)
    rng = Random(1)
    made = [*rules.ready(content), *(rules.random(content, rng) for _ in range(10))]
    referee = Playtest(workshop).begin(rosters=made[-1:]).referee
    for _ in range(60):
        offer = rng.choice([each for each in open_offers(workshop, referee.view("p1"), "p1") if each.verb != "done"])
        try:
            referee.act("p1", sample(offer, rng))
        except Refusal:
            continue
        made.append(rules.roster_type.model_validate(workshop.outcome(referee.world, "called").rosters["p1"]))
    assert len(made) > 25
    assert [found for roster in made if (found := gains(rules, roster, content))] == []


@pytest.fixture
async def rich(driver, tmp_path):
    """player1 has a roster with 9,999 gold, in no campaign."""
    await found(driver)
    await driver.play(f"player1: /roster import file:{exported(tmp_path, 'frostgrave', 'gold', 9999)}")


async def test_only_a_present_gm_decides_and_only_once(driver, rich):
    await driver.play("player1: /campaign join roster:Band")
    assert "already waits" in (await driver.play("player1: /campaign join roster:Band")).text
    await driver.play("player4: /campaign gm person:player3\nplayer3: /campaign gm person:player4 remove:True")
    for line in ("player1: click Approve", "player2: click Approve", "player4: click Approve", "player2: click Refuse"):
        assert "Only a GM" in (await driver.play(line)).text
    assert "Only a GM" in (await driver.play("player2: click Details")).text
    assert "Band" not in (await driver.play("player2: /campaign approvals")).text
    assert "1 request waits" in (await driver.play("player3: /me turns")).text
    assert "to enter Band" in (await driver.play("restart\nplayer3: /campaign approvals")).text
    assert "gold: 9999" in (await driver.play("player3: click 1. Band")).text
    assert (await driver.play("player3: click Refuse")).pinged == ["player1"]
    assert "has been decided" in (await driver.play("player3: click Approve")).text
    kept = await stored(driver)
    assert (kept.campaign_id, kept.document["gold"]) == (None, 9999)


async def test_what_is_approved_is_what_was_shown(driver, rich):
    await driver.play("player1: /campaign join roster:Band\nplayer1: /mutation give figure:Odile roster:Band")
    assert "has changed since" in (await driver.play("player4: click Approve")).text
    assert await in_campaign(driver) == []


async def test_a_gms_own_entry_needs_none(driver, tmp_path):
    await found(driver)
    seen = await driver.play(
        f"player4: /roster import file:{exported(tmp_path, 'frostgrave', 'gold', 9)} campaign:Winter"
    )
    assert "already has a history" in seen.by("player1").text
    assert await in_campaign(driver) == ["Band"]


async def test_joining_a_game_is_no_way_in(driver, rich):
    await driver.play("player4: /game new game:frostgrave campaign:Winter")
    assert "must approve it" in (await driver.play("player1: /game join roster:Band")).text
    await driver.play("player1: click Ask the GMs\nplayer4: click Approve")
    assert "brings Band" in (await driver.play("player1: /game join roster:Band")).text


async def test_nor_is_changing_a_roster_in_the_lobby(driver, tmp_path):
    await found(driver)
    await driver.play(
        f"""player1: /roster import file:{exported(tmp_path, "frostgrave")}
        player4: /game new game:frostgrave campaign:Winter
        player1: /game join roster:Band
        player1: /mutation give figure:Odile roster:Band"""
    )
    assert "must approve it" in (await driver.play("player4: /game start")).text
    assert await in_campaign(driver) == []


async def test_a_deleted_roster_does_not_come_back_as_it_was_in_a_lobby(driver):
    await entered(driver, "frostgrave", veterans())
    await driver.play("gm: /game new game:frostgrave campaign:Winter\nplayer1: /game join roster:Band")
    await driver.play("player1: /roster delete roster:Band\nplayer1: click Delete it")
    assert "an old copy" in (await driver.play("gm: /game start")).text


async def test_a_real_game_waits_and_a_refusal_loses_nothing(driver):
    await entered(driver, "frostgrave", veterans(), options="real-table")
    await driver.play(
        "player1: /roster workshop\nplayer1: click Enter a real game\nplayer1: click Set ordinary tokens to 2"
    )
    seen = await driver.play("player1: click Next")
    # 40 for playing, and 40 for each token.
    assert "120 XP" in seen.by("gm").text
    assert seen.pinged == ["gm"]
    await driver.play("gm: /campaign settle\ngm: click Refuse")
    assert "Nothing has been gained" in (await driver.play("player1: /roster ledger")).text
    assert "2 tokens" in (await driver.play("player1: /roster workshop")).text
    await driver.play("player1: click Next\nplayer1: click Set ordinary tokens to 3")
    assert "moved on" in (await driver.play("gm: click Approve")).text
    await driver.play("player1: click Next\ngm: click Approve")
    assert "has a post-game to play" in (await driver.play("player1: /me turns")).text
    assert "160 XP" in (await driver.play("player1: /roster workshop")).text


def test_discarding_a_real_game_takes_back_what_it_made_and_used():
    wizard = member("Wiz", "wizard", "staff", "potion-of-healing")
    before = veterans("brew-potion", "raise-zombie", "animal-companion", wizard=wizard)
    play = Playtest(game_for("frostgrave").workshop).begin(rosters=[before], real_table=True)
    for order in ("record", "made Potion of Strength", "made Bear", "spent Wiz of Potion of Healing"):
        play.do(order)
    assert (len(play.state.warband.vault), len(play.state.warband.soldiers)) == (1, 3)
    play.do("discard")
    assert play.state.warband == before


async def test_starting_rolls_are_free_once(driver):
    await found(driver, options="mutations-at-start=1")
    for name, waits in (("First", False), ("Second", True)):
        await driver.play(f"player1: /roster create game:frostgrave name:{name} start:random campaign:Winter")
        seen = await driver.play(f"player1: /roster workshop roster:{name}\nplayer1: click Mutate")
        assert ("waits for a GM" in seen.text) == waits
        await driver.play(f"player1: /roster release roster:{name}")
    assert [(await stored(driver, number)).document["mutations_rolled"] for number in (1, 2)] == [1, 0]


async def test_a_member_cannot_mutate_or_rewrite_away_a_gms_word(driver, tmp_path):
    await found(driver)
    await driver.play(f"player1: /roster import file:{exported(tmp_path, 'frostgrave')} campaign:Winter")
    assert "Only a GM" in (await driver.play("player1: /mutation give figure:Odile roster:Band")).text
    await driver.play("player1: /roster edit")
    await driver.play("player4: /campaign correct player:player1 amount:50 currency:gold reason:A patron")
    assert "text would lose" in (await driver.play("player1: submit")).text
