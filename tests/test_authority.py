"""Every command, button and form, tried by every kind of person: who may change what is shared, and who sees a secret.

A new command or button fails the first test until it has a row here.
"""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from discord import app_commands
from PIL import Image

from bot.local.seen import Seen
from bot.model.game_record import Person
from bot.service.games.game_service import GameService
from bot.service.play import orders
from cogs import controls, forms
from tests.support.inspection import session_of
from tests.support.messages import hide_boards, press

# `gm` has Manage Server and nothing else. `leaver` held the seat that `newcomer` has now.
ROLES = ("referee", "playinggm", "formergm", "player", "rival", "newcomer", "leaver", "member", "outsider", "gm")
NOBODY, ANYBODY = set(), set(ROLES)
GMS = {"referee", "playinggm"}
SEATED = {"playinggm", "player", "rival", "newcomer"}
RUNNERS = GMS | {"gm"}
MEMBERS = SEATED | {"leaver", "member"}

# Each secret is one word, and these are the people whose it is.
SECRETS = {
    "xwhisper": {"rival", "referee", "formergm"},
    "xoldwhisper": {"leaver", "referee", "formergm"},
    "xroll": {"rival"},
    "xoldroll": {"leaver"},
    "xgmroll": {"referee"},
    "xblind = ": {"referee", "formergm"},
    "xorder": {"rival"},
    "xdraft": {"rival"},
    "xnote": {"referee"},
    "xlurker": {"referee", "playinggm", "formergm"},
    "xscout": {"rival", "referee"},
    "xscenario": {"referee"},
    "xroster": {"rival"},
}

CAMPAIGNS = """
referee: /campaign new name:Club game:freeform options:width=30
referee: /campaign new name:Winter game:frostgrave
referee: /campaign gm person:formergm campaign:Club
member: /campaign join campaign:Club
rival: /roster create game:frostgrave start:random name:Entered campaign:Winter
rival: /roster create game:frostgrave start:random name:xroster
rival: /roster create game:frostgrave start:The Borrowed Hours name:Mutant
rival: /mutation give figure:Odile roster:Mutant
rival: /campaign join roster:Mutant campaign:Winter
rival: /roster rename name:xroster roster:xroster
referee: /campaign gm person:playinggm campaign:Winter
referee: /campaign record winner:member campaign:Club
member: /campaign journal write:Snow campaign:Club
referee: /scenario new name:Barrow game:freeform
referee: /scenario trigger when:round 9 narrate:xscenario
referee: /table add file:Omens.txt
"""

# Secrets are told while `formergm` is a GM and `playinggm` is not yet one.
GAME = """
player: /game join
rival: /game join
playinggm: /game join
leaver: /game join
player: /game start
referee: /gm place what:Figure at:B2 name:Knight player:player
referee: /gm place what:Figure at:D2 name:Rogue player:rival
referee: /gm place what:Marker at:F2 name:xlurker hidden:true
referee: /gm terrain add look:woods at:H8 name:Copse
referee: /gm whisper player:rival text:xwhisper
referee: /gm whisper player:leaver text:xoldwhisper
referee: /gm notes add:xnote
referee: /gm ruling add title:Fog text:It lasts.
referee: /roll dice:d6 xgmroll show:me
rival: /roll dice:d6 xroll show:me
leaver: /roll dice:d6 xoldroll show:me
player: /roll dice:d6 xblind show:gm
rival: /orders text:rest: hold; next turn; add xorder at K9 preview:false
rival: /orders text:add xdraft at K9
referee: /gm seat player:leaver to:newcomer
{demote}
referee: /gm place what:Figure at:H2 name:xscout hidden:true player:rival
{promote}
player: /act action:add Squire at C4
"""

