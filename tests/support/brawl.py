"""Brawl, a tiny game with rosters and a workshop, for testing everything that happens between games.

A gang starts with 100 gold and hires up to three fighters. A battle is one action: whoever `wins` it takes 30 gold, and
a `truce` is a draw. Every gang that fought has 1 wound to mend, for 5 gold, before it can play again.
"""

import sys
from types import SimpleNamespace

import pytest
from discord import app_commands
from pydantic import Field

from bot.client import discover_cogs
from bot.registry import TITLES
from cogs.game_choices import GAME_CHOICES
from cogs.roster.group import ROSTER_GAMES
from data import loader
from renderers.pictures.scene import Card
from renderers.presenter import Presenter
from rules.core.game.definition import Game, Seating
from rules.core.model.base import Frozen
from rules.core.model.names import find
from rules.core.model.refusals import OverLimit
from rules.core.offers.intent import intend
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import ChoiceParameter
from rules.core.rosters.roster import Roster, RosterRules
from rules.core.state.game_state import GameState, LedgerLine, Options, Outcome
from rules.core.state.pieces import Piece

CONTENT = """
book = "Brawl"
level = "auto"

[[fighter]]
name = "Thug"
text = "Cheap."
profile = { cost = 20, reach = 1 }

[[fighter]]
id = "fighter-knight"
name = "Knight"
text = 'Says "ni".'
profile = { cost = 50, reach = 2 }
"""


class Fighter(Frozen):
    cost: int
    reach: int


class Gang(Roster):
    fighters: dict[str, str] = Field(default_factory=dict)
    gold: int = 100
    wounds: int = 0
    battles: int = 0


class Gangs(RosterRules):
    roster_type = Gang
    purses = {"gold": "gold"}  # noqa: RUF012

    def ready(self, content):
        return [self.read("Ann: Thug\nBo: Thug", content, "Alley Cats"), self.read("Cy: Knight", content, "Old Guard")]

    def random(self, content, rng):
        return self.read(f"Dee: {rng.choice(content.of_kind('fighter')).name}", content, "Strays")

    def problems(self, roster, content):
        limits = [("fighters", len(roster.fighters), 3), ("wounds", roster.wounds, 0)]
        assert all(content[fighter] for fighter in roster.fighters.values())
        return [OverLimit(what, most) for what, count, most in limits if count > most]

    def members(self, roster):
        return list(roster.fighters)

    def types(self, roster, content):
        return ["Fighter"] * len(roster.fighters)

    def rename(self, roster, member, name):
        roster.fighters = {name if each == member else each: kind for each, kind in roster.fighters.items()}
        roster.move_portrait(member, name)

    def write(self, roster, content):
        return "\n".join(f"{name}: {content[fighter].name}" for name, fighter in roster.fighters.items())

    def read(self, text, content, name):
        gang = Gang(name=name)
        for member, _, kind in (line.partition(":") for line in text.split("\n") if line.strip()):
            entry = find(kind, content.of_kind("fighter"), lambda entry: (entry.name,))
            gang.fighters[member.strip()] = entry.id
            gang.gold -= content.profile(entry.id, Fighter).cost
        return gang

    def has_history(self, roster):
        return roster.battles > 0


class BrawlOptions(Options):
    together: bool = False


class BrawlState(GameState):
    options: BrawlOptions
    gangs: dict[str, Gang] = Field(default_factory=dict)
    lines: list[LedgerLine] = Field(default_factory=list)

    def pay(self, seat, amount, reason):
        self.gangs[seat].gold += amount
        self.lines.append(LedgerLine(seat=seat, currency="gold", amount=amount, reason=reason))


class Win(Offer):
    verb, needs_actor = "win", False

    def perform(self, context, arguments):
        state = context.state
        winners = state.seats if state.options.together else (self.seat,)
        for seat in set(winners) & set(state.gangs):
            state.pay(seat, 30, "loot")
        _finish_battle(context, "victory", winners)


class Truce(Offer):
    verb, needs_actor = "truce", False

    def perform(self, context, arguments):
        _finish_battle(context, "truce", ())


