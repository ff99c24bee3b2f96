"""A bare Ghost Front position for tests: four plain hunters and one plain entity on open ground.

Hunters have Move 6, Combat +1, Toughness 5, Agility 4+, Mental Health 8/3 and Suitable weapons with no traits.
Wisp has Move 6, Combat +1, Toughness 4, Trap 3 and Size 1. Ann stands 4.7" south of it, and the others far away.
"""

from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot
from rules.core.game.actions import Proceed
from rules.core.game.options import read_options
from rules.core.geometry.board import Board, Look, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import at, gap
from rules.core.state.effect import Effect
from rules.core.state.game_state import Secret
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.scoring import objective_key
from rules.ghost_front.game import GAME
from rules.ghost_front.profiles import Slot
from rules.ghost_front.rosters.squad import Squad
from rules.ghost_front.state import FrontState, Lock, Phase, Side
from tests.support.playtest import Playtest

LONG, SHORT, CLOSE = Slot
MIND = "mental-health"
CONTACT_Y = 15.3
"""Where Ann stands to touch Wisp."""

_PLACES = {"Ann": (15, 20), "Bob": (3, 28), "Cal": (5, 28), "Dee": (27, 28)}
_WEAPONS = {LONG: "aether-rifle", SHORT: "static-repeater", CLOSE: "salt-bayonet"}


class Field:
    """Nothing runs by itself: `haunt` is one activation of Wisp, and `end_round` the End Phase."""

    def __init__(self, play=None, seats=("p1",), **options):
        self.play = play or Playtest(GAME)
        chosen = read_options(GAME, options)
        seats = ("p1", "p2") if chosen.skirmish else seats
        state = FrontState(options=chosen, seats=seats, round=1, phase=Phase.HUNTERS, board=Board(width=30, depth=30))
        self.play.referee = Referee(GAME, self.play.content, Snapshot(state), RefereeState(seed="02" * 32))
        self.play.referee.own_state.standing = {
            seat: {topic.name: "sensible" for topic in GAME.topics} for seat in seats
        }
        self._side("squad", seats[:1] if chosen.skirmish else seats, "south", _PLACES)
        if chosen.skirmish:
            self._side("rivals", ("p2",), "north", {"Rex": (25, 2), "Sam": (27, 2)})
            state.initiative = ["squad", "rivals"]
        self.entity("Wisp", 15, 14)

    def _side(self, name, seats, edge, places):
        self.state.sides[name] = Side(squad=Squad(name=name, faction=""), seats=seats, edge=edge, members=[*places])
        for index, (hunter, point) in enumerate(places.items()):
            self.state.pieces[hunter] = Piece(
                id=hunter,
                kind="hunter",
                name=hunter,
                owner=seats[index % len(seats)],
                side=name,
                position=at(*point),
                stats={"move": 6, "combat": 1, "toughness": 5, "agility": 4, MIND: 8, "threshold": 3},
                counters={MIND: 8, **dict.fromkeys(Slot, 3)},
                effects=[Effect(definition=weapon, slot=slot) for slot, weapon in _WEAPONS.items()],
            )

    @property
    def state(self):
        """Tests arrange it in place, which a referee never expects, so each look brings in a new one."""
        old = self.play.referee
        self.play.referee = Referee(old.game, old.content, old.snapshot, old.own_state)
        return self.play.state

    def __getitem__(self, name):
        return self.state.pieces[self.play.piece(name).id]

    # Arranging

    def entity(self, name, x, y):
        stats = {"size": 1, "move": 6, "combat": 1, "toughness": 4, "agility": 4, "trap": 3}
        self.state.pieces[name] = Piece(
            id=name, kind="entity", name=name, profile="synthetic-host", side="entities", position=at(x, y),
            radius=0.8, stats=stats,
        )  # fmt: skip
        self.state.haunting_for(self[name])
        return self

    def contact(self, x=16, y=20, name="Blip"):
        """By default it touches Ann."""
        self.state.pieces[name] = Piece(id=name, kind="contact", name=name, position=at(x, y), height=0)
        return self

    def terrain(self, tags, centre=(15, 17), size=(4, 1), height=0.8):
        """By default it lies between Ann and Wisp."""
        board = self.state.board
        name = f"Block {len(board.terrain) + 1}"
        outline = rectangle(centre, *size)
        piece = Terrain(id=name, name=name, look=Look.WALL, outline=outline, tags=tags.split(), height=height)
        self.state.board = board.with_terrain([*board.terrain, piece])
        return self

    def give(self, name, *entries, slot=None):
        """With no name, the effects are on the whole mission."""
        (self[name] if name else self.state).effects += [Effect(definition=entry, slot=slot) for entry in entries]
        return self

    def put(self, name, x, y):
        self[name].position = at(x, y)
        return self

    def stats(self, name, **stats):
        self[name].stats |= stats
        return self

    def shaken(self, name, mind):
        self[name].counters[MIND] = mind
        return self

    def archetype(self, name, archetype):
        self[name].profile = archetype
        return self

    def lock(self, hunter, slot, *, usable=True):
        self.state.locks.append(
            Lock(hunter=hunter, entity="Wisp", side=self[hunter].side, slot=slot, round=0, usable=usable)
        )
        return self

    def threshold(self):
        """Bob, Cal and Dee hold it from outside a burst, leaving Ann free."""
        self.put("Bob", 15, 2).put("Cal", 6, 14).put("Dee", 24, 14)
        return self.lock("Bob", LONG).lock("Cal", SHORT).lock("Dee", CLOSE)

    def without(self, *names):
        for name in names:
            self[name].out, self[name].position = "fled", None
        return self

    def objective(self, entry):
        self.state.secrets[objective_key("p1")] = Secret(value=entry, seen_by=("p1",))
        return self.give(None, entry)

    def again(self):
        """Let everybody act once more in the same round."""
        self.state.turns, self.state.phase = {}, Phase.HUNTERS
        self.state.initiative.sort(reverse=True)
        return self

    # Playing

    def do(self, text, *faces, seat="p1"):
        self.play.do(text, *faces, seat=seat, run_on=False)
        return self

    def rival(self, text, *faces):
        self.state.initiative = ["rivals", "squad"]
        return self.do(text, *faces, seat="p2")

    def step(self, *faces):
        self.play.run(Proceed(), *faces)
        return self

    def haunt(self, *faces):
        self.state.phase, self.state.stirring = Phase.ENTITIES, ["Wisp"]
        return self.step(*faces)

    def end_round(self, *faces):
        self.state.phase, self.state.stirring = Phase.ENTITIES, []
        return self.step(*faces)

    def begin_entity_phase(self, *faces):
        for piece in self.play.world.on_board("hunter"):
            self.state.turn_for(piece).done = True
        return self.step(*faces)

    # Looking

    def mind(self, name="Ann"):
        return self[name].counters[MIND]

    def charges(self, slot=SHORT, name="Ann"):
        return self[name].counters[slot]

    def point(self, name):
        return self[name].position.point

    def gap(self, one="Ann", other="Wisp"):
        return round(gap(self[one].body, self[other].body), 1)

    def bears(self, name, entry):
        return self[name].effect(entry) is not None

    def count(self, kind):
        return len(self.play.world.on_board(kind))

    @property
    def locks(self):
        return [(lock.hunter, lock.entity) for lock in self.state.locks]

    @property
    def captured(self):
        return bool(self.state.sides["squad"].captures)

    def score(self, ending="contained"):
        """Ends the mission where it stands, and gives the first seat's AP."""
        self.state.outcome = GAME.outcome(self.play.world, ending)
        self.play.run_on()
        return self.state.outcome.scores["p1"]