PLACES = {
    "a plain game": (
        "referee: /game new game:freeform\nreferee: /gm team add person:formergm",
        {"demote": "referee: /gm team remove person:formergm", "promote": "referee: /gm team add person:playinggm"},
    ),
    "a campaign's game": (
        "member: /game new game:freeform campaign:Club",
        {
            "demote": "referee: /campaign gm person:formergm remove:true campaign:Club",
            "promote": "referee: /campaign gm person:playinggm campaign:Club",
        },
    ),
}

# Each line, with those for whom it changes something that is not theirs alone: in a plain game, then a campaign's.
IN_A_GAME = {
    "/act action:add Page at C6": {"player"},
    "/board": NOBODY,
    "/card figure:xscout": NOBODY,
    "/cast spell:Fog": NOBODY,
    "/done everyone:true": {"player"},
    "/game deadline hours:5": GMS,
    "/game end": GMS | SEATED,
    "/game export": NOBODY,
    "/game flag": SEATED,
    "/game import file:Omens.txt": NOBODY,
    "/game join": NOBODY,
    "/game leave": SEATED,
    "/game log step:1": NOBODY,
    "/game log": NOBODY,
    "/game new game:freeform": NOBODY,
    "/game options change:depth=20": NOBODY,
    "/game pin on:false": (GMS, GMS | {"member"}),
    "/game relocate": NOBODY,
    "/game replay": NOBODY,
    "/game start": NOBODY,
    "/game status": NOBODY,
    "/game undo": GMS | {"player"},
    "/gm act player:player action:done": GMS,
    "/gm advance player:player": GMS,
    "/gm board card:xscout": NOBODY,
    "/gm dice faces:6": GMS,
    "/gm effect add name:Anything": NOBODY,
    "/gm effect remove figure:Knight name:Anything": NOBODY,
    "/gm hide figure:Knight": GMS,
    "/gm modifier what:roll by:1": NOBODY,
    "/gm monsters do:by hand": GMS,
    "/gm move figure:Knight to:B5": GMS,
    "/gm narrate text:Dusk": GMS,
    "/gm notes": NOBODY,
    "/gm picture file:map.png": GMS,
    "/gm place what:Marker at:A1": GMS,
    "/gm question": NOBODY,
    "/gm redo step:{last}": GMS,
    "/gm remove figure:Knight": GMS,
    "/game rescue": ({"gm"}, NOBODY),
    "/gm reveal figure:xlurker": GMS,
    "/gm ruling add title:Leap text:No.": GMS,
    "/gm ruling remove title:Fog": ({"referee"}, GMS),
    "/gm seat player:player to:outsider": GMS,
    "/gm set figure:Knight what:health to:3": GMS,
    "/gm team add person:outsider": (GMS, NOBODY),
    "/gm team hand-over person:outsider": (GMS, NOBODY),
    "/gm team remove person:referee": (GMS, NOBODY),
    "/gm terrain add look:wall at:L8": GMS,
    "/gm terrain edit terrain:Copse at:J8": GMS,
    "/gm terrain remove terrain:Copse": GMS,
    "/gm uphold": NOBODY,
    "/gm whisper player:player text:Hush": GMS,
    "/hit target:Rogue": NOBODY,
    "/me export": NOBODY,
    "/me fallback then:hold": SEATED,
    "/me standing": NOBODY,
    "/me turns": NOBODY,
    "/measure to:xscout from:A1": NOBODY,
    "/move figure:Squire to:C6": {"player"},
    "/mutation give figure:Knight": NOBODY,
    "/odds action:done": NOBODY,
    "/orders text:rest: hold": SEATED,
    "/orders": NOBODY,
    "/roll dice:d6": ANYBODY,
    "/rule name:Fog": NOBODY,
    "/say text:Hello": GMS | SEATED,
    "/scan": NOBODY,
    "/scenario load": {"referee"},
    "/trap": NOBODY,
    "/treasure drop": NOBODY,
    "/treasure take": NOBODY,
    "act p1:{prompt}:done|": {"player"},
    "add :0:rest|hold": {"player", "rival"},
    "again :0:{stamp}": {"rival"},
    "agree at:{position}:end 0": NOBODY,
    "answer p1:{prompt}:yes": NOBODY,
    "build :0:": NOBODY,
    "cancel :0:{stamp}": {"rival"},
    "carry :0:": NOBODY,
    "end at:{position}:": GMS | SEATED,
    "figure :0:Rogue": NOBODY,
    "first :0:Rogue": NOBODY,
    "help :0:": NOBODY,
    "join :0:": NOBODY,
    "load at:{position}:1": {"referee"},
    "log :0:from 1": NOBODY,
    "meant :0:{stamp} 0": NOBODY,
    "menu :0:": NOBODY,
    "mine :0:": NOBODY,
    "mine :0:orders": NOBODY,
    "monster :0:automatic": GMS,
    "notes :0:0": NOBODY,
    "pace :0:live": NOBODY,
    "opponent :0:hard": NOBODY,
    "plan :0:Rogue hold": {"rival"},
    "preview :0:": NOBODY,
    "redo at:{position}:{last}": GMS,
    "replay :0:1 {last}": NOBODY,
    "resume :0:": NOBODY,
    "rolls :0:1 {last} 0": NOBODY,
    "run :0:{stamp}": {"rival"},
    "said at:{position}:Squire: move to C6": {"player"},
    "sheet :0:": SEATED - {"rival"},
    "start :0:": NOBODY,
    "type p1:{prompt}:add|-": NOBODY,
    "typeorder :0:add|-": NOBODY,
    "undo at:{position}:{last}": GMS | SEATED,
    "undraft :0:{stamp}": {"rival"},
    "unflag :0:{last}": NOBODY,
    "whisper :0:{whisper}": NOBODY,
    "whisper :0:{old_whisper}": NOBODY,
    "word :0:Rogue": NOBODY,
    "write :0:": NOBODY,
    "whole :0:1 {last}": NOBODY,
    "roll:again:everyone:=d6": ANYBODY,
    "roll:blind:1": NOBODY,
}