def _finish_battle(context, ending, winners):
    for gang in context.state.gangs.values():
        gang.wounds, gang.battles = 1, gang.battles + 1
    drawn = () if winners or context.state.options.together else context.state.seats
    context.finish(GAME.awarded(context, ending, winners).model_copy(update={"drawn": drawn}))


class Hire(Offer):
    verb, needs_actor = "hire", False

    def parameters(self):
        return [ChoiceParameter("fighter", {entry.id: entry.name for entry in self.world.content.of_kind("fighter")})]

    def perform(self, context, arguments):
        entry, gang = context.content[arguments["fighter"]], context.state.gangs[self.seat]
        gang.fighters[f"{entry.name} {len(gang.fighters) + 1}"] = entry.id
        context.state.pay(self.seat, -context.content.profile(entry.id, Fighter).cost, f"hired a {entry.name}")


class Done(Offer):
    verb, needs_actor = "done", False

    def perform(self, context, arguments):
        if context.state.gangs[self.seat].wounds:
            context.state.gangs[self.seat].wounds = 0
            context.state.pay(self.seat, -5, "bandages")
        context.finish(GAME.outcome(context, "finished"))


class Tiny(Game):
    title = "Brawl"
    state_type, options_type = BrawlState, BrawlOptions

    def actors(self, world, seat):
        return [] if world.state.outcome else [None]

    def next_task(self, world):
        return None

    def choose(self, world, seat, actors, rng):
        return intend(self.verbs[0].verb, None)

    def outcome(self, world, ending):
        rosters = {seat: gang.model_dump(mode="json") for seat, gang in world.state.gangs.items()}
        return Outcome(ending=ending, rosters=rosters, ledger=tuple(world.state.lines))


class Workshop(Tiny):
    id = "brawl/workshop"
    verbs = (Done, Hire)

    def likely(self, world, seat):
        hires = [intend("hire", None, fighter=entry.id) for entry in world.content.of_kind("fighter")]
        return [intend("done", None), *hires]

    def seating(self, options):
        return Seating(1, 1)

    def setup(self, context, entrants):
        context.state.gangs = {each.seat: Gang(**each.roster or {"name": "New gang"}) for each in entrants}


class Brawl(Tiny):
    id = "brawl"
    verbs = (Win, Truce)
    profiles = {"fighter": Fighter}  # noqa: RUF012
    rosters, workshop = Gangs(), Workshop()

    def seating(self, options):
        return Seating(1, 4)

    def cooperative(self, options):
        return options.together

    def shares_roster(self, options):
        return options.together

    def setup(self, context, entrants):
        for entrant in entrants[:1] if context.state.options.together else entrants:
            gang = context.state.gangs[entrant.seat] = Gang(**entrant.roster)
            for name, fighter in gang.fighters.items():
                pace = 6 // context.content.profile(fighter, Fighter).reach
                context.add(
                    Piece(kind="fighter", name=name, owner=entrant.seat, side=entrant.seat, stats={"pace": pace})
                )


class BrawlPresenter(Presenter):
    def roster_cards(self, roster, content, uploads):
        return [
            Card(name, content[fighter].name, portrait=uploads.get(roster.portraits.get(name)))
            for name, fighter in roster.fighters.items()
        ]


GAME = Brawl()


@pytest.fixture
def brawl(monkeypatch, tmp_path):
    """Registers the game. Ask for it before `driver`, whose commands list the games."""
    discover_cogs()  # Cogs copy the list of games when first imported, and must not keep this one.
    (tmp_path / "content").mkdir()
    (tmp_path / "content" / "fighters.toml").write_text(CONTENT)
    real_folder = loader.game_folder
    monkeypatch.setattr(loader, "game_folder", lambda game: tmp_path if game == GAME.id else real_folder(game))
    monkeypatch.setitem(TITLES, GAME.id, GAME.title)
    monkeypatch.setitem(sys.modules, "rules.brawl.game", SimpleNamespace(GAME=GAME))
    monkeypatch.setitem(sys.modules, "renderers.brawl.presenter", SimpleNamespace(PRESENTER=BrawlPresenter(GAME)))
    for listed in (GAME_CHOICES, ROSTER_GAMES):
        listed.append(app_commands.Choice(name=GAME.title, value=GAME.id))
    yield
    for listed in (GAME_CHOICES, ROSTER_GAMES):
        listed.pop()
