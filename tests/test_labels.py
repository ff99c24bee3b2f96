"""A client may send an autocomplete's label in place of its value. Every label of every option must do the same."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from discord import app_commands

from bot.service.games.game_service import GameService
from tests.support.messages import hide_boards, said

PREPARATION = """
gm: /macro save name:sword dice:d20+5 attack
gm: /table add file:Omens.txt
gm: /campaign new name:Winter · North game:frostgrave
gm: /campaign pack add file:rime.toml
gm: /roster create game:frostgrave start:The Borrowed Hours name:Band campaign:Winter
gm: /mutation give figure:Odile name:87 roster:Band
gm: /scenario new name:The Barrow under the Hill, where the Old Kings Sleep in Frost game:frostgrave
gm: /scenario place what:Bear at:M14 name:Old Tom hidden:true
gm: /scenario trigger when:round 2 narrate:{story}
in channel annexe
gm: /game new game:frostgrave
in table
gm: /game new game:{game}
gm: /game join
gm: /game start
gm: /gm ruling add title:Fog text:It lasts.
gm: /gm terrain add look:wall at:B2 name:Wall
gm: /gm place what:Marker at:C3 name:Lurker hidden:true
{more}
"""
FROSTGRAVE, GHOST_FRONT = "frostgrave options:tutorial", "ghost-front options:tutorial"
MELEE = "gm: /gm place what:Bear at:Odile count:2\ngm: /gm effect add name:Fast figure:Odile"
TREASURE = "gm: /gm place what:Treasure at:Odile"
ODD_NAME = "gm: /act action:add Knight at C4\ngm: /gm place what:Figure at:D6 name:Man · Arms player:gm"
# A game, more lines to play, a button to tap towards, and lists that must have something in them.
POSITIONS = [
    (FROSTGRAVE, "", "", {"cast spell", "cast target", "rule name", "table roll name", "roll dice", "me hours zone"}),
    (FROSTGRAVE, f"{MELEE}\ngm: /mutation give figure:Odile", "", {"hit weapon", "mutation remove name"}),
    (FROSTGRAVE, TREASURE, "", {"treasure take target", "scenario remove part", "macro delete name"}),
    (GHOST_FRONT, "", "Scan", {"scan target", "me standing answer", "game relocate game"}),
    (GHOST_FRONT, "", "Trap", {"trap target", "card figure", "measure from", "gm set what"}),
    (GHOST_FRONT, "", "", {"move to", "gm act action"}),
    ("ghost-legions", "gm: click Done", "", {"act action", "gm act action"}),
    ("nightmares", "", "", {"act action"}),
    ("ghost-star", "gm: click Go", "", {"act action"}),
    ("freeform", ODD_NAME, "", {"gm move figure", "say as"}),
]
OTHER_OPTIONS = {
    "at": "D4",
    "by": "1",
    "to": "1",
    "text": "Hush",
    "amount": "1",
    "reason": "Why",
    "name": "New",
    "game": "frostgrave",
    "player": "gm",
    "winner": "gm",
    "person": "gm",
    "result": "1",
    "file": "Omens.txt",
}
"""For required options that have no list of their own."""
IN_THE_LOBBY = {"game join", "game options"}


class Trial:
    """Runs commands from one position, to which it goes back after each."""

    def __init__(self, driver, monkeypatch):
        self.driver, self.received, self.dry = driver, None, True
        self.live, self.start = sqlite3.connect(driver.bot.database.path), sqlite3.connect(":memory:")
        self.live.backup(self.start)
        invoke = app_commands.Command._invoke_with_namespace

        async def noting(command, interaction, namespace):
            self.received = vars(namespace)
            await (interaction.response.send_message("Noted") if self.dry else invoke(command, interaction, namespace))

        monkeypatch.setattr(app_commands.Command, "_invoke_with_namespace", noting)

    def close(self):
        self.live.close()
        self.start.close()

    async def listed(self, command, option, others):
        """With nothing typed or, if that lists nothing, with two letters."""
        for text in ("", "mo"):
            if listed := (await self.driver.play(f"gm: complete {typed(command, others | {option: text})}")).choices:
                break
        return listed

    async def outcome(self, line):
        self.dry = False
        self.driver.bot.entropy.seed(1)
        seen = await self.driver.play(f"gm: {line}")
        self.dry = True
        self.start.backup(self.live)
        self.driver.bot.service(GameService)._in_use.clear()
        # Past the life of a nonce, which the next run will use again.
        self.driver.simulator.set_clock(self.driver.now() + timedelta(minutes=3))
        return seen.text, [file.alt_text for file in seen.files]

    async def misread_labels(self, command, option, others, listed):
        for choice in (each for each in listed if each.name != each.value):
            by_label, by_value = (typed(command, others | {option: text}) for text in (choice.name, choice.value))
            await self.driver.play(f"gm: {by_label}")
            if self.received[option] != choice.value:
                outcomes = await self.outcome(by_label), await self.outcome(by_value)
                if outcomes[0] != outcomes[1]:
                    yield f"{by_label}: {outcomes}"


def typed(command, options):
    return " ".join([f"/{command.qualified_name}", *(f"{name}:{text}" for name, text in options.items())])


async def others_for(trial, command, option):
    """Each required option, and any that comes first and has a list, as its first choice."""
    others, before = {}, True
    for each in command.parameters:
        name, before = each.display_name, before and each.name != option.name
        wanted = each.name != option.name and (each.required or (before and name in ("question", "spell", "player")))
        if wanted and each.autocomplete:
            listed = await trial.listed(command, name, others)
            others[name] = listed[0].value if listed else "none"
        elif wanted:
            others[name] = OTHER_OPTIONS[name]
    return others


@pytest.mark.parametrize(("game", "more", "until", "expected"), POSITIONS, ids=range(len(POSITIONS)))
async def test_every_label_does_what_its_value_does(driver, tmp_path, monkeypatch, game, more, until, expected):
    hide_boards(monkeypatch)
    (tmp_path / "Omens.txt").write_text("1-3 Crows\n4-6 Rain\n")
    (tmp_path / "rime.toml").write_text('[[weapon]]\nname = "Rime Blade"\ntext = "Cold."\n')
    driver.folder = tmp_path
    await driver.play(PREPARATION.format(game=game, more=more, story="The wind rises. " * 9))
    while until and until not in (first := (await driver.play("gm: /game status")).buttons[0]):
        await driver.play(f"gm: click {first}")
    commands = [each for each in driver.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    misread, tried = [], set()
    with closing(Trial(driver, monkeypatch)) as trial:
        for command in commands:
            await driver.play("in channel annexe" if command.qualified_name in IN_THE_LOBBY else "in table")
            for option in (each for each in command.parameters if each.autocomplete and each.type.name == "string"):
                name, others = option.display_name, await others_for(trial, command, option)
                if listed := await trial.listed(command, name, others):
                    tried.add(f"{command.qualified_name} {name}")
                assert len({choice.name for choice in listed}) == len(listed)
                misread += [line async for line in trial.misread_labels(command, name, others, listed)]
    assert (misread, expected - tried) == ([], set())


@pytest.mark.parametrize("what", ["mental-health: 6", "mental-health · 6", "mental-health · 99"])
async def test_a_settings_label_invents_no_counter(driver, what):
    await driver.play("gm: /game new game:ghost-front\nplayer1: /game join\ngm: /game start")
    assert "from 6 to 1" in await said(driver, f"gm: /gm set figure:Scout what:{what} to:1")


async def test_a_label_works_when_it_is_stale_is_being_edited_or_fills_another_option(driver):
    await driver.play("gm: /game new game:ghost-front\nplayer1: /game join\ngm: /game start")
    (label,) = (await driver.play("gm: complete /gm move figure:Scout")).names
    await driver.play("gm: /gm move figure:Scout to:H8\nrestart")
    assert "Scout" in await said(driver, f"gm: /gm move figure:{label} to:H9")
    assert (await driver.play(f"gm: complete /gm move figure:{label}")).names[0].endswith("H9")
    assert (await driver.play(f"gm: complete /gm set figure:{label} what:ment")).names[0] == "mental-health · 6"


async def test_somebodys_own_dot_is_left_alone(driver):
    await driver.play(
        "gm: /game new game:freeform\ngm: /game join\ngm: /game start\ngm: /macro save name:sword dice:d6"
    )
    assert "at the troll" in await said(driver, "gm: /roll dice:sword · at the troll")
    assert "Bob · the Bold" in await said(driver, "gm: /say as:Bob · the Bold text:Hail")
    await driver.play("gm: /act action:add Man at B2")
    assert "removes" not in await said(driver, "gm: /gm remove figure:Man · Arms")
    assert "Man · Arms at D4" in await said(driver, "gm: /act action:add Man · Arms at D4")
    for name in ("Barrow · Part 2", "Barrow"):
        await driver.play(f"gm: /scenario new name:{name} game:freeform\ngm: /table add\ngm: submit name:{name} rows:a")
    assert "Barrow · Part 2" in await said(driver, "gm: /table roll name:Barrow · Part 2")
    assert "No table" in await said(driver, "gm: /table delete name:Barrow · Part 3")
    assert "I deleted" not in await said(driver, "gm: /scenario delete name:Barrow · Part 3")
    assert "deleted Barrow · Part 2." in await said(driver, "gm: /scenario delete name:Barrow · Part 2")