ELSEWHERE = {
    "/campaign approvals campaign:Winter": NOBODY,
    "/campaign correct player:rival amount:9999 currency:gold reason:Mine campaign:Winter": RUNNERS,
    "/campaign delete campaign:Club": RUNNERS,
    "/campaign gm person:outsider campaign:Club": RUNNERS,
    "/campaign history campaign:Club": NOBODY,
    "/campaign join campaign:Club": ANYBODY - MEMBERS,
    "/campaign journal write:Thaw campaign:Club": RUNNERS | MEMBERS,
    "/campaign journal erase:1 campaign:Club": RUNNERS | {"member"},
    "/campaign leave player:member campaign:Club": RUNNERS | {"member"},
    "/campaign ledger campaign:Winter": NOBODY,
    "/campaign list": NOBODY,
    "/campaign new name:Other game:freeform": ANYBODY,
    "/campaign options win:50 campaign:Club": RUNNERS,
    "/campaign pack add file:Omens.txt campaign:Club": NOBODY,
    "/campaign pack export what:nothing campaign:Club": NOBODY,
    "/campaign pack list campaign:Club": NOBODY,
    "/campaign pack remove pack:Any campaign:Club": NOBODY,
    "/campaign pair campaign:Club": RUNNERS,
    "/campaign pairings campaign:Club": NOBODY,
    "/campaign record winner:member campaign:Club": RUNNERS,
    "/campaign settle campaign:Winter": NOBODY,
    "/campaign show campaign:Winter": NOBODY,
    "/campaign strike result:1 campaign:Club": RUNNERS,
    "/game new game:freeform campaign:Club": RUNNERS | MEMBERS,
    "/game new game:freeform campaign:Club options:width=20": GMS,
    "/game new game:freeform campaign:Club options:round-limit=1": GMS,
    "/game new game:freeform campaign:Club options:depth=20": RUNNERS | MEMBERS,
    "/game relocate game:1": GMS,
    "/help": NOBODY,
    "/macro delete name:sword": NOBODY,
    "/macro list": NOBODY,
    "/macro save name:sword dice:d20": NOBODY,
    "/me away days:0": NOBODY,
    "/me delete": NOBODY,
    "/me hours": NOBODY,
    "/me pings": NOBODY,
    "/mutation give figure:{wizard} name:1 roster:Entered player:rival": RUNNERS,
    "/mutation give figure:{wizard} name:1 roster:xroster player:rival": NOBODY,
    "/mutation remove figure:{wizard} name:1 roster:Entered player:rival": NOBODY,
    "/mutation roll": NOBODY,
    "/mutation show name:1": NOBODY,
    "/roster create game:frostgrave": NOBODY,
    "/roster delete roster:Entered": {"rival"},
    "/roster edit roster:Entered": NOBODY,
    "/roster export": NOBODY,
    "/roster import file:map.png": NOBODY,
    "/roster ledger": NOBODY,
    "/roster list": NOBODY,
    "/roster portrait figure:{wizard} picture:map.png roster:Entered": {"rival"},
    "/roster release roster:Entered": NOBODY,
    "/roster rename name:Taken roster:Entered": {"rival"},
    "/roster show player:rival": NOBODY,
    "/roster workshop roster:Entered": {"rival"},
    "/scenario creature copy:Marker": NOBODY,
    "/scenario delete name:Barrow": NOBODY,
    "/scenario deploy player:1 at:B2": NOBODY,
    "/scenario edit": NOBODY,
    "/scenario export": NOBODY,
    "/scenario import file:map.png": NOBODY,
    "/scenario map size:20x20": NOBODY,
    "/scenario new name:Mine game:freeform": NOBODY,
    "/scenario open": NOBODY,
    "/scenario place what:Marker at:B2": NOBODY,
    "/scenario remove part:piece 1": NOBODY,
    "/scenario reward prize:1 gold": NOBODY,
    "/scenario terrain look:wall at:B2": NOBODY,
    "/scenario trigger when:round 1 narrate:Dusk": NOBODY,
    "/table add file:Omens.txt replace:true name:Omens": {"referee", "gm"},
    "/table delete name:Omens": {"referee", "gm"},
    "/table export name:Omens": NOBODY,
    "/table list": NOBODY,
    "/table roll name:Omens": NOBODY,
    "/table search text:crows": NOBODY,
    "/table shuffle name:Omens": NOBODY,
    "/table show name:Omens": NOBODY,
    "/treasure roll": NOBODY,
    "accounts :0:0 2": NOBODY,
    "afterwards :0:": NOBODY,
    "approvals :0:0 2": NOBODY,
    "approve :0:1": RUNNERS,
    "askgms :0:3 2": NOBODY,
    "building :0:frostgrave": NOBODY,
    "campaigns :0:0 ": NOBODY,
    "chronicle :0:1": RUNNERS | MEMBERS,
    "create :0:frostgrave|0|0|": NOBODY,
    "disband :0:1": {"rival"},
    "discard :0:2": NOBODY,
    "dissolve :0:1": RUNNERS,
    "enlist :0:1": ANYBODY - MEMBERS,
    "history :0:0 1": NOBODY,
    "journal :0:0 1": NOBODY,
    "ledger :0:0 2": NOBODY,
    "packs :0:0 1": NOBODY,
    "pairings :0:0 1": NOBODY,
    "paste :0:frostgrave|0|0|": NOBODY,
    "recap :0:1": NOBODY,
    "recorded :0:1": NOBODY,
    "refuse :0:1": RUNNERS | {"rival"},
    "release at:0:1": NOBODY,
    "retable at:0:": NOBODY,
    "review :0:1": NOBODY,
    "rewrite :0:2": NOBODY,
    "rosters :0:0 ": NOBODY,
    "saved :0:frostgrave": NOBODY,
    "scrap :0:frostgrave": NOBODY,
    "standings :0:0 2": NOBODY,
    "strike :0:1 1": RUNNERS,
    "workshop :0:1": {"rival"},
    "zone :0:UTC 23:00-7:00": NOBODY,
}

