"""A bare Frostgrave board with chosen figures on it, and short scripts to play there."""

from dataclasses import dataclass, field, replace

import pytest

from data.loader import load_content
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import at
from rules.core.model.refusals import Refusal
from rules.core.state.effect import Effect
from rules.frostgrave.battle.treasure import make_token, pick_up
from rules.frostgrave.figures import SPELL, WILD, give, make_figure
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.warband import Item, Member, Report, Warband
from rules.frostgrave.setup import preparations
from rules.frostgrave.setup.ruins import MASONRY
from rules.frostgrave.state import BattleOptions, BattleState, Phase, Slot
from tests.support.playtest import Playtest

STURDY = 30
"""The Health of most figures here, so that no blow leaves them wounded."""


@dataclass(frozen=True)
class Figure:
    name: str
    profile: str
    x: float
    y: float
    seat: str | None = "p1"
    z: float = 0
    health: int | None = STURDY
    lost: int = 0
    effects: tuple = ()
    items: tuple = ()
    spells: tuple = ()
    carrying: bool = False
    stats: dict = field(default_factory=dict)

    def but(self, *effects, **changes):
        return replace(self, effects=self.effects + effects, **changes)


ME = Figure("Me", "wizard", 18, 24, items=("hand-weapon",))
PAL = Figure("Pal", "thug", 21, 24)
FOE = Figure("Foe", "thug", 21, 23, "p2")
"""In combat with PAL."""
MARK = Figure("Mark", "thug", 18, 17, "p2")
"""Six inches north of ME, in the open."""
RIVAL = Figure("Rival", "wizard", 14, 20, "p2", items=("hand-weapon",))

ARCHER = PAL.but(profile="archer")
WINS, LOSES = ("Pal: hit Foe", 12, 5), ("Pal: hit Foe", 5, 12)
"""Between two thugs each is 14 against 7, which is 4 damage through Armour 10."""

_FAR_OFF = (Figure("Reserve", "thug", 1, 35), Figure("Rearguard", "thug", 35, 1, "p2"))


def block(name, x, y, width, depth, height=2, tags=MASONRY, base=0):
    outline = rectangle((x, y), width, depth)
    return Terrain(id=name.lower(), name=name, look=Look.WALL, outline=outline, tags=tags, height=height, base=base)


WALL = block("Wall", 18, 21, 12, 0.5)
"""Between ME and MARK."""


def pool(x, y):
    return block("Pool", x, y, 4, 4, 0, (Tag.WATER,))


def rough(x, y, size=20):
    return block("Scree", x, y, size, size, 0, (Tag.DIFFICULT,))


def duel(play, *figures, terrain=(), tokens=(), **options):
    """The Soldier phase of turn 1, with p1 to play. A far-off thug on each side and a token keep the game going."""
    play = play or Playtest(GAME)
    state = BattleState(
        options=BattleOptions(**{"encounters": False} | options),
        seats=("p1", "p2"),
        round=1,
        phase=Phase.SOLDIER,
        board=Board(width=36, depth=36, terrain=tuple(terrain)),
        edges={"p1": 180, "p2": 0},
        order=["p1", "p2"],
        slots={"p1": Slot()},
        reports={"p1": Report(), "p2": Report()},
        brought={"p1": Warband(name="Band", school="", wizard=Member(name="Me", profile="wizard"))},
    )
    play.referee = Referee(GAME, play.content, Snapshot(state), RefereeState(seed="07" * 32))
    with play.arrange() as context:
        for number, point in enumerate((*tokens, (1, 1)), 1):
            context.add(make_token(context.content, number, at(*point)))
        for figure in (*figures, *_FAR_OFF):
            _stand(context, figure)
        context.state.founders = {piece.id: piece.owner for piece in context.in_play() if piece.owner}
        preparations.plan(context)
    return play


def _stand(context, figure):
    content = context.content
    piece = make_figure(content, content[figure.profile], figure.seat, figure.seat or WILD)
    piece.name, piece.label = figure.name, ""
    piece.position = next(spot for spot in context.board.surfaces((figure.x, figure.y)) if spot.z == figure.z)
    piece.stats |= figure.stats | ({"health": figure.health} if figure.health else {})
    piece.counters["health"] = piece.stats["health"] - figure.lost
    piece.counters |= {SPELL + spell: content[spell].profile["casting"] for spell in figure.spells}
    piece.effects += [each if isinstance(each, Effect) else Effect(definition=each) for each in figure.effects]
    for item in figure.items:
        give(content, piece, item if isinstance(item, Item) else Item(id=item))
    context.add(piece)
    if figure.carrying:
        token = context.add(make_token(context.content, 9, piece.position))
        pick_up(context, piece, token)


def act(play, text, *faces):
    """`Name: order`, for whoever controls that figure. The turn is handed to them if it is not their turn."""
    piece = play.piece(text.partition(":")[0])
    seat = piece.controller
    if seat not in play.state.slots or play.state.phase != Phase.SOLDIER:
        with play.arrange() as context:
            context.state.phase, context.state.slots, context.state.to_come = Phase.SOLDIER, {seat: Slot()}, []
            context.state.activations, context.state.active = {}, None
    elif busy := [key for key in play.state.activations if key != piece.id]:
        play.do(f"#{busy[0]}: done", seat=seat)
    return play.do(text, *faces, seat=seat)


def end_turn(play, *faces):
    """Everybody holds. `faces` are the dice of the creatures and of the end of the turn."""
    (seat,) = play.state.slots
    if play.state.activations:
        play.do("done", seat=seat)
    return play.do("done", *faces, seat=seat)


def refused(text, kind=Refusal):
    def step(play):
        with pytest.raises(kind):
            act(play, text)
        play.run_on()

    return step


def ends_turn(*faces):
    return lambda play: end_turn(play, *faces)


def hurt(**losses):
    return {name: {"lost": loss} for name, loss in losses.items()}


def observe(play, name):
    """What a script's expectations can name."""
    found = [piece for piece in play.state.pieces.values() if name in (piece.name, piece.role)]
    if not found:
        return {"out": "gone"}
    piece, spot = found[-1], found[-1].position
    seen = {"out": piece.out, "team": piece.team, "statuses": piece.statuses, "placed": spot is not None}
    seen |= {"lost": piece.stats.get("health", 0) - piece.counters.get("health", 0)}
    seen |= {"done": piece.id in play.state.activated, "effects": [each.definition for each in piece.effects]}
    return seen | ({axis: round(getattr(spot, axis), 1) for axis in "xyz"} if spot else {})


def script(figures, *steps, terrain=(), tokens=(), options=None, then=None, **expected):
    """A scenario: each step is `(order, *faces)` or a function, and `expected` is what figures, by name, end as."""

    def run(play=None):
        play = duel(play, *figures, terrain=terrain, tokens=tokens, **(options or {}))
        for step in steps:
            step(play) if callable(step) else act(play, *((step,) if isinstance(step, str) else step))
        for name, wanted in expected.items():
            seen = observe(play, name.replace("_", " "))
            assert {key: seen.get(key) for key in wanted} == wanted, (name, play.lines)
        assert then is None or then(play), play.lines
        return play

    return run


def core_entries(*kinds):
    """The ids of the Core Rules' automatic entries of some kinds, less those that work only after a game."""
    entries = [entry for kind in kinds for entry in load_content("frostgrave").of_kind(kind)]
    entries = [entry for entry in entries if [each.on for each in entry.react] != ["aftercare"]]
    return {entry.id for entry in entries if entry.book == "Core Rules" and entry.level == "auto" and entry.counted}