OPENED_BY_COMMANDS = {"orders", "narrate", "scenario", "creature", "table"}
"""Forms with no button of their own kind. They end in the code of the commands that open them."""

SHARED = (
    "SELECT id, channel_id, record FROM games WHERE channel_id",
    "SELECT game_id, number, void FROM steps WHERE game_id IN (SELECT id FROM games WHERE channel_id)",
    "SELECT game_id FROM pins WHERE state = 'off'",
    *(f"SELECT * FROM {name}" for name in ("campaigns", "members", "results", "placings", "pairings", "journal")),
    *(f"SELECT * FROM {name}" for name in ("packs", "rulings", "own_tables", "approvals")),
    *(f"SELECT * FROM {name} WHERE campaign_id OR user_id != :me" for name in ("rosters", "ledger")),
    *(f"SELECT * FROM {name} WHERE user_id != :me" for name in ("scenarios", "macros", "people", "gm_notes")),
)


@pytest.fixture
def cogs(monkeypatch):
    """Every cog, with a seat for each role."""
    for module in ("lines", "driver", "world"):
        monkeypatch.setattr(f"bot.local.{module}.SEATS", ROLES)


def commands_of(driver):
    return [each for each in driver.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]


async def test_every_command_button_and_form_has_a_row(driver):
    rows = [f"{line} " for line in IN_A_GAME | ELSEWHERE]
    wanted = {f"/{command.qualified_name}" for command in commands_of(driver)}
    wanted |= {*controls._handlers, *forms._handlers} - OPENED_BY_COMMANDS
    assert sorted(name for name in wanted if not any(row.startswith(f"{name} ") for row in rows)) == []


class Walk:
    """Tries lines from one position, to which it goes back after each."""

    def __init__(self, driver, facts):
        self.driver, self.facts = driver, facts
        self.live, self.start = sqlite3.connect(driver.bot.database.path), sqlite3.connect(":memory:")
        self.live.backup(self.start)
        self.faults, self.told = [], {word: set() for word in SECRETS}

    def close(self):
        self.live.close()
        self.start.close()

    def shared(self, database, role):
        return [database.execute(sql, {"me": self.driver.user_id(role)}).fetchall() for sql in SHARED]

    async def try_line(self, line, allowed):
        for role in ROLES:
            typed = line.format(**self.facts)
            seen = await self.carry_out(role, typed)
            if (self.shared(self.live, role) != self.shared(self.start, role)) != (role in allowed):
                self.faults.append(f"{role} {'cannot' if role in allowed else 'can'} {typed}: {seen.text[:100]}")
            self.overhear(role, typed, seen)
            self.start.backup(self.live)
            self.driver.bot.service(GameService)._in_use.clear()
        # Past the limits on pictures and files a minute, with no timer fired.
        self.driver.simulator.set_clock(self.driver.now() + timedelta(minutes=1))

    async def carry_out(self, role, typed):
        """Whatever question follows is answered, and whatever form is sent."""
        driver, (kind, _, rest) = self.driver, typed.partition(" ")
        if typed.startswith("/"):
            seen = await driver.play(f"{role}: {typed}")
        else:
            seen = await press(driver, role, f"vp:{self.facts['game']}:{kind}:{rest}" if rest else typed)
        more = Seen()
        if seen.form and kind == "chronicle":
            more = await driver.play(f"{role}: submit Entry:Thaw")
        elif asks := [
            label for label in seen.buttons if label.startswith(("Undo", "Redo", "Ask", "End", "Delete it", "Strike"))
        ]:
            more = await driver.play(f"{role}: click {asks[0]}")
        return Seen((*seen.posts, *more.posts), form=seen.form)

    async def try_autocomplete(self, command):
        for option in (each for each in command.parameters if each.autocomplete and each.type.name == "string"):
            for role in ROLES:
                typed = f"complete /{command.qualified_name} {option.display_name}:"
                self.overhear(role, typed, await self.driver.play(f"{role}: {typed}"))

    def overhear(self, role, typed, seen):
        for reader in ROLES:
            own = seen if reader == role else Seen()
            posts = seen.by(reader)
            files = [part for file in posts.files for part in (file.alt_text, file.data.decode(errors="ignore"))]
            heard = " ".join([posts.text, *posts.buttons, *files, *own.names, repr(own.form)]).replace("\n1d6", " = ")
            # A refusal may quote what was typed, and a GM may reveal what they hid.
            for word in (word for word in SECRETS if word in heard and not echoes(word, typed, posts)):
                self.told[word].add(reader)
                if reader not in SECRETS[word]:
                    self.faults.append(f"{reader} learns {word} from {role}'s {typed}")


def echoes(word, typed, posts):
    return word in typed and not posts.files


async def walk_from(driver, tmp_path, monkeypatch, place):
    hide_boards(monkeypatch)
    (tmp_path / "Omens.txt").write_text("1-3 Crows\n4-6 Rain\n")
    Image.new("RGB", (8, 8)).save(tmp_path / "map.png")
    driver.folder = tmp_path
    opening, changes = PLACES[place]
    await driver.play("\n".join([CAMPAIGNS.strip(), opening, GAME.format(**changes).strip()]))
    if "campaign" in place:
        await driver.play("newcomer: /campaign join campaign:Club")
    session = await session_of(driver)
    referee_state, database = session.record.referee_state, driver.bot.database
    session.person = Person(id=driver.user_id("rival"), name="rival")

    async def step_of(word):
        return (await database.one("SELECT min(number) FROM steps WHERE instr(record, ?)", (word,)))[0]

    facts = {
        "game": session.record.id,
        "position": session.record.position,
        "last": referee_state.version,
        "prompt": referee_state.prompts["p1"],
        "stamp": orders.stamp(session),
        "whisper": await step_of("xwhisper"),
        "old_whisper": await step_of("xoldwhisper"),
        "wizard": (await driver.play("rival: complete /roster portrait roster:Entered figure:")).names[0],
    }
    return closing(Walk(driver, facts))


@pytest.mark.parametrize("place", PLACES)
async def test_who_may_do_and_see_what_in_a_game(driver, tmp_path, monkeypatch, place):
    with await walk_from(driver, tmp_path, monkeypatch, place) as walk:
        for line, allowed in IN_A_GAME.items():
            await walk.try_line(line, allowed["campaign" in place] if isinstance(allowed, tuple) else allowed)
    assert not walk.faults, "\n".join(walk.faults)
    unread = ("xscenario", "xroster")
    assert {word: walk.told[word] for word in SECRETS if word not in unread} == {
        word: readers for word, readers in SECRETS.items() if word not in unread
    }


async def test_who_may_do_and_see_what_away_from_a_game(driver, tmp_path, monkeypatch):
    with await walk_from(driver, tmp_path, monkeypatch, "a campaign's game") as walk:
        await driver.play("in channel elsewhere")
        for line, allowed in ELSEWHERE.items():
            await walk.try_line(line, allowed)
    assert not walk.faults, "\n".join(walk.faults)
    assert (walk.told["xscenario"], walk.told["xroster"]) == ({"referee"}, {"rival"})


async def test_no_autocomplete_lists_anothers_secret(driver, tmp_path, monkeypatch):
    with await walk_from(driver, tmp_path, monkeypatch, "a plain game") as walk:
        for command in commands_of(driver):
            await walk.try_autocomplete(command)
    assert not walk.faults, "\n".join(walk.faults)
    assert walk.told["xscout"] == SECRETS["xscout"]
